package browser

import (
	"context"

	"github.com/errand/errand/internal/core/journal"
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
	} else {
		m.scrolled, err = script[bool](ctx, m.target.world, "scroll", m.target.id, m.action.Value)
	}
	return err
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
