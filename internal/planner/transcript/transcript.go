// Package transcript writes what a person meant in a demonstration as steps, each proved on the page as it was just before.
package transcript

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/describe"
)

// Transcript is a demonstration as a task.
type Transcript struct {
	// Start is the address at which it begins.
	Start string
	Steps []Step
	// Values are those that the person entered, less the Secrets.
	Values  []Value
	Secrets []Secret
}

// Step is an action in words.
type Step struct {
	demonstration.Action
	Text string
	// Doubt, unless it is "", says what a person should know before the flow is run.
	Doubt string
	// Reading is the value that it reads or checks, List the table that it reads, and Secret the name of the one that it types.
	Reading, Secret string
	List            *records.List
	Claim           *step.Assertion

	// variable is the name under which later steps may use the Reading.
	variable string
}

// Task returns the steps, one a line.
func (t Transcript) Task() string {
	var text strings.Builder
	for i, s := range t.Steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, s.Text)
	}
	return text.String()
}

// Writer writes the transcripts of one demonstration, again and again as it grows.
type Writer struct {
	// Start is the address that was opened, and Folder the working folder, which the paths of uploads start from.
	Start, Folder string
	// Known has the user's secrets by name.
	Known map[string]string

	// worded and pointed remember the words that have been found, which takes many searches of a page.
	worded  map[describe.Action]string
	pointed map[*page.Snapshot]Step
}

// Write puts some actions into words. The values of these names become variables.
func (w *Writer) Write(actions []demonstration.Action, variables ...string) Transcript {
	if w.worded == nil {
		w.worded = map[describe.Action]string{}
	}
	d := draft{Writer: w, Transcript: Transcript{Start: w.Start}, variables: variables}
	for len(actions) > 0 && actions[0].Verb == step.Navigate {
		d.Transcript.Start, actions = actions[0].Value, actions[1:]
	}
	for _, a := range actions {
		d.add(a)
	}
	return d.Transcript
}

// draft is a transcript that is being written.
type draft struct {
	*Writer
	Transcript
	variables []string
}

func (d *draft) add(a demonstration.Action) {
	if a.Verb.Is(step.Checking) {
		s := d.pointedAt(a.Input)
		a.Target, s.Text = s.Target, d.withVariables(s.Text, a)
		s.Action = a
		d.Steps = append(d.Steps, s)
		return
	}
	s, values := Step{Action: a}, len(d.Values)
	said := d.actionOf(&s)
	if s.Text = d.word(said, alternatives(a)); s.Text == "" && a.Verb == step.Set {
		d.Values = d.Values[:values]
		for _, part := range a.Parts {
			d.add(part)
		}
		return
	}
	if s.Text == "" && a.Selector != "" && said.Target != nil && a.Verb != step.Drag {
		s.Text, s.Doubt = describe.Unseen(said, "`css="+a.Selector+"`"), "no words name this element alone, so a selector does, which a change to the page may break"
	}
	if s.Text == "" {
		// Without the step, the flow would go on and do something else. With this one it stops.
		s.Text = fmt.Sprintf(`Verify that the page shows "a step to write by hand: %s"`, strings.ReplaceAll(string(a.Verb), "_", " "))
		s.Doubt = "errand has no words for what you did here; write this step in the flow yourself"
	}
	s.Text = d.withVariables(s.Text, a)
	d.Steps = append(d.Steps, s)
}

// actionOf returns an action as a step says it.
func (d *draft) actionOf(s *Step) describe.Action {
	a := s.Action
	said := describe.Action{Verb: a.Verb, Target: a.Target, Destination: a.Destination, Value: a.Value, Phrase: describe.Literal(a.Phrase)}
	switch a.Verb {
	case step.Fill, step.Set, step.Append, step.Type, step.Accept:
		if said.Value = d.valueOf(s); a.Verb == step.Type {
			said.Target = nil
		}
	case step.Press:
		if !d.needsTarget(a) {
			said.Target = nil
		}
	case step.Navigate:
		said.Value = describe.Literal(addressFrom(a.Before.URL, a.Value))
	case step.Upload:
		paths := strings.Split(a.Value, "\n")
		for i, path := range paths {
			if near, err := filepath.Rel(d.Folder, path); err == nil && filepath.IsLocal(near) {
				paths[i] = filepath.ToSlash(near)
			}
		}
		said.Value = describe.Literal(strings.Join(paths, "\n"))
	case step.Back:
		said.Value = ""
	}
	return said
}

// needsTarget reports whether a key must say where it goes, as the clicks and tabs that put the focus there are no steps.
func (d *draft) needsTarget(a demonstration.Action) bool {
	if a.Target == nil || a.Caret != nil || a.Value == "Escape" || !a.Target.Is(page.Control) {
		return false
	}
	if len(d.Steps) == 0 {
		return true
	}
	last := d.Steps[len(d.Steps)-1]
	if last.Verb == step.Press || last.Target != nil && a.Before.Refind(last.Target) == a.Target {
		return last.Verb == step.Press && a.Target.Is(page.Editable) && a.Before.Refind(last.Target) != a.Target
	}
	return a.Target.Is(page.Editable) || last.After == nil || a.Before.Refind(last.After.Focused()) != a.Target
}

