package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// How a loop gets back to its list, and finds an item there.

// item is the record that a loop is at.
type item struct {
	// index is its place in the list as that was read.
	index  int
	name   string
	record records.Record
	// row is its element as the loop found it, shown its content then, and others that of the records beside it.
	row    *page.Element
	shown  string
	others map[string]bool
	// unsaved is a field that its steps have changed, until they send the form.
	unsaved *page.Element
	view    view
}

// way is how to get to a list.
type way struct {
	// start is the address at which the loop began, and latest the one at which it last found an item.
	start, latest string
	// trail has the actions that brought the list up after the page had loaded.
	trail []planner.ActionResult
	tabs  int
}

// followTrail notes an action that may be needed again, to get from an address to a list.
func (h *stepExecutor) followTrail() {
	const longest = 12
	last := h.Last()
	if l := h.innermost(); l != nil && last.Passed {
		if field := last.Field(); last.Submitted() || last.Wrote {
			l.item.unsaved = nil
		} else if field != nil && planner.OwningForm(field) != nil {
			l.item.unsaved = field
		}
	}
	switch {
	case last.After == nil || last.Paging || len(h.trail) > 0 && h.trail[len(h.trail)-1].Number == last.Number:
	case last.Wrote || last.Before.URL != last.After.URL || last.Before.Document != last.After.Document || len(h.trail) == longest:
		h.trail = nil
	case last.Passed && last.On != nil && !last.Commits:
		h.trail = append(slices.Clone(h.trail), planner.ActionResult{Action: last.Action, On: last.On, Number: last.Number})
	}
}

// showList returns to the list from wherever an item's steps have ended. It reports false if the list is not there, as an empty one may not be.
func (l *loop) showList(ctx context.Context, h *stepExecutor) (bool, error) {
	w := l.walker.With(h)
	for len(h.Page().Tabs) > max(l.way.tabs, 1) {
		back := journal.Action{Verb: step.CloseTab, Paging: true, Reason: "Close the item's tab"}
		if h.Page().Tabs[max(l.way.tabs, 1)-1].Current {
			back = journal.Action{Verb: step.SwitchTab, Value: fmt.Sprint(len(h.Page().Tabs)), Paging: true}
		}
		if err := h.do(ctx, back, nil); err != nil {
			return false, err
		}
	}
	isOver := func(layer *page.Element) bool {
		now := w.List.In(h.Page())
		return layer != nil && layer.Born() > 0 && (now == nil || !layer.Contains(now.Last()) && layer.Box.Overlaps(now.Container.Box) && layer.Box.Height > 150)
	}
	if h.Page().Prompt == nil && isOver(topmost(h.Page())) {
		h.paging, h.clause = true, "Go back to the list"
		err := h.close(ctx, grammar.Command{Intent: grammar.Close})
		if h.paging = false; err != nil {
			return false, err
		}
	}
	if shown, err := w.Refresh(ctx); shown || err != nil {
		return shown, err
	}
	return l.load(ctx, h, l.way.latest)
}

// load opens an address of the list, and takes the trail from there if the list does not come up by itself.
func (l *loop) load(ctx context.Context, h *stepExecutor, address string) (bool, error) {
	if shown, err := l.visit(ctx, h, address); shown || err != nil || len(l.way.trail) == 0 {
		return shown, err
	}
	return l.retrace(ctx, h)
}

// restart brings the list up as it was when the loop began.
func (l *loop) restart(ctx context.Context, h *stepExecutor) (bool, error) {
	if shown, err := l.visit(ctx, h, l.way.start); err != nil || len(l.way.trail) == 0 {
		return shown, err
	}
	return l.retrace(ctx, h)
}

func (l *loop) visit(ctx context.Context, h *stepExecutor, address string) (bool, error) {
	action := journal.Action{Verb: step.Navigate, Value: address, Paging: true, Reason: "Go back to the list"}
	if address == h.Page().URL {
		action.Verb, action.Value = step.Reload, ""
	}
	if err := h.do(ctx, action, nil); err != nil {
		return false, err
	}
	return l.awaitList(ctx, h, len(l.way.trail) > 0)
}

// retrace does the actions of the trail again.
func (l *loop) retrace(ctx context.Context, h *stepExecutor) (bool, error) {
	for _, earlier := range l.way.trail {
		mark, _ := locator.FingerprintOf(earlier.On, earlier.Reason)
		err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
			target, err := mark.Find(s)
			if err != nil {
				return journal.Action{}, fmt.Errorf("could not bring the list up again: %w", err)
			}
			return journal.Action{Verb: earlier.Verb, Value: earlier.Value, Element: target.Number, Paging: true, AllowNoOp: true, Reason: earlier.Reason}, nil
		})
		if err != nil {
			return false, err
		}
	}
	return l.awaitList(ctx, h, false)
}

