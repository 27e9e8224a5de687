package journal

import "time"

// StepTimes returns how long each step took, by its number. Of a step that was repeated it is the sum, and the steps that one owns do not count for it.
func StepTimes(events []Event) map[int]time.Duration {
	times := map[int]time.Duration{}
	var running Event
	for _, e := range events {
		if e.Kind != StepStarted && e.Kind != StepFinished && e.Kind != Finished {
			continue
		}
		if running.Kind == StepStarted {
			times[running.Step] += e.Time.Sub(running.Time)
		}
		running = e
	}
	return times
}

// FailedStep returns the index of the step at which a run failed, or -1. Of steps that own one another, it is the innermost.
func FailedStep(r Result) int {
	found := -1
	for i, step := range r.Steps {
		if found >= 0 && step.Depth <= r.Steps[found].Depth {
			break
		} else if step.Status == Failed && r.Error != nil {
			found = i
		}
	}
	return found
}
