package queue

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store"
)

// withSavedFlow gives a request the text that its saved flow has now. One that has a text already keeps it, so that all rows of a batch do the same.
func (q *Queue) withSavedFlow(ctx context.Context, request Request) (Request, error) {
	if request.SavedFlow == "" || request.Flow != "" {
		return request, nil
	}
	saved, err := q.store.Flow(ctx, request.SavedFlow)
	if errors.Is(err, store.ErrNoSuchFlow) {
		err = engine.FieldError{Field: "savedFlow", Err: mistake("%v", err)}
	}
	request.Flow, request.Written = saved.Text, saved.Written
	return request, err
}
