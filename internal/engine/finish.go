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

// Ending says how to finish a [Drive]. The public Ending documents its fields.
type Ending struct {
	Proof, Answer string
	Keep          bool
	Goal          string
	Vars          map[string]string
}

// Finish holds against the page that the goal is reached, and ends the run. After an error, the drive can go on.
func (d *Drive) Finish(ctx context.Context, ending Ending) (journal.Result, error) {
	_, err := d.say(ctx, func(ctx context.Context) (string, error) {
		d.pupil.Forget()
		err := d.driver.Prove(ctx, cmp.Or(ending.Goal, d.goal), ending.Proof, ending.Answer)
		if err == nil && ending.Keep {
			if err = d.keep(ending); err != nil {
				err = fmt.Errorf("not finished, as it could not be kept as a flow: %s", model.Fence(err.Error()))
			}
		}
		d.over = err == nil
		return "", err
	})
	if err != nil {
		return journal.Result{}, err
	}
	<-d.ended
	return d.result, d.err
}

// keep words the run's task anew, with its variables, and has its plan learned under those words.
func (d *Drive) keep(ending Ending) error {
	goal := cmp.Or(strings.TrimSpace(ending.Goal), d.goal)
	if goal == "" {
		return errors.New(`it has no goal; give one, such as "Add the product {{name}}"`)
	}
	vars := maps.Clone(d.vars)
	if ending.Vars != nil {
		named := task.Variables(goal)
		maps.DeleteFunc(vars, func(name, _ string) bool { return !slices.Contains(named, name) })
		maps.Copy(vars, ending.Vars)
	}
	declared := maps.Clone(vars)
	maps.DeleteFunc(declared, func(name, _ string) bool { return strings.HasPrefix(name, task.SecretPrefix) })
	for name := range vars {
		if !task.IsVariableName(name) {
			return fmt.Errorf("%q cannot name a variable; use letters, digits, spaces and _", name)
		}
	}
	all := d.withTypedSecrets(vars)
	request := d.job.request
	request.Task, request.Vars = task.Template(goal, all), vars
	// It is read just as the flow will be.
	j, err := d.window.client.prepare(request, &d.job.place)
	if err != nil {
		return err
	}
	if len(j.task.Steps) != 1 {
		return errors.New("its goal reads as several steps; give it as one sentence")
	}
	if err := d.pupil.BuildPlan(d.stage, j.task.Steps[0], declared); err != nil {
		return err
	}
	d.stage.Record(journal.Event{Kind: journal.Planned, Source: journal.Model, Task: &journal.Task{Query: request.Task, Vars: vars, Steps: j.task.Steps, Type: j.task.Type}})
	return nil
}

// withTypedSecrets returns the variables and one more for each secret that was typed, as a plan can only take those from its task.
// A password that has no name is also added to vars.
func (d *Drive) withTypedSecrets(vars map[string]string) map[string]string {
	all, redactor, unnamed := maps.Clone(vars), d.window.redactor, 0
	for _, deed := range d.stage.Results() {
		value := deed.Value
		if deed.FieldIntent != nil {
			value = deed.FieldIntent.Value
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
