package rest

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/jobs/library"
)

// BatchID is a path's parts. It is exported so that it can be embedded in inputs.
type BatchID struct {
	FlowID
	Batch string `path:"batch" doc:"The batch's id"`
}

type batchStarting struct {
	FlowID
	Body library.BatchRequest
}

type batchStarted struct {
	Location string `header:"Location"`
	Body     library.BatchResults
}

type batchList struct {
	Batches []library.Batch `json:"batches"`
}

type resultsQuery struct {
	BatchID
	Format string `path:"format" enum:"csv,xlsx,jsonl"`
}

func (s *server) addBatches() {
	handle(s, route{id: "start-batch", pattern: "POST /api/flows/{id}/batches", summary: "Run a saved flow for each row of a table", status: http.StatusAccepted},
		func(ctx context.Context, in *batchStarting) (*batchStarted, error) {
			if err := s.ready(); err != nil {
				return nil, err
			}
			started, err := s.Flows.StartBatch(ctx, in.ID, in.Body)
			return &batchStarted{"/api/flows/" + in.ID + "/batches/" + started.ID, started}, err
		})
	handle(s, route{id: "list-batches", pattern: "GET /api/flows/{id}/batches", summary: "List a flow's latest batches, newest first"},
		func(ctx context.Context, in *FlowID) (*reply[batchList], error) {
			list, err := s.Flows.Batches(ctx, in.ID)
			return replyWith(batchList{list}, err)
		})
	handle(s, route{id: "get-batch", pattern: "GET /api/flows/{id}/batches/{batch}", summary: "Get a batch, with what has come of each row"},
		func(ctx context.Context, in *BatchID) (*reply[library.BatchResults], error) {
			return replyWith(s.Flows.Results(ctx, in.ID, in.Batch))
		})
	handle(s, route{id: "stop-batch", pattern: "POST /api/flows/{id}/batches/{batch}/stop", summary: "Have a batch begin no more rows", status: http.StatusAccepted},
		func(ctx context.Context, in *BatchID) (*struct{}, error) {
			return nil, s.Flows.StopBatch(ctx, in.ID, in.Batch)
		})
	handle(s, route{id: "download-batch", pattern: "GET /api/flows/{id}/batches/{batch}/results/{format}", summary: "Download a batch's table with each row's outcome", types: []string{typeOpaque}},
		func(ctx context.Context, in *resultsQuery) (*huma.StreamResponse, error) {
			results, err := s.Flows.Results(ctx, in.ID, in.Batch)
			if err != nil {
				return nil, err
			}
			return tableFile(strings.TrimSuffix(results.Filename, filepath.Ext(results.Filename))+"-results", in.Format, results.Write)
		})
}
