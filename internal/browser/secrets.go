package browser

import (
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

var errFocusTaken = errors.New("another frame or page took the keyboard while a secret was being typed, so the rest was not typed; run the task again")

// Recipient returns the origin of the document that the action's input would go to.
func (m *PreparedAction) Recipient(ctx context.Context) (string, error) {
	switch m.action.Verb {
	case step.Navigate:
		return m.action.Value, nil
	case step.Authenticate:
		return m.action.Target, nil
	case step.Accept:
		return locked(m.window, func() string { return m.tab.promptedBy }), nil
	}
	if m.target.world == nil {
		var err error
		if m.target.world, err = m.tab.top(ctx); err != nil {
			return "", err
		}
	}
	return script[string](ctx, m.target.world, "origin")
}

// RestrictKeys makes the action type a secret: to its Recipient alone, and unseen by the recording. The text takes the place of the action's.
func (m *PreparedAction) RestrictKeys(text string) { m.action.Value, m.typesSecret = text, true }

// holdKeys sends keys only to the recipient until the function that it returns is called.
func (m *PreparedAction) holdKeys() (release func()) {
	set := func(to *world, masked bool) {
		m.window.update(func() {
			if m.tab.secretTarget = to; m.window.recorder != nil {
				m.window.recorder.sink.Mask(masked)
			}
		})
	}
	set(m.target.world, true)
	return func() { set(nil, false) }
}

// checkSecretTarget fails if the next key of a secret would go astray, and masks the field that it will go to.
func (t *tab) checkSecretTarget(ctx context.Context) error {
	at := handle{world: locked(t.window, func() *world { return t.secretTarget })}
	for ; at.world != nil; at = at.world.host {
		if holds, err := script[bool](ctx, at.world, "takesSecret", at.id); err != nil || !holds {
			return errFocusTaken
		}
	}
	return nil
}

// cover paints over the secrets on a screenshot. They are looked for before it and after, as the page may have moved between.
func (t *tab) cover(ctx context.Context, screenshot []byte, wholePage bool) ([]byte, error) {
	redactor, before := t.window.options.Redactor, t.behindPrompt()
	if redactor == nil {
		return screenshot, nil
	}
	if redactor.Learn(before.URL); !hasSecretText(before, redactor) {
		return screenshot, nil
	}
	after, err := t.read(ctx, false)
	if err != nil {
		return nil, err
	}
	var boxes []page.Box
	for _, text := range append(before.Texts(wholePage), after.Texts(wholePage)...) {
		if text.Words == page.Mask || redactor.Redact(text.Words) != text.Words {
			boxes = append(boxes, text.Box())
		}
	}
	return page.Cover(screenshot, boxes, after.Viewport.Width)
}

// hasSecretText spares a page a second reading if its only credentials are where its links lead, which no picture shows.
func hasSecretText(s *page.Snapshot, redactor *journal.Redactor) bool {
	return redactor.Secrets() != nil || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Is(page.Masked) || redactor.MayChange(e.Name) || redactor.MayChange(e.Text) || redactor.MayChange(e.Value)
	})
}