func (l *loop) awaitList(ctx context.Context, h *stepExecutor, briefly bool) (bool, error) {
	timeout := planner.Timeout / 2
	if briefly {
		timeout = drawing
	}
	_ = h.Await(ctx, timeout, func(s *page.Snapshot) error { // Refresh says whether it has come
		if now := l.walker.List.In(s); (now == nil || len(now.Records) == 0) && !records.SaysEmpty(s) {
			return planner.RetryableError("the list is not there")
		}
		return nil
	})
	return l.walker.Refresh(ctx)
}

// goTo brings an item's record on to the page.
func (l *loop) goTo(ctx context.Context, h *stepExecutor, it *item) error {
	l.way.latest = cmp.Or(l.way.latest, l.way.start)
	var found *records.Record
	shown, err := l.returnToPlace(ctx, h, it)
	if shown && err == nil {
		found, err = l.search(ctx, it)
	}
	if found == nil && err == nil {
		if shown, err = l.restart(ctx, h); shown && err == nil {
			found, err = l.search(ctx, it)
		}
	}
	if err != nil {
		return err
	} else if found == nil {
		return fmt.Errorf("it is no longer in %s, so it has not been done; to go on with the others, give the task again with --once", l.dataset.name)
	}
	if passes, err := l.test(*found); err != nil {
		return err
	} else if !passes {
		return planner.ErrNoLongerFits
	}
	l.way.latest, it.record, l.lastSeen = h.Page().URL, found.Detached(), map[string]bool{}
	for _, r := range l.walker.List.Records {
		l.lastSeen[l.identifier.Of(r).Content] = true
	}
	return l.pin(ctx, h, it, found.Elements[0])
}

// returnToPlace shows the list where the latest item was found. An app may have gone to another page or tab of it, whose rows can look like the loop's.
func (l *loop) returnToPlace(ctx context.Context, h *stepExecutor, it *item) (bool, error) {
	shown, err := l.showList(ctx, h)
	if !shown || err != nil {
		return shown, err
	}
	if h.Page().URL != l.way.latest {
		found, _ := l.match(l.walker.List, it, false)
		if l.hasStrayed() || found == nil && l.way.latest != l.way.start {
			shown, err = l.load(ctx, h, l.way.latest)
		}
	}
	if shown && err == nil && len(l.way.trail) > 0 && l.hasStrayed() {
		return l.restart(ctx, h)
	}
	return shown, err
}

// hasStrayed reports whether the list shows more records that the loop has never seen than the work on one item would explain.
func (l *loop) hasStrayed() bool {
	unknown := 0
	for _, r := range l.walker.List.Records {
		content := l.identifier.Of(r).Content
		if _, read := l.places[content]; !read && !l.lastSeen[content] {
			unknown++
		}
	}
	return unknown > 1 || unknown == 1 && len(l.walker.List.Records) == 1
}

// search looks for an item where the list is, and then all through it, as it may have been sorted or shortened.
func (l *loop) search(ctx context.Context, it *item) (*records.Record, error) {
	w := l.walker
	found, doubt := l.match(w.List, it, true)
	if found != nil || doubt != nil {
		return found, doubt
	}
	has := func(list *records.List) bool {
		// A page that was never read may have another record of the same name.
		found, doubt = l.match(list, it, !l.Partial || it.record.Link != "")
		return found != nil || doubt != nil
	}
	// Where it was says where to look first.
	if !l.isPast(w.List, it) {
		if ok, err := w.Seek(ctx, has); ok || err != nil {
			return found, cmp.Or(err, doubt)
		}
	}
	if err := w.Rewind(ctx, true); err != nil {
		return nil, err
	}
	_, err := w.Seek(ctx, has)
	return found, cmp.Or(err, doubt)
}

// isPast reports whether all that a page shows came after an item, when the list was read.
func (l *loop) isPast(list *records.List, it *item) bool {
	return !slices.ContainsFunc(list.Records, func(r records.Record) bool {
		place, known := l.places[l.identifier.Of(r).Content]
		return known && place < it.index
	})
}

// match returns an item's record, if this part of the list has it. With byName, its other fields may have changed.
func (l *loop) match(list *records.List, it *item, byName bool) (*records.Record, error) {
	want := l.identities[it.index]
	var same, marked, named []*records.Record
	for i, r := range list.Records {
		id := l.identifier.Of(r)
		_, known := l.places[id.Content]
		switch {
		case id.Content == want.Content:
			if same = append(same, &list.Records[i]); id.Mark != "" && id.Mark == want.Mark {
				marked = append(marked, &list.Records[i])
			}
		case byName && id.Name != "" && id.Name == want.Name && !known:
			named = append(named, &list.Records[i])
		}
	}
	// twins counts the records that looked like it, itself too, and left those from it on.
	twins, left := 0, 0
	for i, id := range l.identities {
		if id.Content != want.Content {
			continue
		}
		if twins++; i >= it.index {
			left++
		}
	}
	switch {
	case len(marked) == 1:
		return marked[0], nil
	case twins == 1 && len(same) == 1:
		return same[0], nil
	case twins > 1 && l.Moves == 0 && len(same) >= left:
		return same[len(same)-left], nil // those before it are done
	case twins == 1 && len(same) > 1:
		return nil, fmt.Errorf("%d rows now look exactly like it, so errand cannot tell which it is", len(same))
	case len(same) == 0 && len(named) == 1:
		return named[0], nil
	}
	return nil, nil
}

