package demo

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// Goal is what `errand doctor --model` asks. It takes a model, which must compare projects, open one and change it.
const Goal = "Give Urgent priority to the In Progress project with the lowest progress"

// HandlerForGoal is [Handler] with a check, which says how the tracker's projects differ from those that [Goal] would leave.
func HandlerForGoal() (handler http.Handler, check func() error) {
	t := newTracker()
	return t.handler(), t.checkGoal
}

func (t *tracker) checkGoal() error {
	const meant = "Onboarding refresh"
	var faults []string
	before := newTracker()
	for _, p := range t.list(filter{}) {
		want, err := before.get(p.ID)
		if want.Name == meant {
			want.Priority = "Urgent"
		}
		switch {
		case err != nil:
			faults = append(faults, fmt.Sprintf("%q was created", p.Name))
		case p.Priority != want.Priority:
			faults = append(faults, fmt.Sprintf("%q has the priority %s and should have %s", p.Name, p.Priority, want.Priority))
		case p.Status != want.Status:
			faults = append(faults, fmt.Sprintf("%q has the status %s and should have %s", p.Name, p.Status, want.Status))
		}
	}
	if faults != nil {
		return errors.New(strings.Join(faults, ", and "))
	}
	return nil
}
