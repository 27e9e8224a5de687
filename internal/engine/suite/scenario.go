package suite

import (
	"errors"
	"fmt"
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
			t.Tags = append(t.Tags, tagexpr.Normalize(tag))
			if err := t.applyTag(tag); err != nil {
				l.complain(file.line(s.Heading), "could not read the tag %s; %s", tag, err)
			}
		}
		l.checkSignIn(t.SignIn, file.line(s.Heading))
		for _, written := range s.Steps {
			switch at, name := file.line(written.Line), l.signInOf(written); {
			case name == "":
				t.steps = append(t.steps, step{text: written.Text, place: at, hint: written.Hint})
			case acts(t.steps):
				l.complain(at, "a test keeps the sign-in that it starts with; move this step before the first action, or sign in or out as a user would")
			default:
				t.SignIn = name
				l.checkSignIn(name, at)
			}
		}
		if len(t.steps) == 0 && problems == nil && !t.has(skipTag) {
			l.complain(t.place, "this scenario has no steps to run; add some, or tag it @skip")
		}
		l.locate(t)
		tests = append(tests, t)
	}
	return tests
}

// applyTag sets a field of the test from a tag such as @device=iPhone_15. Any other tag is the team's own.
func (t *test) applyTag(tag string) error {
	name, value, assigns := strings.Cut(strings.TrimPrefix(tag, "@"), "=")
	e := &t.Emulation
	fields := map[string]*string{
		"sign_in": &t.SignIn, "device": &e.Device, "viewport": &e.Viewport, "locale": &e.Locale,
		"timezone": &e.TimeZone, "color_scheme": &e.ColorScheme, "location": &e.Location,
	}
	switch name = strings.ReplaceAll(strings.ToLower(name), "-", "_"); {
	case !assigns:
	case name == "timeout":
		if t.Timeout.UnmarshalText([]byte(value)) != nil {
			return errors.New("write it like @timeout=90s")
		}
	case name == "device":
		e.Device = strings.ReplaceAll(value, "_", " ")
	case fields[name] != nil:
		*fields[name] = value
	default:
		for _, field := range slices.AppendSeq([]string{"timeout"}, maps.Keys(fields)) {
			if english.Slip(name, field) {
				return fmt.Errorf("write @%s=%s", field, value)
			}
		}
	}
	return nil
}

// signInOf returns the sign-in that a step such as "I am signed in as an admin" names, or "". After Then, such a step is a check.
func (l *loader) signInOf(step feature.Step) string {
	words := english.Read(step.Text).Skip("i am|i'm|we are|the user is").Drop(".")
	who, says := words.After("signed in as|logged in as")
	switch {
	case step.Outcome || l.isOwnStep(step.Text):
		return ""
	case words.Is("signed out|logged out|not signed in|not logged in"):
		return signedOut
	case !says || who.Has("with|using"):
		return ""
	}
	written := who.Skip("a|an|the").Literal()
	for _, name := range slices.Sorted(maps.Keys(l.project.SignIns)) {
		if english.Fold(name) == english.Fold(written) {
			return name
		}
	}
	return written
}

// acts reports whether some steps do more than say which page to be on, after which a test cannot start as someone else.
func acts(steps script) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return !english.Read(s.text).StartsWith("i am on|i'm on|i visit|i go to") })
}
