package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner/model"
)

// FinishOptions says how to finish an [InteractiveSession]. The public Ending documents its fields.
type FinishOptions struct {
	Proof, Answer string
	Keep          bool
	Goal          string
	Vars          map[string]string
}

// Finish checks on the page that the goal is reached, and ends the run. After an error, the run can go on.
func (s *InteractiveSession) Finish(ctx context.Context, options FinishOptions) (journal.Result, error) {
	_, err := s.call(ctx, func(ctx context.Context) (string, error) {
		s.recorder.Forget()
		err := s.driver.Prove(ctx, cmp.Or(options.Goal, s.goal), options.Proof, options.Answer)
		if err == nil && options.Keep {
			if err = s.keep(options); err != nil {
				err = fmt.Errorf("not finished, as it could not be kept as a flow: %s", model.Fence(err.Error()))
			}
		}
		s.over = err == nil
		return "", err
	})
	if err != nil {
		return journal.Result{}, err
	}
	<-s.ended
	return s.result, s.err
}

// keep words the run's task anew, with its variables, and has its plan learned under those words.
func (s *InteractiveSession) keep(options FinishOptions) error {
	goal := cmp.Or(strings.TrimSpace(options.Goal), s.goal)
	if goal == "" {
		return errors.New(`it has no goal; give one, such as "Add the product {{name}}"`)
	}
	vars := maps.Clone(s.vars)
	if options.Vars != nil {
		named := task.Variables(goal)
		maps.DeleteFunc(vars, func(name, _ string) bool { return !slices.Contains(named, name) })
		maps.Copy(vars, options.Vars)
	}
	declared := maps.Clone(vars)
	maps.DeleteFunc(declared, func(name, _ string) bool { return strings.HasPrefix(name, task.SecretPrefix) })
	for name := range vars {
		if !task.IsVariableName(name) {
			return fmt.Errorf("%q cannot name a variable; use letters, digits, spaces and _", name)
		}
	}
	all := s.withTypedSecrets(vars)
	request := s.job.request
	request.Task, request.Vars = task.Template(goal, all), vars
	// It is read just as the flow will be.
	j, err := s.session.client.prepare(request, &s.job.start)
	if err != nil {
		return err
	}
	if len(j.task.Steps) != 1 {
		return errors.New("its goal reads as several steps; give it as one sentence")
	}
	maps.Copy(declared, j.builtIns)
	if err := s.recorder.BuildPlan(s.executor, j.task.Steps[0], declared); err != nil {
		return err
	}
	s.executor.Record(journal.Event{Kind: journal.Planned, Source: journal.Model, Task: &journal.Task{Query: request.Task, Vars: vars, Steps: j.task.Steps, Type: j.task.Type, Emulation: s.session.resized()}})
	return nil
}

// withTypedSecrets returns the variables and one more for each secret that was typed, as a plan can only take those from its task.
// A password that has no name is also added to vars.
func (s *InteractiveSession) withTypedSecrets(vars map[string]string) map[string]string {
	all, redactor, unnamed := maps.Clone(vars), s.session.redactor, 0
	for _, result := range s.executor.Results() {
		value := result.Value
		if result.FieldIntent != nil {
			value = result.FieldIntent.Value
		}
		for _, found := range journal.SecretSlot.FindAllStringSubmatch(redactor.Conceal(value), -1) {
			plain := redactor.Reveal(found[0])
			if _, err := strconv.Atoi(found[1]); err != nil {
				all[task.SecretPrefix+found[1]] = ""
			} else if !slices.Contains(slices.Collect(maps.Values(vars)), plain) {
				name := task.SecretPrefix + "password"
				if unnamed++; unnamed > 1 {
					name += strconv.Itoa(unnamed)
				}
				vars[name], all[name] = plain, plain
			}
		}
	}
	return all
}
