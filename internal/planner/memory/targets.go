package memory

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/planner"
)

// How a replay finds the targets of its plan.

// find waits for a target, then goes by the rest of its fingerprint, then by the rules, and then asks the model.
// It returns nil for an optional one that is not there.
func (r *replay) find(ctx context.Context, f *locator.Fingerprint) (found *page.Element, err error) {
	if f == nil {
		return nil, nil
	}
	if r.planned.DependsOn == plan.OnPage || r.planned.DependsOn == plan.OnParams && !r.same {
		r.memory.current.adapted = r.planned.DependsOn == plan.OnParams
		return r.ask(ctx, errors.New("it depends on what the page shows now"))
	}
	timeout, began, by := planner.Timeout, time.Now(), journal.Source("")
	if r.planned.Optional {
		timeout = grace / 2
	}
	err = r.Await(ctx, timeout, func(s *page.Snapshot) (err error) {
		if found, err = f.Find(s); found != nil || r.planned.Has(plan.TogglesLabel) || errors.As(err, new(*locator.Ambiguous)) {
			by = ""
			return err
		}
		if found, by = f.ByTestID(s), journal.Memory; found == nil {
			found, by = f.ByRules(s), journal.Rules
		}
		if found == nil {
			return err
		} else if time.Since(began) < grace {
			found = nil
			return planner.Retryable(err)
		}
		return nil
	})
	if err != nil && r.planned.Optional && ctx.Err() == nil {
		return nil, nil
	}
	if err != nil && r.memory.healer != nil && !r.asked && r.Recoverable(ctx, err) {
		r.asked, by = true, journal.Model
		found, err = r.ask(ctx, errors.New("it is not on the page as it was"))
	} else if missing, lost := errors.AsType[*locator.Missing](err); lost {
		err = lostTarget{missing, "run the task once with a model to repair its plan"}
	}
	if err == nil && by != "" {
		r.memory.repair(r, by, fmt.Sprintf("%s is now %s", f, found))
	}
	return found, err
}

// lostTarget is a missing target whose words are the plan's, and not the user's.
type lostTarget struct {
	*locator.Missing
	advice string
}

func (l lostTarget) Unwrap() error { return l.Missing }
func (l lostTarget) Error() string {
	return fmt.Sprintf("the remembered %s is not on the page; %s", l.Words, l.advice)
}

func (r *replay) ask(ctx context.Context, why error) (*page.Element, error) {
	r.healed = true
	found, err := r.memory.healer.Locate(ctx, r, r.memory.current.step, fmt.Sprintf("%s (%s)", r.planned, why))
	if err == nil && found == nil {
		err = fmt.Errorf("the page has no element for the remembered %s", r.planned)
	}
	return found, err
}
