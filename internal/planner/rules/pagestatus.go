package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// "The response status" is the page's own, unless a step has sent a request since the page was loaded.

func isOfStatus(c grammar.Claim) bool { return c.Reply == step.ReplyStatus && !c.Loose }

// aboutPageStatus returns the reading of a check as one of the page's status, or nil. A page that has such a label keeps those words for itself.
func (h *stepExecutor) aboutPageStatus(claims []grammar.Claim) []grammar.Claim {
	at := slices.IndexFunc(claims, isOfStatus)
	if at < 0 || h.Reply() != nil && h.Reply().Document == h.Page().Document {
		return nil
	}
	labelled := slices.DeleteFunc(slices.Clone(claims), func(c grammar.Claim) bool {
		if c.Reply != "" || c.Target.Empty() {
			return true
		}
		found := h.finder(h.Page()).All(c.Target, locator.Look)
		return len(found) == 0 || found[0].Score < locator.Sure
	})
	if len(labelled) > 0 || countDigits(h.fillIn(claims[at].Value)) == 0 {
		if others := slices.DeleteFunc(slices.Clone(claims), isOfStatus); len(others) > 0 {
			return others
		}
	}
	own := claims[at]
	own.Reply = step.PageStatus
	return []grammar.Claim{own}
}

func (h *stepExecutor) testPageStatus(claim grammar.Claim) (holds bool, found string, err error) {
	status := h.Page().Status
	if status == 0 {
		return false, "", errors.New("this page came with no status that errand has seen; go to its address first")
	}
	holds, err = testValue(fmt.Sprint(status), claim)
	return holds, fmt.Sprintf("the page was loaded with the status %d", status), err
}

// withStatusesAsked adds to some assertions the statuses that the page must have for the checks that come before any other action.
func withStatusesAsked(assertions []step.Assertion, next []grammar.Parsed, later [][]grammar.Parsed) []step.Assertion {
	for _, readings := range append([][]grammar.Parsed{next}, later...) {
		for len(readings) > 0 {
			reading := grammar.Plainest(readings)
			for _, c := range reading.Claims {
				if isOfStatus(c) && c.Test == step.Equals && !c.Not && c.Bound == "" {
					assertions = append(assertions, step.Assertion{Test: step.Equals, Value: c.Value, Reply: step.PageStatus})
				}
			}
			if !isCheck(reading.Command) {
				return assertions
			}
			readings = reading.Then
		}
	}
	return assertions
}
