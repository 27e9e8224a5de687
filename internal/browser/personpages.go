package browser

import (
	"cmp"
	"context"
	"slices"

	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// The frame that gets an input reads itself at once, before its handlers run. The page's other frames are taken from the latest reading of them all.

// frameContext is our script in one frame of a tab's document.
type frameContext struct {
	document string
	session  *session
	id       runtime.ExecutionContextID
}

// node is an element as the script in its frame knows it.
type node struct {
	frameContext
	id int
}

// pages numbers the elements of a demonstration. A tab's own numbers end with its document, which an input may be heard of after.
type pages struct {
	numbers map[node]int
	counts  map[string]int
	// hosts has the number of each inner frame's element.
	hosts map[frameContext]int
	// last has each document's latest snapshot, and newest the latest of all.
	last   map[string]*page.Snapshot
	newest *page.Snapshot
	// acted says that there has been input since newest, and unseen that there has been since the latest picture.
	acted, unseen bool
}

func (p *pages) number(n node) int {
	if p.numbers == nil {
		p.numbers, p.counts, p.hosts, p.last = map[node]int{}, map[string]int{}, map[frameContext]int{}, map[string]*page.Snapshot{}
	}
	if p.numbers[n] == 0 {
		p.counts[n.document]++
		p.numbers[n] = p.counts[n.document]
	}
	return p.numbers[n]
}

func (p *pages) latest() *page.Snapshot { return cmp.Or(p.newest, &page.Snapshot{}) }

// follow tells a snapshot what came before it, as a run does, so that its elements are located as they will be then.
func (p *pages) follow(s *page.Snapshot) *page.Snapshot {
	s.Follow(p.last[s.Document], p.acted)
	if p.last != nil {
		p.last[s.Document] = s
	}
	p.newest, p.acted, p.unseen = s, false, p.unseen || p.acted
	return s
}

// readAll reads the current tab, and numbers it as the inputs' snapshots are.
func (d *Demonstration) readAll(ctx context.Context) (*page.Snapshot, error) {
	t, err := d.window.tab(ctx)
	if err != nil {
		return nil, err
	}
	read, err := d.window.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	nodeOf := func(h handle) node { return node{frameContext{read.Document, h.world.session, h.world.id}, h.id} }
	renumbered := func(number int) int {
		h, known := t.numbers.handle(number)
		if !known {
			return 0
		}
		n := d.pages.number(nodeOf(h))
		if host := h.world.host; host.world != nil {
			d.pages.hosts[nodeOf(h).frameContext] = d.pages.number(nodeOf(host))
		}
		return n
	}
	s := new(*read)
	s.Elements = copies(read.Elements)
	for _, e := range s.Elements {
		e.Number, e.Parent = renumbered(e.Number), renumbered(e.Parent)
	}
	s.Link()
	return s, nil
}

func copies(elements []*page.Element) []*page.Element {
	copied := make([]*page.Element, len(elements))
	for i, e := range elements {
		copied[i] = new(*e)
	}
	return copied
}

// snapshotOf puts a frame's own reading into its page, and returns where the frame is there.
func (d *Demonstration) snapshotOf(ctx context.Context, from frameContext, m personMessage) (s *page.Snapshot, origin page.Box) {
	hostOf := func() *page.Element {
		if outer := d.pages.last[from.document]; outer != nil && !m.Top {
			return outer.Element(d.pages.hosts[from])
		}
		return nil
	}
	if !m.Top && hostOf() == nil {
		if now, err := d.readAll(ctx); err == nil {
			d.pages.follow(now)
		}
	}
	seen, outer, host, at := m.Page, d.pages.last[from.document], hostOf(), placement{scale: 1, parent: -1, state: page.Focused}
	s = &page.Snapshot{URL: seen.URL, Title: seen.Title, Mark: seen.Mark, Document: from.document, Zone: d.window.zone}
	s.Viewport = page.Box{X: seen.Viewport[0], Y: seen.Viewport[1], Width: seen.Viewport[2], Height: seen.Viewport[3]}
	if host != nil {
		s, origin = new(*outer), host.Box
		at.x, at.y, at.view, at.depth = origin.X, origin.Y, origin, 1
	}
	r := reading{snapshot: &page.Snapshot{}, frames: frameCount} // which enters no frame
	r.add(ctx, nil, &seen.Items, at)
	var own []*page.Element
	for i, e := range r.snapshot.Elements {
		if e.Number = d.pages.number(node{from, r.handles[i].id}); r.parents[i] >= 0 {
			e.Parent = r.snapshot.Elements[r.parents[i]].Number
		} else if host != nil {
			e.Parent = host.Number
		}
		if own = append(own, e); e.Role == "iframe" && outer != nil && outer.Element(e.Number) != nil {
			own = append(own, unfocused(outer.Element(e.Number).Within())...)
		}
	}
	if s.Elements = own; host != nil {
		after := host.Index() + 1
		s.Elements = slices.Concat(unfocused(outer.Elements[:after]), own, unfocused(outer.Elements[after+len(host.Within()):]))
	}
	s.Selection, s.Caret = seen.Selection, seen.Caret
	s.Link()
	s.FindLabels()
	return d.pages.follow(s), origin
}

// unfocused copies the elements of a frame that the person is not in.
func unfocused(elements []*page.Element) []*page.Element {
	elements = copies(elements)
	for _, e := range elements {
		e.State &^= page.Focused
	}
	return elements
}

// press is a click as it began.
type press struct {
	demonstration.Input
	frame  frameContext
	origin page.Box
}

func (p press) at(point [2]float64) *page.Element {
	return p.Before.At(p.origin.X+point[0], p.origin.Y+point[1])
}

// lineAt is at, but takes the room beside some words for those words.
func (p press) lineAt(point [2]float64) *page.Element {
	under := p.at(point)
	if under == nil || under.Shown() != "" {
		return under
	}
	line := page.Box{Y: p.origin.Y + point[1], Height: 1}
	return cmp.Or(append(page.Filter(under.Within(), func(e *page.Element) bool { return e.Shown() != "" && e.Box.Level(line) }), under)...)
}

func (d *Demonstration) inputOf(ctx context.Context, from frameContext, m personMessage) demonstration.Input {
	p := press{Input: demonstration.Input{Verb: m.Verb, Value: m.Text, Was: m.Was, Caret: m.Caret, Selector: m.Selector, Host: m.Host}, frame: from}
	switch m.Verb {
	case "table":
		p.Verb, p.Table = step.Read, true
	case step.Upload:
		p.Value = pathsOf(ctx, from, m.Text)
	}
	p.Before, p.origin = d.snapshotOf(ctx, from, m)
	var inner *page.Element
	for _, id := range m.Path {
		inner = cmp.Or(inner, p.Before.Element(d.pages.numbers[node{from, id}]))
	}
	// A run of text is no element of the page's, and is known only by its place.
	if p.Part = inner; m.At != nil {
		if under := p.at(*m.At); under != nil && under.Role == "text" && (inner == nil || inner.Contains(under)) {
			p.Part = under
		}
	}
	p.Target = cmp.Or(p.Part.Closest(func(e *page.Element) bool { return e.Is(page.Control) }), p.Part)
	for _, point := range m.Trail {
		if passed := p.lineAt(point); passed != nil {
			p.Passed = append(p.Passed, passed)
		}
	}
	d.pressed = p
	return p.Input
}

// draggedTo says where a drag ended on the page as it was before, since lists make way for what is dragged over them.
// It reports false for a click that only slipped.
func (p press) draggedTo(point [2]float64) (drag demonstration.Event, moved bool) {
	if drag.Kind = demonstration.Dragged; p.Target == nil {
		return drag, true
	}
	isItem := func(e *page.Element) bool {
		return e.Is(page.Draggable) && e.Box.Width >= 64 || e.Has("listitem", "row")
	}
	source, under := cmp.Or(p.Target.Closest(isItem), p.Target), p.at(point)
	switch item := under.Closest(isItem); {
	case under != nil && source.Contains(under):
		return drag, false
	case under == nil || under.Contains(source):
		drag.Destination = p.headingAbove(point)
	case item == nil || item.Contains(source):
		drag.Destination = under
	case item.Up() == source.Up():
		drag.Destination, drag.Text = item, sideOf(item.Precedes(source))
	default:
		_, middle := item.Box.Center()
		drag.Destination, drag.Text = item, sideOf(p.origin.Y+point[1] < middle)
	}
	return drag, true
}

func sideOf(before bool) string {
	if before {
		return "before"
	}
	return "after"
}

// headingAbove names a zone that has nothing in it but its heading, and so is no element of a snapshot.
func (p press) headingAbove(point [2]float64) (nearest *page.Element) {
	x, y := p.origin.X+point[0], p.origin.Y+point[1]
	for _, e := range p.Before.Elements {
		if e.Shown() != "" && !e.Is(page.VisuallyHidden) && e.Box.X <= x && x <= e.Box.Right() && e.Box.Y <= y && (nearest == nil || e.Box.Y > nearest.Box.Y) {
			nearest = e
		}
	}
	if nearest == nil || nearest.Role != "heading" {
		return nil
	}
	return nearest
}
