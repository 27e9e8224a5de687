package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/core/hint"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/llm"
)

const embeddingTimeout = 3 * time.Second

// keepExample keeps a finished run for later goals, if it went well. The events must have had their last redaction.
func (c *Client) keepExample(ctx context.Context, runID, host string, events []journal.Event) error {
	example, ok := hint.Of(runID, host, events)
	if !ok {
		return nil
	}
	return c.store.KeepExample(ctx, example)
}

// hintsFor returns the outlines of the runs that are most like a goal, which must hold no secret.
// A goal can do without them, so a failure shows only in the trace.
func (c *Client) hintsFor(ctx context.Context, host, goal string) []string {
	goal = hint.Gist(goal)
	matches, searchErr := c.store.SearchExamples(ctx, host, goal)
	nearest, embedErr := c.nearestExamples(ctx, host, goal)
	trace.SpanFromContext(ctx).RecordError(errors.Join(searchErr, embedErr))
	return hint.Pick(host, goal, matches, nearest)
}

// nearestExamples embeds, along with the goal, as many examples that lack a vector as fit in one request.
func (c *Client) nearestExamples(ctx context.Context, host, goal string) ([]hint.Example, error) {
	if c.embedder == nil || goal == "" {
		return nil, nil
	}
	model := c.embedder.Model()
	examples, err := c.store.Examples(ctx, host, model)
	if len(examples) == 0 {
		return nil, err
	}
	texts := slices.Concat([]string{goal}, hint.Baselines)
	firstExample, at := len(texts), map[string]int{}
	for _, e := range examples {
		if e.Vector == nil && len(texts) < llm.MostTexts {
			at[e.RunID], texts = len(texts), append(texts, e.Task)
		}
	}
	bounded, cancel := context.WithTimeout(ctx, embeddingTimeout)
	defer cancel()
	vectors, err := c.embedder.Embed(bounded, texts)
	if err != nil {
		return nil, err
	}
	for i := range examples {
		e := &examples[i]
		if text, embedded := at[e.RunID]; embedded {
			e.Vector = vectors[text]
		} else if e.Vector != nil && len(e.Vector) != len(vectors[0]) {
			e.Vector = nil // the server has another model under the same name
		} else {
			continue
		}
		if err == nil {
			err = c.store.SetVector(ctx, e.RunID, model, e.Vector)
		}
	}
	return hint.Nearest(vectors[0], vectors[1:firstExample], examples), err
}
