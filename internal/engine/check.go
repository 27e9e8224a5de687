package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/lang/task"
)

// Mistake is something wrong with a request that shows without a browser.
type Mistake struct {
	// Line is that of the task's text, or 0 for the request as a whole.
	Line int
	// Message holds no secret. It is empty if the mistake is that Variable has no value, or that there is NoStart.
	Message, Variable string
	NoStart           bool
}

// Check makes the checks that come before a run. Unlike a run it goes on after a mistake, wherever it can.
func (c *Client) Check(ctx context.Context, request Request) (mistakes []Mistake) {
	s := c.NewSession()
	note := func(line int, message string) {
		mistakes = append(mistakes, Mistake{Line: line, Message: s.redactor.Redact(message)})
	}
	script, err := request.Script()
	// A call that is wrong is taken out, so that the steps around it can be read.
	for lines := strings.Split(request.Task, "\n"); err != nil; script, err = request.Script() {
		call, ok := errors.AsType[*task.CallError](err)
		if !ok || slices.ContainsFunc(mistakes, func(m Mistake) bool { return m.Line == call.Line }) {
			note(0, err.Error())
			return mistakes
		}
		note(call.Line, err.Error())
		lines[call.Line-1] = margin.FindString(lines[call.Line-1]) + idleStep
		request.Task = strings.Join(lines, "\n")
	}
	secrets, err := c.knownSecrets(ctx)
	if err != nil {
		return []Mistake{{Message: err.Error()}}
	}
	vars := map[string]string{}
	maps.Copy(vars, request.Vars)
	for _, name := range script.Variables() {
		if _, given := task.Lookup(vars, name); given || task.IsBuiltIn(name) {
			continue
		}
		if secret, is := strings.CutPrefix(name, task.SecretPrefix); is {
			_, err := request.secretNamed(secrets, secret)
			if err == nil {
				continue
			}
			note(script.FirstUse(name), err.Error())
		} else {
			mistakes = append(mistakes, Mistake{Line: script.FirstUse(name), Variable: name})
		}
		vars[name] = "/no-value"
	}
	request.Vars = vars

	j, err := c.prepare(request, nil)
	if err == nil {
		j, err = c.withBuiltIns(ctx, j, nil)
	}
	err = cmp.Or(err, s.registerSecrets(&j))
	// A model is not asked for one, as it might choose another each time.
	if err == nil && j.noStart {
		mistakes, j.noStart = append(mistakes, Mistake{NoStart: true}), false
	}
	if err == nil {
		err = cmp.Or(s.attachModel(ctx, &j), s.installGuard(&j), c.loadPlans(ctx, &j))
	}
	if step, message := cutStep(err); step >= 0 {
		note(script.LineOf(step), message)
	} else if err != nil {
		note(0, message)
	} else {
		s.checkSteps(j, note)
	}
	return mistakes
}

// idleStep stands in for one that is wrong.
const idleStep = "Take a screenshot"

var (
	margin     = regexp.MustCompile(`^[\s-]*`)
	stepPrefix = regexp.MustCompile(`^(?:in )?step (\d+)[:,] `)
)

// checkSteps notes each step that no planner can take.
func (s *Session) checkSteps(j job, note func(line int, message string)) {
	j.task.Steps = slices.Clone(j.task.Steps)
	for first := true; ; first = false {
		_, err := s.newAgent(j)
		step, message := cutStep(err)
		if step < 0 || step >= len(j.task.Steps) || j.task.Steps[step] == idleStep {
			if err != nil && first {
				note(0, message)
			}
			return
		}
		message, _, _ = strings.Cut(message, "\n")
		note(j.task.Lines[step], message)
		j.task.Steps[step] = idleStep
	}
}

// cutStep returns the index of the step that an error names, or -1, and the rest of its words.
func cutStep(err error) (step int, message string) {
	if err == nil {
		return -1, ""
	}
	found := stepPrefix.FindStringSubmatch(err.Error())
	if found == nil {
		return -1, err.Error()
	}
	number, _ := strconv.Atoi(found[1])
	return number - 1, err.Error()[len(found[0]):]
}
