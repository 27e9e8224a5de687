package suite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/platform/textfile"
)

// discover reads the tests of the paths that were given, or else of the project's. Each is read once.
func (l *loader) discover() (tests []*test) {
	paths := l.options.Paths
	if len(paths) == 0 {
		for _, path := range l.project.Tests {
			paths = append(paths, l.project.resolve(path))
		}
	}
	if len(paths) == 0 {
		paths = []string{filepath.Dir(l.project.path)}
	}
	read := map[string][]*test{}
	for _, given := range paths {
		path, line := cutLine(given)
		l.roots = append(l.roots, path)
		for _, file := range l.filesAt(path) {
			if _, done := read[absolute(file)]; !done {
				read[absolute(file)] = l.readTests(file)
			}
			meant := atLine(read[absolute(file)], line)
			if meant == nil && line > 0 && l.problems == nil {
				l.complain(source{path: file}.line(line), "there is no test on this line; give that of a scenario or of one of its steps")
			}
			for _, t := range meant {
				if !slices.Contains(tests, t) {
					tests = append(tests, t)
				}
			}
		}
	}
	return tests
}

var withLine = regexp.MustCompile(`^(.+):(\d{1,7})$`)

func cutLine(path string) (string, int) {
	if found := withLine.FindStringSubmatch(path); found != nil && !exists(path) {
		line, _ := strconv.Atoi(found[2])
		return found[1], line
	}
	return path, 0
}

// atLine returns the tests that a line of their file is part of. The line 0 stands for all.
func atLine(tests []*test, line int) (meant []*test) {
	for _, t := range tests {
		if line == 0 || t.ownsFile || t.place.Line == line || t.heading == line || slices.ContainsFunc(t.steps, func(s step) bool { return s.place.Line == line }) {
			meant = append(meant, t)
		}
	}
	return meant
}

func (l *loader) readTests(path string) []*test {
	if isFeature(path) {
		return l.readFeature(path)
	} else if t := l.readFlow(path); t != nil {
		return []*test{t}
	}
	return nil
}

func isFeature(path string) bool { return strings.EqualFold(filepath.Ext(path), ".feature") }

func isYAML(path string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// flowField tells a flow, even a broken one, from the YAML of other programs.
var flowField = regexp.MustCompile(`(?mi)^[{"']*(task|url|plans|sign_in)["']?\s*:`)

// isMeantAsFlow also knows one whose task has a wrong name, which would otherwise be left out while the suite passed.
// Other programs' steps and tasks are mappings, names or numbers, and not sentences.
func isMeantAsFlow(text string) bool {
	var fields map[string]yaml.Node
	_ = yaml.Unmarshal([]byte(text), &fields) // what is no mapping has no fields
	for name, field := range fields {
		var steps flow.List
		name = strings.ToLower(name)
		misnamed := name == "steps" || name == "tasks" || english.Slip(name, "task")
		if misnamed && field.Decode(&steps) == nil && len(steps) > 0 && strings.Contains(steps[0], " ") {
			return true
		}
	}
	return flowField.MatchString(text)
}

// filesAt returns a file itself, and of a folder the tests in it.
func (l *loader) filesAt(root string) (files []string) {
	switch here := (source{path: root}).line(0); {
	case !exists(root) && len(l.options.Paths) == 0:
		l.complain(l.project.at("tests"), "there is no file or folder %s; give its path from the folder of %s", root, ProjectFile)
		return nil
	case !exists(root):
		l.complain(here, "there is no such file or folder; check its name")
		return nil
	case slices.Contains(projectFiles, filepath.Base(root)):
		l.complain(here, "this is the project's file, and no test; give its folder")
		return nil
	case !isFolder(root):
		return []string{root}
	}
	var foreign []string
	err := walk(root, func(path string) {
		within, _ := filepath.Rel(root, path)
		switch {
		case strings.Contains("/"+filepath.ToSlash(within), "/_"), slices.Contains(l.helpers, absolute(path)):
		case slices.Contains(projectFiles, filepath.Base(path)):
			if absolute(path) != absolute(l.project.path) {
				l.complain(source{path: path}.line(0), `this is the file of another project; give "errand test" its folder, or that of the tests that are not part of it`)
			}
		case isFeature(path):
			files = append(files, path)
		case isYAML(path):
			if text, err := textfile.Read(path); err == nil && isMeantAsFlow(text) {
				files = append(files, path)
			} else {
				foreign = append(foreign, filepath.ToSlash(path))
			}
		}
	})
	if err != nil {
		l.complain(source{path: root}.line(0), "could not search it for tests: %s; check its permissions", err)
	}
	if foreign != nil {
		l.Notes = append(l.Notes, "Left out "+journal.Count(len(foreign), "YAML file")+" with no task: "+strings.Join(foreign[:min(len(foreign), 5)], ", "))
	}
	return files
}

// walk visits the files under a folder in order, without those that are hidden or that a package manager has put there.
func walk(root string, visit func(path string)) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case name == ".":
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			visit(filepath.Join(root, filepath.FromSlash(name)))
		}
		return nil
	})
}
