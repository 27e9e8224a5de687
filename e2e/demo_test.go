package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/errand/errand/internal/frontend/demo"
)

func TestPracticeTracker(t *testing.T) {
	t.Parallel()
	type project struct{ Name, Status, Priority string }
	for name, c := range map[string]struct {
		task, search string
		want         project
	}{
		"demo-task": {demo.Task, "backend", project{"Backend API", "Planned", "Urgent"}},
		"written-out": {
			"Click New project. Name: Data export. Set the priority to Low, then click Create project.",
			"export", project{"Data export", "Backlog", "Low"},
		},
		"search-and-change": {
			"Search for shortcuts, open the first result and change the status to In Progress",
			"shortcuts", project{"Keyboard shortcuts", "In Progress", "Low"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(demo.Handler())
			defer server.Close()
			newUser(t).run(t, server.URL, c.task).wantSuccess(t)

			reply, err := http.Get(server.URL + "/api/projects?q=" + c.search)
			check(t, err)
			defer reply.Body.Close()
			var found []project
			check(t, json.NewDecoder(reply.Body).Decode(&found))
			if len(found) != 1 || found[0] != c.want {
				t.Errorf("the tracker has %+v; want only %+v", found, c.want)
			}
		})
	}
}
