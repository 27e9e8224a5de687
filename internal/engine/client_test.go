package engine

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/disk"
)

func newClient(t testing.TB, s config.Settings) *Client {
	t.Helper()
	s.Home, s.Dataset = t.TempDir(), t.TempDir()
	client, err := New(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestWhereATaskStarts(t *testing.T) {
	client := newClient(t, config.Settings{StartURL: "http://start.test/a"})
	if _, err := client.AddApp("Wiki", "http://wiki.test:8080/home"); err != nil {
		t.Fatal(err)
	}
	open := &startTarget{url: "http://open.test/a", app: "Open", site: "open.test"}
	for _, c := range []struct {
		request        Request
		current        *startTarget
		url, app, site string
	}{
		{Request{Task: "Click Save"}, nil, "http://start.test/a", "start.test", "start.test"},
		{Request{Task: "Click Save"}, open, "", "Open", "open.test"},
		{Request{Task: "Create a page in wiki"}, open, "http://wiki.test:8080/home", "Wiki", "Wiki"},
		{Request{Task: "Click on GitHub"}, open, "", "Open", "open.test"},
		{Request{Task: "Click Save", App: "WIKI"}, nil, "http://wiki.test:8080/home", "Wiki", "Wiki"},
		{Request{Task: "Go to http://wiki.test:8080/b, then click Save"}, nil, "http://wiki.test:8080/b", "Wiki", "Wiki"},
		{Request{Task: "Create a project in Linear", URL: "http://own.test:3000/a"}, nil, "http://own.test:3000/a", "Linear", "own.test:3000"},
		{Request{Task: "Click Save", App: "Our shop", URL: "http://own.test/a"}, nil, "http://own.test/a", "Our shop", "own.test"},
	} {
		j, err := client.prepare(c.request, c.current)
		if err != nil || j.start.url != c.url || j.start.app != c.app || j.start.site != c.site || j.query != c.request.Task {
			t.Errorf("%+v starts at %+v as %q: %v", c.request, j.start, j.query, err)
		}
	}
}

func TestPasswordsOfVariablesAndAddressesAreSecrets(t *testing.T) {
	j, err := newClient(t, config.Settings{}).prepare(Request{
		Task: "Type {{api_token}} into Key", URL: "http://ada:swordfish@own.test",
		Vars: map[string]string{"api_token": "abc123", "passenger": "Grace"},
	}, nil)
	if !slices.Contains(j.secrets, "abc123") || !slices.Contains(j.secrets, "swordfish") || slices.Contains(j.secrets, "Grace") {
		t.Errorf("the secrets are %q: %v", j.secrets, err)
	}
}

func TestFailureToKeepARunIsToldOnce(t *testing.T) {
	full := disk.Explain(disk.ErrFull, "keep the run", "/data", "ERRAND_HOME")
	for want, end := range map[string]journal.Event{
		"the run ended before its first step: could not keep": {Kind: journal.Observed},
		"the task was done, so do not repeat it":              {Kind: journal.Finished, Status: journal.Succeeded},
		"no such button\nAlso, errand could not keep":         {Kind: journal.Finished, Status: journal.Failed, Text: "no such button"},
	} {
		client := newClient(t, config.Settings{})
		record, err := client.beginRecord(t.Context(), nil, journal.NewRedactor(), func(journal.Event) {})
		if err == nil {
			err = errors.Join(record.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{}}), record.Add(end))
		}
		if err != nil {
			t.Fatal(err)
		}
		record.failOn(full)
		record.failOn(disk.Explain(disk.ErrFull, "write the dataset", "dataset", "SCREENSHOT_DIR"))
		result := record.conclude(client.settings.Dataset)
		if result.Status != journal.Failed || !strings.HasPrefix(*result.Error, want) || strings.Count(*result.Error, "disk is full") != 1 ||
			result.Uncertain != (end.Status == journal.Succeeded) {
			t.Errorf("got %+v with %q", result, *result.Error)
		}
	}
}

func TestRunsAtOnceShareABrowserAndOutliveIt(t *testing.T) {
	client := newClient(t, config.Settings{Browser: chromiumtest.Path(t)})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><h1>%s</h1><a href="%[1]s/next">Next</a>`, r.URL.Path)
	}))
	defer site.Close()
	visit := func(name string) {
		result, err := client.Run(t.Context(), Request{Task: "Click Next", URL: site.URL + "/" + name})
		_, missing := os.Stat(filepath.Join(result.Dataset, "metadata.json"))
		if result.Status != journal.Succeeded || result.FinalURL != site.URL+"/"+name+"/next" || missing != nil {
			t.Errorf("got %+v, %v, %v", result, err, missing)
		}
	}
	var group sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		group.Go(func() { visit(name) })
	}
	group.Wait()
	if err := client.browser.Close(); err != nil {
		t.Fatal(err)
	}
	visit("again")
}
