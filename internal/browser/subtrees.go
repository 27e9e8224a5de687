package browser

import "github.com/errand/errand/internal/core/page"

// noSubtrees asks the script for a reading that keeps none.
const noSubtrees = -1

// subtrees is a reading of the top frame, as a later one copies from it. script/subtrees.ts says when it may.
type subtrees struct {
	reading  int
	elements []*page.Element
	parents  []int32
	spans    map[int]span
}

// span is where a subtree's elements are, with the state that was laid over all of them.
type span struct {
	from, to int
	state    page.State
}

// copySubtrees takes over so many subtrees from the earlier reading as the reference is wide, moved by its X and Y.
func (r *reading) copySubtrees(first int, reference page.Element, parent int) {
	for id := first; id < first+int(reference.Box.Width); id++ {
		old, from := r.earlier.spans[id], len(r.handles)
		for i := old.from; i < old.to; i++ {
			above := parent
			if own := int(r.earlier.parents[i]); own >= old.from {
				above = from + own - old.from
			}
			e := r.append(r.earlier.elements[i], handle{}, above)
			e.State, e.Label = e.State&^old.state|reference.State, ""
			e.Box.X, e.Box.Y = e.Box.X+reference.Box.X, e.Box.Y+reference.Box.Y
		}
		r.subtrees.spans[id] = span{from, len(r.handles), reference.State}
	}
}
