package rest

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/jobs/library"
	"github.com/errand/errand/internal/platform/disk"
)

// FlowID is a path's part. It is exported so that it can be embedded in inputs.
type FlowID struct {
	ID string `path:"id" doc:"The saved flow's id"`
}

type flowList struct {
	Flows []library.SavedFlow `json:"flows"`
}

type flowAdded struct {
	Location string `header:"Location"`
	Body     library.SavedFlow
}

type flowEditing struct {
	FlowID
	Body library.FlowEdit
}

func (s *server) addFlows() {
	handle(s, route{id: "add-flow", pattern: "POST /api/flows", summary: "Save a run or a file as a flow", status: http.StatusCreated},
		func(ctx context.Context, in *struct{ Body library.FlowSource }) (*flowAdded, error) {
			added, err := s.Flows.Add(ctx, in.Body)
			return &flowAdded{"/api/flows/" + added.ID, added}, err
		})
	handle(s, route{id: "list-flows", pattern: "GET /api/flows", summary: "List the saved flows by name"},
		func(ctx context.Context, _ *struct{}) (*reply[flowList], error) {
			list, err := s.Flows.List(ctx)
			return replyWith(flowList{list}, err)
		})
	handle(s, route{id: "get-flow", pattern: "GET /api/flows/{id}", summary: "Get a saved flow"},
		func(ctx context.Context, in *FlowID) (*reply[library.SavedFlow], error) {
			return replyWith(s.Flows.Get(ctx, in.ID))
		})
	handle(s, route{id: "edit-flow", pattern: "PATCH /api/flows/{id}", summary: "Change a flow's name, steps, address or values"},
		func(ctx context.Context, in *flowEditing) (*reply[library.SavedFlow], error) {
			return replyWith(s.Flows.Edit(ctx, in.ID, in.Body))
		})
	handle(s, route{id: "check-flow", pattern: "POST /api/flows/{id}/check", summary: "Find the mistakes that a flow would have after a change"},
		func(ctx context.Context, in *flowEditing) (*reply[library.FlowReport], error) {
			return replyWith(s.Flows.Check(ctx, in.ID, in.Body))
		})
	handle(s, route{id: "remove-flow", pattern: "DELETE /api/flows/{id}", summary: "Delete a flow; its runs stay", status: http.StatusNoContent},
		func(ctx context.Context, in *FlowID) (*struct{}, error) {
			return nil, s.Flows.Remove(ctx, in.ID)
		})
	handle(s, route{id: "download-flow", pattern: "GET /api/flows/{id}/download", summary: "Download a flow's file", types: []string{formats["flow"].mediaType}},
		func(ctx context.Context, in *FlowID) (*huma.StreamResponse, error) {
			saved, err := s.Client.Store().Flow(ctx, in.ID)
			return attachment(disk.SafeName(strings.ReplaceAll(saved.Name, "/", "-")+".yaml"), formats["flow"].mediaType, []byte(saved.Text)), err
		})
}
