//go:build long

package e2e

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/tools/manual"
)

// sh runs a script as the tester, who has Go and its caches.
func sh(t *testing.T, folder, script string, env ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = folder, slices.Concat(slices.DeleteFunc(os.Environ(), errandSetting.MatchString), []string{"CGO_ENABLED=0"}, env)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

// commandsOf makes a script of a page's commands: for each of these starts, the first that has it.
func commandsOf(t *testing.T, path string, starts ...string) (script string) {
	commands := readPage(t, path).Commands
	for _, start := range starts {
		i := slices.IndexFunc(commands, func(line string) bool { return strings.HasPrefix(line, start) })
		if i < 0 {
			t.Fatalf("%s has no command that starts with %q", path, start)
		}
		script += commands[i] + "\n"
	}
	return script
}

// cloneInto makes the folder errand, with the last commit and nothing else of the checkout.
func cloneInto(t *testing.T, folder string) string {
	checkout, err := filepath.Abs("..")
	check(t, err)
	sh(t, folder, `git clone --quiet "$URL" errand`, "URL=file://"+checkout)
	return filepath.Join(folder, "errand")
}

func (n newcomer) wantRecording(t *testing.T, errand string) {
	n.do(t, errand, "export", "last", "--out", "run.vbrec")
	n.do(t, "grep", "-q", "Keyboard shortcuts", "run.vbrec")
}

func TestInstallFromTheArchive(t *testing.T) {
	n, clone := arrive(t), cloneInto(t, t.TempDir())
	sh(t, clone, "make release VERSION=v1.2.3 TARGETS=linux/"+runtime.GOARCH+` && cp dist/* "$SHELF" && chmod a+r "$SHELF"/*.*`, "SHELF="+n.shelf)
	if runtime.GOARCH == "amd64" {
		wantIn(t, sh(t, clone, commandsOf(t, "docs/install.md", "cd dist", "tar ", "errand_")), "errand version v1.2.3")
	}
	commit := strings.TrimSpace(sh(t, clone, "git rev-parse HEAD"))
	check(t, os.RemoveAll(clone))

	n.do(t, "sh", "-ec", "cd .. && sha256sum --check checksums.txt")
	name := "errand_1.2.3_linux_" + runtime.GOARCH
	n.do(t, "tar", "-xzf", "../"+name+".tar.gz")
	unpacked := filepath.Join(n.home, name)
	errand := filepath.Join(unpacked, "errand")
	wantIn(t, n.do(t, errand, "version", "--json"), `"v1.2.3"`, commit)
	n.doesTheMainJob(t, errand)
	n.wantRecording(t, errand)
	wantIn(t, n.do(t, "bash", "-ec", ". "+name+"/completions/errand.bash; complete -p errand"), "__start_errand")

	notices := n.do(t, "cat", name+"/THIRD_PARTY_NOTICES.txt")
	info, err := buildinfo.ReadFile(errand)
	check(t, err)
	works := []string{"Go " + strings.TrimPrefix(info.GoVersion, "go"), "rrweb ", "mitt, "}
	for _, module := range info.Deps {
		works = append(works, module.Path+" "+module.Version)
	}
	for _, work := range works {
		if !strings.Contains(notices, "=\n"+work) {
			t.Errorf("the notices lack %s", work)
		}
	}

	pages, err := manual.Read(os.DirFS(unpacked))
	check(t, err)
	for _, link := range pages[0].Links() {
		n.do(t, "ls", filepath.Join(name, link.Path))
	}
}

func TestInstallFromAClone(t *testing.T) {
	n, clone := arrive(t), cloneInto(t, t.TempDir())
	wantIn(t, sh(t, clone, "make demo", "ERRAND_HOME="+t.TempDir(), "ERRAND_MODEL=none", "ERRAND_BROWSER="+chromiumtest.Path(t)), "Succeeded")
	if changed := sh(t, clone, "git status --porcelain"); changed != "" {
		t.Errorf("the demo left the clone changed:\n%s", changed)
	}
	sh(t, clone, commandsOf(t, "docs/install.md", "mkdir "), "HOME="+clone)
	errand := n.take(t, filepath.Join(clone, ".local", "bin", "errand"))
	check(t, os.RemoveAll(clone))
	n.doesTheMainJob(t, errand)
	n.wantRecording(t, errand)
}

func TestInstallAsALibrary(t *testing.T) {
	n, folder := arrive(t), t.TempDir()
	cloneInto(t, folder)
	sh(t, folder, "mkdir mine; cd mine; go mod init example.com/mine; cp ../errand/examples/run/main.go .\n"+commandsOf(t, "docs/library.md", "go mod ", "go get ")+"go build")
	program := n.take(t, filepath.Join(folder, "mine", "mine"))
	check(t, os.RemoveAll(folder))

	tracker := serveTracker(t)
	if said, err := n.try(t, program, tracker); strings.Contains(said, "set ERRAND_SANDBOX=false") {
		n.do(t, "env", "ERRAND_SANDBOX=false", program, tracker)
	} else if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	wantProjects(t, tracker, "Made in Go, Backlog, High")
}

// Without a Docker engine, this is as far as the Compose file can be tried.
func TestInstallByCompose(t *testing.T) {
	compose := "docker compose"
	if _, err := exec.LookPath("docker-compose"); err == nil {
		compose = "docker-compose"
	} else if exec.Command("docker", "compose", "version").Run() != nil {
		chromiumtest.Skip(t, "Docker Compose is not installed")
	}
	clone := cloneInto(t, t.TempDir())
	wantIn(t, sh(t, clone, "! "+compose+" config"), "put it in .env")
	sh(t, clone, commandsOf(t, "docs/deploying.md", "printf "))
	wantIn(t, sh(t, clone, compose+" config"), "@postgres:5432/errand", "replicas: 2")
}
