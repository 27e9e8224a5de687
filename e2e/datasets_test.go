package e2e

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestDatasetsAreDownloadedWithThoseOfKilledRuns(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), serveGuestbook(t)
	u.run(t, site.url, signing("Ada"), "--app", "Guests").wantSuccess(t)
	byCommand := exec.Command(u.binary, "run", "--url", site.url, "--app", "Guests", `Click "Send". Go to `+site.url+"/stall/next")
	byCommand.Dir, byCommand.Env = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser)
	check(t, byCommand.Start())
	site.awaitStalls(t, 1)
	check(t, byCommand.Process.Kill())
	_ = byCommand.Wait()
	s := u.startServing(t)
	queued := s.submit(t, site.url, signing("stall"), `, "app": "Guests"`)
	site.awaitStalls(t, 1)
	s.kill()
	s = u.startServing(t)
	s.wantEnd(t, queued, "failed", true, "killed")

	wantIn(t, s.want(t, 200, "GET /api/datasets", ""), `"name":"type_name"`, `"name":"type_name_failed"`, `"name":"click_send_failed"`, queued)
	for route, want := range map[string][]string{
		"/api/datasets/guests/download":           {"guests/click_send_failed/metadata.json", "guests/type_name/metadata.json", "guests/type_name_failed/metadata.json"},
		"/api/datasets/guests/type_name/download": {"guests/type_name/metadata.json"},
	} {
		packed := s.want(t, 200, "GET "+route, "")
		archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
		check(t, err)
		if got, _ := fs.Glob(archive, "*/*/metadata.json"); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", route, got, want)
		}
		picture, err := fs.ReadFile(archive, "guests/type_name/step_01_labeled.png")
		check(t, err)
		wantIn(t, string(picture[:4]), "PNG")
	}
	s.want(t, 404, "GET /api/datasets/guests/nothing/download", "")
}

func TestAnApprovalIsGivenOrRefusedOverREST(t *testing.T) {
	t.Parallel()
	model := serveModel(t, script{turns: []string{`[{"do": "click", "target": "Delete everything"}, {"do": "task_complete", "text": "All gone"}]`}})
	var deletions atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := "<!doctype html><form method=post><button>Delete everything</button></form>"
		if r.Method == http.MethodPost {
			deletions.Add(1)
			page = "<!doctype html><h1>All gone</h1>"
		}
		fmt.Fprint(w, page)
	}))
	t.Cleanup(site.Close)
	s := newUser(t).withModel(model).startServing(t)
	answer := func(body string) string {
		t.Helper()
		id := s.submit(t, site.URL, "Somehow make this place look nicer", withoutEvidence)
		if r := s.await(t, id); r.Question == nil {
			t.Fatalf("want a question, got %+v", r)
		}
		s.want(t, 400, "POST /api/runs/"+id+"/answer", `{"approve": true, "answer": "no"}`)
		s.want(t, 200, "POST /api/runs/"+id+"/answer", body)
		return s.want(t, 200, "GET /api/runs/"+id+"/events", "")
	}
	if events := answer(`{"approve": false}`); deletions.Load() != 0 {
		t.Errorf("it went on without approval: %s", events)
	}
	wantIn(t, answer(`{"approve": true}`), `"approval":true`)
	if n := deletions.Load(); n != 1 {
		t.Errorf("the site was told to delete %d times, want once", n)
	}
}
