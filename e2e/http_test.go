package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// backend signs anyone in, and keeps what else it is sent.
type backend struct {
	// id is that of the user who signs in.
	id int

	mu       sync.Mutex
	received []backendCall
}

type backendCall struct {
	*http.Request
	body string
}

const apiToken = "tk-93hd-72kq-51mz"

func (a *backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	switch r.URL.Path {
	case "/":
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: "first", HttpOnly: true})
		who := "nobody"
		if cookie, err := r.Cookie("who"); err == nil {
			who = cookie.Value
		}
		_, _ = fmt.Fprintf(w, `<!doctype html><p>Hello %s</p><p>Motto: a "b" & c/d?</p><button onclick="fetch('/save', {method: 'POST'}).then(r => this.after(r.ok ? 'Saved' : 'Could not save'))">Save</button>`, who)
	case "/session":
		http.SetCookie(w, &http.Cookie{Name: "who", Value: "ada", Path: "/", HttpOnly: true})
		_, _ = fmt.Fprintf(w, `{"token": %q, "id": %d}`, apiToken, a.id)
	case "/away":
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusTemporaryRedirect)
	case "/favicon.ico":
	default:
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.received = append(a.received, backendCall{r, string(body)}); r.URL.Path == "/drop" {
			panic(http.ErrAbortHandler)
		}
	}
}

func (a *backend) want(t *testing.T, n int) []backendCall {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.received) != n {
		t.Fatalf("the server got %d requests; want %d", len(a.received), n)
	}
	return slices.Clone(a.received)
}

