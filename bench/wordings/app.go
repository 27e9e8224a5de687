package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/errand/errand/internal/harness/services"
)

// app is a folder of this benchmark, with its place in the cache.
type app struct{ name, folder, cache string }

func findApps(folder string, names []string) (apps []app, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		apps = append(apps, app{name, filepath.Join(folder, name), filepath.Join(cache, "errand", "wordings", name)})
	}
	return apps, nil
}

func (a app) command(ctx context.Context, verb, folder string, port int) *exec.Cmd {
	return a.bash(ctx, folder, port, filepath.Join(a.folder, "app"), verb)
}

func (a app) bash(ctx context.Context, folder string, port int, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "bash", args...)
	cmd.Dir, cmd.Stderr = folder, os.Stderr
	cmd.Env = append(os.Environ(), "INSTALL="+filepath.Join(a.cache, "install"), "HERE="+a.folder, "PORT="+strconv.Itoa(port))
	return cmd
}

// prepare installs and seeds the app, unless the cache has that.
func (a app) prepare(ctx context.Context, port int) error {
	install, seed := filepath.Join(a.cache, "install"), filepath.Join(a.cache, "seed")
	if marker := filepath.Join(install, ".installed"); !exists(marker) {
		if err := os.MkdirAll(install, 0o755); err != nil {
			return err
		}
		if err := a.command(ctx, "install", install, port).Run(); err != nil {
			return fmt.Errorf("installing: %w", err)
		}
		if err := os.WriteFile(marker, nil, 0o644); err != nil {
			return err
		}
	}
	if exists(seed) {
		return nil
	}
	partial, err := os.MkdirTemp(a.cache, "seed-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	if err := a.command(ctx, "seed", partial, port).Run(); err != nil {
		return fmt.Errorf("seeding: %w", err)
	}
	return os.Rename(partial, seed)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// server is an app that runs on its own copy of the sample data.
type server struct {
	app
	url, data string
	port      int
	stop      func()
}

func (a app) start(ctx context.Context) (*server, error) {
	port, err := services.FreePort()
	if err != nil {
		return nil, err
	}
	s := &server{app: a, url: "http://127.0.0.1:" + strconv.Itoa(port), data: filepath.Join(a.cache, "data"), port: port}
	if err := a.prepare(ctx, s.port); err != nil {
		return nil, err
	}
	if err := os.RemoveAll(s.data); err != nil {
		return nil, err
	}
	if err := exec.CommandContext(ctx, "cp", "-a", filepath.Join(a.cache, "seed"), s.data).Run(); err != nil {
		return nil, fmt.Errorf("copying the sample data: %w", err)
	}
	log, err := os.Create(filepath.Join(a.cache, "server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := a.command(ctx, "serve", s.data, s.port)
	cmd.Stdout, cmd.Stderr = log, log
	if s.stop, err = startGroup(cmd); err != nil {
		return nil, err
	}
	if !s.answers(ctx) {
		s.stop()
		return nil, fmt.Errorf("the app did not answer at %s; see %s", s.url, log.Name())
	}
	return s, nil
}

func (s *server) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	for ticks := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-ticks {
		if response, err := http.Get(s.url); err == nil {
			if _ = response.Body.Close(); response.StatusCode < 502 {
				return true
			}
		}
	}
	return false
}

func (s *server) state(ctx context.Context) (string, error) {
	out, err := s.command(ctx, "state", s.data, s.port).Output()
	return string(out), err
}

func printState(ctx context.Context, a app, _ options) (tally, error) {
	s, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	state, err := s.state(ctx)
	fmt.Print(state)
	return nil, err
}
