package compat

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/export/recording"
)

// eachFrozen gives a test a user with what an earlier errand has left: a home, ticket.yaml, ticket.vbrec, and what it said of them.
func eachFrozen(t *testing.T, test func(*testing.T, user)) { eachFrozenIn(t, "frozen", test) }

func eachFrozenIn(t *testing.T, folder string, test func(*testing.T, user)) {
	t.Parallel()
	paths, _ := filepath.Glob(frozenPath(folder, "*"))
	if len(paths) == 0 {
		t.Fatal("there is nothing in testdata/" + folder)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".zip"), func(t *testing.T) { test(t, thaw(t, path)) })
	}
}

func frozenPath(folder, name string) string { return filepath.Join("testdata", folder, name+".zip") }

func thaw(t *testing.T, path string) user {
	archive, err := zip.OpenReader(path)
	check(t, err)
	defer func() { _ = archive.Close() }()
	u := newUser(t)
	check(t, os.CopyFS(u.folder, archive))
	return u
}

type listedRun struct{ ID, Status, Dataset string }

func (u user) runs(t *testing.T) []listedRun {
	var list struct{ Runs []listedRun }
	check(t, json.Unmarshal([]byte(u.errand(t, "runs", "--json")), &list))
	return list.Runs
}

// tell returns all that errand can say of a home without a browser, as JSON by name.
func (u user) tell(t *testing.T) map[string]string {
	said := map[string]string{"sign-in.json": u.errand(t, "logins", "export", "Desk", "-")}
	for _, list := range []string{"runs", "plans", "logins", "secrets"} {
		said[list+".json"] = u.errand(t, list, "--json")
	}
	var known struct{ Apps []map[string]json.RawMessage }
	check(t, json.Unmarshal([]byte(u.errand(t, "apps", "--json")), &known))
	own, _ := json.Marshal(slices.DeleteFunc(known.Apps, func(app map[string]json.RawMessage) bool { return app["own"] == nil }))
	said["apps.json"] = string(own)

	s, stop := u.serve(t, "--workers", "0")
	defer stop()
	for _, r := range u.runs(t) {
		get := func(route string) string { return s.ask(t, http.MethodGet, "/api/runs/"+r.ID+route, "") }
		said[r.ID+".json"], said[r.ID+".request.json"] = get(""), get("/request")
		if r.Status == "queued" {
			continue
		}
		said[r.ID+".journal.json"], said[r.ID+".metadata.json"] = get("/journal"), get("/dataset/metadata.json")
		if r.Status == "succeeded" {
			said[r.ID+".snapshot.json"], said[r.ID+".vbrec.json"] = get("/dataset/accessibility_step1.json"), get("/export/recording")
		}
	}
	return said
}

// lost returns the first place where later JSON lacks or changes something of the earlier, or "". It may add members.
func lost(at string, earlier, later any) string {
	switch earlier := earlier.(type) {
	case map[string]any:
		later, _ := later.(map[string]any)
		for name, member := range earlier {
			// These tell of today, and of the dataset, which is no part of a home.
			if place := lost(at+"."+name, member, later[name]); place != "" && name != "generated_at" && name != "guide" {
				return place
			}
		}
		return ""
	case []any:
		later, _ := later.([]any)
		if len(later) != len(earlier) {
			return fmt.Sprintf("%s had %d items, and has %d", at, len(earlier), len(later))
		}
		for i := range earlier {
			if place := lost(fmt.Sprintf("%s[%d]", at, i), earlier[i], later[i]); place != "" {
				return place
			}
		}
		return ""
	}
	if earlier != later {
		return fmt.Sprintf("%s was %v, and is %v", at, earlier, later)
	}
	return ""
}

func lostOf(t *testing.T, name, earlier, later string) string {
	var was, is any
	check(t, json.Unmarshal([]byte(earlier), &was))
	_ = json.Unmarshal([]byte(later), &is) // then it has lost everything
	return lost(name, was, is)
}

