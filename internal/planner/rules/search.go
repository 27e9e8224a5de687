package rules

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

func namesOf(e *page.Element) string {
	return strings.Join(append([]string{e.Name, e.Label}, e.Aliases...), " ")
}

func (h *stepExecutor) fitSearch(s *page.Snapshot, c grammar.Command) float64 {
	if !c.Target.Empty() {
		if _, err := h.finder(s).Find(c.Target, locator.Write); err == nil {
			return 1
		}
	}
	// "Search tools for woodwork" names a scope only if the page has one of that name.
	if c.Phrase != "" && (h.finder(s).IsAbout(c.Phrase) || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.IsSearch() && english.Mentions(namesOf(e), c.Phrase)
	})) {
		return 0.9
	}
	if _, err := h.searchField(s, c); err != nil {
		return lastResort
	}
	return plausible
}

// searchField finds the field to search with. Of several, it is the one for the scope, or else the page's own before the site's.
func (h *stepExecutor) searchField(s *page.Snapshot, c grammar.Command) (locator.Match, error) {
	if found, err := h.finder(s).Find(c.Target, locator.Write); err == nil {
		return found, nil
	}
	fields := s.All(func(e *page.Element) bool { return e.IsSearch() && !e.Is(page.Inert|page.Disabled) })
	if len(fields) == 0 {
		// The one field of a page, with a button that says so, or the one that a search button has opened.
		fields = s.All(func(e *page.Element) bool {
			return e.Is(page.Editable) && !e.Is(page.Multiline|page.Inert) && e.Type != "password"
		})
		_, noButton := h.finder(s).Find(locator.Named(lexicon.SearchButtons...), locator.Click)
		if opened := page.Filter(fields, func(e *page.Element) bool { return e.Fresh() && e.Is(page.Focused) }); len(opened) == 1 {
			fields = opened
		} else if len(fields) != 1 || noButton != nil {
			return locator.Match{}, &locator.Missing{Words: h.clause, What: "search field"}
		}
	}
	records := (&locator.Finder{Snapshot: s}).Records(nil)
	for _, prefer := range []func(*page.Element) bool{
		func(e *page.Element) bool { return !e.Is(page.VisuallyHidden) },
		func(e *page.Element) bool { return locator.PopupOf(e) != nil },
		func(e *page.Element) bool { return c.Phrase != "" && english.Mentions(namesOf(e), c.Phrase) },
		func(e *page.Element) bool { return len(records) > 0 && headsList(e, records[0]) },
		func(e *page.Element) bool { return e.Role == "searchbox" || english.Mentions(namesOf(e), "search") },
		func(e *page.Element) bool {
			return e.Closest(func(around *page.Element) bool {
				return around.Has("banner", "navigation", "complementary", "contentinfo")
			}) == nil
		},
		func(e *page.Element) bool { return e.Is(page.Focused) },
	} {
		if kept := page.Filter(fields, prefer); len(kept) > 0 {
			fields = kept
		}
	}
	if len(fields) > 1 {
		return locator.Match{}, &locator.Ambiguous{Words: "the search field", Candidates: fields}
	}
	return locator.Match{Element: fields[0], Score: 1}, nil
}

// headsList reports whether a field stands over a list, and in no part of the page that is set apart from it.
func headsList(field, first *page.Element) bool {
	const farthest = 320
	over := field.Box.Y < first.Box.Y && field.Box.X < first.Box.Right() && first.Box.X < field.Box.Right() && field.Box.Gap(first.Box) < farthest
	return over && field.Closest(func(around *page.Element) bool {
		return around.Has("banner", "complementary") && !around.Contains(first)
	}) == nil
}

// noteSearch keeps track of whether the page is the answer to a search, after each action.
func (h *stepExecutor) noteSearch() {
	if h.Last().Paging {
		return
	}
	h.followRecord()
	switch last := h.Last(); {
	case last.Verb.Types() && last.On != nil && last.On.IsSearch() && last.On.Role != "combobox":
		h.query, h.unfiltered = last.Value, last.Before
	case last.Verb.Is(step.Clicking) && last.On != nil && !lexicon.IsSearchButton(last.On.Caption()) && !lexicon.IsRepeatable(last.On.Caption()) && english.Fold(last.On.Caption()) != "go" && locator.HeaderOf(last.On) == nil,
		last.Verb.Is(step.Leaving):
		h.unfiltered = nil
	}
}

