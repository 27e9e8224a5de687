package e2e

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"sync"
	"testing"
)

func TestATableOfTwoColumnsIsRecordsIfItsStepSaysSo(t *testing.T) {
	t.Parallel()
	var mutex sync.Mutex
	var rows string
	site := func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		switch {
		case r.Method == http.MethodPost:
			rows += fmt.Sprintf("<tr><td>%s<td>%s", html.EscapeString(r.FormValue("name")), html.EscapeString(r.FormValue("priority")))
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case r.URL.Path == "/new":
			_, _ = io.WriteString(w, `<!doctype html><h1>New project</h1><form method="post"><label>Name <input name="name"></label>`+
				`<label>Priority <input name="priority"></label><button>Create project</button></form>`)
		default:
			_, _ = io.WriteString(w, `<!doctype html><h1>Projects</h1><a href="/new">New project</a><table><thead><tr><th>Name<th>Priority</thead>`+rows+`</table>`)
		}
	}
	const table = "\n|Name|Priority|\n|R1|High|\n|R2|Low|"
	wantScenarios(t, site, map[string]scenario{
		"said":     {"When I create a project with these records:" + table + "\nThen I should see exactly these rows:" + table, ""},
		"not said": {"When I create a project with:" + table, `end the step in "with these records:"`},
	})
}
