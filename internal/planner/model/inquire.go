package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
)

// These are the orders that give the page no input.

func (h *hand) search(_ context.Context, o order, _ *page.Element) error {
	h.pursuit.findings = append(h.pursuit.findings, h.Page().Search(string(o.Text), h.pursuit.options.PageTokens/4))
	h.Record(run.Event{Kind: run.LookedUp, Text: fmt.Sprintf("searched the page for %q", o.Text)})
	return nil
}

func (h *hand) read(_ context.Context, o order, target *page.Element) error {
	parts := h.Page().Read(target, h.pursuit.options.PageTokens*3/4)
	n, _ := english.Count(string(o.Value))
	what := "the page"
	if n = max(n, 1); target != nil {
		what = target.String()
	}
	if n > len(parts) {
		return fmt.Errorf("%s has %s", what, run.Count(len(parts), "part"))
	}
	h.pursuit.findings = append(h.pursuit.findings, fmt.Sprintf("Part %d of %d of %s:\n%s", n, len(parts), what, parts[n-1]))
	h.Record(run.Event{Kind: run.LookedUp, Text: fmt.Sprintf("read part %d of %d of %s", n, len(parts), what)})
	return nil
}

func showing(words string, witness **page.Element) func(*page.Snapshot) error {
	return func(s *page.Snapshot) error {
		if *witness = s.Showing(words); *witness == nil {
			return planner.Unmet(fmt.Sprintf("the page does not show %q", words))
		}
		return nil
	}
}

func (h *hand) confirm(ctx context.Context, o order, _ *page.Element) error {
	var witness *page.Element
	if err := h.Await(ctx, time.Second, showing(string(o.Text), &witness)); err != nil {
		return err
	}
	h.pursuit.current().shown = true
	return h.do(ctx, run.Action{Verb: run.Assert, Value: string(o.Text)}, witness)
}

func (h *hand) askUser(ctx context.Context, o order, _ *page.Element) error {
	question, ask := strings.TrimSpace(string(o.Value)), h.pursuit.options.Ask
	secret := english.Read(english.Fold(question)).Has(secretWords)
	asked := run.Question{Text: question, Secret: secret}
	if h.Record(run.Event{Kind: run.Asked, Text: question, Question: &asked}); ask == nil {
		return planner.Final{Err: planner.Question(question)}
	}
	answer, err := ask(ctx, asked)
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return planner.Final{Err: cmp.Or(context.Cause(ctx), err)}
	}
	if err != nil || strings.TrimSpace(answer) == "" {
		return planner.Final{Err: planner.Question(question)}
	}
	if answer = strings.TrimRight(answer, "\r\n"); secret {
		h.pursuit.options.Redactor.Hide(answer)
	}
	h.Record(run.Event{Kind: run.Told, Text: answer})
	return nil
}

var secretWords = english.List("password|passphrase|passcode|pin|secret|token|api key|cvv|cvc")

func (h *hand) giveUp(_ context.Context, o order, _ *page.Element) error {
	return planner.Final{Err: fmt.Errorf("the model gave up: %s", o.Value)}
}
