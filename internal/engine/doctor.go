package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/chromium"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/platform/config"
)

// Setup installs a browser if the machine has none, and rrweb if the binary has none, saying so on progress.
// It returns the name and version of the browser that runs will use.
func Setup(ctx context.Context, s config.Settings, progress io.Writer) (string, error) {
	if s.CDPURL == "" && s.Browser == "" {
		// On a desktop the headless shell is not enough, as "errand login" needs a window.
		if _, err := chromium.Find(s.Headed || hasDisplay()); errors.Is(err, chromium.ErrNotFound) {
			if _, err := chromium.Install(ctx, progress); err != nil {
				return "", err
			}
		}
	}
	setUpRecorder(ctx, progress)
	return tryBrowser(ctx, s)
}

// Diagnosis is one thing that a run needs: what was found, or else what is wrong with it.
type Diagnosis struct {
	Subject string
	Found   string
	Problem error
}

// Doctor tries each thing that a run needs.
func Doctor(ctx context.Context, s config.Settings) []Diagnosis {
	s, err := s.Complete()
	if err != nil {
		return []Diagnosis{{Subject: "settings", Problem: usage(err)}}
	}
	home, browser := Diagnosis{Subject: "home"}, Diagnosis{Subject: "browser"}
	if s.Cluster.Enabled() {
		home.Subject = "store"
	}
	key := Diagnosis{Subject: "key", Found: "not looked for"}
	if client, err := New(ctx, s); err != nil {
		home.Problem = err
	} else {
		key.Found, key.Problem = client.keys.Place()
		key.Found = cmp.Or(key.Found, "none yet; errand makes one to encrypt the first sign-in or secret")
		home.Found, home.Problem = client.store.String(), errors.Join(tryStore(ctx, client), client.Close())
	}
	browser.Found, browser.Problem = tryBrowser(ctx, s)
	return []Diagnosis{
		home, key, {Subject: "dataset", Found: s.Dataset, Problem: usage(export.CheckRoot(s.Dataset))}, browser,
		{Subject: "recorder", Found: recorderFound()}, {Subject: "model", Found: modelFound(s.Model)},
	}
}

// modelFound makes no call, which would cost money.
func modelFound(m config.Model) string {
	if !m.Enabled() {
		return "none, so tasks must be written as steps"
	}
	return m.String() + ` (not called; "errand doctor --model" tries it)`
}

func tryStore(ctx context.Context, client *Client) error {
	_, runsErr := client.Runs(ctx, 1)
	_, appsErr := client.Apps()
	return errors.Join(runsErr, appsErr)
}

// tryBrowser goes as far as reading a page: a browser can start and still lack what a tab needs.
func tryBrowser(ctx context.Context, s config.Settings) (string, error) {
	s, err := s.Complete()
	if err != nil {
		return "", usage(err)
	}
	options, err := browserOptions(s)
	if err != nil {
		return "", err
	}
	started, err := browser.Start(ctx, options)
	if err != nil {
		return "", err
	}
	defer func() { _ = started.Close() }()
	window, err := started.Open(ctx, browser.WindowOptions{Width: s.Width, Height: s.Height})
	if err != nil {
		return "", err
	}
	defer func() { _ = window.Close() }()
	if _, err := window.FullSnapshot(ctx); err != nil {
		return "", err
	}
	version, err := started.Version(ctx)
	return fmt.Sprintf("%s (%s)", version, cmp.Or(options.Path, "attached")), err
}