func TestSendingRequests(t *testing.T) {
	t.Parallel()
	try := func(name string, test func(t *testing.T, u user, a *backend, address string)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := new(backend)
			test(t, newUser(t), a, serveHandler(t, a))
		})
	}
	try("values-stay-text", func(t *testing.T, u user, a *backend, address string) {
		const given, read = `x", "admin": true, "y": "«z» & {{motto}} \ /..?#`, `a "b" & c/d?`
		step := `Send a POST request to /in/{{%[1]s}}?q={{%[1]s}} with {"a": "{{%[1]s}}", "b": {{%[1]s}}} and the header "X-Note: {{%[1]s}}"` + "\n"
		u.run(t, address, "Read the Motto as motto\n"+fmt.Sprintf(step, "given")+fmt.Sprintf(step, "motto"), "--var", "given="+given).wantSuccess(t)
		for i, got := range a.want(t, 2) {
			want := []string{given, read}[i]
			var fields map[string]string
			check(t, json.Unmarshal([]byte(got.body), &fields))
			if len(fields) != 2 || fields["a"] != want || fields["b"] != want || got.URL.Query().Get("q") != want || got.Header.Get("X-Note") != want ||
				got.URL.Path != "/in/"+want || strings.Count(got.URL.EscapedPath(), "/") != 2 || got.Header.Get("Content-Type") != "application/json" {
				t.Errorf("for %q the server got %s with %s and %v", want, got.URL, got.body, got.Header)
			}
		}
	})
	try("cookies-and-tokens", func(t *testing.T, u user, a *backend, address string) {
		u.run(t, address, `Send a POST request to /session as ada with password "quiet-harbour-4" and keep its token as key
Send a DELETE request to /things/1 with the header "Authorization: Bearer {{key}}"
Reload the page
Verify that the page shows "Hello ada"`).wantSuccess(t)
		if got := a.want(t, 1)[0]; got.Header.Get("Authorization") != "Bearer "+apiToken || len(got.Cookies()) != 2 {
			t.Errorf("the server got %v", got.Header)
		}
		u.run(t, address, "POST /session, expecting 401").wantFailure(t, `starts: \{"token": "•+", "id"`)
		u.wantNowhere(t, apiToken)
		u.wantNowhere(t, "quiet-harbour")
	})
	try("a-dropped-connection-is-not-tried-again", func(t *testing.T, u user, a *backend, address string) {
		u.run(t, address, "Send a POST request to /drop", "--once").wantFailure(t, "connection closed.*may have taken effect")
		if again := u.run(t, address, "Send a POST request to /drop", "--once"); again.Status != "needs_input" {
			t.Errorf("the second run ended as %s", again.Status)
		}
		a.want(t, 1)
	})
	try("rehearsal", func(t *testing.T, u user, a *backend, address string) {
		got := u.run(t, address, "Send a GET request to /things. Send a DELETE request to /things/1. Click Save.", "--rehearse")
		if got.wantSuccess(t); a.want(t, 1)[0].Method != http.MethodGet || !strings.Contains(got.StoppedBefore, "DELETE") {
			t.Errorf("the rehearsal stopped before %q", got.StoppedBefore)
		}
	})
	try("other-hosts", func(t *testing.T, u user, other *backend, elsewhere string) {
		address := serveHandler(t, new(backend))
		elsewhere = strings.Replace(elsewhere, "127.0.0.1", "second.localhost", 1)
		u.run(t, address, "POST "+elsewhere+"/in", "--allow", "127.0.0.1").wantFailure(t, "not among the allowed hosts")
		u.run(t, address, "POST /away?to="+elsewhere+"/in").wantFailure(t, "send it there")
		u.run(t, address, "Read the Motto as site. Send a GET request to {{site}}/in").wantFailure(t, "cannot say which site")
		u.withEnv("ERRAND_SECRET_KEY=pale-lantern-77", "ERRAND_SITES_KEY=127.0.0.1").
			run(t, address, `POST `+elsewhere+`/in with {"key": "{{secret.key}}"}`).wantFailure(t, "is bound to 127.0.0.1")
		other.want(t, 0)
		u.run(t, address, "POST "+elsewhere+"/in").wantSuccess(t)
		if got := other.want(t, 1)[0]; len(got.Cookies()) > 0 {
			t.Errorf("another site got the cookies %v", got.Cookies())
		}
	})
	try("proxy-and-certificate", func(t *testing.T, u user, a *backend, address string) {
		g, own := new(gateway), issue(t, nil, "127.0.0.1", time.Hour)
		secure := serveSecurely(t, a, own)
		u = u.withEnv("ERRAND_PROXY=http://" + gatewayUser + "@" + hostIn(serveHandler(t, g)))
		u.run(t, address, "POST "+secure+"/in").wantFailure(t, "set ERRAND_CA_CERT")
		u.withEnv(trusting(t, own)).run(t, address, "POST "+secure+"/in").wantSuccess(t)
		if a.want(t, 1); !g.reached(secure) {
			t.Error("the request did not go through the proxy")
		}
	})
	try("emulation-is-in-every-request", func(t *testing.T, u user, a *backend, address string) {
		u.run(t, address, "Click Save. GET /things", "--device", "Pixel 8", "--locale", "pt_BR").wantSuccess(t)
		for _, got := range a.want(t, 2) {
			if !strings.Contains(got.UserAgent(), "Android") || !strings.HasPrefix(got.Header.Get("Accept-Language"), "pt-BR") {
				t.Errorf("%s came with %v", got.URL, got.Header)
			}
		}
	})
	try("a-mocked-write-is-not-the-servers", func(t *testing.T, u user, a *backend, address string) {
		u.run(t, address, `Answer POST /save with 200. Click Save. Verify that the page shows "Saved".`).wantSuccess(t)
		if got := u.run(t, address, `Answer POST /save with 500. Click Save. Verify that the page shows "Welcome".`); got.Status != "failed" || got.Uncertain {
			t.Errorf("the run ended as %s, and is uncertain: %t", got.Status, got.Uncertain)
		}
		a.want(t, 0)
		u.wantNowhere(t, "the server accepted")
		u.wantNowhere(t, `"fate":"accepted"`)
	})
}
