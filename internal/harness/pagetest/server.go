package pagetest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/errand/errand/internal/frontend/demo"
)

// Tracker is the site of "errand demo".
const Tracker = "tracker"

// head is what the pages of e2e start with.
const head = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">` +
	`<link rel="stylesheet" href="/bundles/kit.css"><script src="/bundles/kit.js"></script>`

// server serves a site for recording. Of a page file's routes it knows status= and reply=.
type server struct {
	url   string
	mu    sync.Mutex
	files map[string][]byte
	taken []string
}

func serve(t *testing.T, site string) *server {
	s, testdata := &server{files: map[string][]byte{}}, filepath.Join(moduleRoot(t), "e2e", "testdata")
	handler, source := http.Handler(s), []byte("-- index.html --\n"+site)
	if site == Tracker {
		handler = demo.Handler()
	} else if !strings.Contains(site, "<") {
		var err error
		source, err = os.ReadFile(filepath.Join(testdata, "pages", site+".txtar"))
		check(t, err)
	}
	for _, file := range txtar.Parse(source).Files {
		s.files["/"+file.Name] = file.Data
	}
	for _, script := range regexp.MustCompile(`/bundles/([\w-]+)\.js`).FindAllStringSubmatch(head+string(source), -1) {
		entries, _ := filepath.Glob(filepath.Join(testdata, "web", script[1]+".ts*"))
		built := api.Build(api.BuildOptions{EntryPoints: entries, Bundle: true, Outdir: "bundles", JSX: api.JSXAutomatic, MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true})
		if len(built.Errors) > 0 {
			t.Fatalf(`%s: %s; run "npm ci" in e2e/testdata/web`, script[0], built.Errors[0].Text)
		}
		for _, file := range built.OutputFiles {
			s.files["/bundles/"+filepath.Base(file.Path)] = file.Contents
		}
	}
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if r.Method != http.MethodGet {
			body, _ := io.ReadAll(r.Body) // half a body matches no expectation
			s.taken, r.Body = append(s.taken, string(body)), io.NopCloser(bytes.NewReader(body))
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(running.Close)
	s.url = running.URL
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	option := func(name string) string {
		found := regexp.MustCompile(fmt.Sprintf(`(?m)^%s .*\b%s=(\S+)`, regexp.QuoteMeta(r.URL.Path), name)).FindSubmatch(s.files["/routes"])
		if found == nil {
			return ""
		}
		return string(found[1])
	}
	name := "/" + cmp.Or(option("reply"), r.URL.Path[1:], "index.html")
	content, exists := s.files[name]
	if !exists {
		name, content = "reply.json", []byte("{}")
	} else if path.Ext(name) == ".html" {
		content = append([]byte(head), content...)
	}
	status, _ := strconv.Atoi(option("status"))
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.WriteHeader(cmp.Or(status, http.StatusOK))
	_, _ = w.Write(content)
}

func (s *server) origin() string { return s.url }

func (s *server) serveAsIndex(file string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files["/index.html"] = s.files["/"+file]
}

func (s *server) takeBodies() (bodies []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	bodies, s.taken = s.taken, nil
	return bodies
}
