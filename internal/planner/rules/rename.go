package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// rename gets to the field that holds a record's name, replaces it, and saves unless the task goes on to do so.
func (h *stepExecutor) rename(ctx context.Context, c grammar.Command) error {
	var old string
	var field *page.Element
	if err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		thing, err := h.thing(s, c.Object)
		if err == nil {
			old = cmp.Or(thing.Value, thing.Shown(), thing.Reading.Name)
		}
		// Its form may be open already.
		field = fieldHolding(s, cmp.Or(old, c.Object.Core()), func(e *page.Element) bool {
			return e == thing.Element || (err != nil || e.Born() > thing.Born() || locator.RecordOf(thing.Element) == nil) && english.Read(english.Fold(e.Caption())).Has("name|title|subject")
		})
		if field != nil {
			return nil
		}
		return err
	}); err != nil {
		return err
	}
	if field == nil {
		before := h.Page()
		holder := func(s *page.Snapshot) *page.Element {
			return fieldHolding(s, old, func(e *page.Element) bool {
				was := before.Element(e.Number)
				return s.Document != before.Document || was == nil || was.Value != e.Value || was.Is(page.VisuallyHidden|page.ReadOnly|page.Disabled) || !was.Is(page.Editable)
			})
		}
		if err := h.startRenaming(ctx, c.Object); err != nil {
			return err
		}
		if h.Page().Prompt != nil {
			return h.do(ctx, journal.Action{Verb: step.Accept, Value: c.Value, Expect: c.Value}, nil)
		}
		var err error
		if field, err = h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
			if focused := s.Focused(); holder(s) == nil && focused != nil && focused.Fresh() && focused.Is(page.Editable) && focused.Value == "" && !focused.IsSearch() && len(s.All(isNewField)) == 1 {
				return locator.Match{Element: focused, Score: 1}, nil
			} else if holder(s) == nil {
				return locator.Match{}, &locator.Missing{Words: old, What: "field that holds the name"}
			}
			return locator.Match{Element: holder(s), Score: 1}, nil
		}); err != nil {
			return err
		}
	}
	if err := widget.Type(ctx, h, field, c.Value); err != nil {
		return err
	}
	form := formOf(cmp.Or(h.Page().Refind(field), field))
	if form == nil {
		if slices.ContainsFunc(h.next, func(r grammar.Parsed) bool { return r.Intent == grammar.Submit || r.Intent == grammar.Press }) {
			return nil
		}
		return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter"}, nil)
	}
	if button, err := h.submitter(h.Page(), saveButtons); h.goesOnFilling() || err == nil && h.nextClicks(button.Element) {
		return nil
	}
	return h.saveForm(ctx, field, form)
}

func isNewField(e *page.Element) bool { return e.Fresh() && e.Is(page.Editable) }

// startRenaming does "rename" to a record, or else "edit".
func (h *stepExecutor) startRenaming(ctx context.Context, thing locator.Query) error {
	command := func(verb string) grammar.Command {
		button := locator.Query{Words: verb + " " + thing.Words, Alternatives: []locator.Alternative{{Name: verb, Action: true}}}
		return grammar.Command{Intent: grammar.Do, Phrase: verb, Object: thing, Target: button.With(locator.For, thing)}
	}
	rename, edit := command("rename"), command("edit")
	found, _ := h.thing(h.Page(), thing)
	_, noRename := h.target(h.Page(), rename)
	_, noEdit := h.target(h.Page(), edit)
	record := locator.RecordOf(found.Element)
	// Where the record has a form of its own, its name is a field there.
	if noRename != nil && (noEdit == nil || record != nil && record.Role == "row" && !slices.ContainsFunc(record.Within(), locator.OpensMenu)) {
		return h.doTo(ctx, edit)
	}
	return h.doTo(ctx, rename)
}

// fieldHolding returns the one field that has just this text, or nil.
func fieldHolding(s *page.Snapshot, text string, among func(*page.Element) bool) *page.Element {
	fields := s.All(func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.Is(page.Inert|page.ReadOnly|page.Disabled) && !e.IsSearch() && text != "" && english.Fold(e.Value) == english.Fold(text) && among(e)
	})
	if exact := page.Filter(fields, func(e *page.Element) bool { return e.Value == text }); len(exact) > 0 {
		fields = exact
	}
	if len(fields) != 1 {
		return nil
	}
	return fields[0]
}
