package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/engine/suite/tagexpr"
	"github.com/errand/errand/internal/lang/feature"
	"github.com/errand/errand/internal/platform/textfile"
)

func (l *loader) readFeature(path string) (tests []*test) {
	text, err := textfile.Read(path)
	if err != nil {
		l.complainOf(path, err)
		return nil
	}
	file := source{path: path, text: text}
	scenarios, problems := feature.Parse(text, l.isOwnStep)
	for _, p := range problems {
		l.complain(file.line(p.Line), "%s", p.Message)
	}
	for _, s := range scenarios {
		t := &test{place: file.line(s.Line), file: file, feature: s.Feature, heading: s.Heading}
		t.Name = s.Name
		for _, tag := range s.Tags {
			if t.Tags = append(t.Tags, tagexpr.Normalize(tag)); !t.applyTag(tag) {
				l.complain(file.line(s.Heading), "could not read the tag %s; write it like @timeout=90s", tag)
			}
		}
		for _, written := range s.Steps {
			if name := l.signInOf(written.Text); name != "" && t.SignIn == "" && !acts(t.steps) {
				t.SignIn = name
			} else {
				t.steps = append(t.steps, step{text: written.Text, place: file.line(written.Line)})
			}
		}
		if l.checkSignIn(t.SignIn, file.line(s.Heading)); len(t.steps) == 0 && problems == nil && !t.has(skipTag) {
			l.complain(t.place, "this scenario has no steps to run; add some, or tag it @skip")
		}
		l.locate(t)
		tests = append(tests, t)
	}
	return tests
}

// applyTag sets a field of the test from a tag such as @device=iPhone_15. It reports false for a value that the field cannot take.
func (t *test) applyTag(tag string) bool {
	name, value, assigns := strings.Cut(strings.TrimPrefix(tag, "@"), "=")
	e := &t.Emulation
	fields := map[string]*string{
		"sign_in": &t.SignIn, "device": &e.Device, "viewport": &e.Viewport, "locale": &e.Locale,
		"timezone": &e.TimeZone, "color_scheme": &e.ColorScheme, "location": &e.Location,
	}
	switch name = strings.ReplaceAll(strings.ToLower(name), "-", "_"); {
	case !assigns:
	case name == "timeout":
		return t.Timeout.UnmarshalText([]byte(value)) == nil
	case name == "device":
		e.Device = strings.ReplaceAll(value, "_", " ")
	case fields[name] != nil:
		*fields[name] = value
	}
	return true
}

// signInOf returns the project's sign-in that a step such as "I am signed in as an admin" names, or "".
func (l *loader) signInOf(step string) string {
	words := english.Read(step).Skip("i am|i'm|we are|the user is").Drop(".")
	if words.Is("signed out|logged out|not signed in|not logged in") {
		return signedOut
	}
	if who, says := words.After("signed in as|logged in as"); says && !l.isOwnStep(step) {
		for _, name := range slices.Sorted(maps.Keys(l.project.SignIns)) {
			if english.Fold(name) == english.Fold(who.Skip("a|an|the").Literal()) {
				return name
			}
		}
	}
	return ""
}

// acts reports whether some steps do more than say which page to be on, after which a test cannot start as someone else.
func acts(steps script) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return !english.Read(s.text).StartsWith("i am on|i'm on|i visit|i go to") })
}
