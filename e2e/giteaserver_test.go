package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

const (
	giteaVersion  = "1.25.5"
	giteaUser     = "ada"
	giteaPassword = "correct-horse-9"
)

// gitea is the address of a running Gitea.
type gitea string

var installingGitea sync.Mutex

// giteaProgram installs Gitea in the user's cache, the first time.
func giteaProgram(t *testing.T) string {
	installingGitea.Lock()
	defer installingGitea.Unlock()
	cache, err := os.UserCacheDir()
	check(t, err)
	prefix := filepath.Join(cache, "errand", "test", "gitea-"+giteaVersion)
	program := filepath.Join(prefix, "bin", "gitea")
	if _, err := os.Stat(program); err == nil {
		return program
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		chromiumtest.Skip(t, "Gitea comes from conda-forge, and micromamba is not on PATH; install it")
	}
	check(t, execute(exec.Command("micromamba", "create", "-qy", "-p", prefix,
		"--override-channels", "-c", "conda-forge", "gitea="+giteaVersion)))
	return program
}

// startGitea starts a Gitea that holds the sample data, until the test ends.
func startGitea(t *testing.T) gitea {
	program, folder, port := giteaProgram(t), t.TempDir(), freePort(t)
	g := gitea(fmt.Sprintf("http://127.0.0.1:%d", port))
	settings, err := os.ReadFile("testdata/gitea/app.ini")
	check(t, err)
	settings = fmt.Appendf(settings, "\n[server]\nHTTP_PORT = %d\nROOT_URL = %s/\n", port, g)
	settingsFile := filepath.Join(folder, "app.ini")
	check(t, os.WriteFile(settingsFile, settings, 0o600))
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), program, append([]string{"--work-path", folder, "--config", settingsFile}, args...)...)
		cmd.Dir = folder
		return cmd
	}
	check(t, execute(command("migrate")))
	check(t, execute(command("admin", "user", "create", "--admin", "--username", giteaUser, "--fullname", "Ada Lovelace",
		"--email", "ada@example.test", "--password", giteaPassword, "--must-change-password=false")))

	web := command("web")
	web.WaitDelay = time.Second
	ended := make(chan struct{})
	var failure error
	go func() {
		defer close(ended)
		failure = execute(web)
	}()
	t.Cleanup(func() { <-ended })
	for deadline := time.After(hangLimit); !g.answers(); {
		select {
		case <-ended:
			t.Fatalf("Gitea ended before it answered: %v", failure)
		case <-deadline:
			t.Fatalf("Gitea did not answer at %s in %s", g, hangLimit)
		case <-time.After(100 * time.Millisecond):
		}
	}
	g.seed(t)
	return g
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func (g gitea) answers() bool {
	reply, err := http.Get(string(g))
	if err != nil {
		return false
	}
	defer reply.Body.Close()
	return reply.StatusCode == http.StatusOK
}

// request calls Gitea as its administrator, and returns the reply's body.
func (g gitea) request(t *testing.T, method, path string, body any) []byte {
	t.Helper()
	var sent bytes.Buffer
	if body != nil {
		check(t, json.NewEncoder(&sent).Encode(body))
	}
	request, err := http.NewRequestWithContext(t.Context(), method, string(g)+path, &sent)
	check(t, err)
	request.SetBasicAuth(giteaUser, giteaPassword)
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	check(t, err)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	check(t, err)
	if reply.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s %s: %s: %s", method, path, reply.Status, content)
	}
	return content
}

func giteaAPI[T any](t *testing.T, g gitea, method, path string, body any) (reply T) {
	t.Helper()
	check(t, json.Unmarshal(g.request(t, method, "/api/v1"+path, body), &reply))
	return reply
}

func (g gitea) seed(t *testing.T) {
	type fields = map[string]any
	var sample struct {
		Labels []fields
		Repos  []struct {
			Name, Description string
			Milestones        []fields
			Issues            []struct {
				Title, Body, Milestone, Assignee string
				Labels                           []string
				Closed                           bool
			}
		}
	}
	content, err := os.ReadFile("testdata/gitea/sample.json")
	check(t, err)
	check(t, json.Unmarshal(content, &sample))
	create := func(path string, body fields) int { return giteaAPI[struct{ ID int }](t, g, "POST", path, body).ID }

	create("/admin/users", fields{"username": "grace", "full_name": "Grace Hopper", "email": "grace@example.test",
		"password": giteaPassword, "must_change_password": false})
	for _, repo := range sample.Repos {
		path := "/repos/" + giteaUser + "/" + repo.Name
		create("/user/repos", fields{"name": repo.Name, "description": repo.Description, "auto_init": true, "readme": "Default"})
		g.request(t, "PUT", "/api/v1"+path+"/collaborators/grace", fields{"permission": "write"})
		ids := map[any]int{}
		for _, label := range sample.Labels {
			ids[label["name"]] = create(path+"/labels", label)
		}
		for _, milestone := range repo.Milestones {
			ids[milestone["title"]] = create(path+"/milestones", milestone)
		}
		for _, issue := range repo.Issues {
			var labels []int
			for _, name := range issue.Labels {
				labels = append(labels, ids[name])
			}
			create(path+"/issues", fields{"title": issue.Title, "body": issue.Body, "labels": labels,
				"milestone": ids[issue.Milestone], "assignee": issue.Assignee, "closed": issue.Closed})
		}
	}
}
