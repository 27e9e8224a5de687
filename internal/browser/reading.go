package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

const (
	// frameDepth and frameCount end the walk on pages that frame themselves or carry endless adverts.
	frameDepth = 6
	frameCount = 40
	// frameTimeout keeps one stuck frame from hiding the rest of the page.
	frameTimeout = 3 * time.Second
)

// frameSnapshot is Snapshot of the script.
type frameSnapshot struct {
	URL       string              `json:"url"`
	Title     string              `json:"title"`
	Mark      english.DecimalMark `json:"mark"`
	Viewport  [4]float64          `json:"viewport"`
	Selection string              `json:"selection"`
	Caret     string              `json:"caret"`
	Items     wire                `json:"items"`
	Suspects  int                 `json:"suspects"`
	Reading   int                 `json:"reading"`
	Matches   []*[]int            `json:"matches"`
}

// reading gathers the frames of one snapshot.
type reading struct {
	snapshot *page.Snapshot
	closely  bool
	frames   int
	// handles and parents, which are positions, run alongside the elements. One that is copied has its number, and no handle.
	handles []handle
	parents []int32
	// spare is room for elements, which are many and die together.
	spare []page.Element
	// earlier is the top frame's previous reading, and subtrees this one's.
	earlier, subtrees *subtrees
	selectors         []page.Selector
	matches           []frameMatches
}

// placement puts a frame's content on the page.
type placement struct {
	x, y, scale float64
	// state is what the frame's element hands down, and view what it shows.
	state         page.State
	view          page.Box
	parent, depth int
}

func (t *tab) read(ctx context.Context, closely bool) (*page.Snapshot, error) {
	document := locked(t.window, func() cdp.LoaderID { return t.document })
	top, err := t.top(ctx)
	if err != nil {
		return nil, err
	}
	t.fitToScreen(ctx)
	r := reading{snapshot: &page.Snapshot{Document: string(document), Zone: t.window.zone}, closely: closely, earlier: top.subtrees, subtrees: &subtrees{}}
	r.selectors = locked(t.window, func() []page.Selector { return t.window.selectors })
	// A subtree that is copied has not kept what the selectors match, or has kept what earlier ones did.
	if top.subtrees = nil; r.earlier == nil || closely || len(r.selectors)+len(top.selectors) > 0 {
		r.earlier = &subtrees{}
	}
	top.version = renderVersion{}
	redraws := t.countRedraws(ctx)
	if err := r.frame(ctx, top, placement{scale: 1, parent: -1, state: page.Focused}); err != nil {
		go redraws() // behind a prompt it may have to wait
		return nil, err
	}
	// What happens in a frame shows in neither the top frame's script nor, if it has a process of its own, the count.
	if count := redraws(); r.frames == 0 {
		top.version = renderVersion{r.snapshot, count}
	}
	if r.snapshot.URL == "chrome-error://chromewebdata/" {
		r.snapshot.URL = locked(t.window, func() string { return t.url })
	}
	t.numbers.assign(top, r.snapshot.Elements, r.handles, r.parents, t.window.options.Numbered)
	r.snapshot.Link()
	r.numberMatches(&t.numbers)
	r.snapshot.FindLabels()
	r.subtrees.elements, r.subtrees.parents, top.subtrees = r.snapshot.Elements, r.parents, r.subtrees
	return r.snapshot, nil
}

func (r *reading) frame(ctx context.Context, w *world, at placement) error {
	if r.closely {
		if err := w.lookClosely(ctx); err != nil {
			return err
		}
	}
	if err := w.setSelectors(ctx, r.selectors); err != nil {
		return err
	}
	held := r.earlier.reading
	if at.depth > 0 {
		held = noSubtrees
	}
	seen, err := script[frameSnapshot](ctx, w, "snapshot", held)
	// Each closed root that is opened may hold more.
	for round := 0; err == nil && seen.Suspects > 0 && round < 4 && w.openSuspects(ctx); round++ {
		seen, err = script[frameSnapshot](ctx, w, "snapshot", min(held, 0))
	}
	if err != nil {
		return err
	}
	s := r.snapshot
	r.matches = append(r.matches, frameMatches{w, seen.Matches})
	if at.depth == 0 {
		s.URL, s.Title, s.Mark, r.subtrees.reading = seen.URL, seen.Title, seen.Mark, seen.Reading
		s.Viewport = page.Box{X: seen.Viewport[0], Y: seen.Viewport[1], Width: seen.Viewport[2], Height: seen.Viewport[3]}
		room := max(len(r.earlier.elements), len(seen.Items.Numbers)/9) + 64
		s.Elements, r.handles, r.parents = make([]*page.Element, 0, room), make([]handle, 0, room), make([]int32, 0, room)
		r.subtrees.spans = make(map[int]span, len(r.earlier.spans))
	}
	if at.state&page.Focused != 0 {
		s.Selection, s.Caret = seen.Selection, seen.Caret
	}
	r.add(ctx, w, &seen.Items, at)
	return nil
}

