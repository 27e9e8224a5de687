package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/run"
)

// A fold makes one step of the first few deeds, and says how many. It takes none if they are not of its kind.
type fold func(deeds []deed) (step Step, taken int)

// stepsOf tells the deeds as a person would, for whom opening a list and picking from it is one thing.
func stepsOf(deeds []deed) (steps []Step) {
	for len(deeds) > 0 {
		step, taken := deeds[0].told(), 1
		for _, f := range []fold{oneField, oneText, oneKey} {
			if folded, n := f(deeds); n > 0 {
				step, taken = folded, n
				break
			}
		}
		last := deeds[taken-1]
		if deeds = deeds[taken:]; len(deeds) > 0 && deeds[0].isEnter() && step.Detail == "" && (last.Verb.Types() || last.Verb == run.PlaceCaret) {
			step.Caption, deeds = step.Caption.and(" and press ", key("Enter")), deeds[1:]
		}
		steps = append(steps, step)
	}
	return steps
}

func (d deed) isEnter() bool { return d.Verb == run.Press && d.Value == "Enter" }

// leading returns the deeds at the start that pass the test.
func leading(deeds []deed, test func(deed) bool) []deed {
	if end := slices.IndexFunc(deeds, func(d deed) bool { return !test(d) }); end >= 0 {
		return deeds[:end]
	}
	return deeds
}

// oneField folds all that it took to give a field its value.
func oneField(deeds []deed) (Step, int) {
	first := deeds[0]
	if first.entry == nil {
		return Step{}, 0
	}
	group := leading(deeds, func(d deed) bool { return d.entry != nil && *d.entry == *first.entry && d.step == first.step })
	if len(group) == 1 && !first.entry.Removes {
		return Step{}, 0
	}
	// The last deed that is not on the field itself is the choice; any after it close the list.
	chosen, typed := group[len(group)-1], true
	for _, d := range group {
		if d.Verb == run.Choose || d.Verb == run.Unchoose || !d.Verb.Types() && d.Element != first.Element && d.Element != 0 {
			chosen, typed = d, false
		}
	}
	step, entered := Step{Picture: chosen.picture()}, value(first.entry.Value)
	if !typed && strings.EqualFold(chosen.Value, first.entry.Value) {
		entered = value(chosen.Value) // as the page spells it
	}
	switch {
	case first.entry.Removes:
		step.Caption = say("Remove ", entered).and(" from ", first.field())
	case typed:
		step.Caption = say("Set ", first.field()).and(" to ", entered)
	default:
		step.Caption = say("Choose ", entered).and(" from ", first.field())
	}
	if step.Picture != nil && !typed {
		step.Picture.context = first.spot
	}
	return step, len(group)
}

// oneText folds typing that goes on at the caret, and a click whose only use is to put the caret in a field.
func oneText(deeds []deed) (Step, int) {
	whole, start := deeds[0], 0
	if len(deeds) > 1 && whole.Verb == run.Click && (whole.role == "textbox" || whole.role == "searchbox") && deeds[1].Verb.Types() &&
		(deeds[1].Element == whole.Element || deeds[1].Element == 0) {
		whole, start = deeds[1], 1
		whole.Target, whole.role, whole.name = deeds[0].Target, deeds[0].role, deeds[0].name
	}
	if !whole.Verb.Types() {
		return Step{}, 0
	}
	more := leading(deeds[start+1:], func(d deed) bool { return whole.Verb == run.Type && d.Verb == run.Type && d.step == whole.step })
	for _, d := range more {
		whole.Value, whole.after = whole.Value+d.Value, d.after
	}
	return whole.told(), start + 1 + len(more)
}

// oneKey folds a key that is pressed again and again.
func oneKey(deeds []deed) (Step, int) {
	times := len(leading(deeds, func(d deed) bool { return d.Verb == run.Press && d.Value == deeds[0].Value }))
	if times < 2 {
		return Step{}, 0
	}
	step := deeds[0].told()
	step.Caption = step.Caption.and(fmt.Sprintf(" %d times", times))
	return step, times
}
