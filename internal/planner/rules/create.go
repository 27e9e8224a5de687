package rules

import (
	"context"
	"errors"
	"fmt"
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

// create finds the control that makes a thing, fills in its form and submits it.
func (h *stepExecutor) create(ctx context.Context, c grammar.Command) error {
	nameField, done := formFor(c)
	if !h.isMaking(h.Page(), nameField, done) {
		if field := h.quickField(h.Page(), c.Phrase); field != nil && c.Value != "" && c.Fields == nil && !h.hasButtonFor(c.Phrase, field) {
			if err := widget.Type(ctx, h, field, c.Value); err != nil {
				return err
			}
			if len(h.next) > 0 && grammar.Plainest(h.next).Intent == grammar.Press {
				return nil
			}
			return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter", Expect: c.Value}, nil)
		}
		if err := h.startMaking(ctx, c.Phrase); err != nil {
			return err
		}
	}
	if c.Value == "" && c.Fields == nil {
		if _, err := h.submitter(h.Page(), done); h.final() && err == nil && !h.Last().Wrote {
			return fmt.Errorf(`the form for the new %s is open and empty; say what to put in it: Create a %[1]s named "…"`, c.Phrase)
		}
		return nil
	}
	made := h.Last().Wrote
	if c.Value != "" {
		if h.Page().Prompt != nil {
			return h.do(ctx, journal.Action{Verb: step.Accept, Value: c.Value, Expect: c.Value}, nil)
		}
		field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
			found, err := h.field(s, nameField)
			if focused := s.Focused(); err != nil && focused != nil && focused.Is(page.Editable) && focused.Value == "" && !focused.IsSearch() {
				return locator.Match{Element: focused, Score: plausible}, nil
			}
			return found, err
		})
		if err == nil {
			err = widget.Type(ctx, h, field, c.Value)
		}
		if err != nil {
			return err
		}
		made = made || locator.EditorOf(field) != nil || field.Type == "rich"
	}
	if err := h.setAll(ctx, c.Fields); err != nil {
		return err
	}
	// A document is made at once and saves itself.
	if _, err := h.submitter(h.Page(), done); made && errors.As(err, new(*locator.Missing)) {
		return nil
	}
	h.pendingForm = &c
	return nil
}

// formFor describes the field for a new thing's name, and the button that saves it.
func formFor(c grammar.Command) (name grammar.Command, done locator.Query) {
	thing := c.Phrase
	name = grammar.Command{Intent: grammar.Type, Target: grammar.NameField(thing).Or(locator.Named(thing, "new "+thing), 0.1), Value: c.Value}
	if thing == "comment" || thing == "reply" {
		name.Target = locator.Named(thing).Or(locator.Some(locator.Body), 0.25)
	}
	done = locator.Named("create "+thing, "save "+thing, "add "+thing, "post "+thing, "submit new "+thing, "create", "save", "add", "submit", "done", "post", thing,
		"add new "+thing, "create new "+thing)
	done.Words = "the button that creates the " + thing
	return name, done
}

// finishMaking submits the form of a new thing, unless the next clause goes on filling it in or does so itself.
func (h *stepExecutor) finishMaking(ctx context.Context) error {
	c := *h.pendingForm
	nameField, done := formFor(c)
	if h.goesOnFilling() {
		return nil
	}
	h.pendingForm, h.clause = nil, "Save the new "+c.Phrase
	if button, err := h.submitter(h.Page(), done); err == nil && h.nextClicks(button.Element) {
		return nil
	}
	if err := h.submit(ctx, done); err != nil {
		return err
	}
	sent := h.Last()
	return h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		field, err := h.field(s, nameField)
		pending := err == nil && field.Value == c.Value && s.URL == sent.Before.URL
		shown := slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return english.Mentions(e.Shown(), c.Value) })
		if c.Value == "" || shown && !pending || (sent.Wrote || s.URL != sent.Before.URL) && !pending || shown && sent.Wrote {
			return nil
		}
		return planner.RetryableError(fmt.Sprintf("nothing shows that the %s %q was created; look at the site before you run this again", c.Phrase, c.Value))
	})
}

// goesOnFilling reports whether the next clause gives a value to a field of this page.
func (h *stepExecutor) goesOnFilling() bool {
	return slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		fit, _ := h.fit(h.Page(), r.Command)
		return fit > lastResort && slices.Contains([]grammar.Intent{grammar.Type, grammar.Set, grammar.Choose, grammar.Check, grammar.Uncheck}, r.Intent)
	})
}

