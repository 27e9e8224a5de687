package memory

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
)

// act is what becomes one move: a deed that passed, or all those that gave a field its value.
type act struct {
	planner.Deed
	// lasting says that it did something which going back does not undo.
	lasting bool
}

// actsOf keeps the intent of some deeds, and drops what failed or only cleared the way.
func actsOf(deeds []planner.Deed) (acts []act) {
	for _, d := range deeds {
		lasting := d.Wrote || d.Copied || d.Repainted || len(d.Downloads) > 0
		aim, last := d.Aim, len(acts)-1
		switch now := d.After.Successor(d.On); {
		case !d.Passed || d.Aside:
			continue
		case aim != nil && aim.Reached && last >= 0 && acts[last].Aim == aim:
			acts[last].After, acts[last].Wrote, acts[last].lasting = d.After, acts[last].Wrote || d.Wrote, acts[last].lasting || lasting
			continue
		case aim != nil && aim.Reached:
			d.Verb, d.On, d.Value, d.Phrase = aim.Verb, aim.Field, aim.Value, ""
		case d.Settled && d.On != nil && d.On.Is(page.Checkable), d.Verb == run.Click && now != nil && now.Is(page.Checkable) && now.Is(page.Checked) != d.On.Is(page.Checked):
			// What was meant is how the box ends up.
			if d.Verb, d.Value = run.Uncheck, ""; now.Is(page.Checked) {
				d.Verb = run.Check
			}
		}
		acts = append(acts, act{d, lasting})
	}
	return acts
}

// Detours implements [planner.Memory].
func (*Memory) Detours(deeds []planner.Deed) (numbers []int) {
	kept := straighten(actsOf(deeds))
	for _, d := range deeds {
		if d.Verb != run.Assert && d.Verb != run.Read && !slices.ContainsFunc(kept, func(a act) bool { return a.Number == d.Number || d.Aim != nil && d.Aim.Reached && a.Aim == d.Aim }) {
			numbers = append(numbers, d.Number)
		}
	}
	return numbers
}

func takesValue(verb run.Verb) bool {
	return verb.Types() || slices.Contains([]run.Verb{run.Set, run.Enter, run.Pick, run.Unset, run.Choose, run.Unchoose, run.Accept, run.Upload}, verb)
}

func (a act) leaves() bool { return a.Before.URL != a.After.URL }

func alike(a, b *page.Snapshot) bool { return a.URL == b.URL && page.Diff(a, b).Empty() }

// straighten drops looking around, detours, and what a later act undid or overwrote.
func straighten(acts []act) []act {
	acts = slices.DeleteFunc(acts, func(a act) bool { return a.Verb == run.Assert || a.Verb == run.Read })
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
	if (first.Verb == run.Scroll || first.Verb == run.Wait) && from+1 < len(acts) && acts[from+1].On != nil && !first.lasting {
		return from + 1
	}
	visible, wandering := !alike(first.Before, first.After), true
	for i := from + 1; i < len(acts) && !acts[i-1].lasting && !planner.HandsIn(acts[i-1].Action, acts[i-1].On, acts[i-1].Before); i++ {
		later := &acts[i]
		wandering = wandering && acts[i-1].leaves() && !takesValue(acts[i-1].Verb)
		switch {
		case visible && !later.lasting && !planner.HandsIn(later.Action, later.On, later.Before) && alike(first.Before, later.After):
			return i + 1
		case overwrites(*later, first):
			return from + 1
		case wandering && later.Verb == run.Click && later.On != nil && later.On.Href != "" && later.leaves():
			if at := slices.IndexFunc(first.Before.Elements, func(e *page.Element) bool {
				return e.Href == later.On.Href && e.Name == later.On.Name && !e.Is(page.Behind|page.Concealed)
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
		text := (a.Verb == run.Set || a.Verb == run.Enter) && a.On.Is(page.Editable) && !a.On.Is(page.Opener) && !a.On.IsSearch() && a.On.Form() != nil
		return a.On != nil && (text || a.On.Type == "select" && takesValue(a.Verb) || a.Verb == run.Check || a.Verb == run.Uncheck)
	}
	return replaces(later) && replaces(earlier) && identityOf(later.On) == identityOf(earlier.On)
}
