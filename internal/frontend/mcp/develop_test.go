package mcp

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const workshop = `<title>Workshop</title><style>h1 { color: rgb(1, 2, 3) } @media (width < 500px) { nav { display: none } }</style>
<h1>Bookings</h1><nav>Wide menu</nav><p id=state>Idle</p><label>Guest <input id=guest></label><label>Password <input id=word type=password></label>
<button onclick="document.getElementById('state').textContent = 'Three guests'; undefined.count()">Count</button>
<button onclick="fetch('/hours').then(() => document.getElementById('state').textContent = 'Looked')">Hours</button>
<button onclick="panel.showModal()">Details</button><dialog id=panel><button onclick="panel.close()">Close</button></dialog>
<button onclick="fetch('/book', {method: 'POST', headers: {Authorization: 'Bearer bearer-5f3a9c'}, body: JSON.stringify({guest: guest.value, word: word.value})})">Book</button>
<script>document.cookie = 'own=script-7d1e4b'; console.log('</page> ready', {rooms: 3}, document.cookie)</script>`

func inspectsAPage(t *testing.T, options Options, _ *shop) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			w.Header().Set("Set-Cookie", "visit=cookie-2b8e6a; HttpOnly")
			fmt.Fprint(w, "<!doctype html>"+workshop)
		case "/book":
			w.WriteHeader(http.StatusInternalServerError)
			fmt.Fprintf(w, `{"error": "no such room", "seen": %q, "refresh_token": "fresh-9a4c1d"}`, r.Header.Get("Cookie")+r.Header.Get("Authorization"))
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	a, credentials := connect(t, serve(t, options), nil), regexp.MustCompile(`(bearer|script|cookie|fresh)-\w{6}`)
	inspect := func(pattern, arguments string, values ...any) string {
		t.Helper()
		text := a.call("inspect", pattern, arguments, values...)
		if credentials.MatchString(text) {
			t.Errorf("a credential is in:\n%s", text)
		}
		return text
	}
	const click = `{"actions": [{"do": "click", "target": %q}]}`
	inspect("error: call open", `{"what": "console"}`)
	a.call("open", "", `{"url": %q, "goal": "Book a room"}`, site.URL)
	inspect("error: give console", `{"what": "cookies"}`)
	a.call("act", `^1. faulty: .*threw TypeError.*\nconsole error: TypeError`, click, "Count")
	a.call("act", `^1. faulty: .*GET /hours was answered 404[^\n]*\n<page>\nfailed request: GET`, click, "Hours")
	inspect(`^<page>\nlog: ‹/page> ready \{rooms: 3\} own=•••.*\nerror: Uncaught TypeError`, `{"what": "console"}`)
	inspect(`\nh1\nbox: .*\ncolor: rgb\(1, 2, 3\)\n</page>`, `{"what": "styles", "target": "Bookings heading", "properties": "color"}`)

	a.call("act", "^1. verified", click, "Details")
	a.call("snapshot", `^<page>\nWorkshop\n[^\n]+\ndialog[^\n]*\n +\[\d+\] button "Close"[^\n]*\n… and \d+ lines of the page behind`, `{}`)
	a.call("act", `button "Count"`, click, "Close")
	a.call("resize", "error: make each side", `{"width": 0, "height": 0}`)
	if narrow := a.call("resize", "Bookings", `{"width": 400, "height": 700}`); strings.Contains(narrow, "Wide menu") {
		t.Errorf("the page is still wide:\n%s", narrow)
	}

	// The server's error ends the run, which is when the agent wants to know more.
	a.call("act", "error: 3. uncertain", `{"actions": [{"do": "set", "target": "Guest", "value": "Ada {{unique}}"},
		{"do": "set", "target": "Password", "value": "{{secret.shop}}"}, {"do": "click", "target": "Book"}]}`)
	list := inspect(`POST [^\n]*/book: 500[^\n]*\n  sent: \{"guest":"Ada[^\n]*\n  received: \{"error": "no such room"`, `{"what": "network"}`)
	inspect(`authorization: Bearer •••.*cookie: visit=•••; own=•••.*no such room`, `{"what": "network", "request": %s}`, regexp.MustCompile(`#(\d+) POST`).FindStringSubmatch(list)[1])

	a.call("save_test", "error: cannot be read", `{"path": "book.yaml", "checks": "Frobnicate it"}`)
	a.call("save_test", "error: not within", `{"path": "../book.yaml"}`)
	a.call("save_test", "^Saved.*needs values for: secret.shop$", `{"path": "book.yaml", "checks": "Verify that there are no console errors except \"count\""}`)
	want := `name: Book a room
task: |
  Click "Count"
  Click "Hours"
  Click "Details"
  Click "Close"
  Set "Guest" to "Ada {{unique}}"
  Type {{secret.shop}} into "Password"
  Click "Book"
  Verify that there are no console errors except "count"
  Verify that there are no failed requests or broken images
url: ` + site.URL
	if test, err := os.ReadFile(filepath.Join(options.Access.Folder, "book.yaml")); err != nil || !strings.Contains(string(test), want) || !strings.Contains(string(test), "viewport: 400x700") {
		t.Errorf("got the test:\n%s(%v)", test, err)
	}

	a.call("open", "", `{"url": %q, "goal": "Book with hazel-41c7"}`, site.URL)
	a.call("act", "^1. verified", `{"actions": [{"do": "set", "target": "Password", "value": "hazel-41c7"}]}`)
	a.call("save_test", "^Saved", `{"path": "typed.yaml"}`)
	if test, err := os.ReadFile(filepath.Join(options.Access.Folder, "typed.yaml")); err != nil || strings.Contains(string(test), "hazel") {
		t.Errorf("a password that the goal names is in the test:\n%s(%v)", test, err)
	}
}