// pin notes how an item looks to its steps, whose snapshots do not take cards apart as the loop's do.
func (l *loop) pin(ctx context.Context, h *stepExecutor, it *item, row *page.Element) error {
	if err := h.Match(ctx, nil); err != nil {
		return err
	}
	it.row, it.others = row, map[string]bool{}
	list := l.walker.List.In(h.Page())
	if list == nil || !slices.ContainsFunc(list.Records, func(r records.Record) bool { return r.Elements[0].Number == row.Number }) {
		h.selectors = records.Selectors
		if err := h.Match(ctx, h.selectors); err != nil {
			return err
		}
		if list = l.walker.List.In(h.Page()); list == nil {
			return fmt.Errorf("%s left the page before it could be used; run the task again", l.dataset.name)
		}
	}
	for _, r := range list.Records {
		if r.Elements[0].Number == row.Number {
			it.shown = r.Content()
		} else {
			it.others[r.Content()] = true
		}
	}
	return nil
}

// view is what one snapshot has of a loop's list, and of its item.
type view struct {
	snapshot *page.Snapshot
	list     *records.List
	own      *records.Record
}

func (v view) has(e *page.Element) (listed, own bool) {
	if v.list == nil {
		return e.Is(page.Inert) && locator.RecordOf(e) != nil, false
	}
	return v.list.Has(e) || v.list.Container.Contains(e) && locator.HeaderOf(e) != nil, v.own != nil && v.own.Contains(e)
}

// viewOf knows the item's row by its element only while that shows no other record, as a page may reuse its elements.
func (l *loop) viewOf(s *page.Snapshot) view {
	it := l.item
	if it.view.snapshot == s || l.walker == nil {
		return it.view
	}
	if it.view = (view{snapshot: s, list: l.walker.List.In(s)}); it.view.list == nil {
		return it.view
	}
	isNew := func(r records.Record) bool {
		_, known := l.places[l.identifier.Of(r).Content]
		return !it.others[r.Content()] && !known
	}
	isSameElement := func(r records.Record) bool {
		return s.Document == it.row.Snapshot().Document && r.Elements[0].Number == it.row.Number
	}
	for _, fits := range []func(records.Record) bool{
		func(r records.Record) bool { return isSameElement(r) && r.Content() == it.shown },
		func(r records.Record) bool { return r.Content() == it.shown && !it.others[it.shown] },
		func(r records.Record) bool { return isNew(r) && r.Link == it.record.Link && r.Shows(it.name) },
		func(r records.Record) bool {
			return isNew(r) && isSameElement(r) && len(it.view.list.Records) == len(it.others)+1 && l.Moves == 0
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(it.view.list.Records), func(r records.Record) bool { return !fits(r) }); len(found) == 1 {
			it.view.own = &found[0]
			break
		}
	}
	return it.view
}

// recordIn returns the item as a page shows it, or else as the list last did.
func (l *loop) recordIn(s *page.Snapshot) records.Record {
	if v := l.viewOf(s); v.own != nil && v.list.Headed && !v.list.HidesColumns() {
		return *v.own
	}
	return l.item.record
}

// isOnList reports whether the steps of a loop are still at its list, and have opened nothing.
func (h *stepExecutor) isOnList() bool {
	l := h.innermost()
	if l == nil || l.walker == nil {
		return false
	}
	v, layer := l.viewOf(h.Page()), topmost(h.Page())
	opened := slices.ContainsFunc(h.Page().Elements, func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.IsSearch() && v.list != nil && !v.list.Has(e) && l.item.row.Snapshot().Refind(e) == nil && e.Born() > 0
	})
	return v.own != nil && !opened && (layer == nil || layer.Contains(v.own.Elements[0]))
}

// inItem reads a command as one of a loop. "The ticket" is the item, and while the loop is at its list a column's name means the item's cell.
func (h *stepExecutor) inItem(c grammar.Command) grammar.Command {
	l := h.innermost()
	if l == nil || !h.isOnList() {
		return c
	}
	for _, q := range []*locator.Query{&c.Target, &c.Object} {
		if noun, definite := english.Read(q.Words).After("the|this|that"); definite && len(noun) == 1 && (noun.Is("row|item|record|card|entry") || l.noun != "" && noun[0].Word == l.noun) {
			*q = locator.Query{Words: q.Words, Alternatives: []locator.Alternative{{Kind: locator.Pronoun}}}
		}
	}
	if name := c.Target.Core(); name != "" && c.Intent != grammar.Do && c.Intent != grammar.Sort && c.Intent != grammar.Pick {
		if _, err := l.column(name); err == nil {
			c.Target = c.Target.With(locator.In, locator.Some(locator.Pronoun)).Or(c.Target, 0.05)
		}
	}
	return c
}
