package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// Condition implements [planner.BlockPlanner].
func (p *Planner) Condition(c *grammar.Condition) planner.Condition {
	// The step before may meet a complaint that the condition looks for.
	check := grammar.Command{Intent: grammar.Nothing}
	c.Walk(func(part *grammar.Condition) {
		check.Claims, p.texts = append(check.Claims, part.Claims...), append(p.texts, part.Text)
	})
	p.steps = append(p.steps, []grammar.Parsed{{Command: check}})
	return func(ctx context.Context, executor planner.Executor) (bool, string, error) {
		h := &stepExecutor{Planner: p, Executor: executor}
		holds, evidence, err := h.decide(ctx, c)
		if err != nil {
			err = fmt.Errorf("cannot tell whether %s: %w", h.fillIn(c.Text), err)
		}
		return holds, evidence, err
	}
}

func (h *stepExecutor) decide(ctx context.Context, c *grammar.Condition) (holds bool, evidence string, err error) {
	parts := slices.Concat(c.All, c.Any)
	if parts == nil {
		holds, evidence, err = h.decideOne(ctx, c)
		return holds != c.Not, evidence, err
	}
	var all []string
	for _, part := range parts {
		if holds, evidence, err = h.decide(ctx, &part); err != nil || holds == (c.Any != nil) {
			return holds != c.Not, evidence, err
		}
		all = append(all, evidence)
	}
	return holds != c.Not, strings.Join(all, ", and "), nil
}

func (h *stepExecutor) decideOne(ctx context.Context, c *grammar.Condition) (holds bool, evidence string, err error) {
	if err := h.checkVariables(c.Text, grammar.Command{Claims: c.Claims}, c.Given != nil); err != nil {
		return false, "", err
	}
	if c.OfFile != nil && h.hasJustDownloaded() {
		return h.decideOfPage(ctx, &grammar.Condition{Text: c.Text, Claims: c.OfFile}, planner.Timeout)
	}
	if c.Given != nil {
		return h.compareGiven(*c.Given)
	}
	item, isField := h.itemWith(c.Fields)
	if isField && h.isOnList() {
		return h.decideOfItem(c, item)
	}
	if c.Some != nil {
		count := grammar.Claim{Assertion: c.Count, Some: c.Some}
		count.Value = h.fillIn(count.Value)
		s, holds, err := h.countRecords(ctx, count, drawing)
		if _, missing := errors.AsType[*records.NotFound](err); !missing || c.Claims == nil {
			return holds, "the list has " + s.String(), err
		}
	}
	if c.Claims == nil && isField {
		return h.decideOfItem(c, item)
	} else if c.Claims == nil {
		return h.decideOfField(ctx, c.Fields[0])
	}
	timeout := planner.Timeout
	if isField {
		timeout = drawing
	}
	if holds, evidence, err = h.decideOfPage(ctx, c, timeout); err != nil && isField && ctx.Err() == nil {
		return h.decideOfItem(c, item)
	}
	return holds, evidence, err
}

func (h *stepExecutor) compareGiven(c grammar.Comparison) (bool, string, error) {
	text := h.fillIn(c.Field)
	c.Value = h.fillIn(c.Value)
	return h.compareText("the value", text, c)
}

func (h *stepExecutor) compareText(name, text string, c grammar.Comparison) (bool, string, error) {
	if _, isNumber := h.comparer().Figure(text); isNumber && c.Test == step.Equals && c.Bound == "" && !c.Literal && c.Value != "" && countDigits(c.Value) == 0 {
		return false, "", fmt.Errorf(`%s is %s, and %q is no number; compare it, as in "is more than 5"`, name, text, c.Value)
	}
	if err := checkFilled(name, text, c); err != nil {
		return false, "", err
	}
	holds, err := h.comparer().Holds(records.Field{Text: text}, c.Assertion)
	// A filter takes "on-hold" for "on hold", and 5 for $5. Of one value, a condition says what a check would.
	if isSame := holds != c.Not; isSame && c.Test == step.Equals && c.Bound == "" && c.Verbatim && c.Value != "" && english.Fold(text) == english.Fold(c.Value) {
		holds = equals(&page.Element{}, text, c.Value) != c.Not
	}
	return holds, fmt.Sprintf("%s is %q", name, page.Shorten(text, 120)), err
}

// checkFilled refuses to choose a branch by how an empty value compares. A filter merely leaves such a record out.
func checkFilled(name, text string, c grammar.Comparison) error {
	if c.Bound != "" && lexicon.IsNothing(text) {
		return fmt.Errorf(`%s is empty, and so neither more nor less than %s; test first that it "is not empty"`, name, c.Value)
	}
	return nil
}

// decideOfField compares a field in a way that no check does, as with a date.
func (h *stepExecutor) decideOfField(ctx context.Context, c grammar.Comparison) (bool, string, error) {
	target := grammar.Target(c.Field).Expand(h.fillIn)
	var text string
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		found, err := h.source(s, grammar.Command{Target: target, Exact: true})
		if err == nil {
			text = valueOf(s, found)
		}
		return err
	})
	if c.Value = h.fillIn(c.Value); err != nil {
		return false, "", err
	}
	return h.compareText(c.Field, text, c)
}

