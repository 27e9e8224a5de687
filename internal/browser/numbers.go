package browser

import "github.com/errand/errand/internal/core/page"

// numbers gives each element of a document one number, over all its frames, for as long as it lives.
type numbers struct {
	top     *world
	of      map[handle]int
	handles []handle // by number, from base+1
	base    int
}

// assign numbers the elements, whose parents are given by position. Controls come first, so that marks stay short.
// Spent, unless it is nil, counts the numbers that any document has had, which are then passed over.
func (n *numbers) assign(top *world, elements []*page.Element, handles []handle, parents []int32, spent *int) {
	if n.top != top {
		*n = numbers{top: top, of: make(map[handle]int, len(elements))}
	}
	if spent != nil {
		if len(n.handles) == 0 {
			n.base = *spent
		}
		n.handles = append(n.handles, make([]handle, max(*spent-n.base-len(n.handles), 0))...)
		defer func() { *spent = n.base + len(n.handles) }()
	}
	for _, controls := range []bool{true, false} {
		for i, e := range elements {
			if e.Number != 0 || e.Is(page.Control) != controls {
				continue
			}
			if e.Number = n.of[handles[i]]; e.Number == 0 {
				n.handles = append(n.handles, handles[i])
				e.Number, n.of[handles[i]] = n.base+len(n.handles), n.base+len(n.handles)
			}
		}
	}
	for i, e := range elements {
		if e.Parent = 0; parents[i] >= 0 {
			e.Parent = elements[parents[i]].Number
		}
	}
}

func (n *numbers) handle(number int) (handle, bool) {
	if number -= n.base; number < 1 || number > len(n.handles) || n.handles[number-1].world == nil {
		return handle{}, false
	}
	return n.handles[number-1], true
}
