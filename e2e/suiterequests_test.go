package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAReportListsTheRequestsOfSteps(t *testing.T) {
	t.Parallel()
	u, server := newUser(t), httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/gone" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, "<!doctype html><h1>Here</h1>")
	}))
	t.Cleanup(server.Close)
	u.writeFiles(t, `-- a.yaml --
task: |
  Send a POST request to /echo?token=k3x9qa77Zp41Lm with {"p": "1"}
  Send a GET request to /fine
  Send a GET request to /gone expecting 404
  Verify that there are no failed requests
  Send a DELETE request to /gone
`)
	result := u.test(t, "--url", server.URL, "--report", "report")
	if len(result.Tests) != 1 || !strings.HasPrefix(result.Tests[0].Error, "step 5") {
		t.Fatalf("only the last step should fail: %+v", result)
	}
	_, list, _ := strings.Cut(u.readFile(t, "report/index.html"), "Requests that failed or sent data")
	list, _, _ = strings.Cut(strings.ReplaceAll(list, server.URL, ""), "</ul>")
	for text, want := range map[string]bool{"POST /echo": true, "GET /gone: 404": true, "DELETE /gone: 404": true, "/fine": false, "k3x9qa77Zp41Lm": false} {
		if strings.Contains(list, text) != want {
			t.Errorf("that the list has %q should be %t: %s", text, want, list)
		}
	}
}
