package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/widget"
)

// filter narrows a list by the page's own means: a field for it, a menu of filters, or a tab with the value.
func (h *stepExecutor) filter(ctx context.Context, c grammar.Command) error {
	// Some words alone are typed into the list's own box, unless the page offers them.
	if _, _, noOption := h.option(h.Page(), grammar.Command{Target: locator.Named(c.Value), Value: c.Value}); c.Quoted && noOption != nil {
		if _, err := h.searchField(h.Page(), c); err == nil {
			return h.search(ctx, c)
		}
	}
	if len(c.Fields) == 0 {
		c.Fields = [][]grammar.Command{nil}
	}
	for _, commands := range c.Fields {
		if err := h.filterBy(ctx, commands, c.Value); err != nil {
			return err
		}
	}
	if apply, err := h.finder(h.Page()).Find(locator.Named("apply", "apply filters"), locator.Click); err == nil && apply.Role == "button" && !apply.Is(page.Disabled) {
		return h.do(ctx, journal.Action{Verb: step.Click}, apply.Element)
	}
	last := h.Last()
	if last.On != nil && last.On.Is(page.Editable) && !filtered(last) {
		return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter"}, nil)
	}
	if h.Page().Refind(last.On).HasSubmit() && !last.Requested && !last.Handled {
		return h.submit(ctx, locator.Named("filter"))
	}
	return nil
}

func (h *stepExecutor) filterBy(ctx context.Context, commands []grammar.Command, alone string) error {
	commands = slices.Clone(commands)
	for i, c := range commands {
		commands[i] = c.Expand(h.fillIn)
	}
	// find returns the best of the ways to split the words, by what its first part names.
	find := func(purpose locator.Purpose, only func(*page.Element) bool) (best locator.Match, value string) {
		finder := h.finder(h.Page())
		finder.Only = only
		for _, c := range commands {
			named := c.Target.Or(locator.Named("filter by "+c.Target.Core(), c.Target.Core()+" filter"), 0.01)
			if found, err := finder.Find(named, purpose); err == nil && found.Score > best.Score && found.Score > 0.7 {
				best, value = found, c.Value
			}
		}
		return best, value
	}
	isFilter := func(e *page.Element) bool {
		return (e.Is(page.HasPopup) || e.Closest(func(around *page.Element) bool { return around.Has("columnheader", "row") }) == nil) && !e.Is(page.Inert)
	}
	for opened := false; ; opened = true {
		if field, value := find(locator.Set, isFilter); field.Element != nil && (!opened || !field.Has("button", "generic") || field.Is(page.HasPopup)) && !field.Has("menuitem", "menuitemcheckbox") {
			return widget.Set(ctx, h, field.Element, value)
		}
		if entry, value := find(locator.Pick, (*page.Element).Fresh); opened && entry.Element != nil {
			if err := h.do(ctx, journal.Action{Verb: step.Click}, entry.Element); err != nil {
				return err
			}
			if field, _ := find(locator.Set, func(e *page.Element) bool { return e.Fresh() && isFilter(e) }); field.Element != nil {
				return widget.Set(ctx, h, field.Element, value)
			}
			return h.pick(ctx, grammar.Command{Target: locator.Named(value), Value: value})
		}
		values := []string{alone}
		for _, c := range commands {
			values = append(values, c.Value)
		}
		finder := h.finder(h.Page())
		finder.Only = func(e *page.Element) bool {
			return isControl(e) && e.Closest(func(around *page.Element) bool { return around.Has("row", "listitem") && len(around.Within()) > 3 }) == nil
		}
		if tab, err := finder.Find(locator.Named(values...), locator.Pick); err == nil && tab.Score >= locator.Sure {
			return widget.Pick(ctx, h, tab.Element)
		}
		inList := finder.Only
		finder.Only = func(e *page.Element) bool { return inList(e) && !e.Is(page.Editable) }
		menu, err := finder.Find(locator.Query{Words: h.clause, Alternatives: locator.Named("filter", "add filter", "filter by").Alternatives}, locator.Click)
		if opened || err != nil {
			return h.pick(ctx, grammar.Command{Target: locator.Query{Words: alone}, Value: alone})
		}
		if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the filters"}, menu.Element); err != nil {
			return err
		}
	}
}

// sort clicks a column's heading until it sorts the way asked, or chooses from the page's menu for sorting.
func (h *stepExecutor) sort(ctx context.Context, c grammar.Command) error {
	found, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		finder := h.finder(s)
		finder.Only = func(e *page.Element) bool { return locator.HeaderOf(e) != nil }
		column, err := finder.Find(c.Target, locator.Look)
		if err == nil {
			return column, nil
		}
		if menu, noMenu := h.finder(s).Find(locator.Named("sort", "sort by", "order by", "sort order"), locator.Set); noMenu == nil {
			return menu, nil
		}
		// Some lists have links to sort by.
		if link, noLink := h.finder(s).Find(c.Target.With(locator.Near, locator.Named("sort by")), locator.Click); noLink == nil && link.Role == "link" && c.Side == "" {
			return link, nil
		}
		return column, err
	})
	if err != nil {
		return err
	}
	if locator.HeaderOf(found) == nil && found.Leads() && !english.Mentions(found.Caption(), "sort") {
		return h.do(ctx, journal.Action{Verb: step.Click}, found)
	}
	if locator.HeaderOf(found) == nil {
		return widget.Choose(ctx, h, found, strings.TrimSpace(c.Value+" "+c.Side))
	}
	for clicks := 0; ; clicks++ {
		now, _ := h.finder(h.Page()).Find(c.Target.With(locator.In, locator.Some(locator.Column)), locator.Look)
		found = cmp.Or(h.Page().Refind(found), now.Element, found)
		header := locator.HeaderOf(found)
		switch {
		case clicks == 0 && c.Side != "" && header.Value == c.Side:
			return widget.Already(ctx, h, header, c.Side)
		case clicks > 0 && (c.Side == "" || cmp.Or(header.Value, orderOf(header)) == c.Side):
			return nil
		case clicks == 3:
			return fmt.Errorf("clicking %s does not sort its column %s; write the clicks that do", found, c.Side)
		}
		if err := h.do(ctx, journal.Action{Verb: step.Click}, found); err != nil {
			return err
		}
	}
}

// orderOf reads from a column's cells which way it is sorted, if either.
func orderOf(header *page.Element) string {
	table := header.Closest(func(e *page.Element) bool { return e.Has("table", "grid", "treegrid") })
	if table == nil {
		return ""
	}
	var cells []string
	for _, e := range table.Within() {
		if x, _ := e.Box.Center(); e.Has("cell", "gridcell", "rowheader") && !e.IsEmptyCell() && x > header.Box.X && x < header.Box.Right() && e.Box.Width < 2*header.Box.Width {
			cells = append(cells, e.Content())
		}
	}
	mark := header.DecimalMark()
	compare := func(a, b string) int {
		x, numeric := english.ReadFigure(a, mark)
		if y, ok := english.ReadFigure(b, mark); ok && numeric {
			return x.Compare(y)
		}
		early, dated := english.Date(a, time.Now())
		if late, ok := english.Date(b, time.Now()); ok && dated {
			return early.Compare(late.Time)
		}
		return strings.Compare(english.Fold(a), english.Fold(b))
	}
	switch up, down := slices.IsSortedFunc(cells, compare), slices.IsSortedFunc(cells, func(a, b string) int { return compare(b, a) }); {
	case up == down:
		return ""
	case up:
		return "ascending"
	}
	return "descending"
}
