package rules

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/grammar"
	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/match"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/run"
	"github.com/errand/errand/internal/task"
)

func (h *hand) visit(ctx context.Context, c grammar.Command) error {
	here := h.Page()
	address, err := task.Address(c.Value)
	if base, baseErr := url.Parse(here.URL); strings.HasPrefix(c.Value, "/") && baseErr == nil && base.Host != "" {
		var to *url.URL
		if to, err = base.Parse(c.Value); err == nil {
			address = to.String()
		}
	}
	if err != nil {
		return err
	}
	if h.Last().Verb == "" && here.Status < 400 && strings.TrimSuffix(here.URL, "/") == strings.TrimSuffix(address, "/") {
		return h.do(ctx, run.Action{Verb: run.Assert, Value: "the page is " + address}, nil)
	}
	return h.do(ctx, run.Action{Verb: run.Navigate, Value: address}, nil)
}

// target finds what a command points at. After a search, "it" is what was searched for.
func (h *hand) target(s *page.Snapshot, c grammar.Command) (match.Match, error) {
	finder, purpose := h.finder(s), match.Click
	if c.Intent == grammar.Hover {
		purpose = match.Look
	}
	if c.Target.Is(match.Pronoun) && h.query != "" && (finder.Subject == nil || finder.Subject.IsSearch()) {
		finder.Only = func(e *page.Element) bool { return !e.Is(page.Editable|page.Checkable) && e.Role != "heading" }
		if found, err := finder.Find(match.Named(h.query), purpose); err == nil || len(finder.Results(nil)) != 1 {
			return found, err
		}
		return finder.Find(match.Some(match.Result), purpose)
	}
	if c.Intent == grammar.Open && !c.Target.Is(match.Checkbox) {
		finder.Only = func(e *page.Element) bool { return !e.Has("checkbox", "switch") }
	}
	found, err := finder.Find(c.Target, purpose)
	// Some words within a text: any to double-click or hover over, and those of an editor to click.
	if words := c.Target.Core(); found.Element == nil && words != "" && !c.Exact && c.Intent != grammar.Open {
		within := grammar.Command{Intent: grammar.SelectText, Phrase: words}
		if c.Intent == grammar.Click {
			within.Intent = grammar.PlaceCaret
		}
		placed := slices.ContainsFunc(c.Target.Readings, func(r match.Reading) bool { return len(r.Relations) > 0 })
		if text, noText := h.place(s, within); noText == nil && !placed && !text.Is(page.Control) {
			return match.Match{Element: text.Element, Score: 0.75, Reading: match.Reading{Name: words}}, nil
		}
	}
	// A line that unfolds has its arrow beside it.
	if err == nil && c.Intent == grammar.Open && !found.Is(page.Control) && found.Up() != nil && len(found.Up().Within()) < 5 {
		if arrows := page.Filter(found.Up().Within(), func(e *page.Element) bool {
			return e.Role == "button" && (e.Caption() == "" || e.Is(page.Opener)) && e.Precedes(found.Element) && e.Box.Gap(found.Box) < 24
		}); len(arrows) == 1 {
			found.Element = arrows[0]
		}
	}
	if err == nil && found.Reading.Kind == match.Row && found.Reading.Name == "" && c.Intent == grammar.Open && finder.Opener(found.Element) != nil {
		found.Element = finder.Opener(found.Element)
	}
	return found, err
}

var pointingVerbs = map[grammar.Intent]run.Verb{grammar.DoubleClick: run.DoubleClick, grammar.RightClick: run.RightClick, grammar.Hover: run.Hover}

func (h *hand) point(ctx context.Context, c grammar.Command) error {
	if s := h.Page(); s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.do(ctx, run.Action{Verb: answerTo(s.Prompt, c), Value: s.Prompt.Default}, nil)
	}
	if _, err := h.target(h.Page(), c); err != nil {
		if english.Fold(c.Target.Core()) == "ok" && h.wasAnswered() {
			return h.do(ctx, run.Action{Verb: run.Assert, Value: "the dialog has been accepted"}, nil)
		}
		if c.Intent == grammar.Open && slices.ContainsFunc(c.Target.Readings, func(r match.Reading) bool {
			return strings.HasSuffix(strings.ToLower(c.Target.Words), " page") && r.Kind == match.Thing && h.finder(h.Page()).IsAbout(r.Name)
		}) {
			return h.do(ctx, run.Action{Verb: run.Assert, Value: "this is that page"}, nil)
		}
		if err := h.reveal(ctx, c, err); err != nil {
			return err
		}
	}
	if c.Intent == grammar.Open && h.landedOnResult(c.Target) {
		return h.do(ctx, run.Action{Verb: run.Assert, Value: "the search went straight to " + h.Page().Title}, nil)
	}
	// A menu on the way to an item may open under the pointer, and go elsewhere if it is clicked.
	if before := h.Page(); !c.Destination.Empty() {
		if menu, err := h.target(before, c); err == nil && !menu.Is(page.Expanded) {
			if err := h.do(ctx, run.Action{Verb: run.Hover}, menu.Element); err != nil {
				return err
			}
			if item, err := h.finder(h.Page()).Find(c.Destination, match.Click); err == nil && item.Fresh() {
				return nil
			}
		}
	}
	look := patiently(func(s *page.Snapshot) (match.Match, error) { return h.target(s, c) })
	return h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		found, err := look(s)
		if err != nil {
			return run.Action{}, err
		}
		action := run.Action{Verb: run.Click, Element: found.Number, Phrase: phraseIn(found)}
		if c.Side == run.NewTab {
			action.Value = run.NewTab
		}
		if verb, special := pointingVerbs[c.Intent]; special {
			action.Verb = verb
		} else if c.Intent == grammar.Open && found.Is(page.Expanded) && found.Href == "" {
			action.Verb, action.Value = run.Assert, "it is open already"
		}
		return action, nil
	})
}

