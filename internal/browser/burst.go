package browser

import (
	"context"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

// takesBurst reports whether a text can go into the move's field faster than the page can answer each key.
func (m *Move) takesBurst(text string) bool {
	const shortest, longest, narrowest = 4, 120, 90
	e := m.element
	plain := e.Is(page.Editable) && !e.Is(page.Multiline|page.Opener) && e.Type != "rich" && e.Type != "password" && e.Box.Width >= narrowest
	keyed := !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	return plain && keyed && m.action.Verb == run.Fill && m.action.Phrase == "" && !m.confides && len(text) >= shortest && len(text) <= longest
}

// burst sends every key but the last without waiting, and returns what is left to type.
// A field that tidies itself on a timer cannot keep up, and is typed again slowly; so the last key, at which some submit, comes only once.
func (m *Move) burst(ctx context.Context, text string) (rest string, err error) {
	t, most := m.tab, text[:len(text)-1]
	if err := t.interruptibly(ctx, func(ctx context.Context) error {
		var keys batch
		for i := range len(most) {
			down, _ := keyFor(most[i : i+1])
			up := down
			down.Type, up.Type, up.Text = "keyDown", "keyUp", ""
			add(&keys, start(ctx, t.session, input.DispatchKeyEvent, down))
			add(&keys, start(ctx, t.session, input.DispatchKeyEvent, up))
		}
		return keys.wait()
	}); err != nil {
		return "", err
	}
	held, err := script[*string](ctx, m.target.world, "typedValue", m.target.id)
	// A mask adds marks, and a list of tags takes words out as they are finished.
	if err != nil || held == nil || strings.HasSuffix(letters(most), letters(*held)) {
		return text[len(most):], err
	}
	err = t.press(ctx, "Control+a")
	for i := 0; i < len(most) && err == nil; i++ {
		if err = t.press(ctx, most[i:i+1]); err == nil {
			_, err = script[*string](ctx, m.target.world, "typedValue", m.target.id)
		}
	}
	return text[len(most):], err
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
