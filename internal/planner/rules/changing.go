package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// A value that a record only shows is changed in the form behind its Edit control: "Change the city of Ada to Oslo".

// editWay is how to get to a field that is not on the page yet.
type editWay struct {
	// control opens the form. Without one, the menu of record may have it.
	control, record *page.Element
	// field is the target without the words for its record.
	field locator.Query
}

// editVerb is no Action, which would take an Update for it too, and that may well send something.
var editVerb = locator.Query{Words: "Edit", Alternatives: []locator.Alternative{{Name: "edit"}}}

// wayToEdit returns the way to a command's field, or nil if the field is here or the page has no such way.
func (h *stepExecutor) wayToEdit(s *page.Snapshot, c grammar.Command) *editWay {
	if c.Intent != grammar.Set || c.IfEmpty || c.Optional || c.Target.Empty() || s.Prompt != nil || topmost(s) != nil {
		return nil
	}
	// A grid's cell has an editor of its own.
	found, err := h.field(s, c)
	isCell := err == nil && found.Role == "cell" && !found.Is(page.Control|page.Editable)
	if !isCell && !isMissing(err) {
		return nil
	}
	for _, named := range recordsNamed(c) {
		thing, err := h.thing(s, named)
		record := locator.RecordOf(thing.Element)
		if err != nil || record == nil || !locator.IsInList(thing.Element) || isCell && !record.Contains(found.Element) {
			continue
		}
		way := &editWay{control: h.editControl(s, record.Contains), record: record, field: withoutRecord(c.Target, named)}
		if !way.field.Empty() && (way.control != nil || !isCell && slices.ContainsFunc(record.Within(), locator.OpensMenu)) {
			return way
		}
	}
	if isCell {
		return nil
	}
	// On a record's own page, the value must be on show. Otherwise the Edit there may be for anything.
	field := withoutRecord(c.Target, locator.Query{})
	for _, named := range recordsNamed(c) {
		if h.finder(s).IsPageOf(named) {
			field = field.Or(withoutRecord(c.Target, named), 0)
		}
	}
	label, err := h.source(s, grammar.Command{Target: field, Exact: true})
	control := h.editControl(s, func(e *page.Element) bool { return !locator.IsInList(e) })
	if err != nil || label.Score < plausible || label.Reading.Name == "" || locator.IsInList(label.Element) || control == nil {
		return nil
	}
	return &editWay{control: control, field: field}
}

// withoutRecord keeps the readings that are placed by just this record, less that place. For no record, it keeps those with no place.
func withoutRecord(target, record locator.Query) locator.Query {
	field := locator.Query{Words: target.Words}
	for _, r := range target.Alternatives {
		if len(r.Relations) == 0 && record.Empty() || len(r.Relations) == 1 && !record.Empty() && r.Relations[0].Of.Words == record.Words && r.Name != "" {
			r.Relations = nil
			field.Alternatives = append(field.Alternatives, r)
		}
	}
	return field
}

// editControl returns the one Edit among some elements, or nil.
func (h *stepExecutor) editControl(s *page.Snapshot, among func(*page.Element) bool) *page.Element {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool {
		return isControl(e) && !e.Is(page.Editable|page.Checkable|page.Inert|page.Disabled) && among(e)
	}
	if found, err := finder.Find(editVerb, locator.Click); err == nil && found.Score >= indirect {
		return found.Element
	}
	return nil
}

// openField opens a record's form, and returns the command's field in it.
func (h *stepExecutor) openField(ctx context.Context, c grammar.Command, way *editWay) (*page.Element, error) {
	before := h.Page()
	if way.control != nil {
		if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the form that has " + c.Target.Words}, way.control); err != nil {
			return nil, err
		}
	} else if done, err := h.byMenu(ctx, way.record, editVerb); err != nil {
		return nil, err
	} else if !done {
		return nil, fmt.Errorf("found no field for %q, and no Edit in its record's menu; write the clicks that open its form", c.Target.Words)
	}
	field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		opened := func(e *page.Element) bool {
			was := before.Element(e.Number)
			return !e.Has("cell", "gridcell") && (s.Document != before.Document || was == nil || was.Is(page.VisuallyHidden|page.ReadOnly|page.Disabled|page.Inert))
		}
		// A row may have turned into fields, which only their columns name.
		if found, err := h.fieldAmong(s, c, opened); err == nil {
			return found, nil
		}
		return h.fieldAmong(s, grammar.Command{Intent: c.Intent, Target: way.field, Value: c.Value}, opened)
	})
	// The form is open now, so other words for the step would not do the same.
	if missing, ok := errors.AsType[*locator.Missing](err); ok {
		return nil, errors.New("opened the record's form, and " + missing.Error())
	}
	return field, err
}

