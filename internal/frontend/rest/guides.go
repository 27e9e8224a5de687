package rest

import (
	"context"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/guide"
)

type guideEditing struct {
	RunID
	Body journal.Edits
}

func (s *server) addGuides() {
	handle(s, route{id: "get-guide-edits", pattern: "GET /api/runs/{id}/guide/edits", summary: "Get the steps of a run's guide, and the edits to it"},
		func(ctx context.Context, in *RunID) (*reply[guide.Outline], error) {
			run, err := s.Queue.Ended(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return replyWith(s.Client.GuideOutline(ctx, run))
		})
	handle(s, route{id: "edit-guide", pattern: "PUT /api/runs/{id}/guide/edits", summary: "Replace the edits to a run's guide"},
		func(ctx context.Context, in *guideEditing) (*reply[guide.Outline], error) {
			run, err := s.Queue.Ended(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return replyWith(s.Client.EditGuide(ctx, run, in.Body))
		})
}
