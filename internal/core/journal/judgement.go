package journal

import (
	"fmt"
	"math"
)

// Judgement is how well a run did its task.
type Judgement struct {
	Summary string `json:"summary"`
	// Score is from 1 to 10.
	Score     int    `json:"score"`
	Reasoning string `json:"reasoning"`
	// By is the model that judged, or "checks".
	By string `json:"by"`
}

// ByChecks is the judge of a run that no model judged.
const ByChecks = "checks"

// PassMark is the lowest score of a task that was done.
const PassMark = 7

// judgeByChecks scores a run that no model judged: by its weakest action if it succeeded, and otherwise by how far it got.
func judgeByChecks(r Result) *Judgement {
	done, actions, weakest := 0, 0, 1.0
	for _, step := range r.Steps {
		if step.Status == Succeeded {
			done, actions, weakest = done+1, actions+len(step.Actions), min(weakest, step.Confidence)
		}
	}
	const unjudged = "No model judged this run; the score comes from the checks. "
	j := &Judgement{By: ByChecks, Summary: fmt.Sprintf("Did %d of %s, in %s.", done, Count(len(r.Steps), "step"), Count(actions, "action"))}
	if r.Status == Succeeded {
		if r.StoppedBefore != "" {
			j.Summary = "Stopped before: " + r.StoppedBefore + "."
		}
		j.Score = max(PassMark, int(math.Round(10*weakest)))
		j.Reasoning = unjudged + fmt.Sprintf("The lowest confidence of a step was %.0f%%.", 100*weakest)
		return j
	}
	j.Score = 1 + 4*done/max(len(r.Steps), 1)
	if j.Reasoning = unjudged + "The run did not succeed."; r.Error != nil {
		j.Reasoning = unjudged + "The run did not succeed: " + *r.Error
	}
	return j
}

// Count writes a number with its noun: "1 step", "2 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
