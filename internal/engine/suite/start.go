package suite

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/engine/suite/app"
	"github.com/errand/errand/internal/platform/weburl"
)

// App says how to start the app. It is the zero value if there is no command, or if the tests are to run on another copy.
func (s *Suite) App() app.Options {
	e := s.environment
	if e.Start == "" || flow.Origin(s.baseURL()) != flow.Origin(e.URL) {
		return app.Options{}
	}
	return app.Options{
		Start: e.Start, Stop: e.Stop, Folder: filepath.Dir(s.project.path),
		URL: weburl.SecretVariable.ReplaceAllString(e.URL, "x"), Timeout: cmp.Or(time.Duration(e.StartTimeout), 2*time.Minute),
	}
}

// Host keeps an app running from one round of tests to the next. Close it when done.
type Host struct {
	// Say tells what it is waiting for, and what it leaves alone.
	Say func(string)

	options app.Options
	started *app.App
}

// Serve sees to it that the app is running. One that someone else has started is used as it is, and left running.
func (h *Host) Serve(ctx context.Context, options app.Options) (err error) {
	if h.started != nil && options == h.options && app.Answers(ctx, options.URL) {
		return nil
	}
	if err := h.Close(); err != nil || options.Start == "" {
		return err
	}
	if app.Answers(ctx, options.URL) {
		h.Say("Something answers at " + flow.Origin(options.URL) + " already, so the tests use that and the app is not started")
		return nil
	}
	h.Say("Starting the app, and waiting for " + flow.Origin(options.URL))
	h.options = options
	h.started, err = app.Start(ctx, options)
	return err
}

// Close stops the app, if Serve has started it.
func (h *Host) Close() error {
	if h.started == nil {
		return nil
	}
	defer func() { h.started = nil }()
	return h.started.Stop()
}
