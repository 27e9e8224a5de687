package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

const mostSuggestions = 3

// suggest returns a failure to find a target with whole steps that would work, or nil if it is another failure or there are none.
func (h *stepExecutor) suggest(c grammar.Command, failure error) *planner.Suggestions {
	var candidates []*page.Element
	var brief error
	if missing, ok := errors.AsType[*locator.Missing](failure); ok {
		candidates, brief = missing.Nearest, missing.Brief()
	} else if tie, ok := errors.AsType[*locator.Ambiguous](failure); ok {
		candidates, brief = tie.Candidates, tie.Brief()
	}
	if len(candidates) == 0 || c.Each != nil || !c.Scope.Empty() && !h.finder(h.Page()).IsPageOf(c.Scope) || errors.As(failure, new(planner.FatalError)) {
		return nil
	}
	suggestions := &planner.Suggestions{Err: brief, Clause: h.clause}
	for _, e := range candidates[:min(len(candidates), 4*mostSuggestions)] {
		if isMissing(failure) && !h.mayBeMeant(c, e) {
			continue
		}
		if text := h.stepFor(c, e); text != "" && len(suggestions.Steps) < mostSuggestions && !slices.Contains(suggestions.Steps, text) {
			suggestions.Steps = append(suggestions.Steps, text)
		}
	}
	if suggestions.Steps == nil {
		return nil
	}
	return suggestions
}

// mayBeMeant reports whether an element that the words do not fit is worth suggesting.
// A name may have been reworded altogether, but a verb says what is to happen, and so must a step that cannot be taken back.
func (h *stepExecutor) mayBeMeant(c grammar.Command, e *page.Element) bool {
	risky := (locator.IsAction(e) || e.Has("button", "menuitem") || locator.RecordOf(e) == nil) && isControl(e) && !e.Is(page.Editable) &&
		(lexicon.IsDestructive(e.Caption()) || lexicon.ConsequenceOf(e.Caption()) != "" || e.Caption() == "" && lexicon.ConsequenceOfIcon(e.Hints) != "")
	if !risky && c.Intent != grammar.Do {
		return true
	}
	named := recordsNamed(c)
	if record := locator.RecordOf(e); record != nil && len(named) > 0 && !slices.ContainsFunc(named, func(d locator.Query) bool {
		found, err := h.thing(h.Page(), d)
		return err == nil && record.Contains(found.Element) || locator.Resembles(record, d)
	}) {
		return false
	} else if record == nil && risky && !c.Object.Empty() && len(h.finder(h.Page()).Records(nil)) > 0 {
		return false // the list's own Delete is not that of the record
	}
	if risky {
		return locator.BearsOn(cmp.Or(c.Phrase, c.Target.Words), e)
	}
	return locator.BearsOn(c.Target.Words, e) || locator.RecordOf(e) != nil && len(named) > 0
}

// stepFor words a command anew for an element, or returns "" if no words single that out.
func (h *stepExecutor) stepFor(c grammar.Command, e *page.Element) string {
	form, purpose := "", locator.Click
	value := describe.Quote(c.Value)
	switch c.Intent {
	case grammar.Click, grammar.Open, grammar.Do, grammar.Submit, grammar.Accept, grammar.Dismiss, grammar.Close, grammar.Pick:
		form = "Click %[1]s"
	case grammar.DoubleClick:
		form = "Double-click %[1]s"
	case grammar.RightClick:
		form = "Right-click %[1]s"
	case grammar.Hover:
		form, purpose = "Hover over %[1]s", locator.Look
	case grammar.Type:
		form, purpose = "Type %[2]s into %[1]s", locator.Set
	case grammar.Set, grammar.Choose:
		form, purpose = "Set %[1]s to %[2]s", locator.Set
	case grammar.Clear:
		form, purpose = "Clear %[1]s", locator.Write
	case grammar.Check:
		form, purpose = "Tick %[1]s", locator.Toggle
	case grammar.Uncheck:
		form, purpose = "Untick %[1]s", locator.Toggle
	case grammar.Read:
		if purpose = locator.Look; c.Value == "" {
			form = "Read %[1]s"
		}
	}
	// A verb stays with a record whose name was nearly given.
	if c.Intent == grammar.Do && !c.Object.Empty() && locator.RecordOf(e) != nil && e.Shown() != "" && !locator.IsAction(e) {
		form = strings.ToUpper(c.Phrase[:1]) + c.Phrase[1:] + " %[1]s"
	}
	// A list that is open offers its options, and what is typed in a password's field is not repeated.
	if e.Has("option", "radio") || c.Intent == grammar.Choose && e.Has("menuitem", "link") && e.Fresh() {
		form, purpose = "Choose %[1]s", locator.Pick
	}
	if purpose == locator.Set && !e.Is(page.Editable) && !e.Has("combobox", "listbox", "slider", "spinbutton") {
		return ""
	}
	if _, offered := locator.Best(c.Value, e.Options); e.Type == "select" && purpose == locator.Set && !offered {
		return ""
	}
	if form == "" || e.Type == "password" || e.Is(page.Inert) || value == "" {
		return ""
	}
	words := describe.Element(e, purpose)
	if words == "" {
		return ""
	}
	return fmt.Sprintf(form, words, value)
}

// offer lets a person pick one of the suggestions, and does that in place of the clause.
func (h *stepExecutor) offer(ctx context.Context, suggestions *planner.Suggestions) error {
	chooser, asks := h.Executor.(planner.Chooser)
	if !asks {
		return suggestions
	}
	chosen, err := chooser.Choose(ctx, suggestions)
	if err != nil {
		return err
	} else if chosen == "" {
		return suggestions
	}
	readings, err := grammar.Parse(chosen)
	if err != nil {
		return err
	}
	reading, err := h.disambiguate(ctx, readings)
	if err != nil {
		return err
	}
	h.clause = chosen
	return h.perform(ctx, reading.Command)
}
