package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// The checks that count a list's records, on all its pages.

func countsRecords(claim grammar.Claim) bool { return claim.Some != nil }

// expect makes a check. One that can be read as a count of records is settled by the list, unless the page plainly bears it out.
func (h *stepExecutor) expect(ctx context.Context, c grammar.Command) error {
	timeout := planner.Timeout
	if c.Intent == grammar.Await {
		timeout *= 6
	}
	at := slices.IndexFunc(c.Claims, countsRecords)
	if at < 0 {
		return h.expectOfPage(ctx, c.Claims, timeout)
	}
	count, others := c.Claims[at], slices.DeleteFunc(slices.Clone(c.Claims), countsRecords)
	isPlain := func(s *page.Snapshot) bool {
		if len(others) == 0 {
			return false
		}
		_, err := h.holds(s, others)
		return err == nil
	}
	for deadline := time.Now().Add(timeout); !isPlain(h.Page()); {
		patience := drawing
		if len(others) == 0 || count.Some.Filter != nil {
			patience = max(time.Until(deadline), drawing)
		}
		found, holds, err := h.countRecords(ctx, count, patience)
		switch {
		case err != nil && (len(others) == 0 || ctx.Err() != nil):
			return fmt.Errorf("cannot count %s: %w", count.Target.Words, err)
		case err != nil:
			return h.expectUncounted(ctx, others, max(time.Until(deadline), drawing), err)
		case holds:
			return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the list has " + found.String(), Claim: &count.Assertion}, nil)
		}
		unmet := planner.RetryableError(fmt.Sprintf("%q does not hold: expected %s; found that the list has %s", h.clause, expected(count), found))
		if time.Now().After(deadline) {
			return unmet
		}
		before := contentsOfLists(h.Page())
		if err := h.Await(ctx, time.Until(deadline), func(s *page.Snapshot) error {
			if !isPlain(s) && slices.Equal(before, contentsOfLists(s)) {
				return unmet
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return h.expectOfPage(ctx, others, timeout)
}

// expectUncounted tries the other readings of a check, and adds to their failure why no records could be counted.
func (h *stepExecutor) expectUncounted(ctx context.Context, claims []grammar.Claim, timeout time.Duration, uncounted error) error {
	// Cards are taken apart only for reading them.
	if err := h.matchSelectors(ctx, []grammar.Parsed{{Command: grammar.Command{Claims: claims}}}); err != nil {
		return err
	}
	err := h.expectOfPage(ctx, claims, timeout)
	if errors.As(err, new(planner.RetryableError)) {
		return fmt.Errorf("%w\nNor could errand count them in a list: %s", err, uncounted.Error())
	}
	return err
}

// countRecords reads a list, puts it back as it was, and reports whether it has as many records as a claim says.
func (h *stepExecutor) countRecords(ctx context.Context, claim grammar.Claim, timeout time.Duration) (s selection, holds bool, err error) {
	want, isCount := english.Count(claim.Value)
	if !isCount {
		return s, false, fmt.Errorf("%s is no count", quoted(claim.Value))
	}
	address := h.Page().URL
	s, err = h.selectRecords(ctx, claim.Some, records.Query{Strict: true}, timeout)
	if s.walker != nil {
		err = errors.Join(err, h.putBack(ctx, s, address))
	}
	return s, claim.Bound.Holds(float64(len(s.kept)), float64(want)), err
}

func contentsOfLists(s *page.Snapshot) (contents []string) {
	for _, list := range records.Lists(s) {
		for _, r := range list.Records {
			contents = append(contents, r.Content())
		}
	}
	return contents
}
