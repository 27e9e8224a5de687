package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// These are the tool calls that give the page no input.

func (h *toolExecutor) search(_ context.Context, o toolCall, _ *page.Element) error {
	h.goalLoop.findings = append(h.goalLoop.findings, h.Page().Search(string(o.Text), h.goalLoop.options.PageTokens/4))
	h.Record(journal.Event{Kind: journal.LookedUp, Text: fmt.Sprintf("searched the page for %q", o.Text)})
	return nil
}

func (h *toolExecutor) read(_ context.Context, o toolCall, target *page.Element) error {
	parts := h.Page().Read(target, h.goalLoop.options.PageTokens*3/4)
	n, _ := english.Count(string(o.Value))
	what := "the page"
	if n = max(n, 1); target != nil {
		what = target.String()
	}
	if n > len(parts) {
		return fmt.Errorf("%s has %s", what, journal.Count(len(parts), "part"))
	}
	h.goalLoop.findings = append(h.goalLoop.findings, fmt.Sprintf("Part %d of %d of %s:\n%s", n, len(parts), what, parts[n-1]))
	h.Record(journal.Event{Kind: journal.LookedUp, Text: fmt.Sprintf("read part %d of %d of %s", n, len(parts), what)})
	return nil
}

func showing(words string, shownBy **page.Element) func(*page.Snapshot) error {
	return func(s *page.Snapshot) error {
		if *shownBy = s.Showing(words); *shownBy == nil {
			return planner.RetryableError(fmt.Sprintf("the page does not show %q", words))
		}
		return nil
	}
}

func (h *toolExecutor) confirm(ctx context.Context, o toolCall, _ *page.Element) error {
	var shownBy *page.Element
	if err := h.Await(ctx, time.Second, showing(string(o.Text), &shownBy)); err != nil {
		return err
	}
	h.goalLoop.current().shown = true
	return h.do(ctx, journal.Action{Verb: step.Assert, Value: string(o.Text)}, shownBy)
}

func (h *toolExecutor) askUser(ctx context.Context, o toolCall, _ *page.Element) error {
	question, ask := strings.TrimSpace(string(o.Value)), h.goalLoop.options.Ask
	secret := english.Read(english.Fold(question)).Has(secretWords)
	asked := journal.Question{Text: question, Secret: secret}
	if h.Record(journal.Event{Kind: journal.Asked, Text: question, Question: &asked}); ask == nil {
		return planner.FatalError{Err: planner.Question(question)}
	}
	answer, err := ask(ctx, asked)
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return planner.FatalError{Err: cmp.Or(context.Cause(ctx), err)}
	}
	if err != nil || strings.TrimSpace(answer) == "" {
		return planner.FatalError{Err: planner.Question(question)}
	}
	if answer = strings.TrimRight(answer, "\r\n"); secret {
		h.goalLoop.options.Redactor.Hide(answer)
	}
	h.Record(journal.Event{Kind: journal.UserReplied, Text: answer})
	return nil
}

var secretWords = english.List("password|passphrase|passcode|pin|secret|token|api key|cvv|cvc")

func (h *toolExecutor) giveUp(_ context.Context, o toolCall, _ *page.Element) error {
	return planner.FatalError{Err: fmt.Errorf("the model gave up: %s", o.Value)}
}
