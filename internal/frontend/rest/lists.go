package rest

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

const recordingExtension = ".vbrec"

type runsQuery struct {
	Page     int      `query:"page" default:"1" minimum:"1" maximum:"100000000"`
	PerPage  int      `query:"perPage" default:"20" minimum:"1" maximum:"1000"`
	Words    string   `query:"q" maxLength:"1000" doc:"Words that must all be in the id, app, task, values, error or a model's summary"`
	Statuses []string `query:"status" enum:"queued,running,succeeded,failed,needs_input,cancelled" maxItems:"6"`
	States   []string `query:"state" enum:"queued,running,waiting,succeeded,rehearsed,failed,uncertain,needs_input,cancelled" maxItems:"9" doc:"As status, but waiting, rehearsed and uncertain stand in for a run's own"`
	App      string   `query:"app"`
	Schedule string   `query:"schedule" doc:"The id of the schedule that made them"`
	Flow     string   `query:"flow" doc:"The id of the saved flow that they did"`
}

type recordingsQuery struct {
	Page    int `query:"page" default:"1" minimum:"1" maximum:"100000000"`
	PerPage int `query:"perPage" default:"5" minimum:"1" maximum:"1000"`
}

// Paging says where a page is in its list. It is exported so that it can be embedded in replies.
type Paging struct {
	Total       int `json:"total"`
	TotalPages  int `json:"totalPages"`
	CurrentPage int `json:"currentPage"`
}

type runPage struct {
	Runs []store.Row `json:"runs"`
	Paging
}

type recordingPage struct {
	Recordings []recording `json:"recordings"`
	Paging
}

type recording struct {
	ID        string    `json:"id"`
	Filename  string    `json:"filename"`
	Task      string    `json:"task"`
	Summary   string    `json:"summary"`
	Score     *int      `json:"score"`
	Reasoning string    `json:"reasoning"`
	Timestamp time.Time `json:"timestamp"`
}

type replaying struct {
	Body struct {
		Filename string `json:"filename" doc:"As the list of recordings gives it"`
	}
	host string
}

// Resolve notes where the server was reached, so that the player's address can be opened as it is.
func (r *replaying) Resolve(ctx huma.Context) []error {
	if r.host = "http://" + ctx.Host(); ctx.Header("X-Forwarded-Proto") == "https" {
		r.host = "https://" + ctx.Host()
	}
	return nil
}

type address struct {
	URL string `json:"url"`
}

func (s *server) addLists() {
	handle(s, route{id: "list-runs", pattern: "GET /api/runs", summary: "List runs, newest first"},
		func(ctx context.Context, in *runsQuery) (*reply[runPage], error) {
			filter := store.Filter{Words: in.Words, States: in.States, App: in.App, Schedule: in.Schedule, Flow: in.Flow}
			for _, status := range in.Statuses {
				filter.Statuses = append(filter.Statuses, journal.Status(status))
			}
			rows, paging, err := s.page(ctx, filter, in.Page, in.PerPage)
			return replyWith(runPage{rows, paging}, err)
		})
	handle(s, route{id: "list-recordings", pattern: "GET /api/recordings", summary: "List recordings, newest first"},
		func(ctx context.Context, in *recordingsQuery) (*reply[recordingPage], error) {
			rows, paging, err := s.page(ctx, store.Filter{Recorded: true}, in.Page, in.PerPage)
			list := make([]recording, len(rows))
			for i, r := range rows {
				list[i] = recording{r.ID, r.ID + recordingExtension, r.Task, r.Summary, r.Score, r.Reasoning, r.Started}
			}
			return replyWith(recordingPage{list, paging}, err)
		})
	handle(s, route{id: "replay", pattern: "POST /api/replay", summary: "Get the address of a recording's player"},
		func(ctx context.Context, in *replaying) (*reply[address], error) {
			row, err := s.Queue.Ended(ctx, strings.TrimSuffix(in.Body.Filename, recordingExtension))
			if err == nil && !row.Recorded {
				err = problem(http.StatusNotFound, "run "+row.ID+" has no recording; /api/recordings lists those that do")
			}
			return replyWith(address{in.host + runPath(row.ID) + "/player/"}, err)
		})
}

func (s *server) page(ctx context.Context, filter store.Filter, number, size int) ([]store.Row, Paging, error) {
	rows, total, err := s.Client.Store().Page(ctx, filter, (number-1)*size, size)
	return rows, pagingOf(total, number, size), err
}

func pagingOf(total, number, size int) Paging {
	return Paging{Total: total, TotalPages: (total + size - 1) / size, CurrentPage: number}
}

// joinStatuses takes status=a&status=b for status=a,b, and the same for state. huma reads either form, but not both.
func joinStatuses(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, name := range []string{"status", "state"} {
			if query := r.URL.Query(); len(query[name]) > 1 {
				query.Set(name, strings.Join(query[name], ","))
				r.URL.RawQuery = query.Encode()
			}
		}
		next.ServeHTTP(w, r)
	})
}
