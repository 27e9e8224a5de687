package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// suiteResult is what "errand test --json" prints.
type suiteResult struct {
	Status, Error string
	Tests         []testResult

	exitStatus int
	stderr     string
}

type testResult struct {
	Name, File, Status, Error, Run, Screenshot string
	Line                                       int
	Repairs                                    []struct {
		Line         int
		Step, Change string
	}
}

func (u user) testCommand(ctx context.Context, flags ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, u.binary, append([]string{"test"}, flags...)...)
	cmd.Dir, cmd.WaitDelay = u.folder, 10*time.Second
	cmd.Env = append([]string{"ERRAND_BROWSER=" + u.browser}, u.env...)
	return cmd
}

func (u user) test(t *testing.T, flags ...string) (result suiteResult) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*hangLimit)
	defer cancel()
	var stderr strings.Builder
	cmd := u.testCommand(ctx, append([]string{"--json"}, flags...)...)
	cmd.Stderr = &stderr
	stdout, runErr := cmd.Output()
	t.Log(&stderr)
	if err := json.Unmarshal(stdout, &result); err != nil {
		t.Fatalf("errand ended (%v) without one JSON object on stdout (%v): %q", runErr, err, stdout)
	}
	result.exitStatus, result.stderr = cmd.ProcessState.ExitCode(), stderr.String()
	return result
}

// want takes each test as "name status line".
func (r suiteResult) want(t *testing.T, exitStatus int, tests ...string) {
	t.Helper()
	var got []string
	for _, test := range r.Tests {
		got = append(got, fmt.Sprint(test.Name, " ", test.Status, " ", test.Line))
	}
	if r.exitStatus != exitStatus || (r.Status == "succeeded") != (exitStatus == 0) || !slices.Equal(got, tests) {
		t.Fatalf("got %s, exit status %d and %q; want %d and %q", r.Status, r.exitStatus, got, exitStatus, tests)
	}
}

func (u user) writeFiles(t *testing.T, archive string) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(u.folder, file.Name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, file.Data, 0o644))
	}
}

func (u user) readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	check(t, err)
	return string(content)
}

const clubPassword = "winter-ferry-31"

// club is a site with a sign-in, which notes what it is sent.
type club struct {
	*httptest.Server
	mu     sync.Mutex
	log    []string
	button string
	visits int
}

func newClub(t *testing.T) *club {
	c := &club{button: "Save"}
	c.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c.mu.Lock()
		defer c.mu.Unlock()
		who := "a guest"
		if cookie, err := r.Cookie("who"); err == nil {
			who = cookie.Value
		}
		w.Header().Set("Content-Type", "text/html")
		switch r.Method + " " + r.URL.Path {
		case "GET /login":
			fmt.Fprint(w, `<form method="post"><label>User <input name="user"></label><label>Password <input name="password" type="password"></label><button>Sign in</button></form>`)
		case "POST /login":
			if r.FormValue("password") != clubPassword {
				http.Error(w, "Wrong password", http.StatusUnprocessableEntity)
				return
			}
			c.log = append(c.log, "sign-in of "+r.FormValue("user"))
			http.SetCookie(w, &http.Cookie{Name: "who", Value: r.FormValue("user")})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case "POST /notes":
			c.log = append(c.log, r.FormValue("note")+" by "+who)
			http.Redirect(w, r, "/?noted", http.StatusSeeOther)
		case "GET /members":
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		case "GET /shaky":
			c.visits++
			fmt.Fprintf(w, "<p>Visit %d</p>", c.visits)
		default:
			fmt.Fprintf(w, `<h1>Hello, %s</h1><form method="post" action="/notes"><label>Note <input name="note"></label><button data-testid="save">%s</button></form>`, who, c.button)
		}
	}))
	t.Cleanup(c.Close)
	return c
}

func (c *club) received() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log)
}

func TestASuiteStartsEachTestClean(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), newClub(t)
	u.run(t, site.URL+"/login", `Sign in as owner with password "`+clubPassword+`"`, "--evidence", "none").wantSuccess(t)
	u.env = append(u.env, "ERRAND_SECRET_PW="+clubPassword, "FORCE_EXECUTE=false")
	u.writeFiles(t, `-- errand.yaml --
url: `+site.URL+`
sign_ins:
  ada: Go to /login, then sign in as ada with password {{secret.pw}}
  unused: Go to /login, then sign in as bob with password {{secret.pw}}
-- a.feature --
Feature: Club
  Scenario: Ada
    Given I am signed in as ada
    Then I should see "Hello, ada"
  Scenario: Grace
    Given I am on "/login"
    When I sign in as grace with password {{secret.pw}}
    Then I should see "Hello, grace"
  Scenario: Guest
    Then I should see "Hello, a guest"
    When I go to "/members"
    Then I should be on "/login"
-- b.yaml --
sign_in: ada
task: |
  Verify that the page shows "Hello, ada"
  Verify that the page shows "Hello, owner"
`)
	u.test(t, "--parallel", "1", "--report", "report", "--junit", "report/junit.xml").want(t, 1, "Ada passed 2", "Grace passed 5", "Guest passed 9", "b failed 4")
	if got, want := site.received(), []string{"sign-in of owner", "sign-in of ada", "sign-in of grace"}; !slices.Equal(got, want) {
		t.Errorf("the site was sent %q, want %q", got, want)
	}
	u.run(t, site.URL, `Verify that the page shows "Hello, owner"`, "--evidence", "none", "--force").wantSuccess(t)
	check(t, filepath.WalkDir(u.folder, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(clubPassword)) {
			t.Errorf("%s has the password", path)
		}
		return err
	}))
}