// wantAsSaid needs today's errand to say all that the earlier one did.
func (u user) wantAsSaid(t *testing.T, said map[string]string) {
	earlier, err := os.ReadDir(u.path("said"))
	check(t, err)
	for _, file := range earlier {
		if place := lostOf(t, file.Name(), u.read(t, "said/"+file.Name()), said[file.Name()]); place != "" {
			t.Error(place)
		}
	}
}

func TestALossIsFound(t *testing.T) {
	for later, want := range map[string]string{
		`{"a": [{"b": 1, "new": 2}]}`: "", `{"a": [{"b": "1"}]}`: ".a[0].b was 1", `{"a": [{}]}`: ".a[0].b was 1", `{"a": []}`: ".a had 1", ``: ".a had 1",
	} {
		if got := lostOf(t, "", `{"a": [{"b": 1}]}`, later); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %q, want %q", later, got, want)
		}
	}
}

func TestAFrozenHomeOpensWhole(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		u.wantAsSaid(t, u.tell(t))
		runs := u.runs(t)
		goal, download := runs[1].ID, runs[3].ID
		for file, want := range map[string]string{"a.html": "data:image/", "a.md": "Submit", "a.jsonl": `"Lamp"`, "a.spec.ts": "Subject", "a.zip": "step_01_labeled.png"} {
			if u.errand(t, "export", goal, "--out", file); !strings.Contains(u.read(t, file), want) {
				t.Errorf("the export %s lacks %q", file, want)
			}
		}
		s, _ := u.serve(t, "--workers", "0")
		if got := s.ask(t, http.MethodGet, "/api/runs/"+download+"/downloads/tickets.csv", ""); got != "subject\nLamp\n" {
			t.Errorf("the download is %q", got)
		}
	})
}

// fromMemory does a task with no model, and needs a plan to have served its last step.
func (u user) fromMemory(t *testing.T, args ...string) {
	t.Helper()
	var result struct{ Steps []struct{ Source string } }
	check(t, json.Unmarshal([]byte(u.errand(t, append(args, "--json", "--evidence", "none")...)), &result))
	if last := result.Steps[len(result.Steps)-1]; last.Source != "memory" {
		t.Errorf("%q was done by the %s", args, last.Source)
	}
}

func TestAFrozenHomeGoesOnWorking(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		u, site := u.atDesk(t)
		queued := u.runs(t)[0].ID
		u.errand(t, "run", "--app", "Desk", "--var", "title=Chair", "--once", writing)
		site.wantHeard(t)
		u.fromMemory(t, "run", "--app", "Desk", "--var", "title=Shelf", lodging)
		site.wantHeard(t, "ada: Shelf")
		u.fromMemory(t, "run", "--url", deskURL+"door", signingIn)
		site.wantHeard(t, "signed in")
		s, _ := u.serve(t)
		s.ask(t, http.MethodGet, "/api/runs/"+queued+"/events", "") // they end with the run
		site.wantHeard(t, "ada: Queued")
	})
}

func TestAFrozenFlowRunsWithoutItsHome(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		u, site := u.with("ERRAND_HOME=" + t.TempDir()).atDesk(t)
		u.fromMemory(t, "flow", "run", "ticket.yaml", "--var", "title=Stool")
		site.wantHeard(t, "guest: Stool")
	})
}

func TestAFrozenRecordingReachesThePlayerWhole(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		file, err := recording.Load(u.path("ticket.vbrec"))
		check(t, err)
		var played bytes.Buffer
		check(t, file.Write(&played))
		// A later errand hands the player its own version of the format.
		earlier := strings.Replace(u.read(t, "ticket.vbrec"), `"version":1,`, "", 1)
		if place := lostOf(t, "ticket.vbrec", earlier, played.String()); place != "" {
			t.Error(place)
		}
	})
}
