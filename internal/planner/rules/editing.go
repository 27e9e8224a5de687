package rules

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/widget"
)

// place finds the element whose text a command works in: the one it names, or the one that has its words.
func (h *stepExecutor) place(s *page.Snapshot, c grammar.Command) (locator.Match, error) {
	finder := h.finder(s)
	if c.Phrase == "" {
		// The caret goes only where one can type.
		finder.Only = func(e *page.Element) bool { return e.Is(page.Editable) || locator.EditorOf(e) != nil }
		if c.Target.Is(locator.Line) {
			finder.Only = func(e *page.Element) bool { return locator.EditorOf(e) != nil && e.Shown() != "" }
		}
		found, err := finder.Find(c.Target, locator.Look)
		if _, missing := errors.AsType[*locator.Missing](err); missing && c.Intent != grammar.PlaceCaret && c.Intent != grammar.Replace {
			return h.finder(s).Find(c.Target, locator.Look)
		}
		return found, err
	}
	scope := s.Elements
	if !c.Target.Empty() {
		found, err := finder.Find(c.Target, locator.Look)
		if err != nil {
			return found, err
		}
		scope = append(slices.Clone(found.Within()), found.Element)
	}
	holders := page.Filter(scope, func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden|page.Inert) && (english.Mentions(e.Shown(), c.Phrase) || e.Is(page.Editable) && len(e.Within()) == 0 && english.Mentions(e.Value, c.Phrase))
	})
	if editable := page.Filter(holders, func(e *page.Element) bool { return e.Is(page.Editable) || locator.EditorOf(e) != nil }); len(editable) > 0 || c.Intent != grammar.SelectText {
		holders = editable
	}
	if whole := page.Filter(holders, func(e *page.Element) bool { return english.Fold(e.Shown()) == english.Fold(c.Phrase) }); len(whole) > 0 {
		holders = whole
	}
	switch {
	case len(holders) == 0:
		return locator.Match{}, &locator.Missing{Words: c.Phrase, What: "text to edit"}
	case len(holders) > 1 && !holders[0].Contains(holders[len(holders)-1]):
		return locator.Match{Element: holders[0], Score: 0.9}, &locator.Ambiguous{Words: c.Phrase, Candidates: holders}
	}
	return locator.Match{Element: holders[0], Score: 0.95}, nil
}

func (h *stepExecutor) edit(ctx context.Context, c grammar.Command) error {
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		found, err := h.place(s, c)
		if err != nil {
			return journal.Action{}, err
		}
		action := journal.Action{Verb: step.SelectText, Element: found.Number, Phrase: c.Phrase}
		switch c.Intent {
		case grammar.PlaceCaret:
			action.Verb, action.Value = step.PlaceCaret, c.Side
		case grammar.Replace:
			action.Verb, action.Value = step.Fill, c.Value
		}
		return action, nil
	})
}

func (h *stepExecutor) append(ctx context.Context, c grammar.Command) error {
	if c.Target.Empty() {
		c.Target = locator.Some(locator.Pronoun).Or(locator.Some(locator.Body), 0)
	}
	field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.field(s, c) })
	if err != nil {
		return err
	}
	// "Add Design to Tags" chooses.
	if !field.Is(page.Editable) && locator.EditorOf(field) == nil || field.Is(page.HasPopup) && !field.Is(page.Multiline) || widget.TakesEnter(field) {
		return widget.Choose(ctx, h, field, c.Value)
	}
	// With nothing to add to, the field may be one that suggests values or makes chips of them.
	if field.Is(page.Editable) && !field.Is(page.Multiline) && field.Value == "" && strings.HasPrefix(strings.ToLower(h.clause), "add") {
		return widget.Set(ctx, h, field, c.Value)
	}
	before := cmp.Or(field.Value, field.Shown())
	if c.Side == "start" {
		if c.Apart && runTogether(c.Value, field.Value) {
			c.Value += " "
		}
		if err := h.do(ctx, journal.Action{Verb: step.PlaceCaret, Value: "start"}, field); err != nil {
			return err
		}
		return h.do(ctx, journal.Action{Verb: step.Type, Value: c.Value}, nil)
	}
	// A sentence that is added to another needs a space, which nobody thinks to say.
	sentence := before != "" && strings.ContainsAny(before[len(before)-1:], ".!?") && english.Read(c.Value + " .")[0].Capitalised() && c.Value[0] != ' '
	// What an empty field shows is its placeholder.
	if field.Is(page.Editable) {
		before = field.Value
	}
	if sentence || c.Apart && runTogether(before, c.Value) {
		c.Value = " " + c.Value
	}
	return h.do(ctx, journal.Action{Verb: step.Append, Value: c.Value}, field)
}

// runTogether reports whether two texts need a space between them. Punctuation needs none, nor do the scripts that are written without.
func runTogether(first, second string) bool {
	end, _ := utf8.DecodeLastRuneInString(first)
	start, _ := utf8.DecodeRuneInString(second)
	return first != "" && second != "" && !unicode.IsSpace(end) && !unicode.IsSpace(start) && !strings.ContainsRune(".,;:!?)]…", start) &&
		!unicode.In(start, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func (h *stepExecutor) format(ctx context.Context, c grammar.Command) error {
	if c.Phrase != "" || !c.Target.Empty() {
		if err := h.edit(ctx, c); err != nil {
			return err
		}
	}
	if h.Page().Selection == "" {
		return errors.New(`no text is selected; add a step such as: Select the text "…"`)
	}
	button, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		finder := h.finder(s)
		finder.Only = func(e *page.Element) bool { return isControl(e) && !e.Is(page.Editable) }
		return finder.Find(locator.Named(c.Value, c.Value+"through"), locator.Click)
	})
	switch {
	case err != nil:
		return err
	case button.Is(page.Checked):
		return widget.Already(ctx, h, button, "on")
	}
	return h.do(ctx, journal.Action{Verb: step.Click}, button)
}
