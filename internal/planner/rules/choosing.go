package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// option finds what "choose X" means when no field is named: an option on show, or the one list that has it.
func (h *stepExecutor) option(s *page.Snapshot, c grammar.Command) (*page.Element, float64, error) {
	finder := h.finder(s)
	found, err := finder.Find(c.Target, locator.Pick)
	_, missing := errors.AsType[*locator.Missing](err)
	if !missing && found.Score >= locator.Sure && (locator.PopupOf(found.Element) != nil || found.Fresh() || found.Has("option", "radio", "menuitem")) {
		return found.Element, found.Score, err
	}
	if _, isDate := english.Date(c.Value, s.Now()); isDate && widget.HasCalendar(s) {
		return nil, 1, nil
	}
	usable := func(e *page.Element) bool { return !e.Is(page.Inert | page.Disabled) }
	lists := s.All(func(e *page.Element) bool {
		_, has := locator.Best(c.Value, e.Options)
		return has && usable(e)
	})
	if focused := page.Filter(lists, func(e *page.Element) bool { return e.Is(page.Focused) }); len(focused) == 1 {
		lists = focused
	}
	plain := !slices.ContainsFunc(c.Target.Alternatives, func(r locator.Alternative) bool { return r.Name == c.Value && len(r.Relations) > 0 })
	if len(lists) == 1 && (plain || lists[0].Is(page.Focused)) {
		return lists[0], 0.9, nil
	} else if len(lists) > 1 && plain {
		return lists[0], 0.9, &locator.Ambiguous{Words: c.Value, Candidates: lists}
	}
	// A dropdown that the last step brought up or opened is the one meant.
	if fresh := s.All(func(e *page.Element) bool {
		opened := e.Is(page.Expanded) && h.Last().Verb == step.Click && h.Last().Element == e.Number && missing
		return e.Role == "combobox" && usable(e) && (e.Fresh() && !e.Is(page.Expanded) && len(s.All((*page.Element).Fresh)) < 12 || opened)
	}); len(fresh) == 1 && plain && c.Value != "" {
		return fresh[0], 0.7, nil
	}
	if missing {
		return nil, 0, err
	}
	// A link by a field is more often a value that it has than one that it offers.
	if found.Role == "link" && len(found.Reading.Relations) > 0 {
		found.Score *= plausible
	}
	return found.Element, found.Score, err
}

func (h *stepExecutor) pick(ctx context.Context, c grammar.Command) error {
	if s := h.Page(); s.Prompt != nil {
		return h.point(ctx, c)
	}
	var option *page.Element
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) (err error) {
		option, _, err = h.option(s, c)
		return err
	})
	switch date, _ := english.Date(c.Value, h.Page().Now()); {
	case err != nil:
		return err
	case option == nil:
		return widget.PickDay(ctx, h, date.Time)
	case h.rowBoxFor(option) != nil:
		return widget.Check(ctx, h, h.rowBoxFor(option), true)
	case option.Role == "combobox":
		return widget.Choose(ctx, h, option, c.Value)
	}
	return widget.Pick(ctx, h, option)
}

// checkChoices fails if a clause that shares its verb, as in "Select Polish and Welsh", has undone the one before it.
func (h *stepExecutor) checkChoices(done grammar.Parsed) error {
	if grammar.StartsClause(english.Read(done.Text)) {
		h.choices = widget.Choices{}
	}
	last := h.Last()
	if done.Intent != grammar.Pick && done.Intent != grammar.Choose || last.Verb != step.Choose || last.On == nil {
		return nil
	}
	list := last.On.Closest(func(e *page.Element) bool { return e.Role == "listbox" || e.Type == "select" })
	return h.choices.Add(h.Page(), list, last.Value)
}

// rowBoxFor returns the checkbox that "select Mug" means in place of the link, when the task goes on choosing on this page.
func (h *stepExecutor) rowBoxFor(link *page.Element) *page.Element {
	row := rowOf(link)
	if row == nil || link.Role != "link" || !isControl(link) || !english.Read(h.clause).Skip("also|then|and|please").StartsWith("select") && h.Last().Verb != step.Check {
		return nil
	}
	box := page.Filter(row.Within(), isControl)[0]
	stays := slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		fit, _ := h.fit(h.Page(), r.Command)
		bulk := (r.Intent == grammar.Click || r.Intent == grammar.Do) && r.Object.Empty() && lexicon.IsBulkAction(r.Target.Words)
		return bulk || fit >= locator.Sure && (r.Intent == grammar.Pick || r.Intent == grammar.Choose)
	})
	if last := h.Last(); box.Role != "checkbox" || !stays && (last.Verb != step.Check || rowOf(last.On) == nil) {
		return nil
	}
	return box
}

func (h *stepExecutor) toggle(ctx context.Context, c grammar.Command) error {
	if finder := h.finder(h.Page()); strings.HasPrefix(strings.ToLower(c.Target.Words), "all ") && len(finder.All(c.Target, locator.Toggle)) == 0 {
		return fmt.Errorf("found no one checkbox for %q; name each, or the one that checks all", c.Target.Words)
	}
	said := english.Read(strings.ToLower(h.clause))
	switching := said.StartsWith("turn|switch|enable|disable|deactivate") || said.Has("switch|the toggle")
	box, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		found, err := h.finder(s).Find(c.Target, locator.Toggle)
		if tie, ok := errors.AsType[*locator.Ambiguous](err); ok && switching && len(tie.Candidates) == 2 && selectsRow(found.Element) && rowOf(tie.Candidates[1]) == rowOf(found.Element) {
			return found, nil
		}
		return found, err
	})
	if err != nil {
		return err
	}
	if switching && selectsRow(box) {
		switches := page.Filter(rowOf(box).Within(), func(e *page.Element) bool { return e.Role == "switch" })
		if len(switches) != 1 {
			return fmt.Errorf(`%s only selects its row, which has %d switches; name the control, or write "Tick …" to select the row`, box, len(switches))
		}
		box = switches[0]
	}
	return widget.Check(ctx, h, box, c.Intent == grammar.Check || c.Intent == grammar.Toggle && !box.Is(page.Checked))
}

// selectsRow reports whether a checkbox leads its row, and is no setting: the table has one for all, or the row a switch.
func selectsRow(box *page.Element) bool {
	row := rowOf(box)
	if row == nil || box.Role != "checkbox" || page.Filter(append(slices.Clone(row.Within()), box), isControl)[0] != box {
		return false
	}
	table := row.Closest(func(e *page.Element) bool { return e.Has("table", "grid") })
	return slices.ContainsFunc(row.Within(), func(e *page.Element) bool { return e.Role == "switch" }) ||
		table != nil && slices.ContainsFunc(table.Within(), func(e *page.Element) bool { return e.Role == "checkbox" && locator.HeaderOf(e) != nil })
}
