package memory

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// act is what becomes one action of a plan: one that passed, or all those that gave a field its value.
type act struct {
	planner.ActionResult
	// lasting says that it did something which going back does not undo.
	lasting bool
}

// actsOf keeps the intent of some actions, and drops what failed or only cleared the way.
func actsOf(results []planner.ActionResult) (acts []act) {
	for _, d := range results {
		lasting := d.Wrote || d.Copied || d.Repainted || len(d.Downloads) > 0
		intent, last := d.FieldIntent, len(acts)-1
		switch now := d.After.Refind(d.On); {
		case !d.Passed || d.Aside || d.Verb.Is(step.Networking):
			continue
		case intent != nil && intent.Reached && last >= 0 && acts[last].FieldIntent == intent:
			acts[last].After, acts[last].Wrote, acts[last].lasting = d.After, acts[last].Wrote || d.Wrote, acts[last].lasting || lasting
			continue
		case intent != nil && intent.Reached:
			d.Verb, d.On, d.Value, d.Phrase = intent.Verb, intent.Field, intent.Value, ""
		case d.Settled && d.On != nil && d.On.Is(page.Checkable), d.Verb == step.Click && now != nil && now.Is(page.Checkable) && now.Is(page.Checked) != d.On.Is(page.Checked):
			// What was meant is how the box ends up.
			if d.Verb, d.Value = step.Uncheck, ""; now.Is(page.Checked) {
				d.Verb = step.Check
			}
		}
		acts = append(acts, act{d, lasting})
	}
	return acts
}

// RedundantActions implements [planner.Memory].
func (*Memory) RedundantActions(results []planner.ActionResult) (numbers []int) {
	kept := pruneRedundant(actsOf(results))
	for _, d := range results {
		if !d.Verb.Is(step.Checking|step.Networking) && !slices.ContainsFunc(kept, func(a act) bool {
			return a.Number == d.Number || d.FieldIntent != nil && d.FieldIntent.Reached && a.FieldIntent == d.FieldIntent
		}) {
			numbers = append(numbers, d.Number)
		}
	}
	return numbers
}

func (a act) leaves() bool { return a.Before.URL != a.After.URL }

func alike(a, b *page.Snapshot) bool { return a.URL == b.URL && page.Diff(a, b).Empty() }

// pruneRedundant drops looking around, wrong turns, and what a later act undid or overwrote.
func pruneRedundant(acts []act) []act {
	acts = slices.DeleteFunc(acts, func(a act) bool { return a.Verb.Is(step.Checking) })
	for i := 0; i < len(acts); {
		if end := needlessUntil(acts, i); end > i {
			acts = slices.Delete(acts, i, end)
			i = max(i-1, 0)
		} else {
			i++
		}
	}
	return acts
}

// needlessUntil returns the end of the run of acts from this one that makes no difference. It may point the act there at an earlier page.
func needlessUntil(acts []act, from int) int {
	first := acts[from]
	// A target is scrolled to and waited for anyway.
	if (first.Verb == step.Scroll || first.Verb == step.Wait) && from+1 < len(acts) && acts[from+1].On != nil && !first.lasting {
		return from + 1
	}
	visible, wandering := !alike(first.Before, first.After), true
	for i := from + 1; i < len(acts) && !acts[i-1].lasting && !planner.Submits(acts[i-1].Action, acts[i-1].On, acts[i-1].Before); i++ {
		later := &acts[i]
		wandering = wandering && acts[i-1].leaves() && !acts[i-1].Verb.Is(step.Entering)
		switch {
		case visible && !later.lasting && !planner.Submits(later.Action, later.On, later.Before) && alike(first.Before, later.After):
			return i + 1
		case overwrites(*later, first):
			return from + 1
		case wandering && later.Verb == step.Click && later.On != nil && later.On.Href != "" && later.leaves():
			if at := slices.IndexFunc(first.Before.Elements, func(e *page.Element) bool {
				return e.Href == later.On.Href && e.Name == later.On.Name && !e.Is(page.Inert|page.VisuallyHidden)
			}); at >= 0 {
				later.On, later.Before = first.Before.Elements[at], first.Before
				return i
			}
		}
	}
	return from
}

func overwrites(later, earlier act) bool {
	replaces := func(a act) bool {
		text := (a.Verb == step.Set || a.Verb == step.Enter) && a.On.Is(page.Editable) && !a.On.Is(page.HasPopup) && !a.On.IsSearch() && a.On.Form() != nil
		return a.On != nil && (text || a.On.Type == "select" && a.Verb.Is(step.Entering) || a.Verb.Is(step.Toggling))
	}
	return replaces(later) && replaces(earlier) && identityOf(later.On) == identityOf(earlier.On)
}
