package rest

import (
	"context"
	"net/http"

	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/apps"
)

// Example is a task to try, which needs no model and no internet.
type Example struct {
	Title string `json:"title"`
	Task  string `json:"task"`
	URL   string `json:"url"`
	App   string `json:"app"`
}

type info struct {
	Version  string     `json:"version"`
	Model    string     `json:"model" doc:"Empty if none is set"`
	Apps     []apps.App `json:"apps"`
	Examples []Example  `json:"examples"`
	Token    bool       `json:"token" doc:"Requests need ERRAND_TOKEN"`
	Limits   limits     `json:"limits"`
}

type limits struct {
	BodyBytes      int `json:"bodyBytes"`
	QueueLength    int `json:"queueLength"`
	Workers        int `json:"workers"`
	AnswerSeconds  int `json:"answerSeconds"`
	MaxRetries     int `json:"maxRetries"`
	DefaultRetries int `json:"defaultRetries"`
	DefaultSteps   int `json:"defaultSteps"`
	DefaultTimeout int `json:"defaultTimeout" doc:"In seconds"`
}

type health struct {
	Status  string `json:"status" enum:"ok"`
	Queued  int    `json:"queued"`
	Running int    `json:"running"`
}

func (s *server) addInfo() {
	handle(s, route{id: "get-info", pattern: "GET /api/info", summary: "Get the server's model, apps, examples and limits"},
		func(context.Context, *struct{}) (*reply[info], error) {
			apps, err := s.Client.Apps()
			about := info{Version: s.Version, Apps: apps, Examples: append([]Example{}, s.Examples...), Token: s.Token != "", Limits: limits{
				BodyBytes: MaxBodyBytes, QueueLength: s.Queue.Length, Workers: s.Workers, AnswerSeconds: int(s.Queue.AnswerTimeout.Seconds()),
				MaxRetries: config.MostRetries, DefaultRetries: s.Client.Settings().MaxRetries,
				DefaultSteps: s.Client.Settings().MaxSteps, DefaultTimeout: int(queue.DefaultTimeout.Seconds()),
			}}
			if model := s.Client.Settings().Model; model.Enabled() {
				about.Model = model.String()
			}
			return replyWith(about, err)
		})
	handle(s, route{id: "get-health", pattern: "GET /api/health", summary: "Check that the server takes runs; needs no token"},
		func(ctx context.Context, _ *struct{}) (*reply[health], error) {
			ctx = store.WithOutageTimeout(ctx, 0)
			queued, running, err := s.Client.Store().CountJobs(ctx)
			if err == nil && s.Ping != nil {
				err = s.Ping(ctx)
			}
			if err != nil {
				s.Log.Error(err.Error())
				return nil, problem(http.StatusServiceUnavailable, "errand cannot reach its database, or another service that it needs; its log says why")
			}
			return replyWith(health{"ok", queued, running}, s.ready())
		})
}

func (s *server) ready() error {
	select {
	case <-s.Draining:
		return problem(http.StatusServiceUnavailable, "errand is stopping, and takes no more runs; send this one again when it is back")
	default:
		return nil
	}
}