// change is a value that waits in a form which no step asked to open.
type change struct {
	field *page.Element
	// action is the number of the last one that has been looked at.
	action int
}

// saveButtons are what saves a changed record, the likeliest first.
var saveButtons = locator.Named("rename", "save", "update", "ok", "apply", "done", "submit")

// formOf returns what keeps a field's value back until a button is pressed, or nil. That may be a layer or a row that does not say it is a form.
func formOf(field *page.Element) *page.Element {
	if form := planner.OwningForm(field); form != nil {
		return form
	}
	return field.Closest(func(around *page.Element) bool {
		return slices.ContainsFunc(around.Within(), func(e *page.Element) bool {
			cameWithIt := e.Born() == field.Born() && field.Born() > 0 || locator.PopupOf(field) != nil && locator.PopupOf(field).Contains(e)
			return cameWithIt && planner.IsSubmitButton(e) && (lexicon.AppliesChoice(e.Caption()) || english.Read(english.Fold(e.Caption())).StartsWith("update|rename|submit"))
		})
	})
}

// finishChanging saves such a value, unless the next clause goes on in its form.
func (h *stepExecutor) finishChanging(ctx context.Context, done grammar.Command) error {
	last, waiting := h.Last(), h.pendingChange
	field := h.Page().Refind(waiting.field)
	if done.Unsaved || field == nil || last.Number != waiting.action && last.Submitted() {
		// The task has said what becomes of it.
		h.pendingChange = nil
		return nil
	}
	form := formOf(field)
	if waiting.action = last.Number; h.goesOnIn(form) {
		return nil
	}
	h.pendingChange, h.clause = nil, "Save the change"
	if form == nil && last.Wrote {
		return nil
	}
	return h.saveForm(ctx, field, form)
}

// goesOnIn reports whether the next clause saves a form, or uses a control of it. One that names a record is for another form.
func (h *stepExecutor) goesOnIn(form *page.Element) bool {
	return slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		var found locator.Match
		var err error
		switch r.Intent {
		case grammar.Submit, grammar.Press:
			return true
		case grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Clear, grammar.Append:
			found, err = h.field(h.Page(), r.Command)
		case grammar.Check, grammar.Uncheck, grammar.Toggle:
			found, err = h.finder(h.Page()).Find(r.Target, locator.Toggle)
		case grammar.Click, grammar.Do, grammar.Accept, grammar.Dismiss:
			found, err = h.target(h.Page(), r.Command)
		}
		return err == nil && found.Element != nil && form != nil && form.Contains(found.Element) && (!r.Exact || found.Score >= locator.Sure) &&
			!slices.ContainsFunc(found.Reading.Relations, func(by locator.Relation) bool {
				return !by.Of.Is(locator.Pronoun) && !isPartOfPage(by.Of) && !h.finder(h.Page()).IsPageOf(by.Of)
			})
	})
}

// saveForm presses the button of a field's own form, or Enter in a field that has none.
func (h *stepExecutor) saveForm(ctx context.Context, field, form *page.Element) error {
	finder := h.finder(h.Page())
	finder.Only = func(e *page.Element) bool {
		return form != nil && form.Contains(e) && isControl(e) && !e.Is(page.Editable)
	}
	if button, err := finder.Find(saveButtons, locator.Click); err == nil {
		return h.do(ctx, journal.Action{Verb: step.Click}, button.Element)
	}
	before := h.Last().Number
	err := h.submit(ctx, saveButtons)
	if isMissing(err) {
		return fmt.Errorf("entered the value in %s, and found no button that saves it; add the step that does", field)
	}
	if last := h.Last(); err == nil && last.Number != before && last.Verb == step.Press && !last.Wrote && h.Page().Refind(field) != nil {
		return fmt.Errorf("entered the value in %s and pressed Enter, but nothing shows that it was saved; add the step that saves it", field)
	}
	return err
}
