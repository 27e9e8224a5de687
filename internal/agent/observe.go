package agent

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// unseen is what a run takes no pictures of: the pages of a list that it reads, and a step that it has done before.
type unseen struct {
	paging, repeating bool
	// behind says that the latest picture is of an earlier page.
	behind bool
	done   map[string]bool
}

func (u *unseen) begin(st taskStep) {
	if u.done == nil {
		u.done = map[string]bool{}
	}
	key := fmt.Sprint(st.Step, st.Text)
	u.repeating, u.done[key] = u.done[key], true
}

func (u *unseen) now() bool { return u.paging || u.repeating }

// observe journals how the page looks.
func (s *runState) observe(ctx context.Context) {
	defer s.clock.spend(seeing)()
	event := journal.Event{Kind: journal.Observed, URL: s.page.URL}
	if s.options.Screenshots && !s.unseen.now() {
		// Behind a prompt, or with no tab left, the last picture is the best there is.
		if s.shown != s.page || s.unseen.behind {
			if screenshot, err := s.window.Screenshot(ctx, s.options.FullPage); err == nil {
				s.screenshot, s.texts = screenshot, s.page.Texts(s.options.FullPage)
			}
		}
		event.Screenshot, event.Marks, event.Width = s.screenshot, s.page.Marks(s.options.FullPage), s.page.Viewport.Width
		event.Texts = s.texts
	}
	s.shown, s.unseen.behind = s.page, s.unseen.now()
	s.Record(event)
}

// reveal journals the page anew if the target had to be scrolled to, so that a screenshot shows what each action was aimed at.
func (s *runState) reveal(ctx context.Context, target *page.Element) error {
	shown := s.shown.Refind(target)
	if !s.options.Screenshots || s.unseen.now() || shown == nil || s.page.Prompt != nil || shown.IsInView(s.options.FullPage) {
		return nil
	}
	err := s.look(ctx, s.window.Snapshot)
	if err == nil {
		s.observe(ctx)
	}
	return err
}

// targetBoxOf returns where an action is aimed on the latest screenshot, in CSS pixels, or nil.
func (s *runState) targetBoxOf(action journal.Action, target *page.Element) *page.Box {
	if target == nil && action.Verb.Is(step.Keyboard) {
		target = s.page.Focused()
	}
	var spot page.Box
	if shown := s.shown.Refind(target); action.At != nil {
		spot.X, spot.Y = action.At.X, action.At.Y
	} else if shown != nil && shown.IsInView(s.options.FullPage) {
		spot = shown.Box
	} else {
		return nil
	}
	if s.options.FullPage {
		spot.X, spot.Y = spot.X+s.shown.Viewport.X, spot.Y+s.shown.Viewport.Y
	}
	return &spot
}