func (h *stepExecutor) search(ctx context.Context, c grammar.Command) error {
	if _, err := h.searchField(h.Page(), c); errors.As(err, new(*locator.Missing)) {
		opener := locator.Query{Alternatives: []locator.Alternative{{Name: "search", Kind: locator.Icon}}}
		if button, err := h.finder(h.Page()).Find(opener, locator.Click); err == nil && button.Is(page.Control) {
			if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the search"}, button.Element); err != nil {
				return err
			}
		}
	}
	field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.searchField(s, c) })
	if err != nil {
		return err
	}
	h.query = c.Value
	if err := h.do(ctx, journal.Action{Verb: step.Fill, Value: c.Value}, field); err != nil {
		return err
	}
	typing := h.Last()
	h.unfiltered = typing.Before
	// The task may itself say how the search is sent.
	if slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		option, err := h.finder(h.Page()).Find(r.Target, locator.Pick)
		suggested := r.Intent == grammar.Pick || english.Mentions(r.Target.Words, "suggestion") || english.Mentions(r.Target.Words, "suggestions")
		return r.Intent == grammar.Press && r.Value == "Enter" || suggested && err == nil && locator.PopupOf(option.Element) != nil ||
			r.Intent == grammar.Click && english.Synonyms(english.Fold(r.Target.Core()), "search")
	}) {
		return nil
	}
	inForm := field.Closest(func(e *page.Element) bool {
		return e.Role == "form" || e.Role == "search" && slices.ContainsFunc(e.Within(), planner.IsSubmitButton)
	}) != nil
	// In a command palette, Enter would open the first result.
	if filtered(typing) && (typing.Before.URL != typing.After.URL || !field.HasSubmit()) || locator.PopupOf(field) != nil && !inForm && typing.Changed {
		return nil
	}
	if button, err := h.finder(h.Page()).Find(locator.Named(lexicon.SearchButtons...), locator.Click); !inForm && err == nil && button.Role == "button" && button.Box.Gap(field.Box) < 60 && button.Form() == nil {
		return h.do(ctx, journal.Action{Verb: step.Click}, button.Element)
	}
	return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter", AllowNoOp: typing.Requested || typing.Changed && !inForm || filtered(typing)}, nil)
}

// filtered reports whether typing has already changed what the page lists, as opposed to offering suggestions.
func filtered(typing planner.ActionResult) bool {
	if !typing.Verb.Types() {
		return false
	}
	change := page.Diff(typing.Before, typing.After)
	return typing.Before.URL != typing.After.URL || slices.ContainsFunc(slices.Concat(change.Appeared, change.Vanished), func(e *page.Element) bool {
		return e.Shown() != "" && (e.Role != "button" || len(e.Shown()) > 6) && e.Closest(func(around *page.Element) bool {
			return around.Has("search", "form", "listbox", "menu") || around.Is(page.Floating) && around.Born() > 0
		}) == nil
	})
}

// landedOnResult reports whether a search went straight to the one page of that name, leaving no result to open.
func (h *stepExecutor) landedOnResult(target locator.Query) bool {
	last := h.Last()
	first := slices.ContainsFunc(target.Alternatives, func(r locator.Alternative) bool {
		return r.Name == "" && (r.Kind == locator.Result && r.Ordinal == 1 || r.Kind == locator.Pronoun)
	})
	return first && h.query != "" && last.Verb == step.Press && last.Before.URL != last.After.URL && !strings.Contains(last.After.URL, "?") &&
		!strings.Contains(strings.ToLower(last.After.URL), "search") && slices.ContainsFunc(h.Page().Elements, func(e *page.Element) bool {
		return e.Level == 1 && english.Fold(e.Shown()) == english.Fold(h.query)
	})
}
