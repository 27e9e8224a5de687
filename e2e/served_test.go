package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// served is a running "errand serve".
type served struct {
	address string
	cmd     *exec.Cmd
}

func (u user) startServing(t *testing.T, flags ...string) served {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command(u.binary, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser), &log, time.Second
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	s := served{cmd: cmd}
	t.Cleanup(func() {
		if s.kill(); t.Failed() {
			t.Logf("the server said:\n%s", &log)
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	s.address = strings.TrimSpace(line)
	return s
}

func (s served) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

// open sends a request. Headers come as names and values in turn.
func (s served) open(t *testing.T, route, body string, headers ...string) *http.Response {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, method, s.address+path, strings.NewReader(body))
	check(t, err)
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	return response
}

func (s served) want(t *testing.T, status int, route, body string, headers ...string) string {
	t.Helper()
	response := s.open(t, route, body, headers...)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(t, err)
	if response.StatusCode != status {
		t.Fatalf("%s: want status %d, got %d: %.500s", route, status, response.StatusCode, content)
	}
	return string(content)
}

type servedRun struct {
	ID, Status, Error, Task string
	Uncertain, Recorded     bool
	Question                *struct {
		Text     string
		Deadline time.Time
	}
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

// submit queues a task. More is further members of the request's object.
func (s served) submit(t *testing.T, url, task, more string) string {
	t.Helper()
	return decoded[servedRun](t, s.want(t, 202, "POST /api/runs", fmt.Sprintf(`{"url": %q, "task": %q%s}`, url, task, more))).ID
}

// await returns a run once it has ended or asks.
func (s served) await(t *testing.T, id string) (r servedRun) {
	t.Helper()
	for began := time.Now(); time.Since(began) < hangLimit; {
		r = decoded[servedRun](t, s.want(t, 200, "GET /api/runs/"+id+"?wait=60", ""))
		if r.Question != nil || r.Status != "queued" && r.Status != "running" {
			break
		}
	}
	return r
}

func (s served) wantEnd(t *testing.T, id, status string, uncertain bool, says string) {
	t.Helper()
	if r := s.await(t, id); r.Status != status || r.Uncertain != uncertain || !strings.Contains(r.Error, says) {
		t.Errorf("want %s, uncertain %t, saying %q; got %+v", status, uncertain, says, r)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in: %.1500s", part, text)
		}
	}
}

// guestbook counts what it is sent. The first time, it never answers a visit to /stall/…, or a name that starts with "stall".
type guestbook struct {
	url     string
	stalled chan string

	mu   sync.Mutex
	seen map[string]int
}

func serveGuestbook(t *testing.T) *guestbook {
	g := &guestbook{stalled: make(chan string, 16), seen: map[string]int{}}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	g.url = server.URL
	return g
}

func (g *guestbook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	key := name
	if name == "" {
		key = r.URL.Path
	}
	g.mu.Lock()
	g.seen[key]++
	first := g.seen[key] == 1
	g.mu.Unlock()
	if first && strings.HasPrefix(strings.TrimPrefix(key, "/"), "stall") {
		g.stalled <- key
		<-r.Context().Done()
		return
	}
	w.Header().Set("Content-Type", "text/html")
	if name != "" {
		fmt.Fprint(w, "<h1>Thank you</h1>")
		return
	}
	fmt.Fprint(w, `<title>Guestbook</title><form method=post action=/sign><label>Name <input name=name></label>
		<label>Photo <input type=file></label><button>Send</button></form><a href="/sign?name=stall-by-link">Sign at once</a>`)
}

func (g *guestbook) count(name string) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.seen[name]
}

func (g *guestbook) wantOnce(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if n := g.count(name); n != 1 {
			t.Errorf("the site got %q %d times, want once", name, n)
		}
	}
}

func (g *guestbook) awaitStalls(t *testing.T, n int) {
	t.Helper()
	for range n {
		select {
		case <-g.stalled:
		case <-time.After(hangLimit):
			t.Fatal("no run got to where the site stalls")
		}
	}
}

func signing(name string) string { return fmt.Sprintf("Type %q into Name. Click Send.", name) }

const withoutEvidence = `, "evidence": "none"`
