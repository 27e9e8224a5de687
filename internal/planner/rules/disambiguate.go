package rules

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// How well a reading fits when it names nothing that the page could confirm.
const (
	lastResort = 0.5
	indirect   = 0.7
	plausible  = 0.8
	certain    = 1.1
)

// disambiguate picks the reading that fits the page best. Of two that fit alike, the grammar's first wins.
func (h *stepExecutor) disambiguate(ctx context.Context, readings []grammar.Parsed) (best grammar.Parsed, err error) {
	readings = slices.Clone(readings)
	for i := range readings {
		readings[i].Command = h.inItem(h.expand(readings[i].Command))
	}
	// If none fits, the plainest is the one to wait for, and to fail with.
	best = grammar.Plainest(readings)
	if len(readings) == 1 && !best.Exact {
		return best, nil
	}
	plainest, timeout := best, planner.Timeout
	if best.Optional {
		timeout /= 4
	}
	err = h.Await(ctx, timeout, func(s *page.Snapshot) error {
		top := 0.0
		for _, r := range readings {
			if score, _ := h.fit(s, r.Command); score > top+0.02 && (!r.Exact || score >= locator.Sure) {
				best, top = r, score
			}
		}
		if top > 0 {
			return nil
		}
		if _, err := h.fit(s, plainest.Command); err != nil {
			return err
		}
		return &locator.Missing{Words: plainest.Target.Words, What: "element"}
	})
	return best, err
}

// fit scores a reading against the page. The error says what is missing.
func (h *stepExecutor) fit(s *page.Snapshot, c grammar.Command) (float64, error) {
	score := func(m locator.Match, err error) (float64, error) {
		if _, ambiguous := errors.AsType[*locator.Ambiguous](err); err != nil && !ambiguous {
			return 0, err
		}
		if m.Is(page.Inert) {
			return m.Score - 0.3, nil
		}
		return m.Score, nil
	}
	if c.Reply != "" && !h.meansReply(c.Loose) {
		return 0, errNoReply
	} else if c.Reply != "" || c.HTTP != nil {
		return certain, nil
	}
	if c.Each != nil {
		c.Target = c.Each[len(c.Each)-1]
	}
	if !c.Scope.Empty() {
		return h.fitScoped(s, c)
	}
	if s.Prompt != nil && (c.Intent == grammar.Accept || c.Intent == grammar.Dismiss || answerTo(s.Prompt, c) != "") {
		return certain, nil
	}
	switch c.Intent {
	case grammar.Press:
		if s.Caret != "" || len(c.Value) > 6 && c.Value[:5] != "Arrow" {
			return certain, nil
		}
		return locator.Sure, nil
	case grammar.SwitchTab:
		return fitTab(s, c), nil
	case grammar.Search:
		return h.fitSearch(s, c), nil
	case grammar.Insert:
		if len(s.All(isEditor)) == 0 {
			return 0, &locator.Missing{Words: c.Phrase, What: "editor to take a block"}
		}
		return locator.Sure, nil
	case grammar.Pick:
		_, fit, err := h.option(s, c)
		return fit, err
	case grammar.Replace, grammar.PlaceCaret, grammar.SelectText:
		return score(h.place(s, c))
	case grammar.Drag:
		if _, err := h.finder(s).Find(c.Destination, locator.Place); err != nil {
			return score(locator.Match{Element: &page.Element{}, Score: lastResort}, err)
		}
	case grammar.Accept, grammar.Dismiss, grammar.Close:
		if topmost(s) != nil || c.Target.Empty() && c.Value == "" || h.wasAnswered() {
			return 0.97, nil
		}
		return lastResort, nil
	case grammar.Expect, grammar.Await:
		if _, err := h.holds(s, c.Claims); err == nil {
			return 0.9, nil
		}
		return lastResort, nil
	case grammar.Submit:
		return score(h.submitter(s, c.Target))
	case grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Clear, grammar.Append, grammar.Paste:
		if c.Target.Empty() {
			return lastResort, nil
		}
		field, err := h.field(s, c)
		if isMissing(err) && h.wayToEdit(s, c) != nil {
			return indirect, nil
		}
		// "Clear the filters" is more likely a button than the page's one dropdown.
		if c.Intent == grammar.Clear && field.Reading.Name == "" && field.Reading.Kind == locator.Dropdown {
			field.Score = min(field.Score, lastResort)
		}
		return score(field, err)
	case grammar.Check, grammar.Uncheck, grammar.Toggle:
		return score(h.finder(s).Find(c.Target, locator.Toggle))
	case grammar.Format:
		if c.Phrase != "" || !c.Target.Empty() {
			return score(h.place(s, c))
		}
		return 1, nil
	case grammar.Read:
		return score(h.source(s, c))
	case grammar.Download, grammar.DownloadAll:
		return h.fitDownload(s, c)
	case grammar.Rename:
		return score(h.thing(s, c.Object))
	case grammar.Locate, grammar.ScrollTo, grammar.Hover:
		return score(h.finder(s).Find(c.Target, locator.Look))
	case grammar.Create:
		if c.Value != "" || c.Fields != nil {
			return 1, nil
		}
		return plausible, nil
	}
	if c.Target.Empty() || c.Intent == grammar.Upload || c.Intent == grammar.Scroll || c.Intent == grammar.Sort {
		return 0.9, nil
	}
	m, err := h.target(s, c)
	if isMissing(err) && h.closedMenu(s, c) != nil {
		return indirect, nil
	}
	if isMissing(err) && h.mayBeInMenu(s, c) {
		return lastResort, nil
	}
	if isMissing(err) && !c.Object.Empty() {
		if thing, noThing := h.thing(s, c.Object); !isMissing(noThing) {
			return min(thing.Score, indirect), nil
		}
	}
	if c.Exact && err == nil && !m.Is(page.Control) {
		return 0, &locator.Missing{Words: c.Target.Words, What: "control"}
	}
	return score(m, err)
}

