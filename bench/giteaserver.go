//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// These are as in the end-to-end tests, whose copy of Gitea, settings and sample are used.
const (
	giteaVersion  = "1.25.5"
	giteaUser     = "ada"
	giteaPassword = "correct-horse-9"
	giteaData     = "e2e/testdata/gitea"
	giteaRepo     = "/ada/storefront"
)

// gitea is the address of a running Gitea.
type gitea string

func installGitea(ctx context.Context) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(cache, "errand", "test", "gitea-"+giteaVersion)
	program := filepath.Join(prefix, "bin", "gitea")
	if _, err = os.Stat(program); err != nil {
		_, err = output(ctx, exec.CommandContext(ctx, "micromamba", "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", "gitea="+giteaVersion))
	}
	return program, err
}

// startGitea starts one that lasts as long as the context.
func (b *bench) startGitea(ctx context.Context) (gitea, error) {
	settings, err := os.ReadFile(filepath.Join(giteaData, "app.ini"))
	if err != nil {
		return "", fmt.Errorf("%w; run this from the root of the repository", err)
	}
	program, err := installGitea(ctx)
	if err != nil {
		return "", err
	}
	w, err := b.workplace(tool{name: "gitea"})
	if err != nil {
		return "", err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_ = listener.Close()
	g := gitea("http://" + listener.Addr().String())
	settings = fmt.Appendf(settings, "\n[server]\nHTTP_PORT = %d\nROOT_URL = %s/\n", listener.Addr().(*net.TCPAddr).Port, g)
	if err := os.WriteFile(w.path("app.ini"), settings, 0o600); err != nil {
		return "", err
	}
	run := func(args ...string) error {
		_, err := output(ctx, w.command(ctx, program, append([]string{"--work-path", w.folder, "--config", w.path("app.ini")}, args...)...))
		return err
	}
	if err = run("migrate"); err == nil {
		err = run("admin", "user", "create", "--admin", "--username", giteaUser, "--email", "ada@example.test",
			"--password", giteaPassword, "--must-change-password=false")
	}
	if err != nil {
		return "", err
	}
	ended := make(chan error, 1)
	go func() { ended <- run("web") }()
	for deadline := time.After(b.limit); g.api(ctx, http.MethodGet, "/version", nil, new(object)) != nil; {
		select {
		case err := <-ended:
			return "", fmt.Errorf("gitea ended before it answered: %w", err)
		case <-deadline:
			return "", fmt.Errorf("gitea did not answer at %s in %s", g, b.limit)
		case <-time.After(100 * time.Millisecond):
		}
	}
	return g, g.seed(ctx)
}

func (g gitea) api(ctx context.Context, method, path string, body object, reply any) error {
	sent, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, method, string(g)+"/api/v1"+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	request.SetBasicAuth(giteaUser, giteaPassword)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		content, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, content)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

// seed makes the sample's first repository, with its labels and issues.
func (g gitea) seed(ctx context.Context) error {
	var sample struct {
		Labels []object
		Repos  []struct {
			Issues []struct{ Title, Body string }
		}
	}
	content, err := os.ReadFile(filepath.Join(giteaData, "sample.json"))
	if err == nil {
		err = json.Unmarshal(content, &sample)
	}
	if err != nil {
		return err
	}
	create := func(path string, body object) {
		if err == nil {
			err = g.api(ctx, http.MethodPost, path, body, new(object))
		}
	}
	create("/user/repos", object{"name": filepath.Base(giteaRepo), "auto_init": true, "readme": "Default"})
	for _, label := range sample.Labels {
		create("/repos"+giteaRepo+"/labels", label)
	}
	for _, issue := range sample.Repos[0].Issues {
		create("/repos"+giteaRepo+"/issues", object{"title": issue.Title, "body": issue.Body})
	}
	return err
}
