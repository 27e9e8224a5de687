//go:build linux

package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	verbs "github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/playwright"
)

// fakePlaywright prints what a script asks of it.
const fakePlaywright = `exports.chromium = { launch: () => ({
	newPage: ({ baseURL, storageState, viewport }) => ({
		goto: (path) => console.log("open", new URL(path, baseURL).href, "with", storageState, "at", viewport.width),
		getByRole: (role, { name }) => ({ click: () => console.log("click", role, name) }),
		waitForResponse: () => ({ status: () => 303 }),
		waitForURL: (pattern) => console.log("arrive", pattern.test("/issues/13")),
	}),
	close: () => console.log("close"),
}) };`

// CI does not run the benchmark, so this is what tells when the export asks for more than peers/plain.ts gives.
func TestAnExportRunsAsAPlainScript(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		chromiumtest.Skip(t, "node is not installed")
	}
	click := &journal.Action{Verb: verbs.Click, Locator: &locator.Selector{Role: "button", Name: "Create"}}
	source := playwright.Test([]journal.Event{
		{Kind: journal.Started, Task: &journal.Task{
			URL: "http://gitea.test/issues/new", Steps: []string{"Click Create"}, Emulation: emulation.Settings{Viewport: viewport},
		}},
		{Kind: journal.ActionStarted, Step: 1, Action: click},
		{Kind: journal.ActionFinished, Step: 1, Action: click, Verdict: &journal.Verdict{Success: true}, Wrote: true},
		{Kind: journal.Observed, URL: "http://gitea.test/issues/12"},
	})
	w, err := newWorkplace(t.TempDir(), "STORAGE_STATE=state.json")
	if err = errors.Join(err, writePlainScript(w, "issue.cjs", source), os.Mkdir(w.path("node_modules"), 0o700),
		os.WriteFile(w.path("node_modules/playwright.js"), []byte(fakePlaywright), 0o600)); err != nil {
		t.Fatal(err)
	}
	got, err := output(t.Context(), w.command(t.Context(), node, "issue.cjs", "chromium", viewport))
	want := "open http://gitea.test/issues/new with state.json at 1280\nclick button Create\narrive true\nclose"
	if err != nil || strings.TrimSpace(got) != want {
		t.Errorf("got %q and %v; want %q of\n%s", got, err, want, source)
	}
}