// phraseIn is the words to aim at, when they are only part of a longer text.
func phraseIn(m match.Match) string {
	if m.Is(page.Control) || english.Fold(m.Shown()) == english.Fold(m.Reading.Name) || !english.Mentions(m.Shown(), m.Reading.Name) {
		return ""
	}
	return m.Reading.Name
}

// reveal hovers over the row that a missing target is placed by, since rows often show their buttons only then.
func (h *hand) reveal(ctx context.Context, c grammar.Command, failure error) error {
	if _, missing := errors.AsType[*match.Missing](failure); !missing || h.Page().Prompt != nil {
		return nil
	}
	for _, reading := range c.Target.Readings {
		for _, relation := range reading.Relations {
			anchor, err := h.finder(h.Page()).Find(relation.Of, match.Look)
			if err == nil && !anchor.Reading.Kind.IsPlace() && (h.Last().Verb != run.Hover || h.Last().Element != anchor.Number) {
				return h.do(ctx, run.Action{Verb: run.Hover, Reason: "Hover over " + anchor.String() + " to show its controls"}, anchor.Element)
			}
		}
	}
	return nil
}

var confirmations = lazy.Regexp(`^(confirm|yes|ok)\b`)

// doButton presses the button that a verb names. The verb says what should be
// done, so a task does not end on a page that is still asking whether to.
func (h *hand) doButton(ctx context.Context, c grammar.Command) error {
	if s := h.Page(); s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.point(ctx, c)
	}
	if words := english.Fold(c.Target.Words); (words == "delete it" || words == "remove it") && h.Page().Selection != "" && h.Page().Caret != "" {
		return h.do(ctx, run.Action{Verb: run.Press, Value: "Backspace"}, nil)
	}
	var err error
	if c.Intent == grammar.Submit {
		err = h.submit(ctx, c.Target)
	} else {
		err = h.point(ctx, c)
	}
	last := h.Last()
	if err != nil || !h.final() || last.Wrote || last.After == nil {
		return err
	}
	verb, _, _ := strings.Cut(english.Fold(c.Target.Words), " ")
	if asking := slices.IndexFunc(page.Diff(last.Before, last.After).Appeared, func(e *page.Element) bool {
		name := english.Fold(e.Caption())
		return e.Role == "button" && (confirmations.MatchString(name) || strings.HasPrefix(name, verb) && (match.PopupOf(e) != nil || e.Is(page.Submits)))
	}); asking >= 0 && !slices.Contains([]string{"edit", "next", "continue", "proceed", "skip", "preview"}, verb) {
		return fmt.Errorf(`the page wants more before it will %s; add the steps that finish it, such as "Confirm"`, verb)
	}
	return nil
}

// submitter finds the button that hands in what has been entered: the one named, or else the form's own.
func (h *hand) submitter(s *page.Snapshot, named match.Description) (match.Match, error) {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool { return isControl(e) && !e.Is(page.Editable) }
	found, err := finder.Find(named, match.Click)
	if _, missing := errors.AsType[*match.Missing](err); !missing {
		return found, err
	}
	field := finder.Subject
	if field == nil {
		field = s.Focused()
	}
	form := field.Closest(func(e *page.Element) bool { return e.Has("form", "search", "dialog") })
	if form == nil {
		return found, err
	}
	buttons := page.Filter(form.Within(), func(e *page.Element) bool {
		return e.Is(page.Submits) && !e.Is(page.Concealed|page.Opener) && e.Shown() != "" && !english.Destructive(english.Fold(e.Caption()))
	})
	if len(buttons) != 1 {
		return found, err
	}
	return match.Match{Element: buttons[0], Score: plausible}, nil
}