func (h *stepExecutor) finder(s *page.Snapshot) *locator.Finder {
	finder := &locator.Finder{Snapshot: s, Subject: s.Refind(h.subject), Query: h.query, Unfiltered: h.unfiltered}
	if reminder, remembers := h.Executor.(planner.LocatorCache); remembers {
		finder.Recall = reminder.Lookup
	}
	return h.withItem(finder)
}

// find waits for an element. A poor match is taken only when no better one turns up.
func (h *stepExecutor) find(ctx context.Context, look func(*page.Snapshot) (locator.Match, error)) (*page.Element, error) {
	var found locator.Match
	patient := patiently(look)
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) (err error) {
		found, err = patient(s)
		return err
	})
	return found.Element, err
}

func patiently(look func(*page.Snapshot) (locator.Match, error)) func(*page.Snapshot) (locator.Match, error) {
	const poor, grace = 0.72, 600 * time.Millisecond
	began := time.Now()
	return func(s *page.Snapshot) (locator.Match, error) {
		found, err := look(s)
		if err == nil && found.Score < poor && time.Since(began) < grace {
			return found, planner.RetryableError("only " + found.String() + " comes close")
		}
		return found, err
	}
}

// topmost returns the dialog or menu that is above the rest of the page, or nil.
func topmost(s *page.Snapshot) (top *page.Element) {
	for _, e := range s.Elements {
		if locator.PopupOf(e) == e && !e.Is(page.Inert|page.VisuallyHidden|page.LiveRegion) && slices.ContainsFunc(e.Within(), isControl) && (top == nil || !top.Contains(e) && e.Born() >= top.Born()) {
			top = e
		}
	}
	return top
}

func isMissing(err error) bool { return errors.As(err, new(*locator.Missing)) }

func isControl(e *page.Element) bool { return e.Is(page.Control) }
func isEditor(e *page.Element) bool {
	return e.Type == "rich" && e.Is(page.Multiline) && !e.Is(page.Inert)
}
