package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// target finds what a command points at.
func (h *stepExecutor) target(s *page.Snapshot, c grammar.Command) (locator.Match, error) {
	finder, purpose := h.finder(s), locator.Click
	if c.Intent == grammar.Hover {
		purpose = locator.Look
	}
	if c.Intent == grammar.Open && !c.Target.Is(locator.Checkbox) {
		finder.Only = func(e *page.Element) bool { return !e.Has("checkbox", "switch") }
	}
	if c.Intent == grammar.Do {
		finder.Only = doesSomething
	}
	// While "it" is a record in a list, the page's own buttons are not its. Those that it has brought up are.
	if record := locator.RecordOf(finder.Subject); c.Intent == grammar.Do && c.Object.Is(locator.Pronoun) && (h.unfiltered != nil || record != nil && locator.IsInList(finder.Subject)) {
		finder.Only = nil
		found := finder.All(c.Object, locator.Place)
		finder.Only = func(e *page.Element) bool {
			if h.unfiltered != nil {
				return doesSomething(e) && slices.ContainsFunc(found, func(result locator.Match) bool { return result.Contains(e) })
			}
			return doesSomething(e) && (record.Contains(e) || e.Born() > record.Born() && !locator.IsInList(e))
		}
	}
	found, err := finder.Find(c.Target, purpose)
	if missing, ok := errors.AsType[*locator.Missing](err); ok && c.Intent == grammar.Do {
		missing.What = "way on this page"
		return found, err
	}
	if isMissing(err) && c.Target.Is(locator.Pronoun, locator.Result) && h.unfiltered != nil {
		return found, &locator.Missing{Words: h.query, What: "result of the search"}
	}
	// Some words within a text: any to double-click or hover over, and those of an editor to click.
	if words := c.Target.Core(); found.Element == nil && words != "" && !c.Exact && c.Intent != grammar.Open {
		within := grammar.Command{Intent: grammar.SelectText, Phrase: words}
		if c.Intent == grammar.Click {
			within.Intent = grammar.PlaceCaret
		}
		placed := slices.ContainsFunc(c.Target.Alternatives, func(r locator.Alternative) bool { return len(r.Relations) > 0 })
		if text, noText := h.place(s, within); noText == nil && !placed && !text.Is(page.Control) {
			return locator.Match{Element: text.Element, Score: 0.75, Reading: locator.Alternative{Name: words}}, nil
		}
	}
	// A line that unfolds has its arrow beside it.
	if err == nil && c.Intent == grammar.Open && !found.Is(page.Control) && found.Up() != nil && len(found.Up().Within()) < 5 {
		if arrows := page.Filter(found.Up().Within(), func(e *page.Element) bool {
			return e.Role == "button" && (e.Caption() == "" || e.Is(page.HasPopup)) && e.Precedes(found.Element) && e.Box.Gap(found.Box) < 24
		}); len(arrows) == 1 {
			found.Element = arrows[0]
		}
	}
	if err == nil && found.Reading.Kind == locator.Row && found.Reading.Name == "" && c.Intent == grammar.Open && finder.Opener(found.Element) != nil {
		found.Element = finder.Opener(found.Element)
	}
	// A record that is named by a plain cell is opened by its link.
	if record := locator.RecordOf(found.Element); err == nil && c.Intent == grammar.Open && record != nil && found.Closest(isControl) == nil {
		found.Element = cmp.Or(ownLink(finder, record), found.Element)
	}
	// A link has the browser's own menu.
	if err == nil && c.Intent == grammar.RightClick && found.Reading.Kind == locator.Row && found.Role == "link" {
		found.Element = cmp.Or(rowOf(found.Element), found.Element)
	}
	return found, err
}

// doesSomething reports whether an element can stand for a verb. Text that merely has the words cannot.
func doesSomething(e *page.Element) bool {
	return !e.Is(page.Editable) && (e.Closest(isControl) != nil || locator.PopupOf(e) != nil && len(e.Shown()) < 24 || e.Shown() == "")
}

func rowOf(e *page.Element) *page.Element {
	return e.Closest(func(around *page.Element) bool { return around.Role == "row" })
}

// rightClick tries the row, if the link that names it has no menu of its own.
func (h *stepExecutor) rightClick(ctx context.Context, c grammar.Command) error {
	err := h.point(ctx, c)
	if last := h.Last(); err != nil && last.Verb == step.RightClick && !last.Passed && !last.Wrote && last.On.Role == "link" && rowOf(last.On) != nil {
		return h.do(ctx, journal.Action{Verb: step.RightClick}, rowOf(last.On))
	}
	return err
}