// quickField returns the lone field that makes a thing when Enter is pressed in it, as a list of to-dos has, or nil.
func (h *stepExecutor) quickField(s *page.Snapshot, thing string) *page.Element {
	fields := s.All(func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.Is(page.Multiline|page.Inert|page.Disabled|page.VisuallyHidden) && !e.IsSearch() && e.Type != "password"
	})
	if len(fields) != 1 || fields[0].Value != "" {
		return nil
	}
	said := english.Read(english.Fold(namesOf(fields[0]) + " " + fields[0].Hints))
	if !english.Mentions(said.String(), thing) && !said.Has("new|add") {
		return nil
	}
	return fields[0]
}

// isMaking reports whether the form for a new thing is on the page already.
func (h *stepExecutor) isMaking(s *page.Snapshot, name grammar.Command, done locator.Query) bool {
	field, err := h.field(s, name)
	if err != nil || field.Value != "" || field.Is(page.Inert) || !field.Is(page.Editable) {
		return false
	}
	if field.Is(page.Multiline) && field.Reading.Name != "" && field.Type != "rich" {
		return true // the box for a comment
	}
	button, err := h.finder(s).Find(done, locator.Click)
	common := field.Closest(func(e *page.Element) bool { return err == nil && e.Contains(button.Element) })
	return common != nil && (common.Has("form", "dialog") || len(common.Within()) < 6) && button.Role == "button"
}

// hasButtonFor reports whether the page has a "New THING" that is not the field's own button.
func (h *stepExecutor) hasButtonFor(thing string, field *page.Element) bool {
	finder := h.finder(h.Page())
	finder.Only = func(e *page.Element) bool { return doesSomething(e) && e.Box.Gap(field.Box) > 40 }
	return len(finder.All(locator.Named("new "+thing, "create "+thing, "add "+thing), locator.Click)) > 0
}

// startMaking presses "New THING", first going to the list of such things if it is not here.
func (h *stepExecutor) startMaking(ctx context.Context, thing string) error {
	specific := locator.Named("new "+thing, "create "+thing, "add "+thing, "create new "+thing, "add new "+thing)
	specific.Words = "New " + thing
	general := locator.Query{Alternatives: []locator.Alternative{{Name: "create"}, {Name: "new"}, {Name: "add"}, {Name: "add new"}, {Name: "create new"}}}
	var inMenu locator.Query
	maker := func(s *page.Snapshot) (locator.Match, error) {
		finder := h.finder(s)
		finder.Only = func(e *page.Element) bool { return isControl(e) && !e.Is(page.Editable) }
		found, err := finder.Find(specific, locator.Click)
		if errors.As(err, new(*locator.Missing)) && finder.IsAbout(thing) {
			if plain, noPlain := finder.Find(general, locator.Click); noPlain == nil && plain.Score >= locator.Sure && !plain.Is(page.HasPopup) && !locator.IsInList(plain.Element) {
				return plain, nil
			}
		}
		// A plus by the heading of their list makes one.
		if plus, none := finder.Find(locator.Query{Alternatives: []locator.Alternative{{Name: "plus", Kind: locator.Icon}}}, locator.Click); isMissing(err) && none == nil && finder.IsAbout(thing) && !locator.IsInList(plus.Element) && plus.Caption() == "" {
			return plus, nil
		}
		// A list of the app's parts may have an Add beside each.
		if beside, none := finder.Find(general.With(locator.Near, locator.Named(thing+"s", thing)), locator.Click); isMissing(err) && none == nil && beside.Score >= 0.95 && rowOf(beside.Element) != nil {
			return beside, nil
		}
		finder.Only = (*page.Element).Fresh
		if entry, noEntry := finder.Find(inMenu, locator.Click); err != nil && noEntry == nil {
			return entry, nil
		}
		return found, err
	}
	for _, way := range []locator.Query{locator.Named(thing + "s"), general} {
		if _, err := maker(h.Page()); !errors.As(err, new(*locator.Missing)) {
			break
		}
		finder := h.finder(h.Page())
		finder.Only = func(e *page.Element) bool {
			return e.Has("link", "tab", "menuitem", "treeitem") && way.Words != "" || e.Is(page.HasPopup) && way.Words == ""
		}
		if door, err := finder.Find(way, locator.Click); err == nil {
			if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Go to where a " + thing + " is made"}, door.Element); err != nil {
				return err
			}
			if way.Words == "" {
				inMenu = locator.Named(thing)
			}
		}
	}
	button, err := h.find(ctx, maker)
	if err != nil {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Click, Reason: "Start a new " + thing}, button)
}
