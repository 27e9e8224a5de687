package e2e

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// wantProjects checks what has been added to a practice tracker, in any order, each as "name, status, priority".
func wantProjects(t *testing.T, tracker string, want ...string) {
	t.Helper()
	reply, err := http.Get(tracker + "/api/projects")
	check(t, err)
	defer reply.Body.Close()
	var projects []struct {
		ID                     int
		Name, Status, Priority string
	}
	check(t, json.NewDecoder(reply.Body).Decode(&projects))
	const samples = 8
	var added []string
	for _, p := range projects {
		if p.ID > samples {
			added = append(added, p.Name+", "+p.Status+", "+p.Priority)
		}
	}
	if slices.Sort(added); !slices.Equal(added, slices.Sorted(slices.Values(want))) {
		t.Errorf("the tracker has gained %q, want %q", added, want)
	}
}

func TestExamples(t *testing.T) {
	t.Parallel()
	page := readPage(t, "examples/README.md")
	for _, pattern := range []string{"../examples/flows/*.*", "../examples/*/main.go"} {
		paths, err := filepath.Glob(pattern)
		check(t, err)
		for _, path := range paths {
			if name := strings.TrimSuffix(strings.TrimPrefix(path, "../"), "/main.go"); !strings.Contains(strings.Join(page.Commands, "\n"), name) {
				t.Errorf("no command of %s uses %s", page.Path, name)
			}
		}
	}

	t.Run("flows", func(t *testing.T) {
		t.Parallel()
		r := newReader(t)
		// TestTheExampleSuite runs the other command, on a tracker of its own.
		page := page
		page.Commands = slices.DeleteFunc(slices.Clone(page.Commands), func(line string) bool { return strings.HasPrefix(line, "errand test") })
		wantIn(t, r.follow(t, page), "100%")
		wantProjects(t, r.tracker, "Audit log, Planned, High", "Search, but faster, In Progress, Urgent")
		wantIn(t, r.enter(t, "cat report.xml"), `failures="0"`)
		wantIn(t, r.enter(t, "cat new-project.html"), "Start a new project", "Give the project a")
	})

	t.Run("programs", func(t *testing.T) {
		t.Parallel()
		r := newReader(t)
		build := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(r.folder, "examples")+"/", "../examples/...")
		check(t, execute(build))
		var stdout string
		for _, line := range page.Commands {
			if program, ok := strings.CutPrefix(line, "go run "); ok {
				stdout += r.enter(t, program)
			}
		}
		wantIn(t, stdout, "guide.html", "Offline mode: 65%", "Design system: 100%")
		wantProjects(t, r.tracker, "Made in Go, Backlog, High")
	})
}
