package browser

import (
	"context"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (m *PreparedAction) scroll(ctx context.Context) (err error) {
	if m.element == nil {
		m.target = handle{}
		if m.target.world, err = m.tab.top(ctx); err != nil {
			return err
		}
	}
	if m.action.Value == "" {
		m.scrolled, err = script[bool](ctx, m.target.world, "reveal", m.target.id)
		return err
	}
	target := m.target
	if pane := paneOf(m.element); pane != nil {
		// A page that waits for the end of a text to be seen does not count what is scrolled out of sight.
		target, _ = m.tab.numbers.handle(pane.Number)
		if _, err := script[bool](ctx, target.world, "reveal", target.id); err != nil {
			return err
		}
		if pane.Role == "iframe" {
			content, _ := m.tab.numbers.handle(pane.Within()[0].Number)
			target = handle{world: content.world}
		}
	}
	m.scrolled, err = script[bool](ctx, target.world, "scroll", target.id, m.action.Value)
	return err
}

// paneOf returns the frame that an element is or holds, or the frame or scrolling box right under a heading, or nil.
func paneOf(e *page.Element) *page.Element {
	if e == nil || e.Is(page.Scrollable) {
		return nil
	}
	following := e.Snapshot().Elements[e.Index():]
	for _, other := range following[:min(len(following), 4)] {
		pane := other.Role == "iframe" && len(other.Within()) > 0 || other.Is(page.Scrollable)
		if pane && (e.Contains(other) || e.Has("heading", "text") && other.Box.Gap(e.Box) < 80) {
			return other
		}
	}
	return nil
}

// Browse scrolls an element, or with number 0 the page, to see more of a list
// that is drawn or loaded as it scrolls. It reports whether there was more.
func (w *Window) Browse(ctx context.Context, number int, direction string) (bool, error) {
	m, err := w.Prepare(ctx, journal.Action{Verb: step.Scroll, Element: number, Value: direction})
	if err != nil {
		return false, err
	}
	m.tellAll(ctx, "begin")
	defer m.tellAll(ctx, "end")
	w.update(func() { w.traffic.action++ }) // or one page of rows after another would pass for a poll
	if err := m.scroll(ctx); err != nil {
		return false, err
	}
	// Rows may be drawn a moment later, and at the end of what has been loaded more may be on their way.
	ahead := betweenSteps
	if m.scrolled {
		ahead /= 8
	}
	if _, err := w.settle(ctx, m.target.world, ahead); err != nil || m.scrolled {
		return m.scrolled, err
	}
	err = m.scroll(ctx)
	return m.scrolled, err
}
