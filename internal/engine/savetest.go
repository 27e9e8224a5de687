package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner/memory"
	"github.com/errand/errand/internal/planner/model"
)

// trail is what a session's interactive runs have done, since the latest that began at an address.
type trail struct {
	start, goal string
	// earlier are the actions of the runs that have ended, and latest those of the last.
	earlier, latest []describe.Action
}

// beginTrail is for a run that is about to start.
func (s *InteractiveSession) beginTrail() {
	t := &s.session.trail
	if t.earlier, t.latest = append(t.earlier, t.latest...), nil; s.job.start.url == "" {
		return
	}
	*t = trail{start: s.asWritten(s.job.start.url), goal: s.session.redactor.Redact(s.goal)}
	if s.session.current() != nil {
		s.session.window.ClearLog()
	}
}

// extendTrail comes after each action, as the next run will not know this one's secrets by name.
func (s *InteractiveSession) extendTrail() {
	actions := memory.Taken(s.executor.Results())
	for i, a := range actions {
		actions[i].Value, actions[i].Phrase = s.asWritten(a.Value), s.asWritten(a.Phrase)
	}
	s.session.trail.latest = actions
}

var unnamedSecret = regexp.MustCompile(`\{\{secret\.\d+\}\}`)

// asWritten returns a value as a step has it: with {{unique}} and its secrets as variables, and a mask for a secret that has no name.
func (s *InteractiveSession) asWritten(value string) (written string) {
	rest := unnamedSecret.ReplaceAllString(s.session.redactor.Conceal(value), journal.Mask)
	for _, slot := range journal.SecretSlot.FindAllString(rest, -1) {
		var before string
		before, rest, _ = strings.Cut(rest, slot)
		written += describe.Literal(before) + slot
	}
	written += describe.Literal(rest)
	if unique := s.job.request.builtIns[task.Unique]; unique != "" {
		written = strings.ReplaceAll(written, unique, "{{"+task.Unique+"}}")
	}
	return written
}

// SaveTest writes what the session's interactive runs have done as a test, whether or not they went well, and does not run it.
// It ends with the checks, which are the request's Task, and with one for each kind of fault that those do not speak of.
func (s *Session) SaveTest(ctx context.Context, path, name string, checks Request) (saved Flow, steps string, err error) {
	if s.trail.start == "" {
		return saved, "", errors.New("there is nothing to save yet; call open with a url, and act")
	}
	lines, err := s.trail.steps(filepath.Dir(path))
	if err != nil {
		return saved, "", errors.New(s.redactor.Redact(err.Error()))
	}
	written, err := task.Written(checks.Task)
	if checks.Task = strings.TrimSpace(checks.Task); checks.Task != "" {
		if checks.URL = flow.Origin(s.trail.start); err == nil {
			err = firstMistake(s.client.Check(ctx, checks))
		}
		if err != nil {
			return saved, "", fmt.Errorf("the test was not saved, as its checks cannot be read: %w", err)
		}
		lines = append(lines, checks.Task)
	}
	text := s.redactor.Redact(strings.Join(append(lines, healthCheck(written)...), "\n") + "\n")
	// A password is known for one only once it has been typed, which may be after the goal or the address named it.
	content := flow.New(text, s.redactor.Redact(s.trail.start), s.resized()).WithMasksNamed()
	content.Name = s.redactor.Redact(cmp.Or(name, s.trail.goal))
	saved, err = writeFlow(content, path)
	return saved, content.Task, err
}

func firstMistake(mistakes []Mistake) error {
	switch {
	case len(mistakes) == 0:
		return nil
	case mistakes[0].Variable != "":
		return fmt.Errorf("{{%s}} has no value; write the value itself", mistakes[0].Variable)
	}
	return errors.New(mistakes[0].Message)
}

// steps words the actions for a test in a folder.
func (t trail) steps(folder string) (steps []string, err error) {
	for i, a := range slices.Concat(t.earlier, t.latest) {
		if near, err := filepath.Rel(folder, a.Value); a.Verb == step.Upload && err == nil {
			a.Value = filepath.ToSlash(near)
		}
		if text := describe.Step(a); text != "" {
			steps = append(steps, text)
		} else if a.Verb != step.Scroll { // a step scrolls to its target anyway
			what := string(a.Verb)
			if a.Target != nil {
				what += " " + model.Fence(a.Target.String())
			}
			return nil, fmt.Errorf("the test was not saved, as no written step says action %d (%s); call open with the url, and do it by a whole element that has a name", i+1, what)
		}
	}
	return steps, nil
}

// healthCheck is one step, so that a failure tells of every kind of fault.
func healthCheck(given []task.WrittenStep) []string {
	kinds := []step.Matcher{step.ConsoleError, step.FailedRequest, step.BrokenImage}
	for _, s := range given {
		readings, _ := grammar.Parse(s.Text)
		for _, reading := range readings {
			for _, claim := range reading.Claims {
				kinds = slices.DeleteFunc(kinds, func(kind step.Matcher) bool { return kind == claim.Test })
			}
		}
	}
	nouns, list := map[step.Matcher]string{step.ConsoleError: "console errors", step.FailedRequest: "failed requests", step.BrokenImage: "broken images"}, ""
	for i, kind := range kinds {
		if i > 0 && i == len(kinds)-1 {
			list += " or "
		} else if i > 0 {
			list += ", "
		}
		list += nouns[kind]
	}
	if list == "" {
		return nil
	}
	return []string{"Verify that there are no " + list}
}
