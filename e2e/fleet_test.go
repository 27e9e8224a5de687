//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/errand/errand/internal/harness/services/servicestest"
)

// fleet is errand on several machines. Each has a home and a working folder of its own.
type fleet struct {
	servicestest.Deployment
	t *testing.T
	// api is the address of its server.
	api    string
	server *machine
	model  *scriptedModel
	// temporal is how all its processes reach that.
	temporal *servicestest.Link
}

func newFleet(t *testing.T, model *scriptedModel) *fleet {
	f := &fleet{Deployment: servicestest.New(t), t: t, model: model}
	f.temporal = f.Through(t, "TEMPORAL_ADDRESS")
	f.server = f.start(`http://127\.0\.0\.1:\d+`, "serve", "--addr", "127.0.0.1:0")
	f.api = f.server.ready + "/api"
	return f
}

func (f *fleet) user() user {
	u := newUser(f.t)
	if u.env = append(u.env, f.Environment()...); f.model != nil {
		return u.withModel(f.model)
	}
	return u
}

// machine is a process that serves or works.
type machine struct {
	*exec.Cmd
	// ready is what it printed when it was.
	ready string
	log   string
	ended chan struct{}
}

func (f *fleet) start(ready string, arguments ...string) *machine {
	return f.startAs(f.user(), ready, arguments...)
}

func (f *fleet) startAs(u user, ready string, arguments ...string) *machine {
	m := &machine{Cmd: u.command(f.t, arguments...), log: filepath.Join(u.folder, "log"), ended: make(chan struct{})}
	log, err := os.Create(m.log)
	check(f.t, err)
	defer log.Close()
	m.Stdout, m.Stderr = log, log
	check(f.t, m.Start())
	go func() { _ = m.Wait(); close(m.ended) }()
	f.t.Cleanup(func() {
		if <-m.ended; f.t.Failed() {
			said := m.said()
			f.t.Logf("errand %s:\n%s", arguments[0], said[max(len(said)-3000, 0):])
		}
	})
	f.until("errand "+arguments[0]+" is ready", func() bool {
		select {
		case <-m.ended:
			f.t.Fatalf("errand %s has ended", arguments[0])
		default:
		}
		m.ready = regexp.MustCompile(ready).FindString(m.said())
		return m.ready != ""
	})
	return m
}

func (f *fleet) worker(flags ...string) *machine {
	return f.start("Taking runs", append([]string{"worker"}, flags...)...)
}

func (m *machine) said() string {
	content, _ := os.ReadFile(m.log)
	return string(content)
}

// drain returns once the machine has done all that it is ever going to.
func (m *machine) drain(t *testing.T) {
	check(t, m.Process.Signal(syscall.SIGTERM))
	if <-m.ended; !m.ProcessState.Success() {
		t.Errorf("after SIGTERM: %s", m.ProcessState)
	}
}

func (f *fleet) until(what string, holds func() bool) {
	f.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > hangLimit {
			f.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// call sends a POST if there is a body. It waits out a 503, as a client would.
func (f *fleet) call(path string, body any) (content []byte) {
	f.t.Helper()
	f.until(path+" answers", func() bool {
		request, err := http.NewRequest(http.MethodGet, f.api+path, nil)
		if body != nil {
			encoded, _ := json.Marshal(body)
			request, err = http.NewRequest(http.MethodPost, f.api+path, bytes.NewReader(encoded))
		}
		check(f.t, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		check(f.t, err)
		defer response.Body.Close()
		content, err = io.ReadAll(response.Body)
		if check(f.t, err); response.StatusCode >= 300 && response.StatusCode != http.StatusServiceUnavailable {
			f.t.Fatalf("%s gave %s: %s", path, response.Status, content)
		}
		return response.StatusCode < 300
	})
	return content
}

type fleetRun struct {
	outcome
	ID       string
	Question *struct{ Approval bool }
}

func (f *fleet) run(path string, body any) (r fleetRun) {
	f.t.Helper()
	check(f.t, json.Unmarshal(f.call(path, body), &r))
	return r
}

func (f *fleet) submit(url, task string) string {
	return f.run("/runs", map[string]string{"url": url, "task": task}).ID
}

// await returns a run once it has ended or asks.
func (f *fleet) await(id string) (r fleetRun) {
	f.t.Helper()
	f.until("run "+id+" has ended", func() bool {
		r = f.run("/runs/"+id+"?wait=30", nil)
		return r.Question != nil || r.Status != "queued" && r.Status != "running"
	})
	return r
}

func (f *fleet) sql(query string) string {
	f.t.Helper()
	rows, err := f.SQL(f.Settings["ERRAND_DATABASE_URL"], query)
	check(f.t, err)
	return strings.TrimSpace(rows)
}
