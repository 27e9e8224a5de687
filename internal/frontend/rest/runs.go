package rest

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/errand/errand/internal/jobs/queue"
)

type submission[Body any] struct {
	Key  string `header:"Idempotency-Key" maxLength:"255" doc:"The same request with the same key gives the same run"`
	Body Body
}

type capture struct {
	Query string `json:"query,omitempty" doc:"The task"`
	queue.Request
}

type accepted struct {
	Location string `header:"Location"`
	Body     queue.Run
}

type waiting struct {
	RunID
	Wait float64 `query:"wait" minimum:"0" maximum:"60" doc:"Wait up to so many seconds for the run to end or to ask something"`
}

type answering struct {
	RunID
	Body struct {
		Answer  *string `json:"answer,omitempty" doc:"The text that was asked for; yes gives an approval"`
		Approve *bool   `json:"approve,omitempty" doc:"In place of the answer yes or no"`
		Seq     int     `json:"seq,omitempty" doc:"That of the question meant, so that the answer cannot go to a later one"`
	}
}

type removal struct {
	RunID
	Dataset bool `query:"dataset" doc:"Also remove its screenshots and guide from SCREENSHOT_DIR"`
}

type repetition struct {
	Request queue.Request `json:"request"`
	Missing []string      `json:"missing" doc:"Variables for the secrets that the run was given, which were not kept"`
}

func (s *server) addRuns() {
	handle(s, route{id: "queue-run", pattern: "POST /api/runs", summary: "Queue a run", status: http.StatusAccepted},
		func(ctx context.Context, in *submission[queue.Request]) (*accepted, error) {
			return s.submit(ctx, in.Body, in.Key)
		})
	handle(s, route{id: "start-capture", pattern: "POST /api/capture/start", summary: "Queue a run, under its other name", status: http.StatusAccepted},
		func(ctx context.Context, in *submission[capture]) (*accepted, error) {
			if in.Body.Query != "" && in.Body.Task != "" {
				return nil, problem(http.StatusBadRequest, "there is both a query and a task; give only one of them")
			}
			in.Body.Task = cmp.Or(in.Body.Query, in.Body.Task)
			return s.submit(ctx, in.Body.Request, in.Key)
		})
	handle(s, route{id: "get-run", pattern: "GET /api/runs/{id}", summary: "Get a run"}, s.get)
	handle(s, route{id: "cancel-run", pattern: "POST /api/runs/{id}/cancel", summary: "Stop a run", status: http.StatusAccepted},
		func(ctx context.Context, in *RunID) (*reply[queue.Run], error) {
			if err := s.Queue.Cancel(ctx, in.ID); err != nil {
				return nil, err
			}
			return replyWith(s.Queue.Get(ctx, in.ID))
		})
	handle(s, route{id: "answer-run", pattern: "POST /api/runs/{id}/answer", summary: "Give the approval or input that a run waits for"}, s.answer)
	handle(s, route{id: "remove-run", pattern: "DELETE /api/runs/{id}", summary: "Remove a run", status: http.StatusNoContent},
		func(ctx context.Context, in *removal) (*struct{}, error) {
			return nil, s.Queue.Remove(ctx, in.ID, in.Dataset)
		})
	handle(s, route{id: "get-request", pattern: "GET /api/runs/{id}/request", summary: "Get a request that would do a run again"},
		func(ctx context.Context, in *RunID) (*reply[repetition], error) {
			request, missing, err := s.Queue.Again(ctx, in.ID)
			return replyWith(repetition{request, missing}, err)
		})
}

func (s *server) submit(ctx context.Context, request queue.Request, key string) (*accepted, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	r, err := s.Queue.Submit(ctx, request, key)
	return &accepted{runPath(r.ID), r}, err
}

func runPath(id string) string { return "/api/runs/" + id }

func (s *server) get(ctx context.Context, in *waiting) (*reply[queue.Run], error) {
	if in.Wait > 0 {
		bounded, cancel := context.WithTimeout(ctx, time.Duration(in.Wait*float64(time.Second)))
		defer cancel()
		if r, err := s.Queue.Wait(bounded, in.ID); bounded.Err() == nil {
			return replyWith(r, err)
		}
	}
	return replyWith(s.Queue.Get(context.WithoutCancel(ctx), in.ID))
}

func (s *server) answer(ctx context.Context, in *answering) (*reply[queue.Run], error) {
	answer := "no"
	switch body := in.Body; {
	case (body.Answer == nil) == (body.Approve == nil):
		return nil, problem(http.StatusBadRequest, `give either {"answer": "text"} or {"approve": true}`)
	case body.Answer != nil:
		answer = *body.Answer
	case *body.Approve:
		answer = "yes"
	}
	if err := s.Queue.Answer(ctx, in.ID, in.Body.Seq, answer); err != nil {
		return nil, err
	}
	return replyWith(s.Queue.Get(ctx, in.ID))
}
