// Package giteaserver runs a Gitea with sample data on loopback, for the end-to-end tests and the benchmark.
package giteaserver

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/errand/errand/internal/harness/services"
)

const version = "1.25.5"

// The administrator, who owns the sample's repositories.
const (
	User     = "ada"
	Password = "correct-horse-9"
)

//go:embed app.ini
var settings string

var installing sync.Mutex

// Start installs Gitea if need be, and runs it in an empty folder until stop is called or the context ends.
// If Gitea ended before either, stop says why.
func Start(ctx context.Context, folder string) (address string, stop func() error, err error) {
	installing.Lock()
	bin, err := services.FromCondaForge(ctx, "gitea-"+version, "gitea", "gitea="+version)
	installing.Unlock()
	if err != nil {
		return "", nil, err
	}
	port, err := services.FreePort()
	if err != nil {
		return "", nil, err
	}
	address = fmt.Sprintf("http://127.0.0.1:%d", port)
	file := filepath.Join(folder, "app.ini")
	if err := os.WriteFile(file, fmt.Appendf([]byte(settings), "\n[server]\nHTTP_PORT = %d\nROOT_URL = %s/\n", port, address), 0o600); err != nil {
		return "", nil, err
	}
	run := func(ctx context.Context, args ...string) error {
		command := exec.CommandContext(ctx, filepath.Join(bin, "gitea"), append([]string{"--work-path", folder, "--config", file}, args...)...)
		command.Dir, command.WaitDelay = folder, time.Second
		return services.Run(command)
	}
	if err = run(ctx, "migrate"); err == nil {
		err = run(ctx, "admin", "user", "create", "--admin", "--username", User, "--fullname", "Ada Lovelace",
			"--email", "ada@example.test", "--password", Password, "--must-change-password=false")
	}
	if err != nil {
		return "", nil, err
	}

	serving, cancel := context.WithCancel(ctx)
	var server sync.WaitGroup
	var exit error
	server.Go(func() {
		defer cancel()
		if err := run(serving, "web"); serving.Err() == nil {
			exit = errors.Join(errors.New("the Gitea at "+address+" ended by itself"), err)
		}
	})
	stop = func() error { cancel(); server.Wait(); return exit }
	if !services.Await(serving, func() bool { _, err := Request(serving, address, http.MethodGet, "/", nil); return err == nil }) {
		return "", nil, errors.Join(errors.New("got no answer from Gitea at "+address), stop())
	}
	if err := seed(ctx, address); err != nil {
		return "", nil, errors.Join(err, stop())
	}
	return address, stop, nil
}

// Request calls the Gitea at an address as its administrator, and returns the reply's body.
func Request(ctx context.Context, address, method, path string, body map[string]any) ([]byte, error) {
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address+path, &sent)
	if err != nil {
		return nil, err
	}
	request.SetBasicAuth(User, Password)
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	if reply.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, reply.Status, content)
	}
	return content, err
}

// API is Request for a path under /api/v1, and decodes the reply.
func API[T any](ctx context.Context, address, method, path string, body map[string]any) (reply T, err error) {
	content, err := Request(ctx, address, method, "/api/v1"+path, body)
	if err == nil && len(content) > 0 {
		err = json.Unmarshal(content, &reply)
	}
	return reply, err
}