// itemWith returns the current item's record, if the words may be about one of its fields.
func (h *stepExecutor) itemWith(readings []grammar.Comparison) (*loop, bool) {
	l := h.innermost()
	return l, l != nil && len(readings) > 0 && (readings[0].Field == "it" || english.Read(readings[0].Field).Is("row|item") || len(records.ColumnsCalled(l.columns, readings[0].Field, l.noun)) == 1)
}

func (h *stepExecutor) decideOfItem(c *grammar.Condition, l *loop) (bool, string, error) {
	test, err := h.compileFields(c.Fields, l.dataset)
	if err != nil {
		return false, "", err
	}
	record := l.recordIn(h.Page())
	holds, err := test(record)
	if column, noColumn := l.column(c.Fields[0].Field); noColumn == nil {
		text := record.Field(column).Text
		return holds, fmt.Sprintf("its %s is %q", column, page.Shorten(text, 120)), cmp.Or(err, checkFilled(column, text, c.Fields[0]))
	}
	return holds, "by the fields of " + strconv.Quote(l.item.name), err
}

// decideOfPage takes a condition for false only if its denial would pass as a check.
func (h *stepExecutor) decideOfPage(ctx context.Context, c *grammar.Condition, timeout time.Duration) (holds bool, evidence string, err error) {
	readings := []grammar.Parsed{{Command: grammar.Command{Intent: grammar.Expect, Claims: c.Claims}}}
	if err := h.matchSelectors(ctx, readings); err != nil {
		return false, "", err
	}
	claims, last, began := h.expand(readings[0].Command).Claims, h.Last(), time.Now()
	arrived := last.After == nil || last.Before.URL != last.After.URL || last.HasPendingTimers
	h.clause = h.fillIn(c.Text)
	looks := 0
	err = h.Await(ctx, timeout, func(s *page.Snapshot) error {
		tested := claims
		element, failure := h.holds(s, tested)
		if holds = failure == nil; !holds {
			if err := h.checkJudgement(s, claims); err != nil {
				return err
			}
			tested = opposites(claims)
			if element, err = h.holds(s, tested); err != nil {
				_, _, cause := h.try(s, tested[0])
				return planner.RetryableError(reasonOf(cause.err, err))
			}
		}
		if looks++; looks == 1 && mayHideControl(s, tested[0]) {
			return planner.RetryableError("the page has not been read closely yet")
		}
		// Everything is absent from a page that is still to be drawn.
		if element == nil && tested[0].Not && arrived && time.Since(began) < drawing {
			return planner.RetryableError("the page may not have been drawn yet")
		}
		at := max(slices.IndexFunc(tested, func(claim grammar.Claim) bool { _, err := h.holds(s, []grammar.Claim{claim}); return err == nil }), 0)
		evidence = h.evidence(s, tested[at], element)
		return nil
	})
	return holds, evidence, err
}

func reasonOf(cause, otherwise error) string {
	if cause != nil {
		return cause.Error()
	}
	return otherwise.Error()
}

// listable are the kinds of which errand can tell that a page has none.
var listable = []locator.Kind{
	locator.Button, locator.Link, locator.Field, locator.Box, locator.Checkbox, locator.Radio, locator.Dropdown, locator.Option,
	locator.Tab, locator.Dialog, locator.Menu, locator.Message, locator.Form, locator.Table, locator.List,
}

func opposites(claims []grammar.Claim) []grammar.Claim {
	claims = slices.Clone(claims)
	for i := range claims {
		c := &claims[i]
		if c.Bound != "" {
			c.Bound, c.Denial = c.Bound.Opposite(), true
			continue
		}
		c.Not, c.Denial = !c.Not, !c.Test.IsOfFiles()
		// Words that only describe something may be true of a page that does not have them.
		c.General = c.Not && c.Test == step.Shown && c.Value != "it" && english.Read(c.Target.Words).IsPlain() && !slices.ContainsFunc(c.Target.Alternatives, func(r locator.Alternative) bool {
			return slices.Contains(listable, r.Kind) && len(r.Relations) == 0
		})
	}
	return claims
}

// checkJudgement refuses to call "the order is late" false merely because no field says "late".
func (h *stepExecutor) checkJudgement(s *page.Snapshot, claims []grammar.Claim) error {
	claim := claims[0]
	if claim.Test != step.Equals || claim.Bound != "" || isOffPage(claim) || claim.Value == "" || countDigits(claim.Value) > 0 || !english.Read(claim.Value).IsPlain() || strings.ContainsAny(h.clause, "\"'“‘«") {
		return nil
	}
	subject, err := h.subjectOf(s, claim)
	if err != nil {
		return nil //nolint:nilerr // the test itself says what is missing
	}
	text := valueOf(s, subject)
	if isField := subject.Is(page.Control) && !subject.Leads() || subject.Column() != "" || text != subject.Content() && subject.Role != "heading"; !isField || countDigits(text) > 0 {
		return fmt.Errorf(`%s shows %q, which says nothing of whether it is %q; name a field and its value, as in "Status is Late" or "Stock is less than 5"`, subject.Element, page.Shorten(text, 80), claim.Value)
	}
	return nil
}
