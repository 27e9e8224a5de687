package browser

import "github.com/errand/errand/internal/core/page"

// noParts asks the script for a reading that keeps none.
const noParts = -1

// parts is a reading of the top frame, as a later one copies from it. script/parts.ts says when it may.
type parts struct {
	reading  int
	elements []*page.Element
	parents  []int32
	spans    map[int]span
}

// span is where a part's elements are, with the state that was laid over all of them.
type span struct {
	from, to int
	state    page.State
}

// copyParts takes over so many parts from the earlier reading as the mention is wide, moved by its X and Y.
func (r *reading) copyParts(first int, mention page.Element, parent int) {
	for id := first; id < first+int(mention.Box.Width); id++ {
		old, from := r.earlier.spans[id], len(r.handles)
		for i := old.from; i < old.to; i++ {
			above := parent
			if own := int(r.earlier.parents[i]); own >= old.from {
				above = from + own - old.from
			}
			e := r.append(r.earlier.elements[i], handle{}, above)
			e.State, e.Label = e.State&^old.state|mention.State, ""
			e.Box.X, e.Box.Y = e.Box.X+mention.Box.X, e.Box.Y+mention.Box.Y
		}
		r.parts.spans[id] = span{from, len(r.handles), mention.State}
	}
}
