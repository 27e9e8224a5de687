// Package suite finds a team's tests, checks them all, and runs each apart from the others and from the user's own runs.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

// Options say which tests to run, and how. They win over the project's file and the tests' own.
type Options struct {
	// Paths are files, folders, or a file with a line, as in cart.feature:12. Without any, the project says where its tests are.
	Paths     []string
	Selection Selection

	URL, Environment string
	Vars             map[string]string
	Emulation        emulation.Settings
	Timeout          time.Duration
	// Allow and Yes are as for a run.
	Allow []string
	Yes   bool

	Parallel, Retries int
	// Outputs are the paths of the reports, which are not watched.
	Outputs []string
	// Update writes repaired plans, and those that a model has worked out, into the tests' files.
	Update bool
}

// Suite is the tests that are to be run, as their files were when it was loaded.
type Suite struct {
	options Options
	project project
	// environment is the one that was chosen.
	environment environment
	tests       []*test
	// Those of these that the project lacks are nil.
	beforeAll, afterAll, beforeEach, afterEach *test
	signIns                                    map[string]*test
	definitions                                []task.Definition

	// roots are the files and folders that were searched, and helpers the full paths of the flows that the project names or a test calls.
	roots, helpers []string
	problems       []report.Problem
	// Notes tell of what was left out, and may have been meant.
	Notes []string
}

// loader is a suite while its files are read.
type loader struct{ *Suite }

// Load reads the project and its tests. Its error is about the options; mistakes in the files are left for [Suite.Check].
func Load(options Options) (*Suite, error) {
	if err := options.check(); err != nil {
		return nil, engine.Usage(err)
	}
	l := &loader{&Suite{options: options, signIns: map[string]*test{}}}
	path, err := projectOf(options.Paths)
	if err != nil {
		return nil, engine.Usage(err)
	}
	if path != "" {
		if l.project = l.readProject(path); l.problems != nil {
			return l.Suite, nil // without it, the tests would only seem to be wrong
		}
	}
	if l.environment, err = l.project.chosen(options.Environment); err != nil {
		return nil, engine.Usage(err)
	}
	l.readDefinitions()
	l.readHooks()
	found := l.withoutHelpers(l.discover())
	if l.tests, err = options.Selection.pick(found); err != nil && l.problems == nil {
		return nil, engine.Usage(errors.New(strings.Join(append([]string{err.Error()}, l.Notes...), "\n")))
	}
	return l.Suite, nil
}

func (o *Options) check() (err error) {
	if o.URL != "" {
		if o.URL, err = weburl.Parse(o.URL); err != nil {
			return fmt.Errorf("--url: %w", err)
		}
	}
	if err := checkParallel(cmp.Or(o.Parallel, 1)); err != nil {
		return fmt.Errorf("--parallel %w", err)
	}
	if o.Retries < 0 || o.Retries > 10 {
		return fmt.Errorf("--retries is %d; use 0 to 10", o.Retries)
	}
	return nil
}

func checkParallel(n int) error {
	if n < 1 || n > 32 {
		return fmt.Errorf("is %d; use 1 to 32", n)
	}
	return nil
}

// projectOf finds the project that some paths are in, or else that of the working folder.
func projectOf(paths []string) (found string, err error) {
	for _, path := range paths {
		path, _ = cutLine(path)
		if !isFolder(path) {
			path = filepath.Dir(path)
		}
		own := findProject(path)
		if found != "" && own != "" && absolute(own) != absolute(found) {
			return "", fmt.Errorf("the tests belong to two projects, %s and %s; run each by itself", found, own)
		}
		found = cmp.Or(found, own)
	}
	return cmp.Or(found, findProject(".")), nil
}

// List returns the tests that would be run, all as skipped.
func (s *Suite) List() []report.Test {
	list := []report.Test{}
	for _, t := range s.options.Selection.Shard.of(s.tests) {
		list = append(list, report.Test{Name: t.Name, Place: t.place, Tags: t.Tags, Status: report.Skipped})
	}
	return list
}

// Name is that of the suite's folder.
func (s *Suite) Name() string { return filepath.Base(absolute(filepath.Dir(s.project.path))) }

func (s *Suite) complain(at report.Place, format string, values ...any) {
	if problem := (report.Problem{Place: at, Message: fmt.Sprintf(format, values...)}); !slices.Contains(s.problems, problem) {
		s.problems = append(s.problems, problem)
	}
}

var linePrefix = regexp.MustCompile(`(?s)^line (\d+): (.*)`)

// complainOf takes the error of a YAML file, which may start with its line.
func (s *Suite) complainOf(path string, err error) {
	at, message := source{path: path}.line(0), err.Error()
	if found := linePrefix.FindStringSubmatch(message); found != nil {
		at.Line, _ = strconv.Atoi(found[1])
		message = found[2]
	}
	s.complain(at, "%s", message)
}

// Problems are the mistakes in a suite's files, as one error. It matches [engine.ErrUsage].
type Problems []report.Problem

func (Problems) Is(target error) bool { return target == engine.ErrUsage }

func (p Problems) Error() string {
	lines := []string{"no test was run, as the suite has mistakes:"}
	for _, problem := range p {
		lines = append(lines, strings.ReplaceAll(problem.Error(), "\n", "\n  "))
	}
	return strings.Join(lines, "\n")
}