// add takes in a frame's items.
func (r *reading) add(ctx context.Context, w *world, items *wire, at placement) {
	// parents has the position of the element around each depth, and subtree is the one that is open.
	parents := []int{at.parent}
	var subtree struct {
		id, depth int
		span
	}
	closeSubtree := func() {
		subtree.to = len(r.handles)
		r.subtrees.spans[subtree.id], subtree.id, subtree.span = subtree.span, 0, span{}
	}
	for len(items.Numbers) > 0 {
		var item page.Element
		id, depth := items.next(&item)
		if subtree.id != 0 && depth <= subtree.depth {
			closeSubtree()
		}
		parent := parents[depth]
		switch parents = parents[:depth+1]; item.Role {
		case cachedSubtrees:
			r.copySubtrees(id, item, parent)
		case newSubtree:
			subtree.id, subtree.depth, subtree.span, parents = id, depth, span{from: len(r.handles), state: item.State}, append(parents, parent)
		default:
			item.State |= subtree.state
			inner := at
			inner.parent, parents = len(r.handles), append(parents, len(r.handles))
			e := r.append(&item, handle{w, id}, parent)
			if at.place(e); e.Role == "iframe" && at.depth < frameDepth && r.frames < frameCount && e.Box.Width > 4 && e.Box.Height > 4 {
				r.frames++
				// A frame that is loading or leaving reads as empty, and is tried again next time.
				_ = r.enter(ctx, handle{w, id}, e, inner)
			}
		}
	}
	if subtree.id != 0 {
		closeSubtree()
	}
}

func (r *reading) append(like *page.Element, h handle, parent int) *page.Element {
	if len(r.spare) == 0 {
		r.spare = make([]page.Element, 96)
	}
	e := &take(&r.spare, 1)[0]
	*e = *like
	r.snapshot.Elements, r.handles, r.parents = append(r.snapshot.Elements, e), append(r.handles, h), append(r.parents, int32(parent))
	return e
}

func (at placement) place(e *page.Element) {
	if at.depth == 0 {
		return
	}
	e.Box = page.Box{X: at.x + e.Box.X*at.scale, Y: at.y + e.Box.Y*at.scale, Width: e.Box.Width * at.scale, Height: e.Box.Height * at.scale}
	if e.State |= at.state &^ page.Focused; at.state&page.Focused == 0 {
		e.State &^= page.Focused // every frame remembers a focus of its own
	}
	if !e.Box.Overlaps(at.view) {
		e.State |= page.Clipped
	}
}

func (r *reading) enter(ctx context.Context, host handle, element *page.Element, at placement) error {
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	outer := host.world
	if outer.frames[host.id] == "" {
		object, err := host.object(ctx)
		if err != nil {
			return err
		}
		described, err := ask(ctx, outer.tab, outer.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object})
		if err != nil {
			return err
		}
		outer.frames[host.id] = described.Node.FrameID
	}
	origin, err := script[[3]float64](ctx, outer, "frameOrigin", host.id)
	if err != nil {
		return err
	}
	inner, err := outer.tab.world(ctx, outer.frames[host.id], host)
	if err != nil {
		delete(outer.frames, host.id)
		return err
	}
	return r.frame(ctx, inner, placement{
		x: at.x + origin[0]*at.scale, y: at.y + origin[1]*at.scale, scale: at.scale * origin[2],
		state: element.State & (page.Inert | page.Clipped | page.VisuallyHidden | page.Focused | page.Captcha | page.Passed),
		view:  element.Box, parent: at.parent, depth: at.depth + 1,
	})
}
