package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/planner"
)

// How a loop finds an item in its list.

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
	// inputs is what its row's fields held before its steps, and entered says that those have changed a field and sent nothing since.
	inputs  string
	entered bool
	view    view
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
		return fmt.Errorf("it is no longer in %s, so it has not been done; to go on with the others, give the task again with --once", l.name)
	}
	if passes, err := l.test(*found); err != nil {
		return err
	} else if !passes {
		return planner.ErrNoLongerFits
	}
	l.way.latest, it.record, it.inputs, l.lastSeen = h.Page().URL, found.Detached(), inputsOf(*found), map[string]bool{}
	for _, r := range l.walker.List.Records {
		l.lastSeen[l.identifier.Of(r).Content] = true
	}
	return l.pin(ctx, h, it, found.Elements[0])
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
			return fmt.Errorf("%s left the page before it could be used; run the task again", l.name)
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
