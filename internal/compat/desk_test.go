package compat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

// What the frozen homes know of the desk. Neither it nor these may change.
const (
	deskURL      = "http://desk.localhost/"
	deskPassword = "made-up-password"
	signingIn    = "Type {{secret.desk}} into Password. Click Enter the desk."
	lodging      = "Somehow lodge a ticket titled {{title}}"
	writing      = `Type "{{title}}" into Subject. Click Submit.`
)

// desk is a site with a sign-in, a form and a download.
type desk struct {
	mu sync.Mutex
	// heard has "WHO: SUBJECT" for each ticket, and "signed in".
	heard []string
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	who := "guest"
	if cookie, err := r.Cookie("member"); err == nil {
		who = cookie.Value
	}
	page := `<form method=post><label>Subject <input name=subject></label> <button>Submit</button></form><a href=/tickets.csv>Export</a>`
	switch {
	case r.URL.Path == "/tickets.csv":
		w.Header().Set("Content-Disposition", "attachment")
		fmt.Fprint(w, "subject\nLamp\n")
		return
	case r.FormValue("password") == deskPassword:
		http.SetCookie(w, &http.Cookie{Name: "member", Value: "ada", HttpOnly: true}) // one with a date would expire
		d.heard, page = append(d.heard, "signed in"), `<h1>Welcome</h1><script>localStorage.theme = "dark"</script>`
	case r.URL.Path == "/door":
		page = `<form method=post><label>Password <input type=password name=password></label> <button>Enter the desk</button></form>`
	case r.Method == http.MethodPost:
		d.heard, page = append(d.heard, who+": "+r.FormValue("subject")), "<h1>Filed "+html.EscapeString(r.FormValue("subject"))+"</h1>"
	}
	fmt.Fprint(w, "<!doctype html><title>Desk</title>", page)
}

func (d *desk) wantHeard(t *testing.T, want ...string) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.heard, want) {
		t.Errorf("the site heard %q, want %q", d.heard, want)
	}
	d.heard = nil
}

// atDesk gives the user a browser that finds the desk under the name that plans and sign-ins have for it, whatever its port.
func (u user) atDesk(t *testing.T) (user, *desk) {
	d, browser := new(desk), chromiumtest.Path(t)
	site := httptest.NewServer(d)
	t.Cleanup(site.Close)
	wrapper := filepath.Join(t.TempDir(), filepath.Base(browser))
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' '--host-resolver-rules=MAP desk.localhost %s' \"$@\"\n", browser, site.Listener.Addr())
	check(t, os.WriteFile(wrapper, []byte(script), 0o755))
	return u.with("ERRAND_BROWSER=" + wrapper), d
}

// withModel gives the user a scripted model that lodges a ticket about a lamp.
func (u user) withModel(t *testing.T) user {
	const turn = `{"reason": "The form is there.", "app": "Desk", "task_type": "lodge ticket", "goals": [{"text": "Lodge a ticket titled Lamp", "shows": "", "changes": true}], "actions": [
		{"do": "set", "target": "Subject", "value": "Lamp"}, {"do": "click", "target": "Submit", "commits": true}, {"do": "task_complete", "text": "Filed Lamp"}]}`
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Tools []struct{ Function struct{ Name string } }
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		name := request.Tools[0].Function.Name
		reply := cmp.Or(map[string]string{"judge": `{"summary": "Filed.", "reasoning": "The page says so.", "score": 10}`}[name], turn)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "tool_calls", "message": {"tool_calls": [{"id": "1", "type": "function", "function": {"name": %q, "arguments": %q}}]}}]}`, name, reply)
	}))
	t.Cleanup(model.Close)
	return u.with("ERRAND_MODEL=openai:scripted", "OPENAI_BASE_URL="+model.URL)
}
