package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/lang/grammar"
)

// A record that is on another page of its list is searched for with the list's own box.

// beyondThisPage returns the name of a missing record that may be on another page of the list, if the list has a box to search it. Otherwise it returns "".
func (h *stepExecutor) beyondThisPage(c grammar.Command, failure error) string {
	s := h.Page()
	if !isMissing(failure) || c.Optional || h.isOnList() || topmost(s) != nil {
		return ""
	}
	field, err := h.searchField(s, grammar.Command{})
	if err != nil {
		return ""
	}
	// What the task searched for is the list that it means. What errand searched for is not.
	if own := h.sought != "" && field.Value == h.sought && h.query == h.sought; !own {
		listed := h.finder(s).Records(nil)
		if h.unfiltered != nil || len(listed) == 0 || !headsList(field.Element, listed[0]) || !h.hasOtherPages(s, listed[0]) {
			return ""
		}
	}
	if name := h.missingRecord(s, c); name != field.Value {
		return name
	}
	return ""
}

func (h *stepExecutor) hasOtherPages(s *page.Snapshot, record *page.Element) bool {
	return nextPage(h.finder(s)) != nil || slices.ContainsFunc(records.Lists(s), func(l *records.List) bool {
		pager := l.Pager("")
		return l.Container.Contains(record) && (pager.Next != nil || pager.More != nil || pager.Back != nil && !pager.IsFirst)
	})
}

// missingRecord returns the name of the record that a command is about, unless the page has it.
func (h *stepExecutor) missingRecord(s *page.Snapshot, c grammar.Command) (name string) {
	named := recordsNamed(c)
	if c.Intent == grammar.Open {
		named = []locator.Query{c.Target}
	}
	if len(named) == 0 {
		return ""
	}
	// Of "paid for ORD-7" and "ORD-7", the last is the record.
	record := named[len(named)-1]
	if _, err := h.thing(s, record); !isMissing(err) && c.Intent != grammar.Open {
		return ""
	}
	for _, r := range record.Alternatives {
		// "The list to CSV" names no record.
		if english.Read(r.Noun).EndsWith("to|into") {
			return ""
		}
		// A name that is longer than the words has a remark at its end.
		if r.Name != "" && len(r.Name) <= len(record.Words) && len(r.Relations) == 0 && r.Ordinal == 0 && !r.Loose && (r.Quoted || r.Noun != "" || r.Kind == locator.Row || name == "") && r.Doubt < 0.1 {
			name = r.Name
		}
	}
	return name
}

func (h *stepExecutor) searchAndRetry(ctx context.Context, c grammar.Command, name string, failure error) error {
	next := h.next
	h.next, h.sought = nil, name // nothing that follows sends this search
	err := h.search(ctx, grammar.Command{Intent: grammar.Search, Value: name})
	if h.next = next; err != nil {
		return errors.Join(failure, err)
	}
	return h.perform(ctx, c)
}
