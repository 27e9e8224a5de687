//go:build linux

package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/harness/giteaserver"
)

// suiteFiles are errand's tests. Playwright's are in peers/suite.
//
//go:embed suite
var suiteFiles embed.FS

const (
	suiteSize   = 30
	mostWorkers = 4
)

// suiteMakes says how many entries one run of the suite adds to each list of Gitea's API.
var suiteMakes = map[string]int{
	"/repos/ada/handbook/issues?state=open":    4,
	"/repos/ada/handbook/issues?state=closed":  1,
	"/repos/ada/handbook/issues?labels=urgent": 1,
	"/repos/ada/handbook/issues/comments":      1,
	"/repos/ada/billing-api/labels":            1,
	"/repos/ada/handbook/milestones":           1,
	"/repos/ada/handbook/releases":             1,
	"/user/repos":                              1,
	"/orgs":                                    1,
}

// workerCounts are the numbers of tests to run at a time. Where one is 0, the best is found by trying.
type workerCounts struct{ errand, playwright int }

func (w *workerCounts) parse(text string) error {
	if _, err := fmt.Sscanf(text+"\n", "%d,%d\n", &w.errand, &w.playwright); err != nil || min(w.errand, w.playwright) < 0 {
		return errors.New("give errand's number and then Playwright's, as in 3,2")
	}
	return nil
}

// suite runs the same tests with errand test and with Playwright Test, against one Gitea.
type suite struct {
	// gitea is the server's address.
	gitea string
	// workers has each tool's number, by its name.
	workers map[string]int
}

func (s *suite) prepare(ctx context.Context, b *bench) error {
	w, err := b.workplace(tool{name: "suite-gitea"})
	if err != nil {
		return err
	}
	// It ends with the context.
	if s.gitea, _, err = giteaserver.Start(ctx, w.folder); err != nil {
		return err
	}
	s.workers = map[string]int{}
	var chosen []string
	for _, t := range b.tools {
		name, files, folder, workers := t.name, suiteFiles, "suite", b.workers.errand
		if t.name == playwrightName {
			name, files, folder, workers = "Playwright Test", peerFiles, "peers/suite", b.workers.playwright
		} else if !t.isErrand() {
			continue
		}
		tests, err := fs.Sub(files, folder)
		if err == nil {
			err = os.CopyFS(suiteFolder(b, t), tests)
		}
		if err == nil && workers == 0 {
			workers, err = s.bestWorkers(ctx, b, t)
		}
		if err != nil {
			return err
		}
		s.workers[t.name], chosen = workers, append(chosen, fmt.Sprintf("%d for %s", workers, name))
	}
	b.notes = append(b.notes, fmt.Sprintf("Workers in `suite`: %s.", strings.Join(chosen, ", ")))
	return nil
}

func suiteFolder(b *bench, t tool) string { return filepath.Join(b.folder, t.name, "suite") }

// bestWorkers runs the suite once with each number of workers, and returns the fastest that passed.
func (s *suite) bestWorkers(ctx context.Context, b *bench, t tool) (best int, err error) {
	var shortest time.Duration
	for workers := 1; workers <= mostWorkers && ctx.Err() == nil; workers++ {
		limited, cancel := context.WithTimeoutCause(ctx, b.limit, errTimedOut)
		began := time.Now()
		_, err := s.run(limited, b, t, workers)
		took := time.Since(began)
		if cancel(); err != nil {
			fmt.Fprintf(os.Stderr, "  trying %s with %d at a time: %v\n", t.name, workers, err)
			continue
		}
		fmt.Fprintf(os.Stderr, "  trying %s with %d at a time: %s ms\n", t.name, workers, figure(milliseconds(took)))
		if best == 0 || took < shortest {
			best, shortest = workers, took
		}
	}
	if best == 0 {
		return 0, fmt.Errorf("%s passed the suite with no number of workers from 1 to %d", t.name, mostWorkers)
	}
	return best, nil
}

// run fails if a test does.
func (s *suite) run(ctx context.Context, b *bench, t tool, workers int) (string, error) {
	if t.isErrand() {
		return b.runErrand(ctx, t, []string{"ERRAND_SECRET_PASSWORD=" + giteaserver.Password}, "test", suiteFolder(b, t),
			"--json", "--evidence", "none", "--viewport", viewport, "--url", s.gitea, "--parallel", strconv.Itoa(workers))
	}
	w, err := b.workplace(t, "PASSWORD="+giteaserver.Password, "BASE_URL="+s.gitea, "BROWSER="+b.browser, "VIEWPORT="+viewport)
	if err != nil {
		return "", err
	}
	cmd := w.command(ctx, b.node, b.module("@playwright/test/cli.js"), "test", "--workers", strconv.Itoa(workers))
	cmd.Dir = suiteFolder(b, t)
	return output(ctx, cmd)
}

func (s *suite) play(ctx context.Context, t *turn) error {
	before, err := s.counts(ctx)
	if err != nil {
		return err
	}
	_, err = t.measure(ctx, "suite", func() (string, error) {
		return s.run(ctx, t.bench, t.tool, s.workers[t.name])
	}, func(report string) error {
		after, err := s.counts(ctx)
		if err != nil {
			return err
		}
		for list, want := range suiteMakes {
			if made := after[list] - before[list]; made != want {
				return fmt.Errorf("%w: %s has %d more entries, and not %d", errMissed, list, made, want)
			}
		}
		if t.isErrand() {
			return allPassed(report)
		}
		return shows(report, fmt.Sprintf(" %d passed", suiteSize+1)) // its sign-in is a test too
	})
	return err
}

// counts returns the length of each list in suiteMakes.
func (s *suite) counts(ctx context.Context) (map[string]int, error) {
	const pageSize = 50
	counts := map[string]int{}
	for list := range suiteMakes {
		joint := "?"
		if strings.Contains(list, "?") {
			joint = "&"
		}
		for page := 1; counts[list] == (page-1)*pageSize; page++ {
			entries, err := giteaserver.API[[]struct{}](ctx, s.gitea, http.MethodGet, fmt.Sprintf("%s%slimit=%d&page=%d", list, joint, pageSize, page), nil)
			if err != nil {
				return nil, err
			}
			counts[list] += len(entries)
		}
	}
	return counts, nil
}

func allPassed(report string) error {
	var result struct{ Tests []struct{ Status string } }
	if err := json.Unmarshal([]byte(report), &result); err != nil {
		return err
	}
	passed := 0
	for _, test := range result.Tests {
		if test.Status == "passed" {
			passed++
		}
	}
	if passed != suiteSize {
		return fmt.Errorf("%w: %d tests passed, and not %d", errMissed, passed, suiteSize)
	}
	return nil
}
