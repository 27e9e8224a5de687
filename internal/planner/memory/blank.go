package memory

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// marked returns an action with task.Blank for each value that is a row's empty cell.
func (r *replay) marked(planned plan.Action) plan.Action {
	values := slices.Clone(r.values)
	for i, value := range values {
		if strings.TrimSpace(value) == "" && task.HasBlank(r.memory.current.step) {
			values[i] = task.Blank
		}
	}
	return planned.With(values)
}

// checkBlanks refuses a plan that finds its way by an empty cell, as it would find another record.
func (r *replay) checkBlanks() error {
	for _, planned := range r.Actions {
		marked := r.marked(planned)
		texts := []string{marked.Phrase}
		if !planned.Verb.Is(step.Entering) || planned.Verb == step.Accept {
			texts = append(texts, marked.Value)
		}
		collect := func(text string) string { texts = append(texts, text); return text }
		if marked.Target != nil {
			marked.Target.Rewrite(collect, collect)
		}
		if marked.Onto != nil {
			marked.Onto.Rewrite(collect, collect)
		}
		if strings.Contains(strings.Join(texts, ""), task.Blank) {
			return planner.FatalError{Err: fmt.Errorf("a cell is empty, and %s needs it to say what is meant; fill it in, or take the row out", marked)}
		}
	}
	return nil
}

// leave passes over an action whose value is an empty cell.
func (r *replay) leave(ctx context.Context, planned plan.Action) error {
	r.planned = plan.Action{}
	field, err := r.find(ctx, planned.Target)
	if err != nil || field == nil {
		return err
	}
	return widget.Leave(ctx, r, field)
}
