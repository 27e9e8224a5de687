package browser

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/errand/errand/internal/page"
)

const (
	// frameDepth and frameCount end the walk on pages that frame themselves or carry endless adverts.
	frameDepth = 6
	frameCount = 40
	// frameTimeout keeps one stuck frame from hiding the rest of the page.
	frameTimeout = 3 * time.Second
)

// item and frameSnapshot are Item and Snapshot of the script.
type item struct {
	ID       int        `json:"id"`
	Role     string     `json:"role"`
	State    uint32     `json:"state"`
	Box      [4]float64 `json:"box"`
	Name     string     `json:"name"`
	Text     string     `json:"text"`
	Aliases  []string   `json:"aliases"`
	Value    string     `json:"value"`
	Type     string     `json:"type"`
	Options  []string   `json:"options"`
	Href     string     `json:"href"`
	Level    int        `json:"level"`
	Hints    string     `json:"hints"`
	TestID   string     `json:"testID"`
	Children []item     `json:"children"`
}

type frameSnapshot struct {
	URL       string     `json:"url"`
	Title     string     `json:"title"`
	Viewport  [4]float64 `json:"viewport"`
	Selection string     `json:"selection"`
	Caret     string     `json:"caret"`
	Items     []item     `json:"items"`
	Suspects  int        `json:"suspects"`
}

// Snapshot reads the current tab, over all its frames and shadow roots.
func (w *Window) Snapshot(ctx context.Context) (*page.Snapshot, error) { return w.read(ctx, false) }

// Inspect is Snapshot with a closer and slower look, which also finds controls
// that have only a listener, and closed shadow roots on ordinary elements.
func (w *Window) Inspect(ctx context.Context) (*page.Snapshot, error) { return w.read(ctx, true) }

func (w *Window) read(ctx context.Context, closely bool) (*page.Snapshot, error) {
	for deadline := time.Now().Add(commandTimeout); ; {
		t, err := w.tab(ctx)
		if err != nil {
			return nil, err
		}
		// A very large page on a busy machine is slow, and not stuck.
		snapshot, err := t.read(allowing(ctx, 3*commandTimeout), closely)
		switch {
		case errors.Is(err, errStale) && time.Now().Before(deadline):
			w.awaitArrival(ctx)
			continue
		case errors.Is(err, errPrompt):
			snapshot = t.behindPrompt()
		case err != nil:
			return nil, err
		}
		w.update(func() {
			t.title, t.last = snapshot.Title, snapshot
			snapshot.Status, snapshot.Prompt, snapshot.Tabs = t.status, t.prompt, nil
			for _, other := range w.tabs {
				snapshot.Tabs = append(snapshot.Tabs, page.Tab{Title: other.title, URL: other.url, Current: other == t})
			}
		})
		return snapshot, nil
	}
}

// behindPrompt is the page as it was last seen, since it cannot be read now.
func (t *tab) behindPrompt() *page.Snapshot {
	return locked(t.window, func() *page.Snapshot {
		if t.last == nil || t.last.Document != string(t.document) {
			return &page.Snapshot{URL: t.url, Document: string(t.document)}
		}
		return new(*t.last)
	})
}

// reading gathers the frames of one snapshot.
type reading struct {
	snapshot *page.Snapshot
	closely  bool
	frames   int
	handles  []handle
	parents  []int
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
	r := reading{snapshot: &page.Snapshot{Document: string(document)}, closely: closely}
	if err := r.frame(ctx, top, placement{scale: 1, parent: -1, state: page.Focused}); err != nil {
		return nil, err
	}
	if r.snapshot.URL == "chrome-error://chromewebdata/" {
		r.snapshot.URL = locked(t.window, func() string { return t.url })
	}
	t.numbers.assign(top, r.snapshot.Elements, r.handles, r.parents, t.window.options.Numbered)
	r.snapshot.Link()
	r.snapshot.FindLabels()
	return r.snapshot, nil
}

func (r *reading) frame(ctx context.Context, w *world, at placement) error {
	if r.closely {
		if err := w.lookClosely(ctx); err != nil {
			return err
		}
	}
	seen, err := script[frameSnapshot](ctx, w, "snapshot")
	// Each closed root that is opened may hold more.
	for round := 0; err == nil && seen.Suspects > 0 && round < 4 && w.openSuspects(ctx); round++ {
		seen, err = script[frameSnapshot](ctx, w, "snapshot")
	}
	if err != nil {
		return err
	}
	s := r.snapshot
	if at.depth == 0 {
		s.URL, s.Title = seen.URL, seen.Title
		s.Viewport = page.Box{X: seen.Viewport[0], Y: seen.Viewport[1], Width: seen.Viewport[2], Height: seen.Viewport[3]}
	}
	if at.state&page.Focused != 0 {
		s.Selection, s.Caret = seen.Selection, seen.Caret
	}
	r.add(ctx, w, seen.Items, at)
	return nil
}

func (r *reading) add(ctx context.Context, w *world, items []item, at placement) {
	for i := range items {
		it := &items[i]
		e := &page.Element{
			Role: it.Role, Name: it.Name, Text: it.Text, Aliases: it.Aliases, Value: it.Value, Type: it.Type,
			Options: it.Options, Href: it.Href, Level: it.Level, Hints: it.Hints, TestID: it.TestID,
			State: page.State(it.State) | at.state&^page.Focused,
			Box: page.Box{
				X: at.x + it.Box[0]*at.scale, Y: at.y + it.Box[1]*at.scale, Width: it.Box[2] * at.scale, Height: it.Box[3] * at.scale,
			},
		}
		if at.state&page.Focused == 0 {
			e.State &^= page.Focused // every frame remembers a focus of its own
		}
		if at.depth > 0 && !e.Box.Overlaps(at.view) {
			e.State |= page.Clipped
		}
		inner := at
		inner.parent = len(r.handles)
		r.snapshot.Elements = append(r.snapshot.Elements, e)
		r.handles, r.parents = append(r.handles, handle{w, it.ID}), append(r.parents, at.parent)
		r.add(ctx, w, it.Children, inner)
		if e.Role == "iframe" && at.depth < frameDepth && r.frames < frameCount && e.Box.Width > 4 && e.Box.Height > 4 {
			r.frames++
			// A frame that is loading or leaving reads as empty, and is tried again next time.
			_ = r.enter(ctx, handle{w, it.ID}, e, inner)
		}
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
		state: element.State & (page.Behind | page.Clipped | page.Concealed | page.Focused | page.Captcha | page.Passed),
		view:  element.Box, parent: at.parent, depth: at.depth + 1,
	})
}
