package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// Rows show their buttons under the pointer, or keep them in a menu.

// reveal looks for a missing target in the row that it is placed by.
func (h *stepExecutor) reveal(ctx context.Context, c grammar.Command, failure error) (done bool, err error) {
	if !isMissing(failure) || h.Page().Prompt != nil {
		return false, nil
	}
	anchor, entry := h.anchorOf(h.Page(), c.Target)
	if anchor == nil {
		return false, nil
	}
	if h.Last().Verb != step.Hover || h.Last().Element != anchor.Number {
		if err := h.do(ctx, journal.Action{Verb: step.Hover, Reason: "Hover over " + anchor.String() + " to show its controls"}, anchor); err != nil {
			return false, err
		}
	}
	if _, err := h.target(h.Page(), c); !isMissing(err) || entry.Empty() || c.Intent != grammar.Click && c.Intent != grammar.Do {
		return false, nil
	}
	return h.byMenu(ctx, locator.RecordOf(h.Page().Refind(anchor)), entry)
}

// anchorOf returns what a target is placed by, or nil, and the target's names without their places.
// The longest name goes first, as its words place nothing: "Mark as paid for ORD-7" is not about a row that says Paid.
func (h *stepExecutor) anchorOf(s *page.Snapshot, target locator.Query) (anchor *page.Element, entry locator.Query) {
	readings := slices.Clone(target.Alternatives)
	slices.SortStableFunc(readings, func(a, b locator.Alternative) int { return cmp.Compare(len(b.Name), len(a.Name)) })
	entry.Words = target.Words
	for _, reading := range readings {
		own := h.placedBy(s, reading)
		if anchor = cmp.Or(anchor, own); own != nil && reading.Name != "" && locator.RecordOf(own) == locator.RecordOf(anchor) {
			reading.Relations = nil
			entry.Alternatives = append(entry.Alternatives, reading)
		}
	}
	return anchor, entry
}

// placedBy returns the first element that a reading is placed by. It returns nil if the reading also names something that the page lacks, or another record.
func (h *stepExecutor) placedBy(s *page.Snapshot, reading locator.Alternative) (anchor *page.Element) {
	for _, relation := range reading.Relations {
		found, err := h.finder(s).Find(relation.Of, locator.Look)
		switch record := locator.RecordOf(found.Element); {
		case isMissing(err) && !isPartOfPage(relation.Of) && !h.finder(s).IsPageOf(relation.Of):
			return nil
		case err != nil || found.Reading.Kind.IsPlace() || found.Is(page.Inert):
		case anchor == nil:
			anchor = found.Element
		case record != nil && record != locator.RecordOf(anchor):
			return nil
		}
	}
	return anchor
}

// mayBeInMenu reports whether a click's target is placed by a record that has a menu.
func (h *stepExecutor) mayBeInMenu(s *page.Snapshot, c grammar.Command) bool {
	if c.Intent != grammar.Click || c.Exact {
		return false
	}
	anchor, entry := h.anchorOf(s, c.Target)
	return locator.RecordOf(anchor) != nil && !entry.Empty() && slices.ContainsFunc(locator.RecordOf(anchor).Within(), locator.OpensMenu)
}
