package e2e

import (
	"bytes"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/export/rrweb/rrwebtest"
	"github.com/errand/errand/internal/frontend/demo"
)

func TestTheExampleSuite(t *testing.T) {
	t.Parallel()
	r, page := newReader(t), readPage(t, "examples/README.md")
	r.enter(t, page.Commands[slices.IndexFunc(page.Commands, func(line string) bool { return strings.HasPrefix(line, "errand test") })])
	wantIn(t, r.readFile(t, "junit.xml"), `tests="8" failures="0"`)
	wantIn(t, r.readFile(t, "report/index.html"), "8 passed")
}

// fault stands between the browser and a working tracker.
type fault func(tracker http.Handler, w http.ResponseWriter, r *http.Request)

// replacing changes what the tracker answers at the paths that start in some way.
func replacing(path, old, with string) fault {
	return func(tracker http.Handler, w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, path) {
			tracker.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		tracker.ServeHTTP(reply, r)
		w.Header().Set("Content-Type", reply.Header().Get("Content-Type"))
		w.WriteHeader(reply.Code)
		_, _ = w.Write(bytes.ReplaceAll(reply.Body.Bytes(), []byte(old), []byte(with)))
	}
}

func TestTheExampleSuiteOnABrokenTracker(t *testing.T) {
	t.Parallel()
	rrwebtest.Need(t)
	for name, c := range map[string]struct {
		fault
		// failed has the place of each failure, and told is what the report must say.
		failed, told []string
	}{
		"saving answers 500": {func(tracker http.Handler, w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				http.Error(w, `{"error": "the disk is full"}`, http.StatusInternalServerError)
				return
			}
			tracker.ServeHTTP(w, r)
		}, []string{"projects.feature:12", "projects.feature:12", "status.yaml:3"}, []string{"/api/projects: 500 Internal Server Error", `class="unconfirmed"`}},
		"a change is accepted and lost": {func(tracker http.Handler, w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPatch {
				r.Body = io.NopCloser(strings.NewReader("{}"))
			}
			tracker.ServeHTTP(w, r)
		}, []string{"status.yaml:7"}, []string{"Backlog", "200 OK"}},
		"the search is ignored": {func(tracker http.Handler, w http.ResponseWriter, r *http.Request) {
			r.URL.RawQuery = strings.Replace(r.URL.RawQuery, "q=", "unused=", 1)
			tracker.ServeHTTP(w, r)
		}, []string{"search.yaml:6"}, []string{"Offline mode"}},
		"a number is wrong": {replacing("/projects/", "65%", "6.5%"), []string{"progress.yaml:5"}, []string{"6.5%"}},
		"a script throws": {
			replacing("/static/app.js", ".showModal()", ".openModal()"),
			[]string{"projects.feature:7", "projects.feature:7", "refusal.yaml:4"}, []string{"openModal is not a function"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, tracker := newUser(t), demo.Handler()
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { c.fault(tracker, w, r) }))
			defer server.Close()
			check(t, os.CopyFS(filepath.Join(u.folder, "suite"), os.DirFS("../examples/suite")))
			result := u.test(t, "suite", "--url", server.URL, "--report", "report")

			page := u.readFile(t, "report/index.html")
			var failed []string
			for _, found := range regexp.MustCompile(`(?s)class="test failed".*?<code>suite/tests/(.*?)</code>`).FindAllStringSubmatch(page, -1) {
				failed = append(failed, found[1])
			}
			if result.exitStatus != 1 || !slices.Equal(failed, c.failed) {
				t.Errorf("the exit status is %d, and the report has failures at %q; want %q", result.exitStatus, failed, c.failed)
			}
			wantIn(t, html.UnescapeString(page), c.told...)
			for _, test := range result.Tests {
				if test.Status == "failed" {
					wantIn(t, u.readFile(t, test.Screenshot), "PNG")
					wantIn(t, u.readFile(t, "report/errand-run-"+test.Run+".html"), `id="recording"`)
				}
			}
		})
	}
}
