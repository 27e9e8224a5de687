package suite

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/report"
)

// outcome is a run that has ended, read from its journal.
type outcome struct {
	*report.Run
	events  []journal.Event
	repairs []report.Repair
	// values are those that errand gave to {{unique}} and the like.
	values map[string]string
}

// asFailure returns a run that is no test's own under its name, or nil if it passed.
func (o outcome) asFailure(name string) *report.Run {
	if o.Error == "" {
		return nil
	}
	o.Title, o.Hook = name, true
	return o.Run
}

func (r *round) outcomeOf(ctx context.Context, t *test, result journal.Result) outcome {
	o := outcome{Run: &report.Run{ID: result.ID, URL: result.FinalURL, Place: t.place}}
	if result.Error != nil {
		o.Error = *result.Error
	} else if result.Status != journal.Succeeded {
		o.Error = "the run ended as " + string(result.Status)
	}
	// Without its journal, a run still has its result.
	_, o.events, _ = r.Client.Journal(ctx, result.ID)
	task, times := journal.TaskOf(o.events), journal.StepTimes(o.events)
	o.values = task.BuiltIns
	for i, step := range result.Steps {
		at, hint := t.place, ""
		if i < len(task.Lines) {
			if written, found := t.steps.stepAt(task.Lines[i]); found {
				at, hint = written.place, written.hint
			}
		}
		if o.Steps = append(o.Steps, report.Step{Step: step, Place: at, Duration: times[i+1]}); i == journal.FailedStep(result) {
			if o.Place, o.Step = at, step.Text; hint != "" {
				o.Error += "\n" + hint
			}
		}
	}
	for _, e := range o.events {
		switch {
		case e.Kind == journal.Logged && !slices.Contains(o.Console, e.Text):
			o.Console = append(o.Console, e.Text)
		case e.Request != nil:
			o.Requests = append(o.Requests, *e.Request)
		case e.Step < 1 || e.Step > len(o.Steps):
		case e.Kind == journal.Repaired:
			o.noteRepair(e.Step, e.Text)
		case e.Kind == journal.HandedOver:
			o.noteRepair(e.Step, "the model took over: "+e.Text)
		}
	}
	if _, last := journal.Observations(o.events); last != nil && o.Error != "" {
		if seen, err := r.Client.Store().EvidenceAt(ctx, result.ID, last.Seq); err == nil && len(seen.Screenshot) > 0 {
			o.Screenshot, o.ScreenshotPath = seen.Screenshot, r.Client.Store().LocateScreenshot(result.ID, last.Seq)
		}
	}
	return o
}

func (o *outcome) noteRepair(number int, change string) {
	step := o.Steps[number-1]
	if repair := (report.Repair{Place: step.Place, Step: step.Text, Change: change}); !slices.Contains(o.repairs, repair) {
		o.repairs = append(o.repairs, repair)
	}
}
