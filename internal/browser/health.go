package browser

import (
	"context"
	"maps"
	"slices"
	"time"
)

// AwaitRequests gives the requests that the page has just sent the time to be answered. One that has been open for long is a poll.
func (w *Window) AwaitRequests(ctx context.Context) {
	now := time.Now()
	w.await(ctx, loadTimeout, func() bool {
		for _, x := range w.exchanges {
			if x.Status == 0 && x.sent.Before(now) && now.Sub(x.sent) < loadTimeout {
				return false
			}
		}
		return true
	})
}

// BrokenImages lists the images that the current tab shows and cannot draw, in the frames of its latest snapshot.
func (w *Window) BrokenImages(ctx context.Context) (broken []string, err error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	top, err := t.top(ctx)
	if err != nil {
		return nil, err
	}
	for _, frame := range locked(w, func() []*world { return slices.Collect(maps.Values(t.worlds)) }) {
		found, err := script[[]string](allowing(ctx, commandTimeout+readTimeout), frame, "brokenImages", readTimeout.Milliseconds())
		if err != nil && frame == top { // any other may have gone since
			return nil, err
		}
		broken = append(broken, found...)
	}
	slices.Sort(broken)
	return slices.Compact(broken), nil
}

// ValidationMessage returns what the browser has against the value of a field, or "".
func (w *Window) ValidationMessage(ctx context.Context, number int) (string, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return "", err
	}
	field, known := t.numbers.handle(number)
	if !known {
		return "", errStale
	}
	return script[string](ctx, field.world, "validationMessage", field.id)
}

// Styles describes how an element is drawn, a fact to a line. Without properties, it has those that say most.
func (w *Window) Styles(ctx context.Context, number int, properties []string) ([]string, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	element, known := t.numbers.handle(number)
	if !known {
		return nil, errStale
	}
	lines, err := script[[]string](ctx, element.world, "styles", element.id, properties)
	if err == nil && len(lines) == 0 {
		err = errStale
	}
	return lines, err
}
