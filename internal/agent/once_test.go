package agent_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/harness/pagetest"
)

const orderForm = `<form><label>Item <input name="item"></label><button>Order</button></form>`

func wantUncertain(t *testing.T, r *pagetest.Result, want bool) {
	t.Helper()
	if r.Uncertain != want {
		t.Errorf("uncertain is %t; want %t", r.Uncertain, want)
	}
}

func TestNoInputIsSentThatCouldNotBeJournaled(t *testing.T) {
	pagetest.Test(t, orderForm, func(t *testing.T, s *pagetest.Session) {
		s.Sink = func(e journal.Event) error {
			if e.Kind == journal.ActionStarted && e.Action.Verb == step.Click {
				return errors.New("the disk is full")
			}
			return nil
		}
		s.Run("Type Tea into Item. Click Order.").Want("", "disk is full")
	})
}

func TestInputWithNoEffectIsNotSentAgain(t *testing.T) {
	pagetest.Test(t, `<button>Order</button>`, func(t *testing.T, s *pagetest.Session) {
		if r := s.Run("Click Order").Want("", "effect|nothing"); len(r.Inputs) != 1 {
			t.Errorf("sent %q; want one click", r.Inputs)
		}
	})
}

func TestCrash(t *testing.T) {
	const crash = journal.CrashError("the tab has crashed")
	for name, c := range map[string]struct {
		task, saved, advice string
		at                  step.Verb
		uncertain           bool
	}{
		"in a write":       {"Type Tea into Item. Click Order.", `{"item":"Tea"}`, "look at the site", step.Click, true},
		"after a write":    {"Click Order. Hover over Order.", `{"item":""}`, "look at the site", step.Hover, true},
		"before any write": {"Hover over Order. Click Order.", "", "run the task again", step.Hover, false},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, orderForm, func(t *testing.T, s *pagetest.Session) {
				s.Intercept = func(a journal.Action, _ *journal.Observation) error {
					if a.Verb == c.at {
						return crash
					}
					return nil
				}
				wantUncertain(t, s.Run(c.task).Want(c.saved, "crashed.*"+c.advice), c.uncertain)
			})
		})
	}
}

// The server answers 500 to Add, and the page shows the item all the same.
func TestUnconfirmed(t *testing.T) {
	const added = `{"item":"Lentils"}`
	for name, c := range map[string]struct{ then, saved, fails string }{
		"admits no write":         {`Click Order. Verify that the page shows "Ordered".`, added, "step 2: .*500"},
		"the same page":           {"Verify that the list shows Lentils.", added, "500.*freshly loaded"},
		"an unrelated check":      {`Click Pantry. Verify that the page shows "Stock".`, added, "500"},
		"a fresh page settles it": {"Click Pantry. Verify that the page shows Lentils. Click Order.", added + ` {"order":1}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, "verdicts/unconfirmed", func(t *testing.T, s *pagetest.Session) {
				wantUncertain(t, s.Run("Type Lentils into Item. Click Add. "+c.then).Want(c.saved, c.fails), c.fails != "")
			})
		})
	}
}

func TestPanicFailsTheStep(t *testing.T) {
	pagetest.Test(t, orderForm, func(t *testing.T, s *pagetest.Session) {
		s.Intercept = func(a journal.Action, _ *journal.Observation) error {
			if a.Verb == step.Hover {
				panic("out of range")
			}
			return nil
		}
		r := s.Run("Click Order. Hover over Order.").Want(`{"item":""}`, "fault of its own")
		if wantUncertain(t, r, true); !strings.Contains(r.Of(journal.Recovered)[0].Text, "goroutine") {
			t.Error("the journal has no stack trace")
		}
	})
}
