package journal

import (
	"slices"
	"testing"

	"github.com/errand/errand/internal/core/step"
)

func TestTrace(t *testing.T) {
	const start = "https://shop.example/"
	begun := func(verb step.Verb, value string) []Event {
		return []Event{{Kind: ActionStarted, Action: &Action{Verb: verb, Value: value}, Safe: true}}
	}
	done := func(verb step.Verb, end Event) []Event {
		end.Kind, end.Action = ActionFinished, &Action{Verb: verb}
		return append(begun(verb, ""), end)
	}
	typed := done(step.Fill, Event{NoNetwork: true})
	for name, c := range map[string]struct {
		events           []Event
		lasting, changed bool
	}{
		"nothing yet":                    {},
		"typed, and waiting":             {events: slices.Concat(typed, begun(step.Wait, "5s"))},
		"going to its own start":         {events: begun(step.Navigate, start)},
		"typed in a browser that lasts":  {events: typed, lasting: true, changed: true},
		"going elsewhere":                {events: begun(step.Navigate, start+"unsubscribe"), changed: true},
		"a click that was never checked": {events: slices.Concat(typed, begun(step.Click, "")), changed: true},
		"a link, then typing":            {events: slices.Concat(done(step.Click, Event{}), typed), changed: true},
		"a save during a wait":           {events: slices.Concat(typed, done(step.Wait, Event{Wrote: true})), changed: true},
		"an autosave":                    {events: slices.Concat(typed, []Event{{Kind: Saved, Wrote: true}}), changed: true},
		"a change, then a checkpoint":    {events: slices.Concat(done(step.Click, Event{Wrote: true}), []Event{{Kind: Checkpoint}}, typed), changed: true},
	} {
		events := slices.Concat([]Event{{Kind: Started, Task: &Task{URL: start}}}, c.events)
		if trace := PossibleChanges(events, c.lasting); (trace != "") != c.changed {
			t.Errorf("%s: want a trace: %t, got %q", name, c.changed, trace)
		}
	}
}
