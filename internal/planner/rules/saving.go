package rules

import (
	"context"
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

// A form that errand opened by itself is not left with its change unsaved.

// change is a value that waits in a form which no step asked to open.
type change struct {
	field, form *page.Element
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
	h.pendingChange = nil
	if done.Unsaved || last.Number != waiting.action && settlesForm(last) {
		return nil
	}
	// Another tab of the form may hide the field.
	field, form := h.Page().Refind(waiting.field), h.Page().Refind(waiting.form)
	if field != nil {
		form = formOf(field)
	}
	switch {
	case form == nil && last.Wrote:
		return nil // the field saves itself
	case form == nil && field == nil:
		return fmt.Errorf(`the form closed before the new value of %s was saved; put "Save" right after the step that changes it`, waiting.field)
	case h.goesOnIn(form):
		h.pendingChange = &change{waiting.field, form, last.Number}
		return nil
	}
	h.clause = "Save the change"
	return h.saveForm(ctx, waiting.field, form)
}

// settlesForm reports whether an action saved a form or gave it up. An "Add line" does neither.
func settlesForm(last planner.ActionResult) bool {
	if last.Verb == step.Press {
		return last.Submitted() || last.Value == "Escape"
	}
	if !last.Verb.Is(step.Clicking) || last.On == nil {
		return false
	}
	name := last.On.Caption()
	return lexicon.Validates(name) || lexicon.AppliesChoice(name) || lexicon.BacksOut(name) || last.Wrote && planner.IsSubmitButton(last.On) && last.After.Refind(last.On) == nil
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
