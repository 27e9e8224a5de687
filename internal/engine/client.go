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
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/llm/client"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/telemetry"
	"github.com/errand/errand/internal/store"
)

// LoadSettings reads the environment, and then .env in the working folder.
func LoadSettings() (config.Settings, error) {
	loaded, err := config.Load(nil, ".env")
	return loaded, usage(err)
}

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

// Usage makes an error match [ErrUsage], for the packages that build on the engine.
func Usage(err error) error { return usage(err) }

// Client does tasks. It starts one browser when it first needs it, and gives
// each run a fresh window. It is safe for concurrent use.
type Client struct {
	settings config.Settings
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
	// recycled are earlier ones, in which runs have yet to finish.
	recycled []*browser.Browser
}

// New checks the settings and opens their home folder. Close the client when done.
func New(ctx context.Context, s config.Settings) (*Client, error) {
	s, err := s.Complete()
	if err != nil {
		return nil, usage(err)
	}
	c := &Client{settings: s}
	// A run reports a route that is wrong, and other commands have no need of one.
	if route, err := routeOf(s); err == nil && (s.Proxy != config.Proxy{} || s.CACert != "") {
		c.robots.Transport = route.Transport()
	}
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

// Settings returns the client's settings, with their defaults filled in.
func (c *Client) Settings() config.Settings { return c.settings }

// Store returns the home or the shared store that the client has opened.
func (c *Client) Store() *store.Store { return c.store }

// Keys returns the keys that encrypt what is private in the store.
func (c *Client) Keys() *crypt.Keys { return c.keys }

// Close ends the browser that the client started. One that it attached to stays.
// It also sends the remaining traces, and its error may say only that those were lost.
func (c *Client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	if c.browser != nil {
		err, c.browser = c.browser.Close(), nil
	}
	for _, old := range c.recycled {
		_ = old.Close()
	}
	return errors.Join(err, c.store.Close(), c.flushTraces(context.Background()))
}

// Run does a task in a fresh window, and closes it.
//
// A task that fails is no error: the result's Status and Error tell of it. An
// error means that no run was made, and then the result says the same.
func (c *Client) Run(ctx context.Context, request Request) (journal.Result, error) {
	s := c.NewSession()
	defer func() { _ = s.Close() }()
	return s.Run(ctx, request)
}