func (h *stepExecutor) point(ctx context.Context, c grammar.Command) error {
	if s := h.Page(); s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.do(ctx, journal.Action{Verb: answerTo(s.Prompt, c), Value: s.Prompt.Default}, nil)
	}
	if err := h.openNamedMenu(ctx, c); err != nil {
		return err
	}
	if _, err := h.target(h.Page(), c); err != nil {
		if english.Fold(c.Target.Core()) == "ok" && h.wasAnswered() {
			return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the dialog has been accepted"}, nil)
		}
		if c.Intent == grammar.Open && slices.ContainsFunc(c.Target.Alternatives, func(r locator.Alternative) bool {
			return strings.HasSuffix(strings.ToLower(c.Target.Words), " page") && r.Kind == locator.Thing && h.finder(h.Page()).IsAbout(r.Name)
		}) {
			return h.do(ctx, journal.Action{Verb: step.Assert, Value: "this is that page"}, nil)
		}
		if done, err := h.reveal(ctx, c, err); done || err != nil {
			return err
		}
	}
	if c.Intent == grammar.Open && h.landedOnResult(c.Target) {
		return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the search went straight to " + h.Page().Title}, nil)
	}
	// A menu on the way to an item may open under the pointer, and go elsewhere if it is clicked.
	if before := h.Page(); !c.Destination.Empty() {
		if menu, err := h.target(before, c); err == nil && !menu.Is(page.Expanded) {
			if err := h.do(ctx, journal.Action{Verb: step.Hover}, menu.Element); err != nil {
				return err
			}
			if item, err := h.finder(h.Page()).Find(c.Destination, locator.Click); err == nil && item.Fresh() {
				return nil
			}
		}
	}
	before := h.Last().Number
	if err := h.pointAt(ctx, c); c.Intent != grammar.Open || h.Last().Number == before || !h.onlySelected() {
		return err
	}
	name := h.Last().On
	if err := h.do(ctx, journal.Action{Verb: step.DoubleClick}, name); err != nil || !changedNothing(h.Last()) {
		return err
	}
	return fmt.Errorf("a click and a double click on %s had no effect but to select it; name the link or button that opens it", name)
}

// onlySelected reports whether a click on a record's name opened nothing, as in lists of files.
func (h *stepExecutor) onlySelected() bool {
	last := h.Last()
	if last.Verb != step.Click || last.On == nil || last.Modifier() != "" || last.On.Has("link", "tab", "button") || last.On.Is(page.HasPopup|page.Checkable) {
		return false
	}
	record := locator.RecordOf(last.On)
	return record != nil && record.Has("listitem", "row") && changedNothing(last) && h.Page().Refind(last.On) != nil && english.Mentions(h.clause, last.On.Shown())
}

// changedNothing reports whether an action sent nothing and brought up no words or fields.
func changedNothing(result planner.ActionResult) bool {
	if result.After == nil || result.Wrote || result.Requested || result.Before.URL != result.After.URL || result.After.Prompt != nil {
		return false
	}
	return !slices.ContainsFunc(result.After.Elements, func(e *page.Element) bool {
		old := result.Before.Element(e.Number)
		isNew := old == nil || old.Shown() != e.Shown() || old.Value != e.Value || old.Is(page.VisuallyHidden)
		return isNew && !e.Is(page.VisuallyHidden) && (e.Is(page.Editable) || e.Shown() != "" && e.Shown() != result.On.Shown())
	})
}

func (h *stepExecutor) pointAt(ctx context.Context, c grammar.Command) error {
	look := patiently(func(s *page.Snapshot) (locator.Match, error) { return h.target(s, c) })
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		found, err := look(s)
		if err != nil {
			return journal.Action{}, err
		}
		action := journal.Action{Verb: step.Click, Element: found.Number, Phrase: phraseIn(found), Value: string(c.Modifier)}
		// Many a tab says only by its class that it is the open one.
		action.AllowNoOp = c.Intent == grammar.Open && found.Href == "" && found.Reading.Kind == locator.Tab && slices.Contains(strings.Fields(found.Hints), "active")
		if verb := c.Intent.Verb(); verb.Is(step.Clicking) || verb == step.Hover {
			action.Verb = verb
		} else if c.Intent == grammar.Open && found.Is(page.Expanded) && found.Href == "" {
			action.Verb, action.Value = step.Assert, "it is open already"
		}
		return action, nil
	})
}

// closedMenu returns the button of the menu that a target is said to be in, if that menu has yet to be opened: "Settings from the user menu".
func (h *stepExecutor) closedMenu(s *page.Snapshot, c grammar.Command) *page.Element {
	if found, err := h.target(s, c); err == nil && (found.Score >= locator.Sure || english.Read(c.Target.Words).EndsWith("the menu")) || c.Intent != grammar.Click && c.Intent != grammar.Open {
		return nil
	}
	for _, reading := range c.Target.Alternatives {
		for _, relation := range reading.Relations {
			if relation.Position != locator.In || !english.Read(relation.Of.Words).EndsWith("menu|dropdown") {
				continue
			}
			finder := h.finder(s)
			finder.Only = func(e *page.Element) bool {
				return isControl(e) && !e.Is(page.Editable|page.Inert|page.Submits) && !e.Leads()
			}
			button, err := finder.Find(relation.Of, locator.Click)
			justOpened := err == nil && h.Last().Verb == step.Click && h.Last().Element == button.Number
			if err == nil && button.Reading.Name != "" && !button.Is(page.Expanded) && !justOpened {
				return button.Element
			}
		}
	}
	return nil
}

func (h *stepExecutor) openNamedMenu(ctx context.Context, c grammar.Command) error {
	if button := h.closedMenu(h.Page(), c); button != nil {
		return h.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the menu"}, button)
	}
	return nil
}

// phraseIn is the words to aim at, when they are only part of a longer text.
func phraseIn(m locator.Match) string {
	if m.Is(page.Control) || english.Fold(m.Shown()) == english.Fold(m.Reading.Name) || !english.Mentions(m.Shown(), m.Reading.Name) {
		return ""
	}
	return m.Reading.Name
}

// locate finds an element for the next clause to call "it".
func (h *stepExecutor) locate(ctx context.Context, c grammar.Command) error {
	found, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.finder(s).Find(c.Target, locator.Look) })
	if err != nil {
		return err
	}
	h.query, h.unfiltered = "", nil
	return h.do(ctx, journal.Action{Verb: step.Assert, Value: "it is on the page"}, found)
}
