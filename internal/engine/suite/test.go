package suite

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/engine/suite/tagexpr"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/platform/textfile"
)

// test is a flow or a scenario. The steps around the tests, and those of a sign-in, have the same form.
type test struct {
	// Flow has all but its Task, which is made of steps.
	flow.Flow
	steps script
	place report.Place
	// file is where it is written, feature the name of its feature, and heading the line of its outline.
	file    source
	feature string
	heading int
	// ownsFile says that its file is a flow, which can hold its plans, and ownStart that it names an address of its own.
	ownsFile, ownStart bool
}

func (t *test) folder() string { return filepath.Dir(t.file.path) }

// The tags that mean something to errand.
const (
	skipTag   = "skip"
	serialTag = "serial"
)

// signedOut is the name of no sign-in.
const signedOut = "none"

func (t *test) has(tag string) bool { return slices.Contains(t.Tags, tag) }

// readFlow returns nil for a file that cannot be read.
func (l *loader) readFlow(path string) *test {
	text, err := textfile.Read(path)
	var content flow.Flow
	if err == nil {
		content, err = flow.Parse(text)
	}
	if err != nil {
		l.complainOf(path, err)
		return nil
	}
	file := sourceOf(path, text)
	_, steps := file.field("task")
	t := &test{Flow: content, steps: l.readScript(file, steps), place: file.at("name"), file: file, ownsFile: true}
	t.Name = cmp.Or(strings.TrimSpace(t.Name), strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	for i, tag := range t.Tags {
		t.Tags[i] = tagexpr.Normalize(tag)
	}
	// Of the plans of several files, the latest wins.
	if info, err := os.Stat(path); err == nil {
		for i := range t.Plans {
			t.Plans[i].Learned = info.ModTime().UTC()
		}
	}
	l.checkSignIn(t.SignIn, file.at("sign_in"))
	l.locate(t)
	return t
}

func (l *loader) checkSignIn(name string, at report.Place) {
	if _, known := l.project.SignIns[name]; !known && name != "" && name != signedOut {
		l.complain(at, "there is no sign-in %q; add it under sign_ins in %s, which has [%s]", name, ProjectFile, strings.Join(slices.Sorted(maps.Keys(l.project.SignIns)), ", "))
	}
}
