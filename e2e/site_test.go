package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// pageHead goes before every HTML file, so that a case holds only what makes it hard.
const pageHead = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">` +
	`<link rel="stylesheet" href="/bundles/kit.css"><script src="/bundles/kit.js"></script>`

var bundleReference = regexp.MustCompile(`src="/bundles/([\w-]+)\.js"`)

// site serves a page file and remembers every change that it was sent.
type site struct {
	pageFile
	server   *httptest.Server
	stop     context.CancelFunc
	handlers sync.WaitGroup

	mu             sync.Mutex
	saved, refused []string
}

func serveSite(t *testing.T, p pageFile) *site {
	s := &site{pageFile: p}
	s.files = maps.Clone(p.files)
	maps.Copy(s.files, bundle(t, "kit.ts"))
	for _, content := range p.files {
		for _, reference := range bundleReference.FindAllSubmatch(content, -1) {
			needLibraries(t)
			entry := string(reference[1]) + ".ts"
			if _, err := os.Stat(filepath.Join(webFolder, entry)); err != nil {
				entry += "x"
			}
			maps.Copy(s.files, bundle(t, entry))
		}
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.server = httptest.NewUnstartedServer(s)
	s.server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	s.server.Start()
	t.Cleanup(s.close)
	return s
}

// close ends every request, so that the record is final. A change still waiting for its answer
// counts as refused.
func (s *site) close() {
	s.stop()
	s.server.Close()
	s.handlers.Wait()
}

// reset empties the record, and for each swap, "a.html as b.html", serves the one file under the other's name.
func (s *site) reset(swaps []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saved, s.refused = nil, nil
	for _, swap := range swaps {
		from, to, _ := strings.Cut(swap, " as ")
		s.files["/"+to] = s.files["/"+from]
	}
}

func (s *site) file(name string) (content []byte, exists bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	content, exists = s.files[name]
	return content, exists
}

var routeKinds = map[string]func(*site, http.ResponseWriter, *http.Request, route){
	"read":          (*site).serveRead,
	"save":          (*site).serveChange,
	"refuse":        (*site).serveChange,
	"socket-save":   (*site).serveSocket,
	"socket-refuse": (*site).serveSocket,
	"socket-ignore": (*site).serveSocket,
	"events":        (*site).serveEvents,
	"hang":          func(_ *site, _ http.ResponseWriter, r *http.Request, _ route) { <-r.Context().Done() },
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.handlers.Add(1)
	defer s.handlers.Done()
	rt := cmp.Or(s.routes[r.URL.RequestURI()], s.routes[r.URL.Path], route{kind: "read", status: http.StatusOK})
	routeKinds[rt.kind](s, w, r, rt)
}

func (s *site) serveRead(w http.ResponseWriter, r *http.Request, rt route) {
	rt.reply = cmp.Or(rt.reply, r.URL.Path)
	if rt.reply == "/" {
		rt.reply = "/index.html"
	}
	if _, exists := s.file(rt.reply); !exists && rt.status == http.StatusOK {
		http.NotFound(w, r)
	} else if pause(r.Context(), rt.delay) {
		s.answer(w, r, rt)
	}
}

func (s *site) serveChange(w http.ResponseWriter, r *http.Request, rt route) {
	change := changeIn(r)
	s.record(change, pause(r.Context(), rt.delay) && rt.kind == "save")
	s.answer(w, r, rt)
}

// changeIn gives as JSON what a request carries: its body, or its form's fields.
func changeIn(r *http.Request) string {
	if r.Method != http.MethodGet && r.Header.Get("Content-Type") != "application/x-www-form-urlencoded" {
		body, _ := io.ReadAll(r.Body) // half a body matches no expectation
		return string(body)
	}
	_ = r.ParseForm()
	fields := map[string]string{}
	for name, values := range r.Form {
		fields[name] = strings.Join(values, ",")
	}
	change, _ := json.Marshal(fields)
	return string(change)
}

func (s *site) record(change string, saved bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if saved {
		s.saved = append(s.saved, change)
	} else {
		s.refused = append(s.refused, change)
	}
}

func (s *site) answer(w http.ResponseWriter, r *http.Request, rt route) {
	content, exists := s.file(rt.reply)
	if !exists {
		rt.reply, content = "reply.json", []byte("{}")
	}
	if path.Ext(rt.reply) == ".html" {
		// Chromium takes these names for loopback, and each for a site of its own.
		_, port, _ := net.SplitHostPort(r.Host)
		content = append([]byte(pageHead), content...)
		content = bytes.ReplaceAll(content, []byte("{{second-site}}"), []byte("http://second.localhost:"+port))
		content = bytes.ReplaceAll(content, []byte("{{third-site}}"), []byte("http://third.localhost:"+port))
	}
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(rt.reply)), "text/plain"))
	if rt.header[0] != "" {
		w.Header().Set(rt.header[0], rt.header[1])
	}
	w.WriteHeader(rt.status)
	_, _ = w.Write(content)
}

// serveSocket speaks a small sync protocol: {id, change} is answered by an ack or an error with the
// same id, and a ping by a pong.
func (s *site) serveSocket(w http.ResponseWriter, r *http.Request, rt route) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := r.Context()
	for {
		var message struct {
			ID     int
			Change json.RawMessage
		}
		if wsjson.Read(ctx, conn, &message) != nil {
			return
		}
		if message.Change == nil {
			_ = wsjson.Write(ctx, conn, map[string]any{"type": "pong"})
			continue
		}
		s.handlers.Go(func() {
			saved := pause(ctx, rt.delay) && rt.kind == "socket-save"
			s.record(string(message.Change), saved)
			if saved {
				_ = wsjson.Write(ctx, conn, map[string]any{"type": "ack", "id": message.ID})
			} else if rt.kind == "socket-refuse" {
				_ = wsjson.Write(ctx, conn, map[string]any{"type": "error", "id": message.ID, "error": "the board is read-only"})
			}
		})
	}
}

// serveEvents counts up for ever, once every delay.
func (s *site) serveEvents(w http.ResponseWriter, r *http.Request, rt route) {
	w.Header().Set("Content-Type", "text/event-stream")
	for count := 1; pause(r.Context(), rt.delay); count++ {
		fmt.Fprintf(w, "data: %d\n\n", count)
		_ = http.NewResponseController(w).Flush()
	}
}

// pause plays a slow server. It reports whether the browser was still waiting at the end.
func pause(ctx context.Context, delay time.Duration) bool {
	if delay == 0 {
		return true
	}
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
		return false
	}
}
