package library

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

// FlowVariable is one that a run of a flow gives a value for.
type FlowVariable struct {
	Name   string `json:"name"`
	Value  string `json:"value,omitempty" doc:"The saved value, which a run has unless it gives another"`
	Secret bool   `json:"secret,omitempty" doc:"It takes a password, so no value is saved"`
}

// FlowEdit is a change to a flow. What it leaves out stays as it is.
type FlowEdit struct {
	Name     *string    `json:"name,omitempty"`
	Task     *string    `json:"task,omitempty"`
	URL      *string    `json:"url,omitempty"`
	Vars     queue.Vars `json:"vars,omitempty" doc:"All its saved values"`
	Revision int        `json:"revision,omitempty" doc:"The one that was edited, so that a later change is not undone"`
}

// FlowReport is what can be said of a flow without a browser.
type FlowReport struct {
	Mistakes  []FlowMistake  `json:"mistakes"`
	Variables []FlowVariable `json:"variables"`
	Literals  []flow.Literal `json:"literals" doc:"The values that its steps enter, which could be variables"`
}

// FlowMistake is something that would keep a flow from running as it is written.
type FlowMistake struct {
	Line    int    `json:"line" doc:"That of the task, from 1, or 0 for the flow as a whole"`
	Message string `json:"message"`
}

func (l *Library) variablesOf(content flow.Flow) []FlowVariable {
	names := content.Variables()
	// The flows that it calls may need secrets of their own.
	if script, err := (engine.Request{Task: content.Task, Access: l.queue.Access}).Script(); err == nil {
		names = content.LessBuiltIns(task.WithThoseAt(script.Variables(), content.URL))
	}
	_, secret, _ := content.Secrets() // of a task that cannot be read, it goes by the names
	variables := make([]FlowVariable, len(names))
	for i, name := range names {
		variables[i] = FlowVariable{Name: name, Secret: slices.Contains(secret, name) || task.IsSecretName(name)}
		if !variables[i].Secret {
			variables[i].Value, _ = task.Lookup(content.Vars, name)
		}
	}
	return variables
}

func (e FlowEdit) applyTo(content flow.Flow) (flow.Flow, error) {
	if e.Task != nil {
		content.Task = *e.Task
	}
	if e.URL != nil {
		content.URL = strings.TrimSpace(*e.URL)
	}
	if e.Vars != nil {
		content.Vars = e.Vars
	}
	if strings.TrimSpace(content.Task) == "" {
		return content, engine.FieldError{Field: "task", Err: mistake("the flow has no steps; write at least one")}
	}
	if err := task.CheckSize(content.Task); err != nil {
		return content, engine.FieldError{Field: "task", Err: mistake("%w", err)}
	}
	if _, err := weburl.Parse(content.URL); err != nil && e.URL != nil && content.URL != "" && !strings.HasPrefix(content.URL, "/") {
		return content, engine.FieldError{Field: "url", Err: mistake("%w", err)}
	}
	return content, nil
}

// Edit changes a flow. It takes steps that cannot be read, as a model may do them.
func (l *Library) Edit(ctx context.Context, id string, edit FlowEdit) (SavedFlow, error) {
	row, before, err := l.load(ctx, id)
	if err != nil {
		return SavedFlow{}, err
	}
	overtaken := conflict("the flow has been changed since you opened it; copy your changes, and make them again on the flow as it is now")
	if edit.Revision != 0 && edit.Revision != row.Revision {
		return SavedFlow{}, overtaken
	}
	old, removed := before.Content(), false
	content, err := edit.applyTo(old)
	if err == nil && edit.Name != nil {
		row.Name, err = l.nameFor(ctx, id, *edit.Name, "")
	}
	if err == nil && (content.Task != old.Task || content.URL != old.URL || !maps.Equal(content.Vars, old.Vars)) {
		var encoded []byte
		if encoded, err = content.Encode(); err == nil {
			_, removed, err = l.write(ctx, &row, string(encoded))
		}
	}
	if err != nil {
		return SavedFlow{}, err
	}
	row.Revision++
	if revised, err := l.store.ReviseFlow(ctx, row); err != nil {
		return SavedFlow{}, err
	} else if !revised {
		return SavedFlow{}, overtaken
	}
	saved, err := l.describe(ctx, row)
	saved.SecretsRemoved = removed
	return saved, err
}

// Check reports on a flow as an edit would leave it, and changes nothing.
func (l *Library) Check(ctx context.Context, id string, edit FlowEdit) (FlowReport, error) {
	report := FlowReport{Mistakes: []FlowMistake{}, Variables: []FlowVariable{}, Literals: []flow.Literal{}}
	_, saved, err := l.load(ctx, id)
	if err != nil {
		return report, err
	}
	content, err := edit.applyTo(saved.Content())
	if fault, is := errors.AsType[engine.FieldError](err); is {
		if report.Mistakes = []FlowMistake{{Message: err.Error()}}; fault.Field == "task" {
			return report, nil
		}
		content.URL = "localhost" // so that the steps are still read
	}
	report.Variables, report.Literals = l.variablesOf(content), append(report.Literals, content.Literals()...)
	request, err := engine.FlowOf(content, "").Request("", nil)
	if err != nil {
		return report, err
	}
	// Each run may give a secret, so one that the server lacks is no mistake.
	for _, variable := range report.Variables {
		if variable.Secret {
			request.Vars[variable.Name] = "given-by-each-run"
		}
	}
	request.Access = l.queue.Access
	for _, m := range l.client.Check(ctx, request) {
		if m.NoStart {
			m.Message = "the flow does not say where to start; give it a start address"
		}
		if m.Message != "" {
			report.Mistakes = append(report.Mistakes, FlowMistake{cmp.Or(m.Line, lineQuotedBy(m.Message, content.Task)), m.Message})
		}
	}
	return report, nil
}

// lineQuotedBy finds the line that a mistake in the task's indentation starts by quoting, or gives 0.
func lineQuotedBy(message, text string) int {
	return 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasPrefix(message, "`"+strings.TrimSpace(line)+"`")
	})
}
