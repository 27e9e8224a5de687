// Package model is the planner that asks a language model, and the judge that asks it again.
//
// The model only proposes. Its actions go through the same executor as any planner's, and what it says
// of its own progress is held against the page.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/planner"
)

// Options say what a run asks of the model, and how much it may spend.
type Options struct {
	// Task is the whole task, as it was typed.
	Task string
	// KnownApp says that the app has a name already, which the model's must not replace.
	KnownApp bool
	// Schema, if set, is the shape of the data that the task should give.
	Schema   *Schema
	Rehearse bool
	// Redactor knows the secrets, which the model gets as slots.
	Redactor *journal.Redactor
	// Ask puts a question to the user. Without it, a question ends the run.
	Ask journal.Asker

	// Hints returns outlines of earlier runs that are like a goal. It may be nil.
	Hints func(ctx context.Context, goal string) []string

	// MaxTurns bounds the run's turns, PageTokens a request's page text, and MaxTokens, unless 0, all that the run uses.
	MaxTurns, PageTokens, MaxTokens int
}

// Planner solves the goals of one run.
type Planner struct {
	model   llm.Model
	options Options

	turns, tokens int
	// named says that the task has been given its app and type.
	named bool
}

var _ planner.Solver = (*Planner)(nil)

// New returns a planner for one run.
func New(model llm.Model, options Options) *Planner { return &Planner{model: model, options: options} }

// ask is the one way to the model: it keeps to the budget, keeps secrets back, and journals the cost.
// Request makes the request with so many tokens of page text, and is called again with fewer if they do not fit.
func (p *Planner) ask(ctx context.Context, record func(journal.Event), request func(pageTokens int) llm.Request) (json.RawMessage, string, error) {
	const fewestPageTokens = 250
	for {
		if limit := p.options.MaxTokens; limit > 0 && p.tokens >= limit {
			return nil, "", fmt.Errorf("the run has used %d tokens, and its budget is %d; raise ERRAND_MAX_TOKENS", p.tokens, limit)
		}
		reply, err := p.send(ctx, record, request(p.options.PageTokens))
		if !errors.Is(err, llm.ErrTooLong) || p.options.PageTokens/2 < fewestPageTokens {
			return reply.JSON, reply.Model, err
		}
		// Halving a budget that the page did not use up would only send the same request again.
		refused := textSize(request(p.options.PageTokens))
		p.options.PageTokens /= 2
		for p.options.PageTokens/2 >= fewestPageTokens && textSize(request(p.options.PageTokens)) == refused {
			p.options.PageTokens /= 2
		}
		record(journal.Event{Kind: journal.Noted, Text: fmt.Sprintf("the request was too long for the model, so the page's text is cut to %d tokens", p.options.PageTokens)})
	}
}

func textSize(request llm.Request) (size int) {
	for _, part := range request.Parts {
		size += len(part.Text)
	}
	return size
}

func (p *Planner) send(ctx context.Context, record func(journal.Event), request llm.Request) (llm.Reply, error) {
	for i := range request.Parts {
		request.Parts[i].Text = p.options.Redactor.Conceal(request.Parts[i].Text)
	}
	check := request.Check
	request.Check = func(answer json.RawMessage) error {
		if err := check(answer); err != nil {
			return errors.New(p.options.Redactor.Conceal(err.Error()))
		}
		return nil
	}
	var told []string
	request.Notify = func(note string) {
		told = append(told, note)
		record(journal.Event{Kind: journal.Noted, Text: note})
	}
	record(journal.Event{Kind: journal.ModelAsked, Text: request.Name})
	began := time.Now()
	reply, err := p.model.Ask(ctx, request)
	for _, note := range reply.Notes {
		if !slices.Contains(told, note) {
			request.Notify(note)
		}
	}
	used := reply.Usage
	p.tokens += used.Input + used.Output
	var said struct{ Reason loose }
	_ = json.Unmarshal(reply.JSON, &said) // not every answer has one
	record(journal.Event{Kind: journal.ModelCalled, Text: string(said.Reason), Call: &journal.Call{
		Purpose: request.Name, Model: reply.Model, Requests: used.Calls, DurationMS: time.Since(began).Milliseconds(),
		Tokens: journal.Tokens{Input: used.Input, Output: used.Output, Cached: used.Cached},
	}})
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return reply, err
}
