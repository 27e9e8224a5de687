package errand

import (
	"context"
	"io"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/config"
)

type (
	// Settings say where errand keeps things and how it drives the browser. The zero value is the defaults.
	Settings = config.Settings
	// Model says which language model to ask. It is the Model field of [Settings].
	Model = config.Model
	// Embedding says which model embeds tasks to find similar runs. It is the Embedding field of [Settings].
	Embedding = config.Embedding
	// Traces says where to send OpenTelemetry spans. It is the Traces field of [Settings].
	Traces = config.Traces
	// Proxy says how the browser reaches sites.
	Proxy = config.Proxy
	// Cluster names the services that several machines share. It is the Cluster field of [Settings].
	// A program that uses it must also import [github.com/errand/errand/cluster].
	Cluster = config.Cluster
	// Diagnosis is one thing that a run needs. It has a Subject, and either what was Found or a Problem.
	Diagnosis = engine.Diagnosis
)

// ErrUsage matches, with [errors.Is], an error that the caller must put right
// before trying again: an empty task, a bad address or setting, no browser.
var ErrUsage = engine.ErrUsage

// LoadSettings reads the settings as the command does: from the environment,
// and then from .env in the working folder.
func LoadSettings() (Settings, error) { return engine.LoadSettings() }

// Setup installs a browser if the machine has none, and rrweb if the binary has none, and reports that to progress.
// It returns the name and version of the browser that runs will use.
func Setup(ctx context.Context, s Settings, progress io.Writer) (string, error) {
	return engine.Setup(ctx, s, progress)
}

// Doctor tries each thing that a run needs.
func Doctor(ctx context.Context, s Settings) []Diagnosis { return engine.Doctor(ctx, s) }

// Client does tasks. It starts one browser when it first needs it, and gives
// each run a fresh window. It is safe for concurrent use.
type Client struct{ engine *engine.Client }

// New checks the settings and opens their home folder. Close the client when done.
func New(ctx context.Context, s Settings) (*Client, error) {
	client, err := engine.New(ctx, s)
	if err != nil {
		return nil, err
	}
	return &Client{client}, nil
}

// Close ends the browser that the client started. One that it attached to stays.
// It also sends the remaining traces, and its error may say only that those were lost.
func (c *Client) Close() error { return c.engine.Close() }

// Run does a task in a fresh window, and closes the window.
//
// A task that fails is not an error: see the result's Status and Error.
// An error means that no run was made, and then the result has the same message.
func (c *Client) Run(ctx context.Context, request Request) (Result, error) {
	return c.engine.Run(ctx, request.forEngine())
}
