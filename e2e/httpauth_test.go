package e2e

import (
	"bytes"
	"crypto/md5"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

const (
	officePassword = "amber-lantern-41"
	signInToOffice = `Sign in as ada with password "` + officePassword + `"`
)

// office has a button that counts its presses, behind whatever lets a request in.
type office struct {
	// extra is more of its page.
	extra   string
	admits  func(http.ResponseWriter, *http.Request) bool
	presses atomic.Int32
}

func (o *office) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	switch {
	case r.URL.Path == "/lobby":
		fmt.Fprint(w, `<link rel="icon" href="data:,"><a href="/">Office</a>`)
	case r.URL.Path == "/framed":
		fmt.Fprint(w, `<link rel="icon" href="data:,"><h1>Portal</h1><iframe src="/"></iframe>`)
	case o.admits != nil && !o.admits(w, r):
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprint(w, "<h1>Keep out</h1>")
	case r.Method == http.MethodPost:
		o.presses.Add(1)
	default:
		fmt.Fprint(w, `<link rel="icon" href="data:,"><button onclick="fetch('/stamp', {method: 'POST'}).then(() => this.after('Stamped'))">Stamp</button>`+o.extra)
	}
}

func (o *office) wantPresses(t *testing.T, want int32) {
	t.Helper()
	if got := o.presses.Load(); got != want {
		t.Errorf("the server got %d presses; want %d", got, want)
	}
}

func serveHandler(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func admitsBasic(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Set("WWW-Authenticate", `Basic realm="Office"`)
	name, password, _ := r.BasicAuth()
	return name == "ada" && password == officePassword
}

var digestResponse = regexp.MustCompile(`response="(\w+)"`)

func admitsDigest(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Set("WWW-Authenticate", `Digest realm="Office", nonce="n"`)
	sum := func(text string) string { return fmt.Sprintf("%x", md5.Sum([]byte(text))) }
	given := digestResponse.FindStringSubmatch(r.Header.Get("Authorization"))
	return given != nil && given[1] == sum(sum("ada:Office:"+officePassword)+":n:"+sum(r.Method+":"+r.URL.RequestURI()))
}

func (u user) wantNowhere(t *testing.T, secret string) {
	t.Helper()
	check(t, filepath.WalkDir(u.folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte(secret)) {
			t.Errorf("%s holds the password", path)
		}
		return err
	}))
}

func TestHTTPAuth(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		admits      func(http.ResponseWriter, *http.Request) bool
		start, task string
	}{
		"basic":        {admitsBasic, "/", signInToOffice + "\nClick Stamp"},
		"digest":       {admitsDigest, "/", signInToOffice + "\nClick Stamp"},
		"after-a-link": {admitsBasic, "/lobby", "Click Office\n" + signInToOffice + "\nClick Stamp"},
		"in-a-frame":   {admitsBasic, "/framed", signInToOffice + "\nClick Stamp"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The full browser holds a frame's request for its own dialog, and tells of neither.
			if name == "in-a-frame" && !strings.Contains(filepath.Base(chromiumtest.Path(t)), "headless") {
				return
			}
			var asked, given atomic.Bool
			other := serveHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if asked.Store(true); r.Header.Get("Authorization") != "" {
					given.Store(true)
				}
				c.admits(w, r)
				w.WriteHeader(http.StatusUnauthorized)
			}))
			u, o := newUser(t), &office{admits: c.admits, extra: `<iframe src="` + other + `"></iframe>`}
			u.run(t, serveHandler(t, o)+c.start, c.task).wantSuccess(t)
			if o.wantPresses(t, 1); !asked.Load() || given.Load() {
				t.Errorf("another origin was asked: %t, and given the password: %t", asked.Load(), given.Load())
			}
			u.wantNowhere(t, officePassword)
		})
	}
	for name, c := range map[string]struct{ start, task string }{
		"no-step":      {"/", "Click Stamp"},
		"last-step":    {"/lobby", "Click Office"},
		"only-denying": {"/", `Verify that the page does not show "Stamp"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := newUser(t).run(t, serveHandler(t, &office{admits: admitsBasic})+c.start, c.task, "--evidence", "none")
			if got.Status != "needs_input" || !strings.Contains(got.Error, "HTTP basic authentication") || !strings.Contains(got.Error, "Sign in as NAME") {
				t.Errorf("the run ended as %s: %s", got.Status, got.Error)
			}
		})
	}
	t.Run("frame-from-elsewhere", func(t *testing.T) {
		t.Parallel()
		other := serveHandler(t, &office{admits: func(w http.ResponseWriter, r *http.Request) bool {
			if r.Header.Get("Authorization") != "" {
				t.Error("the frame was given the password")
			}
			return admitsBasic(w, r)
		}})
		address := serveHandler(t, &office{extra: `<iframe src="` + other + `"></iframe>`})
		newUser(t).run(t, address, signInToOffice, "--evidence", "none").wantFailure(t, "sign-in form")
	})
	t.Run("wrong-password", func(t *testing.T) {
		t.Parallel()
		var tries atomic.Int32
		address := serveHandler(t, &office{admits: func(w http.ResponseWriter, r *http.Request) bool {
			if r.Header.Get("Authorization") != "" {
				tries.Add(1)
			}
			return admitsBasic(w, r)
		}})
		newUser(t).run(t, address, `Sign in as ada with password "not-the-one-3"`, "--evidence", "none").wantFailure(t, "refused the password for ada")
		if tries.Load() != 1 {
			t.Errorf("the password was tried %d times", tries.Load())
		}
	})
}
