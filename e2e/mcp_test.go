package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// TestMCP has the official TypeScript client hand over a Gitea task, and then drive one and replay it.
func TestMCP(t *testing.T) {
	t.Parallel()
	needLibraries(t)
	u, g := newUser(t), startGitea(t)
	// The browser notes its process id.
	wrapper, noted := filepath.Join(t.TempDir(), filepath.Base(u.browser)), filepath.Join(u.folder, "browser.pid")
	check(t, os.WriteFile(wrapper, []byte("#!/bin/sh\necho $$ >'"+noted+"'\nexec '"+u.browser+"' \"$@\"\n"), 0o755))
	u.browser, u.env = wrapper, append(u.env, "ERRAND_SECRET_GITEA="+giteaPassword, "ERRAND_SITES_GITEA="+string(g))
	u.playAgent(t, g, u.binary, "mcp", "--evidence", "none")

	text, err := os.ReadFile(noted)
	check(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	check(t, err)
	if browser, err := os.FindProcess(pid); err == nil && browser.Signal(syscall.Signal(0)) == nil {
		t.Error("the browser has outlived the client")
	}
}

func TestMCPUnderServe(t *testing.T) {
	t.Parallel()
	needLibraries(t)
	u, g := newUser(t), startGitea(t)
	u.env = append(u.env, "ERRAND_SECRET_GITEA="+giteaPassword, "ERRAND_SITES_GITEA="+string(g))
	u.playAgent(t, g, u.startServing(t, "--files", u.folder).address+"/mcp")
}

// playAgent runs testdata/web/mcp-agent.ts against a server, and asks Gitea what came of it.
func (u user) playAgent(t *testing.T, g gitea, server ...string) {
	modules, err := filepath.Abs(filepath.Join(webFolder, "node_modules"))
	check(t, err)
	folder := t.TempDir()
	check(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))
	script := filepath.Join(folder, "agent.mjs")
	built := api.Build(api.BuildOptions{EntryPoints: []string{filepath.Join(webFolder, "mcp-agent.ts")}, Outfile: script, Write: true})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors[0].Text)
	}
	agent := exec.CommandContext(t.Context(), "node", append([]string{script, string(g)}, server...)...)
	agent.Dir, agent.Env = u.folder, u.command(t).Env
	output, err := agent.CombinedOutput()
	t.Logf("%s", output)
	check(t, err)
	for _, title := range []string{"Handed over", "Driven", "Replayed"} {
		if got := issuesTitled("storefront", title)(t, g, outcome{}); strings.Count(got, "State:open") != 1 {
			t.Errorf("want one open issue %q, got %s", title, got)
		}
	}
}
