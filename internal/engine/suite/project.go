package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/textfile"
	"github.com/errand/errand/internal/platform/weburl"
)

// ProjectFile is the name of the file that says what all tests of a folder share.
const ProjectFile = "errand.yaml"

var projectFiles = []string{ProjectFile, "errand.yml"}

// project is the content of that file. Its paths are from its own folder.
type project struct {
	Version      int `yaml:"version"`
	environment  `yaml:",inline"`
	Environments map[string]environment `yaml:"environments"`

	Tests    flow.List     `yaml:"tests"`
	Watch    flow.List     `yaml:"watch"`
	Parallel int           `yaml:"parallel"`
	Timeout  flow.Duration `yaml:"timeout"`

	// Each of these nodes has some steps, or the path of a flow.
	BeforeAll  yaml.Node            `yaml:"before_all"`
	AfterAll   yaml.Node            `yaml:"after_all"`
	BeforeEach yaml.Node            `yaml:"before_each"`
	AfterEach  yaml.Node            `yaml:"after_each"`
	SignIns    map[string]yaml.Node `yaml:"sign_ins"`
	// SignIn names the one that a test has unless it names another.
	SignIn string `yaml:"sign_in"`
	// Steps has the team's own, by their wordings.
	Steps yaml.Node `yaml:"steps"`

	source `yaml:"-"`
}

// environment is one copy of the app.
type environment struct {
	URL          string             `yaml:"url"`
	Start        string             `yaml:"start"`
	Stop         string             `yaml:"stop"`
	StartTimeout flow.Duration      `yaml:"start_timeout"`
	Vars         map[string]string  `yaml:"vars"`
	Emulation    emulation.Settings `yaml:",inline"`
}

// findProject returns the path of the project file in a folder or above it, within its repository, or "".
func findProject(folder string) string {
	for ; ; folder = filepath.Join(folder, "..") {
		for _, name := range projectFiles {
			if path := filepath.Join(folder, name); exists(path) {
				return path
			}
		}
		if full := absolute(folder); exists(filepath.Join(folder, ".git")) || full == filepath.Dir(full) {
			return ""
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// absolute is the same for every name of a file.
func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only without a working folder, and then so does all else
	if resolved, err := filepath.EvalSymlinks(full); err == nil {
		return resolved
	}
	return full
}

func (l *loader) readProject(path string) (p project) {
	text, err := textfile.Read(path)
	if err == nil {
		err = flow.Decode(text, &p, "docs/testing.md")
	}
	if p.source = sourceOf(path, text); err != nil {
		l.complainOf(path, err)
		return p
	}
	if p.Version > 1 {
		l.complain(p.at("version"), "it has version %d, from a newer errand; upgrade errand", p.Version)
	}
	if err := checkParallel(cmp.Or(p.Parallel, 1)); err != nil {
		l.complain(p.at("parallel"), "parallel %s", err)
	}
	l.checkEnvironment(p.source, &p.environment)
	for _, name := range slices.Sorted(maps.Keys(p.Environments)) {
		e := p.Environments[name]
		l.checkEnvironment(p.source, &e, "environments", name)
		p.Environments[name] = e
	}
	return p
}

func (l *loader) checkEnvironment(in source, e *environment, path ...string) {
	at := func(keys ...string) report.Place { return in.at(slices.Concat(path, keys)...) }
	var err error
	if e.URL != "" {
		if e.URL, err = weburl.Parse(e.URL); err != nil {
			l.complain(at("url"), "%s", err)
		}
	} else if e.Start != "" && path == nil {
		l.complain(at("start"), "there is a start command, but no url to wait for; add the app's address")
	}
	if err := e.Emulation.Validate(); err != nil {
		l.complain(at(), "%s", err)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Vars)) {
		for _, inner := range task.Variables(e.Vars[name]) {
			if task.IsBuiltIn(inner) || strings.HasPrefix(inner, task.SecretPrefix) {
				l.complain(at("vars", name), "a variable's value is plain text, so {{%s}} would be typed as it stands; write that in the step itself", inner)
			}
		}
	}
}

// chosen returns the environment of a name, over the project's own, which "" stands for. Its Vars are only its own.
func (p project) chosen(name string) (environment, error) {
	e, known := p.Environments[name]
	if !known && name != "" {
		return e, fmt.Errorf("there is no environment %q; %s has [%s]", name, cmp.Or(p.path, ProjectFile), strings.Join(slices.Sorted(maps.Keys(p.Environments)), ", "))
	}
	// A copy at another address is not the one that the project's command starts.
	if e.URL == "" && e.Start == "" {
		e.Start, e.Stop = p.Start, cmp.Or(e.Stop, p.Stop)
	}
	e.URL, e.StartTimeout, e.Emulation = cmp.Or(e.URL, p.URL), cmp.Or(e.StartTimeout, p.StartTimeout), e.Emulation.Over(p.Emulation)
	if e.Start != "" && e.URL == "" {
		return e, errors.New("the environment has a start command, but no url to wait for; add the app's address")
	}
	return e, nil
}

// resolve returns a path of the project's as one from the working folder.
func (p project) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(p.path), filepath.FromSlash(path))
}