func TestASuiteRunsItsHooksAndRetries(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), newClub(t)
	u.env = append(u.env, "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=")
	u.writeFiles(t, `-- errand.yaml --
url: `+site.URL+`
before_all: I note first
before_each: Run parts/note.yaml with text before
after_each: I note after
after_all: I note last
steps:
  I note {{text}}: Run parts/note.yaml with text {{text}}
-- parts/note.yaml --
task: Type {{text}} into Note, then click Save
-- tests/shaky.yaml --
url: /shaky
task: |
  Wait 1 ms
  Verify that the page shows "Visit 2"
-- tests/skipped.yaml --
tags: skip
task: Frobnicate it
`)
	result := u.test(t, "--retries", "2", "--evidence", "none")
	result.want(t, 0, "shaky flaky 4", "skipped skipped 1")
	wantIn(t, result.stderr, "::warning file=tests/shaky.yaml,line=4,title=Flaky")
	if got, want := strings.ReplaceAll(strings.Join(site.received(), " "), " by a guest", ""), "first before after before after last"; got != want {
		t.Errorf("the site was sent %q, want %q", got, want)
	}
}

func TestAFailedSignInFailsTheTestsThatNeedIt(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), newClub(t)
	u.writeFiles(t, `-- errand.yaml --
sign_in: ada
sign_ins:
  ada: |
    Go to /login
    Sign in as ada with password "not-the-one-1"
-- a.yaml --
task: Click Save
-- b.yaml --
sign_in: none
task: Verify that the page shows "Hello"
`)
	result := u.test(t, "--url", site.URL, "--evidence", "none")
	result.want(t, 1, "a failed 1", "b passed 1")
	wantIn(t, result.Tests[0].Error, "errand.yaml:5", "the sign-in ada")
	if strings.Contains(result.Tests[0].Error+result.stderr, "not-the-one-1") {
		t.Error("the password is shown")
	}
}

func TestAReportHidesTheSessionOfASignIn(t *testing.T) {
	t.Parallel()
	const cookie, token, setting = "c00k1e-5f3a9b7d1e2c", "t0ken-8d6b4f2a0c9e", "midnight-blue-theme"
	u := newUser(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		script := "console.error(document.cookie, localStorage.accessToken, localStorage.theme)"
		if r.URL.Path == "/enter" {
			script = fmt.Sprintf("document.cookie = 'sid=%s'; localStorage.accessToken = %q; localStorage.theme = %q", cookie, token, setting)
		}
		fmt.Fprintf(w, "<!doctype html><h1>Club</h1><script>%s</script>", script)
	}))
	defer site.Close()
	u.writeFiles(t, "-- errand.yaml --\nsign_ins: {ada: Go to /enter}\n-- a.yaml --\nsign_in: ada\ntask: Verify that there are no console errors\n")
	result := u.test(t, "--url", site.URL, "--report", "report")
	result.want(t, 1, "a failed 2")
	shown := result.stderr + u.readFile(t, "report/index.html")
	if wantIn(t, shown, setting); strings.Contains(shown, cookie) || strings.Contains(shown, token) {
		t.Error("the session is shown")
	}
}

func TestARepairIsReportedAndWrittenBack(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), newClub(t)
	u.run(t, site.URL, "Type hi into Note\nClick Save", "--evidence", "none").wantSuccess(t)
	save := exec.Command(u.binary, "flow", "save", "last", "note.yaml")
	save.Dir, save.Env = u.folder, u.env
	check(t, execute(save))
	saved := u.readFile(t, "note.yaml")
	u.writeFiles(t, "-- written.yaml --\ntask: |\n  Type hi into Note\n  Click Save\n")
	site.mu.Lock()
	site.button = "Jot down"
	site.mu.Unlock()

	// The plans of the user's run, and those of the other test, would mend the written one too.
	result := u.test(t, "--url", site.URL, "--evidence", "none", "--parallel", "1")
	result.want(t, 1, "note passed 2", "written failed 3")
	if repairs := result.Tests[0].Repairs; len(repairs) != 1 || repairs[0].Line != 5 || repairs[0].Step != "Click Save" || !strings.Contains(repairs[0].Change, "Jot down") || u.readFile(t, "note.yaml") != saved {
		t.Errorf("the repairs are %+v", repairs)
	}
	u.test(t, "note.yaml", "--evidence", "none", "--update").want(t, 0, "note passed 2")
	head, _, _ := strings.Cut(saved, "plans:")
	wantIn(t, u.readFile(t, "note.yaml"), head, "Jot down")
	if repairs := u.test(t, "note.yaml", "--evidence", "none").Tests[0].Repairs; repairs != nil {
		t.Errorf("after --update the repairs are %+v", repairs)
	}
}

func TestUpdateKeepsWhatAModelWorkedOut(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), newClub(t)
	model := serveModel(t, script{turns: []string{
		`[{"do": "click", "element": <button Save>}]`, `[{"do": "task_complete", "text": "Hello, a guest"}]`,
	}})
	u.writeFiles(t, "-- goal.yaml --\n# Why\nurl: "+site.URL+"\ntask: Lodge an empty note\n")
	first := u.withModel(model).test(t, "--evidence", "none", "--update")
	if first.want(t, 0, "goal passed 2"); first.Tests[0].Repairs != nil {
		t.Errorf("a goal is reported as the repair %+v", first.Tests[0].Repairs)
	}
	u.test(t, "--evidence", "none").want(t, 0, "goal passed 2")
	if wantIn(t, u.readFile(t, "goal.yaml"), "# Why", "source: model"); len(site.received()) != 2 {
		t.Errorf("the site was sent %q", site.received())
	}
}
