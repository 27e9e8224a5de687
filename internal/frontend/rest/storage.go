package rest

import (
	"context"

	"github.com/errand/errand/internal/jobs/retention"
)

type limiting struct {
	Body struct {
		LimitBytes int64 `json:"limit_bytes" doc:"For all runs together; 0 is no limit"`
	}
}

func (s *server) addStorage() {
	measure := func(ctx context.Context, err error) (*reply[retention.Storage], error) {
		if err != nil {
			return nil, err
		}
		return replyWith(retention.Measure(ctx, s.Client.Store()))
	}
	handle(s, route{id: "get-storage", pattern: "GET /api/storage", summary: "Get what the runs take, and their limit"},
		func(ctx context.Context, _ *struct{}) (*reply[retention.Storage], error) { return measure(ctx, nil) })
	handle(s, route{id: "set-limit", pattern: "PUT /api/storage/limit", summary: "Set the size over which the oldest runs are removed"},
		func(ctx context.Context, in *limiting) (*reply[retention.Storage], error) {
			return measure(ctx, retention.SetLimit(ctx, s.Client.Store(), in.Body.LimitBytes))
		})
	handle(s, route{id: "reset-limit", pattern: "DELETE /api/storage/limit", summary: "Go back to the default limit"},
		func(ctx context.Context, _ *struct{}) (*reply[retention.Storage], error) {
			return measure(ctx, retention.ResetLimit(ctx, s.Client.Store()))
		})
}
