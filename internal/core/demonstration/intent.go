package demonstration

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Intent returns what a person meant by some events: the actions that another must take to do the same.
// It leaves out the inputs that do not count.
func Intent(events []Event, counts func(Input) bool) []Action {
	undone := map[int]bool{}
	remaining := func(events []Event) []Action {
		return refine(slices.DeleteFunc(inputsOf(events), func(a Action) bool { return undone[a.sources[0]] || !counts(a.Input) }))
	}
	for i, e := range events {
		if e.Kind != Undone {
			continue
		}
		if actions := remaining(events[:i]); len(actions) > 0 {
			for _, source := range actions[len(actions)-1].sources {
				undone[source] = true
			}
		}
	}
	return remaining(events)
}

// refine runs the passes. Each needs what the later ones take out, and a detour may begin with a stray click or have some in it.
func refine(actions []Action) []Action {
	for _, pass := range []func([]Action) []Action{
		placeCarets, foldPickers, foldUploads, dropDetours, dropStrays, nameToggles, dropRefused, foldCorrections, dropDetours, fixBacks, addHovers, narrowEdits,
	} {
		actions = pass(actions)
	}
	return actions
}

// inputsOf gives each input what the events after it tell.
func inputsOf(events []Event) (inputs []Action) {
	var picture *Picture
	var earlier []*page.Snapshot
	places := map[int]int{}
	numbered := func(n int) *Action {
		if at, known := places[n]; known && n != 0 {
			return &inputs[at]
		}
		return &Action{}
	}
	latest := &Action{} // takes what comes before the first
	for _, e := range events {
		switch e.Kind {
		case Acted:
			if latest.idle = e.Time.Sub(latest.Time); e.Input.Before != latest.Before {
				latest.After = e.Input.Before
			}
			inputs = append(inputs, Action{Input: e.Input, Time: e.Time, Picture: picture, earlier: earlier, sources: []int{len(inputs) + 1}})
			latest, earlier, places[e.Of] = &inputs[len(inputs)-1], []*page.Snapshot{e.Input.Before}, len(inputs)-1
		case Typed:
			if a := numbered(e.Of); a == latest {
				a.Value, a.After, a.Outcome = e.Text, nil, nil
			} else {
				a.Value = e.Text
			}
		case Dragged:
			if latest.Verb == step.Click {
				latest.Verb, latest.Destination, latest.Value = step.Drag, e.Destination, e.Text
			}
		case Doubled:
			if len(inputs) > 1 {
				double(&inputs[len(inputs)-2], latest)
			}
		case Caused:
			a := numbered(e.Of)
			if a.Effects |= e.Effects; e.Note != nil {
				a.Notes = append(a.Notes, *e.Note)
			}
		case Seen:
			if latest.After, earlier = e.Picture.Snapshot, append(earlier, e.Picture.Snapshot); e.Picture.Screenshot != nil {
				picture, latest.Outcome = e.Picture, e.Picture
			}
		case Ended:
			latest.idle = e.Time.Sub(latest.Time)
		}
	}
	return foldDoubleClicks(inputs)
}

// double marks a click as the second of a double click. Two quick clicks on a button or a checkbox are two clicks.
func double(first, second *Action) {
	counted := first.Target != nil && (first.Target.Has("button", "spinbutton") || first.Target.Is(page.Checkable)) && first.Had(OnPress|OnRelease|Requested)
	if first.Verb == step.Click && second.Verb == step.Click && !counted {
		second.Verb = step.DoubleClick
	}
}

func foldDoubleClicks(inputs []Action) (kept []Action) {
	for _, a := range inputs {
		if a.Verb != step.DoubleClick {
			kept = append(kept, a)
			continue
		}
		// Some people double-click whatever they click.
		first := &kept[len(kept)-1]
		if habit := first.Target != nil && first.Target.Leads() && first.Had(Requested) || !a.Had(OnPress|OnRelease|Requested); !habit {
			first.Verb = step.DoubleClick
		}
		first.absorb(a)
	}
	return kept
}

// absorb makes later actions part of this one.
func (a *Action) absorb(later ...Action) {
	for _, b := range later {
		a.Effects, a.Notes, a.sources = a.Effects|b.Effects, slices.Concat(a.Notes, b.Notes), slices.Concat(a.sources, b.sources)
		a.After, a.Outcome, a.idle = b.After, b.Outcome, b.idle
	}
}

// prelude returns an action that must come just before this one, and that is undone with it.
func (a Action) prelude(verb step.Verb, target *page.Element) Action {
	return Action{Input: Input{Verb: verb, Before: a.Before, Target: target}, Time: a.Time, Picture: a.Picture, Outcome: a.Picture, sources: a.sources}
}

// changed reports whether the page looked different afterwards, or may have.
func (a Action) changed() bool {
	return a.After == nil || a.Before.Document != a.After.Document || !looksAlike(a.Before, a.After)
}

func looksAlike(a, b *page.Snapshot) bool {
	return a.URL == b.URL && page.Diff(a, b).Empty() && !page.Reordered(a, b)
}

// now returns an element as the action left it, or nil.
func (a Action) now(e *page.Element) *page.Element {
	if a.After == nil {
		return nil
	}
	return a.After.Refind(e)
}

func (a Action) isKey(keys ...string) bool {
	return a.Verb == step.Press && slices.Contains(keys, a.Value)
}

// isSame reports whether two snapshots' elements are one.
func isSame(a, b *page.Element) bool {
	return a != nil && b != nil && a.Number == b.Number && a.Snapshot().Document == b.Snapshot().Document
}

// isNewSince reports whether an element was not to be seen in an earlier snapshot of its document.
func isNewSince(earlier *page.Snapshot, e *page.Element) bool {
	if e == nil || earlier.Document != e.Snapshot().Document {
		return false
	}
	old := earlier.Element(e.Number)
	return old == nil || old.Is(page.VisuallyHidden) && !e.Is(page.VisuallyHidden)
}

func isControl(e *page.Element) bool { return e.Is(page.Control) }

func isPopup(e *page.Element) bool {
	return e.Is(page.Floating) || e.Has("dialog", "alertdialog", "menu", "listbox")
}
