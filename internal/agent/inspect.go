package agent

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

func (s *runState) Inspect(ctx context.Context, what step.Matcher, field *page.Element) (found []string, err error) {
	switch what {
	case step.Toasted:
		return s.toasts.texts, nil
	case step.BrokenImage:
		return s.window.BrokenImages(ctx)
	case step.Invalid:
		message, err := s.window.ValidationMessage(ctx, field.Number)
		return slices.DeleteFunc([]string{message}, func(text string) bool { return text == "" }), err
	}
	s.window.AwaitRequests(ctx)
	s.recordAll(s.window.Notes())
	for _, e := range s.events {
		if what == step.ConsoleError && e.Kind == journal.Logged {
			found = append(found, e.Text)
		} else if what == step.FailedRequest && e.Request != nil && e.Request.Failed() && !e.Request.Mocked && e.Request.Type != journal.OfStep {
			found = append(found, e.Request.String())
		}
	}
	return found, nil
}

// toasts are the messages that the page has put up since the last action that could have brought one.
type toasts struct {
	// before is the page before that action.
	before *page.Snapshot
	texts  []string
}

func (t *toasts) follow(result planner.ActionResult) {
	if result.Verb.MayCommit() || result.Verb.Is(step.Leaving) {
		*t = toasts{before: result.Before}
	}
	t.add(result.Notices...)
}

// see takes those on a page, unless they were there before the action.
func (t *toasts) see(s *page.Snapshot) {
	for _, e := range s.Elements {
		if !e.Is(page.LiveRegion) || e.Is(page.VisuallyHidden) || e.Up() != nil && e.Up().Is(page.LiveRegion) && !e.Has("alert", "status") && !e.Up().Is(page.VisuallyHidden) {
			continue
		}
		if t.before != nil && t.before.Document == s.Document {
			if old := t.before.Element(e.Number); old != nil && !old.Is(page.VisuallyHidden) && old.Content() == e.Content() {
				continue
			}
		}
		t.add(e.Content())
	}
}

func (t *toasts) add(texts ...string) {
	const most, longest = 50, 1000
	for _, text := range texts {
		if text != "" && len(text) <= longest && len(t.texts) < most && !slices.Contains(t.texts, text) {
			t.texts = append(t.texts, text)
		}
	}
}
