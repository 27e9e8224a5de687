// Package rest is the REST API. It checks who asks, calls the queue and the engine, and holds no logic of its own.
package rest

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/library"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/schedule"
	"github.com/errand/errand/internal/platform/jsonerr"
)

// MaxBodyBytes bounds a request's body.
const MaxBodyBytes = 1 << 20

// Options are what a server is made of.
type Options struct {
	Client    *engine.Client
	Queue     *queue.Queue
	Schedules *schedule.Scheduler
	Flows     *library.Library
	// Token, unless it is "", must come with each request for data. Without one, only the user's
	// own programs are answered, under loopback names; for that the http.Server's ConnContext must be peer.Note.
	Token string
	// Dashboard gets every path that is not the API's, and MCP gets /mcp. Either may be nil.
	Dashboard, MCP http.Handler
	Version        string
	Workers        int
	Examples       []Example
	// Ping, unless it is nil, reports whether the services of several machines answer.
	Ping func(context.Context) error
	// Draining is closed once the server is to take no more runs.
	Draining <-chan struct{}
	Log      *slog.Logger
}

type server struct {
	Options
	api huma.API
	// exporting bounds the exports that are made at a time, as each holds a whole run in memory.
	exporting chan struct{}
}

// New returns the handler of all routes.
func New(options Options) http.Handler {
	routes := http.NewServeMux()
	s := &server{Options: options, api: humago.New(routes, options.config()), exporting: make(chan struct{}, 2)}
	s.api.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[queue.Vars](), reflect.TypeFor[map[string]json.RawMessage]())
	s.addRuns()
	s.addLists()
	s.addStreams()
	s.addEvidence()
	s.addExports()
	s.addGuides()
	s.addDatasets()
	s.addData()
	s.addFlows()
	s.addBatches()
	s.addSchedules()
	s.addStorage()
	s.addInfo()
	s.addSession()
	routes.HandleFunc("GET /api/runs/{id}/player/", s.play)
	routes.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) { noRoute(routes, w, r) })
	if s.MCP != nil {
		routes.Handle("/mcp", s.MCP)
	}
	if s.Dashboard != nil {
		routes.Handle("/", s.Dashboard)
	}
	return s.guard(joinStatuses(routes))
}

func (o Options) config() huma.Config {
	config := huma.DefaultConfig("errand", o.Version)
	config.Info.Description = "Queue tasks for a real browser, follow them, and download what they leave."
	// The page of docs would load from another host, and the hooks would add to the documented objects.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: func(data []byte, v any) error { return jsonerr.Explain(json.Unmarshal(data, v)) }}
	config.Formats = map[string]huma.Format{typeJSON: format, "json": format}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer", Description: "ERRAND_TOKEN, if it is set"}}
	if o.Token != "" {
		config.Security = []map[string][]string{{"token": {}}}
	}
	return config
}

// schemaName tells apart two types of one name, at which huma would panic.
func schemaName(t reflect.Type, hint string) string {
	if t == reflect.TypeFor[page.Selector]() || t == reflect.TypeFor[*page.Selector]() {
		return "MarkupSelector"
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// route describes an operation by its pattern, as in "GET /api/runs".
type route struct {
	id, pattern, summary string
	// status is that of success, if it is not 200. Types are the media types of a reply that is not JSON.
	status int
	types  []string
}

func handle[In, Out any](s *server, r route, answer func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(r.pattern, " ")
	operation := huma.Operation{OperationID: r.id, Method: method, Path: path, Summary: r.summary, DefaultStatus: r.status, MaxBodyBytes: MaxBodyBytes}
	if r.types != nil {
		content := map[string]*huma.MediaType{}
		for _, mediaType := range r.types {
			content[mediaType] = &huma.MediaType{}
		}
		operation.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	}
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := answer(ctx, in)
		if err != nil {
			return nil, s.explain(ctx, err)
		}
		return out, nil
	})
}

// reply is a body of JSON.
type reply[T any] struct{ Body T }

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// raw answers with a plain handler.
func raw(handler http.HandlerFunc) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		handler(w, r)
	}}
}

// RunID is a path's part. It is exported so that it can be embedded in inputs.
type RunID struct {
	ID string `path:"id" doc:"The run's whole id"`
}

func noRoute(routes *http.ServeMux, w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := routes.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		problem(http.StatusNotFound, "there is no such route; /openapi.json lists them").write(w)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	problem(http.StatusMethodNotAllowed, "the route does not take "+r.Method+"; use "+strings.Join(allowed, " or ")).write(w)
}
