package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestPlaywright exports runs on one Gitea, and has the real Playwright run them on another.
func TestPlaywright(t *testing.T) {
	t.Parallel()
	needLibraries(t)
	u, original, second := newUser(t), startGitea(t), startGitea(t)
	u.env = append(u.env, "SAVE_SESSION=false")

	exported := giteaTasks[:3]
	checks := []string{`Verify that "Crash on save" is visible`, `Verify that the URL contains issues`, `Verify that "Spring launch" is shown`}
	for i, c := range exported {
		u.run(t, string(original)+"/user/login?redirect_to="+c.start, giteaSignIn+"\n"+c.task+"\n"+checks[i], "--evidence", "none").wantSuccess(t)
		check(t, execute(u.command(t, "export", "last", "--out", c.name+".spec.ts")))
		source, _ := os.ReadFile(filepath.Join(u.folder, c.name+".spec.ts"))
		t.Logf("%s", source)
	}
	u.runPlaywright(t, "BASE_URL="+string(second), "ERRAND_SECRET_PASSWORD="+giteaPassword)
	for _, c := range exported {
		if got := c.view(t, second, outcome{}); got != c.want {
			t.Errorf("after the test of %s, Gitea has %s\nwant %s", c.name, got, c.want)
		}
	}
}

// runPlaywright runs the tests in the user's folder.
func (u user) runPlaywright(t *testing.T, settings ...string) {
	t.Helper()
	modules, err := filepath.Abs(filepath.Join(webFolder, "node_modules"))
	check(t, err)
	check(t, os.Symlink(modules, filepath.Join(u.folder, "node_modules")))
	config := fmt.Sprintf("export default { workers: 1, timeout: 120000, expect: { timeout: 15000 }, use: { actionTimeout: 15000, launchOptions: { executablePath: %q } } };", u.browser)
	check(t, os.WriteFile(filepath.Join(u.folder, "playwright.config.mjs"), []byte(config), 0o644))
	playwright := exec.CommandContext(t.Context(), filepath.Join(modules, ".bin", "playwright"), "test")
	playwright.Dir, playwright.Env = u.folder, append(os.Environ(), settings...)
	check(t, execute(playwright))
}

func TestPlaywrightSendsMocksAndEmulates(t *testing.T) {
	t.Parallel()
	needLibraries(t)
	u, second := newUser(t), &backend{id: 8}
	u.run(t, serveHandler(t, &backend{id: 7}), `Send a POST request to /session and keep its id as user and its token as key
Send a PUT request to /users/{{user}} with {"name": "it's \"me\""} and the bearer token {{key}}
Verify that the response status is 200
Answer the next POST /save with 500
Click Save
Verify that the page shows "Could not save"
Click Save
Stop answering POST /save
Verify that there are no console errors, failed requests or broken images`, "--evidence", "none", "--device", "iPhone 15", "--locale", "fr-CA").wantSuccess(t)
	check(t, execute(u.command(t, "export", "last", "--out", "api.spec.ts")))
	source, _ := os.ReadFile(filepath.Join(u.folder, "api.spec.ts"))
	t.Logf("%s", source)
	u.runPlaywright(t, "BASE_URL="+serveHandler(t, second))
	got := second.want(t, 2)
	if put := got[0]; put.URL.Path != "/users/8" || put.Header.Get("Authorization") != "Bearer "+apiToken || !sameJSON(put.body, `{"name": "it's \"me\""}`) {
		t.Errorf("the server got %s with %s and %v", put.URL, put.body, put.Header)
	}
	if save := got[1]; !strings.Contains(save.UserAgent(), "iPhone") || !strings.HasPrefix(save.Header.Get("Accept-Language"), "fr-CA") {
		t.Errorf("the page sent %v", save.Header)
	}
}
