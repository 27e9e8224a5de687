package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const (
	pickCue   = "press Enter to stop"
	promotion = `Click Promote, then verify that the page shows "Promoted"`
)

// serveStaff serves two rows with the same button. Promoted returns whom that was pressed for, in order.
func serveStaff(t *testing.T) (url string, promoted func() string) {
	var mu sync.Mutex
	var names []string
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.Method == http.MethodPost {
			names = append(names, r.FormValue("who"))
			fmt.Fprint(w, "<!doctype html><h1>Promoted</h1>")
			return
		}
		fmt.Fprint(w, `<!doctype html><form method="post"><table><tr><th>Name<th>Actions
			<tr><td>Grace<td><button name="who" value="Grace">Promote</button><tr><td>Ada<td><button name="who" value="Ada">Promote</button></table></form>`)
	}))
	t.Cleanup(site.Close)
	return site.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return strings.Join(names, " ")
	}
}

func TestAPickedSuggestionIsRememberedSavedAndForgotten(t *testing.T) {
	t.Parallel()
	url, promoted := serveStaff(t)
	u := newUser(t)
	errand := func(as user, keys string, args ...string) string {
		t.Helper()
		screen, status := as.inTerminal(t, pickCue, keys, u.binary, args...)
		if status != 0 || strings.Contains(screen, pickCue) != (keys != "\r") {
			t.Fatalf("errand %q ended with %d:\n%s", args, status, screen)
		}
		return screen
	}
	errand(u, "2\r", "run", "--evidence", "none", "--url", url, promotion)

	again := u.run(t, url, promotion, "--evidence", "none")
	if again.wantSuccess(t); len(again.Steps[0].Choices) != 1 || !again.Steps[0].Choices[0].Remembered {
		t.Errorf("the second run does not say that it took the choice: %+v", again.Steps)
	}
	if list := errand(u, "\r", "plans"); !strings.Contains(list, "user") || !strings.Contains(list, "Ada") {
		t.Errorf("the choice is not listed:\n%s", list)
	}
	errand(u, "\r", "flow", "save", "last", "promote.yaml")
	if screen := errand(newUser(t), "\r", "flow", "run", "--evidence", "none", u.folder+"/promote.yaml"); !strings.Contains(screen, "as chosen in an earlier run") {
		t.Errorf("the flow does not say that it took the choice:\n%s", screen)
	}

	forgotten := u.run(t, url, promotion, "--evidence", "none", "--clear-cache")
	if forgotten.wantFailure(t, "ambiguous"); len(forgotten.Steps[0].Suggestions) != 2 {
		t.Errorf("the suggestions are %q; want one for each row", forgotten.Steps[0].Suggestions)
	}
	if got := promoted(); got != "Ada Ada Ada" {
		t.Errorf("it promoted %q; want Ada three times", got)
	}
}

func TestWithoutAPickNothingIsDone(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		shell, keys string
		asks        bool
		status      int
	}{
		"Enter":             {`"$@"`, "\r", true, 1},
		"no such number":    {`"$@"`, "3\r", true, 1},
		"Ctrl-D":            {`"$@"`, "\x04", true, 1},
		"Ctrl-C":            {`"$@"`, "\x03", true, 130},
		"--json":            {`"$@" --json`, "1\r", false, 1},
		"input from a pipe": {`echo 1 | "$@"`, "1\r", false, 1},
		"errors to a file":  {`"$@" 2>log`, "1\r", false, 1},
		"in the background": {`set -m; "$@" & wait $!`, "1\r", false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			url, promoted := serveStaff(t)
			u := newUser(t)
			args := []string{"-c", c.shell, "sh", u.binary, "run", "--evidence", "none", "--url", url, promotion}
			screen, status := u.inTerminal(t, pickCue, c.keys, "sh", args...)
			if status != c.status || strings.Contains(screen, pickCue) != c.asks || promoted() != "" {
				t.Errorf("exit status %d, after promoting %q:\n%s", status, promoted(), screen)
			}
		})
	}
}
