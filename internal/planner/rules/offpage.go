package rules

import (
	"context"
	"errors"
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
)

// The claims that no snapshot can settle: those about a value, and those that the browser must be asked about.

// inspection is what the browser was asked.
type inspection struct {
	what  step.Matcher
	field int
}

// Await lets the test inspect the browser, which answers each question once for each snapshot.
func (h *stepExecutor) Await(ctx context.Context, timeout time.Duration, test func(*page.Snapshot) error) error {
	return h.Executor.Await(ctx, timeout, func(s *page.Snapshot) error {
		known := map[inspection][]string{}
		h.inspect = func(what step.Matcher, field *page.Element) (found []string, err error) {
			key := inspection{what: what}
			if field != nil {
				key.field = field.Number
			}
			if found, asked := known[key]; asked {
				return found, nil
			}
			if found, err = h.Inspect(ctx, what, field); err == nil {
				known[key] = found
			}
			return found, err
		}
		return test(s)
	})
}

func isOffPage(claim grammar.Claim) bool {
	return claim.Given != nil || claim.Reply != "" || claim.Test.IsInspected()
}

// testOffPage says whether such a claim is true, ignoring Not, and what was found either way.
func (h *stepExecutor) testOffPage(s *page.Snapshot, claim grammar.Claim) (holds bool, found string, err error) {
	switch {
	case claim.Given != nil:
		holds, err = testValue(*claim.Given, claim)
		return holds, "the variable's value is " + quoted(*claim.Given), err
	case claim.Reply != "":
		return h.testReply(claim)
	case h.inspect == nil:
		return false, "", errors.New("the browser has not been asked yet")
	case claim.Test == step.Invalid:
		return h.testValidation(s, claim)
	}
	all, err := h.inspect(claim.Test, nil)
	has := func(text, part string) bool {
		return part != "" && strings.Contains(strings.ToLower(text), strings.ToLower(part))
	}
	meant := slices.DeleteFunc(slices.Clone(all), func(text string) bool {
		excepted := slices.ContainsFunc(strings.Split(claim.Except, "\n"), func(part string) bool { return has(text, part) })
		return excepted || claim.Value != "" && !says(text, claim.Value) && (claim.Test == step.Toasted || !has(text, claim.Value))
	})
	if len(meant) == 0 && claim.Test == step.Toasted && claim.Not && !claim.WholeWords {
		if near := nearly(strings.Join(all, "\n"), claim.Value); near != "" {
			err = doubtOf(near, claim)
		}
	}
	if len(meant) == 0 {
		return false, listed(claim.Test, all), err
	}
	return true, listed(claim.Test, meant), err
}

// offPageEvidence says what was seen of such a claim that holds. It quotes nothing of a reply, which may have tokens that no step has named.
func (h *stepExecutor) offPageEvidence(s *page.Snapshot, claim grammar.Claim) string {
	switch _, found, _ := h.testOffPage(s, claim); claim.Reply {
	case "", step.PageStatus:
		return found
	case step.ReplyStatus:
		return fmt.Sprintf("the reply's status is %d", h.Reply().Status)
	}
	return "expected " + expected(claim) + ", and it is so"
}

// recordOffPage journals that such claims hold.
func (h *stepExecutor) recordOffPage(ctx context.Context, claims ...grammar.Claim) error {
	for _, claim := range claims {
		action := journal.Action{Verb: step.Assert, Value: h.offPageEvidence(h.Page(), claim), Claim: &claim.Assertion}
		var field locator.Match
		if claim.Given != nil {
			action.Claim = &step.Assertion{Test: step.OfVariable}
		} else if claim.Test == step.Invalid {
			field, _ = h.finder(h.Page()).Find(claim.Target, locator.Set) // it has just been found
		}
		if err := h.do(ctx, action, field.Element); err != nil {
			return err
		}
	}
	return nil
}

var inspectedNouns = map[step.Matcher]string{step.ConsoleError: "console error", step.FailedRequest: "failed request", step.BrokenImage: "broken image", step.Toasted: "toast"}

// listed says what an inspection found: "there are 2 console errors: …".
func listed(what step.Matcher, found []string) string {
	const most = 5
	noun := inspectedNouns[what]
	var lines []string
	for _, text := range found {
		// The second line of an exception says where it was thrown.
		first, rest, _ := strings.Cut(text, "\n")
		where, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		if line := strings.TrimSpace(first + " " + where); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	switch len(lines) {
	case 0:
		return "there is no " + noun
	case 1:
		return "there is a " + noun + ": " + lines[0]
	}
	text := fmt.Sprintf("there are %d %ss:\n  %s", len(lines), noun, strings.Join(lines[:min(len(lines), most)], "\n  "))
	if len(lines) > most {
		text += fmt.Sprintf("\n  and %d more", len(lines)-most)
	}
	return text
}

func (h *stepExecutor) testValidation(s *page.Snapshot, claim grammar.Claim) (holds bool, found string, err error) {
	field, err := h.finder(s).Find(claim.Target, locator.Set)
	if err != nil {
		return false, "", err
	}
	messages, err := h.inspect(step.Invalid, field.Element)
	switch {
	case err != nil:
		return false, "", err
	case len(messages) > 0:
		holds = claim.Edge.Holds(english.Fold(messages[0]), english.Fold(claim.Value)) || claim.Value == ""
		return holds, fmt.Sprintf("the browser says %s of %s", quoted(messages[0]), field.Element), nil
	case field.Is(page.Invalid):
		return claim.Value == "", fmt.Sprintf("the page marks %s as not valid, and the browser has no message for it", field.Element), nil
	}
	return false, fmt.Sprintf("the browser finds no fault with %s", field.Element), nil
}

// testValue tests a value that is tied to no element. What is no number is neither more nor less than one.
func testValue(text string, claim grammar.Claim) (bool, error) {
	if _, isNumber := onlyNumber(text, ""); claim.Bound != "" && !isNumber {
		return false, fmt.Errorf("the value is %s, which is not one number", quoted(text))
	}
	// An id or an address has no words, so any part of it counts. A number must be whole.
	if _, isNumber := english.ReadFigure(claim.Value, ""); claim.Test == step.Contains && (claim.Edge != "" || !isNumber) {
		return claim.Edge.Holds(strings.ToLower(text), strings.ToLower(claim.Value)) || countDigits(claim.Value) == 0 && holdsOf(text, claim), nil
	}
	return holdsOf(text, claim), nil
}

// isSettled reports whether a check that fails now would fail at any later time too, so that there is no use in waiting.
func isSettled(claims []grammar.Claim) bool {
	return !slices.ContainsFunc(claims, func(c grammar.Claim) bool {
		return c.Given == nil && c.Reply == "" && (!c.Not || !c.Test.IsInspected() || c.Test == step.Invalid)
	})
}
