package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// embedder is an [llm.Embedder].
type embedder struct {
	settings config.Model
	adapter  llm.EmbeddingAdapter
}

// Model implements [llm.Embedder]. It has the host, as a small server answers to any name.
func (m *embedder) Model() string { return (&exchange{settings: m.settings}).who() }

// Embed implements [llm.Embedder].
func (m *embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	const orNone = ", or set ERRAND_EMBEDDING_MODEL=none"
	e := &exchange{settings: m.settings}
	vectors, err := m.adapter.Embed(ctx, m.settings.Name, texts)
	kind, advice := llm.ErrSettings, "check ERRAND_EMBEDDING_MODEL and ERRAND_EMBEDDING_URL"
	var found string
	failure, turnedDown := errors.AsType[*llm.Failure](err)
	request, unanswered := errors.AsType[*url.Error](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("stopped waiting for %s: %w", e.who(), ctx.Err())
	case turnedDown:
		found = fmt.Sprintf("it answered %s (%s)", failure, e.quote(failure.Message()))
		switch failure.Cause() {
		case llm.Busy, llm.QuotaSpent:
			kind, advice = llm.ErrUnavailable, "try again later"
		case llm.BadKey:
			advice = "set ERRAND_EMBEDDING_KEY to a key that may use this model"
		}
	case unanswered:
		kind, found, advice = llm.ErrUnavailable, e.quote(request.Err.Error()), "check the network and ERRAND_EMBEDDING_URL"
	case err != nil:
		found = "the reply is not in this provider's protocol (" + e.quote(err.Error()) + ")"
	case len(vectors) != len(texts) || slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) }):
		found = fmt.Sprintf("the reply does not have %d vectors of one length", len(texts))
	default:
		return vectors, nil
	}
	return nil, e.fail(kind, found, advice+orNone)
}
