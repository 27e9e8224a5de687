// Package engine wires one run or batch together: the store, the browser, the planners and the agent.
// The frontends and the public API are thin users of it.
package engine

import (
	"context"
	"errors"
	"sync"

	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/hatch"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/llm/client"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/telemetry"
	"github.com/errand/errand/internal/store"
)

type (
	// Settings say where errand keeps things and how it drives the browser. The zero value is the defaults.
	Settings = config.Settings
	// Model says which language model to ask, as [Settings.Model].
	Model = config.Model
	// Embedding says who embeds tasks for hints, as [Settings.Embedding].
	Embedding = config.Embedding
	// Traces says where to send OpenTelemetry spans, as [Settings.Traces].
	Traces = config.Traces
	// Cluster names the services that several machines share, as [Settings.Cluster].
	Cluster = config.Cluster
	// Question is something that a run needs of the user: an answer or an approval.
	Question = journal.Question
	// Judgement is how well a run did its task.
	Judgement = journal.Judgement
	// Result is what came of a run. Its JSON is what "errand run --json" prints.
	Result = journal.Result
	// Step is what came of one step of a run.
	Step = journal.Step
	// Status is how a run or a step stands.
	Status = journal.Status
	// Action is one thing done to the page. Only the fields that are in its JSON are promised.
	Action = journal.Action
	// Verdict is whether the page showed that an action took.
	Verdict = journal.Verdict
)

// The statuses of runs and steps.
const (
	Queued     = journal.Queued
	Running    = journal.Running
	Succeeded  = journal.Succeeded
	Failed     = journal.Failed
	NeedsInput = journal.NeedsInput
	Cancelled  = journal.Cancelled
	Skipped    = journal.Skipped
)

// ErrUsage matches, with [errors.Is], an error that the caller must put right
// before trying again: an empty task, a bad address or setting, no browser.
var ErrUsage = errors.New("wrong usage or settings")

type usageError struct{ error }

func (usageError) Is(target error) bool { return target == ErrUsage }
func (e usageError) Unwrap() error      { return e.error }

// usage marks an error as the caller's to put right. A full disk is nobody's mistake.
func usage(err error) error {
	if err == nil || errors.Is(err, disk.ErrFull) {
		return err
	}
	return usageError{err}
}

// LoadSettings reads the settings as the command does: from the environment,
// and then from .env in the working folder.
func LoadSettings() (Settings, error) {
	loaded, err := config.Load(nil, ".env")
	return loaded, usage(err)
}

// Client does tasks. It starts one browser when it first needs it, and gives
// each run a fresh window. It is safe for concurrent use.
type Client struct {
	hostHatch

	settings Settings
	store    *store.Store
	keys     *crypt.Keys
	robots   guard.Robots
	// model and embedder are nil without one.
	model       llm.Model
	embedder    llm.Embedder
	tracing     trace.TracerProvider
	flushTraces func(context.Context) error
	// unrecorded says, once, that rrweb is missing.
	unrecorded sync.Once
	// opened has an openedSecret by name.
	opened sync.Map

	mu      sync.Mutex
	browser *browser.Browser
	// retired are earlier ones, in which runs have yet to finish.
	retired []*browser.Browser
}

// New checks the settings and opens their home folder. Close the client when done.
func New(ctx context.Context, s Settings) (*Client, error) {
	s, err := s.Complete()
	if err != nil {
		return nil, usage(err)
	}
	c := &Client{settings: s}
	c.hostHatch = hatch.To(host{c})
	if s.Model.Enabled() {
		if c.model, err = client.Open(s.Model); err != nil {
			return nil, usage(err)
		}
	}
	if c.embedder, err = client.OpenEmbedder(s.Embedding, s.Model); err != nil {
		return nil, usage(err)
	}
	if c.tracing, c.flushTraces, err = telemetry.Start(ctx, s.Traces); err != nil {
		return nil, usage(err)
	}
	if err = c.openStore(ctx); err != nil {
		return nil, usage(errors.Join(err, c.flushTraces(ctx)))
	}
	return c, nil
}

// Close ends the browser that the client started. One that it attached to stays.
// It also sends the remaining traces, and its error may say only that those were lost.
func (c *Client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	if c.browser != nil {
		err, c.browser = c.browser.Close(), nil
	}
	for _, old := range c.retired {
		_ = old.Close()
	}
	return errors.Join(err, c.store.Close(), c.flushTraces(context.Background()))
}

// Run does a task in a fresh window, and closes it.
//
// A task that fails is no error: the result's Status and Error tell of it. An
// error means that no run was made, and then the result says the same.
func (c *Client) Run(ctx context.Context, request Request) (Result, error) {
	w := c.Window()
	defer func() { _ = w.Close() }()
	return w.Run(ctx, request)
}
