package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/step"
)

// A fold makes one step of the first few actions, and says how many. It takes none if they are not of its kind.
type fold func(actions []action) (step Step, taken int)

// stepsOf tells the actions as a person would, for whom opening a list and picking from it is one thing.
func stepsOf(actions []action) (steps []Step) {
	for len(actions) > 0 {
		next, taken := actions[0].told(), 1
		for _, f := range []fold{oneField, oneText, oneKey} {
			if folded, n := f(actions); n > 0 {
				next, taken = folded, n
				break
			}
		}
		next.id = fmt.Sprint("action-", actions[0].number)
		last := actions[taken-1]
		if actions = actions[taken:]; len(actions) > 0 && actions[0].isEnter() && next.Detail == "" && (last.Verb.Types() || last.Verb == step.PlaceCaret) {
			next.Caption, actions = next.Caption.and(" and press ", key("Enter")), actions[1:]
		}
		steps = append(steps, next)
	}
	return steps
}

func (d action) isEnter() bool { return d.Verb == step.Press && d.Value == "Enter" }

// leading returns the actions at the start that pass the test.
func leading(actions []action, test func(action) bool) []action {
	if end := slices.IndexFunc(actions, func(d action) bool { return !test(d) }); end >= 0 {
		return actions[:end]
	}
	return actions
}

// oneField folds all that it took to give a field its value.
func oneField(actions []action) (Step, int) {
	first := actions[0]
	if first.entry == nil {
		return Step{}, 0
	}
	group := leading(actions, func(d action) bool { return d.entry != nil && *d.entry == *first.entry && d.step == first.step })
	if len(group) == 1 && !first.entry.Removes {
		return Step{}, 0
	}
	// The last action that is not on the field itself is the choice; any after it close the list.
	chosen, typed := group[len(group)-1], true
	for _, d := range group {
		if d.Verb == step.Choose || d.Verb == step.Unchoose || !d.Verb.Types() && d.Element != first.Element && d.Element != 0 {
			chosen, typed = d, false
		}
	}
	step, entered := Step{Picture: chosen.picture()}, value(first.entry.Value)
	if !typed && strings.EqualFold(chosen.Value, first.entry.Value) {
		entered = value(chosen.Value) // as the page spells it
	} else if !slices.ContainsFunc(group, func(d action) bool { return d.Value == first.entry.Value }) {
		entered = value(spelled(first.entry.Value))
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
func oneText(actions []action) (Step, int) {
	whole, start := actions[0], 0
	if len(actions) > 1 && whole.Verb == step.Click && (whole.role == "textbox" || whole.role == "searchbox") && actions[1].Verb.Types() &&
		(actions[1].Element == whole.Element || actions[1].Element == 0) {
		whole, start = actions[1], 1
		whole.Target, whole.role, whole.name = actions[0].Target, actions[0].role, actions[0].name
	}
	if !whole.Verb.Types() {
		return Step{}, 0
	}
	more := leading(actions[start+1:], func(d action) bool {
		return whole.Verb == step.Type && d.Verb == step.Type && d.step == whole.step
	})
	for _, d := range more {
		whole.Value, whole.after = whole.Value+d.Value, d.after
	}
	return whole.told(), start + 1 + len(more)
}

// oneKey folds a key that is pressed again and again.
func oneKey(actions []action) (Step, int) {
	times := len(leading(actions, func(d action) bool { return d.Verb == step.Press && d.Value == actions[0].Value }))
	if times < 2 {
		return Step{}, 0
	}
	step := actions[0].told()
	step.Caption = step.Caption.and(fmt.Sprintf(" %d times", times))
	return step, times
}