// alternatives lists the elements that an action may be said to be on, the best first.
func alternatives(a demonstration.Action) []*page.Element {
	t := a.Target
	if t == nil || !a.Verb.Is(step.Clicking) && a.Verb != step.Drag && a.Verb != step.Upload {
		return []*page.Element{t}
	}
	// A row or a card is opened by its name, wherever in it the click was.
	if name := nameIn(t); name != nil && (t.Has("row", "listitem") || t.Role == "generic" && t.Name+t.Text == "") {
		if a.Verb == step.Drag || t.Role == "row" || a.Part == nil || a.Part.Shown() == "" {
			return []*page.Element{name, t, a.Part}
		}
		return []*page.Element{a.Part, t}
	}
	return []*page.Element{t, a.Part}
}

// nameIn returns the plain words in an element that tell it from others, or else its first, or nil.
func nameIn(e *page.Element) *page.Element {
	texts := page.Filter(e.Within(), func(part *page.Element) bool {
		control := part.Closest(func(around *page.Element) bool { return around.Is(page.Control) })
		return strings.ContainsFunc(part.Shown(), unicode.IsLetter) && !isGenerated(part.Shown()) && !part.Is(page.VisuallyHidden) &&
			(control == nil || control.Contains(e)) && len(part.Within()) == 0
	})
	const tried = 3
	for _, text := range texts[:min(len(texts), tried)] {
		if e.Role == "row" && len(e.Snapshot().All(func(other *page.Element) bool { return other.Shown() == text.Shown() })) == 1 {
			return text
		}
	}
	return cmp.Or(texts...)
}

var oneLongWord = regexp.MustCompile(`^[a-z0-9-]{12,}$`)

// isGenerated reports whether a text looks like an id, which another copy of the app would not have.
func isGenerated(text string) bool {
	return oneLongWord.MatchString(text) && strings.ContainsFunc(text, unicode.IsDigit)
}

// headingOf returns the heading of the column that a drag ends in, or nil.
func headingOf(zone *page.Element, drag describe.Action) *page.Element {
	for ; zone != nil && drag.Value == "" && drag.Target != nil && !zone.Contains(drag.Target); zone = zone.Up() {
		if headings := page.Filter(zone.Within(), func(e *page.Element) bool { return e.Role == "heading" }); headings != nil {
			return headings[0]
		}
	}
	return nil
}

// word returns the step for the first of the targets that words can name, or "".
func (w *Writer) word(a describe.Action, targets []*page.Element) string {
	destinations := []*page.Element{a.Destination}
	if to := a.Destination; to != nil && to.Name+to.Text == "" {
		destinations = slices.Insert(destinations, 0, cmp.Or(headingOf(to, a), nameIn(to), to))
	}
	for i, target := range targets {
		if a.Target == nil && i > 0 || a.Target != nil && target == nil {
			continue
		}
		for _, a.Destination = range destinations {
			if a.Target != nil {
				a.Target = target
			}
			text, known := w.worded[a]
			if !known {
				text = describe.StepBy(a, wordsFor)
				w.worded[a] = text
			}
			if text != "" {
				return text
			}
		}
	}
	return ""
}

// wordsFor calls an element by the start of a name that goes on with a count or a description.
// It calls a text area by its own name, as the text nearest to it is often that of a toolbar.
func wordsFor(e *page.Element, purpose locator.Purpose) string {
	name := e.ShortName()
	if e.Is(page.Multiline) {
		name = strings.TrimRight(e.Name, " :*")
	}
	if name != "" {
		if words := describe.Suiting(e, purpose, func(words string) bool { return strings.Contains(words, describe.Quote(name)) }); words != "" {
			return words
		}
	}
	return describe.Element(e, purpose)
}

// addressFrom leaves out the site if a step stays on it, so that the flow can be moved to a copy.
func addressFrom(here, address string) string {
	from, fromErr := url.Parse(here)
	to, toErr := url.Parse(address)
	if cmp.Or(fromErr, toErr) != nil || to.Host == "" {
		return address
	}
	if path, stays := strings.CutPrefix(address, from.Scheme+"://"+from.Host+"/"); stays && !strings.HasPrefix(path, "/") {
		return "/" + path
	}
	return address
}

// spelled writes the value of one of the browser's own date fields as a person would.
func spelled(a demonstration.Action) string {
	if a.Target != nil && strings.HasPrefix(a.Target.Type, "date") {
		if date, ok := english.Date(a.Value, a.Before.Now()); ok && date.Second() == 0 {
			return demonstration.Spell(date)
		}
	}
	return a.Value
}