func (h *hand) submit(ctx context.Context, named match.Description) error {
	return h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		button, err := h.submitter(s, named)
		if focused := s.Focused(); err != nil && focused != nil && focused.Is(page.Editable) && !focused.Is(page.Multiline) && h.Last().Verb.Types() {
			if _, missing := errors.AsType[*match.Missing](err); missing {
				return run.Action{Verb: run.Press, Value: "Enter"}, nil
			}
		}
		if err != nil {
			return run.Action{}, err
		}
		return run.Action{Verb: run.Click, Element: button.Number}, nil
	})
}

func (h *hand) drag(ctx context.Context, c grammar.Command) error {
	var item, place *page.Element
	err := h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		finder := h.finder(s)
		source, err := finder.Find(c.Target, match.Look)
		if err != nil {
			return run.Action{}, err
		}
		finder.Only = func(e *page.Element) bool { return e != source.Element }
		destination, err := finder.Find(c.Destination, match.Place)
		if err != nil {
			return run.Action{}, err
		}
		item, place = source.Element, dropZone(destination.Element, source.Element)
		return run.Action{Verb: run.Drag, Element: gripOf(item).Number, Destination: place.Number, Value: c.Side}, nil
	})
	s := h.Page()
	if err != nil || c.Side != "" || len(place.Within()) == 0 && place.Box.Height < 2*item.Box.Height || s.Successor(place) == nil || place.Is(page.Draggable) {
		return err
	}
	// A column shows what is dropped in it; a bin or folder takes it away.
	return h.Await(ctx, planner.Patience/5, func(s *page.Snapshot) error {
		zone := s.Successor(place)
		copies := s.All(func(e *page.Element) bool { return e.Caption() == item.Caption() })
		if zone == nil || len(copies) == 0 || slices.ContainsFunc(copies, func(e *page.Element) bool { return e.Box.Overlaps(zone.Box) }) || english.Mentions(zone.Content(), item.Caption()) {
			return nil
		}
		return planner.Unmet(fmt.Sprintf("%s is not in %s after the drag, so the page did not take it", item, zone))
	})
}

// dropZone widens a column's heading to the column, or to the list in it.
func dropZone(named, item *page.Element) *page.Element {
	zone := named
	titles := !named.Is(page.Control) && (named.Role == "heading" || named.Role == "text" && named.Closest(func(e *page.Element) bool { return e.Is(page.Draggable) || e.Role == "listitem" }) == nil)
	for titles && zone.Up() != nil && !zone.Up().Contains(item) && zone.Box.Height < 3*named.Box.Height {
		zone = zone.Up()
	}
	if lists := page.Filter(zone.Within(), func(e *page.Element) bool { return e.Has("list", "listbox") }); len(lists) == 1 {
		return lists[0]
	}
	return zone
}

// gripOf returns the handle by which an item is dragged, or the item.
func gripOf(item *page.Element) *page.Element {
	for around, steps := item, 0; around != nil && steps < 2 && !item.Is(page.Draggable); around, steps = around.Up(), steps+1 {
		grips := page.Filter(around.Within(), func(e *page.Element) bool { return e.Is(page.Draggable) && e.Box.Width < 64 })
		if len(grips) == 1 {
			return grips[0]
		}
	}
	return item
}

func (h *hand) scroll(ctx context.Context, c grammar.Command) error {
	if c.Target.Empty() || c.Target.Is(match.Page) {
		return h.do(ctx, run.Action{Verb: run.Scroll, Value: c.Side}, nil)
	}
	return h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		finder := h.finder(s)
		// A table of contents repeats the headings, and is not where they are.
		finder.Only = func(e *page.Element) bool { return !strings.Contains(e.Href, "#") }
		if c.Intent == grammar.Scroll && c.Target.Is(match.List, match.Table, match.Section, match.Menu, match.Dialog) {
			finder.Only = func(e *page.Element) bool {
				return e.Closest(isScrollable) != nil || slices.ContainsFunc(e.Within(), isScrollable)
			}
		}
		found, err := finder.Find(c.Target, match.Place)
		if _, missing := errors.AsType[*match.Missing](err); missing {
			found, err = h.finder(s).Find(c.Target, match.Place)
		}
		if err != nil {
			return run.Action{}, err
		}
		return run.Action{Verb: run.Scroll, Element: found.Number, Value: c.Side}, nil
	})
}

// locate finds an element for the next clause to call "it".
func (h *hand) locate(ctx context.Context, c grammar.Command) error {
	found, err := h.find(ctx, func(s *page.Snapshot) (match.Match, error) { return h.finder(s).Find(c.Target, match.Look) })
	if err != nil {
		return err
	}
	h.query = ""
	return h.do(ctx, run.Action{Verb: run.Assert, Value: "it is on the page"}, found)
}

func isScrollable(e *page.Element) bool { return e.Is(page.Scrollable) }
