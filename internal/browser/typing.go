package browser

import (
	"context"
	"regexp"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// canTypeFast reports whether a text can go into the action's field faster than the page can answer each key.
func (m *PreparedAction) canTypeFast(text string) bool {
	const shortest, longest, narrowest = 4, 120, 90
	e := m.element
	plain := e.Is(page.Editable) && !e.Is(page.Multiline|page.HasPopup) && e.Type != "rich" && e.Type != "password" && e.Box.Width >= narrowest
	keyed := !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	return plain && keyed && m.action.Verb == step.Fill && m.action.Phrase == "" && !m.typesSecret && len(text) >= shortest && len(text) <= longest
}

// typeFast enters all but the last character of a text, and returns that one.
// A field that tidies itself on a timer cannot keep up, and is typed again slowly; so the last key, at which some submit, comes only once.
func (m *PreparedAction) typeFast(ctx context.Context, text string) (rest string, err error) {
	t, most := m.tab, text[:len(text)-1]
	if first := firstWordOfProse(most); first == "" {
		err = t.burst(ctx, most)
	} else {
		err = m.typeProse(ctx, most, first)
	}
	if err != nil {
		return "", err
	}
	held, err := m.typedValue(ctx)
	// A mask adds marks, and a list of tags takes words out as they are finished.
	if err != nil || held == nil || strings.HasSuffix(letters(most), letters(*held)) {
		return text[len(most):], err
	}
	err = t.press(ctx, "Control+a")
	for i := 0; i < len(most) && err == nil; i++ {
		if err = t.press(ctx, most[i:i+1]); err == nil {
			_, err = m.typedValue(ctx)
		}
	}
	return text[len(most):], err
}

// typedValue is nil if the keyboard has left the field.
func (m *PreparedAction) typedValue(ctx context.Context) (*string, error) {
	return script[*string](ctx, m.target.world, "typedValue", m.target.id)
}

var prose = regexp.MustCompile(`^([A-Za-z]+[ @]|[0-9]+ )[A-Za-z][a-z]+([ .@'-][A-Za-z0-9]*)*$`)

// firstWordOfProse returns a text's first word and what ends it. It is empty for a short text, and for
// what a page is likely to take apart as it comes: numbers, codes, lists.
func firstWordOfProse(text string) string {
	const worthIt = 5
	if found := prose.FindStringSubmatch(text); found != nil && len(text)-len(found[1]) >= worthIt {
		return found[1]
	}
	return ""
}

// typeProse types the first word by key. If the page leaves that as it is, the rest goes in as one piece, as from an input method.
func (m *PreparedAction) typeProse(ctx context.Context, text, first string) error {
	t, rest := m.tab, text[len(first):]
	if err := t.burst(ctx, first); err != nil {
		return err
	}
	if held, err := m.typedValue(ctx); err != nil {
		return err
	} else if held == nil || *held != first {
		return t.burst(ctx, rest)
	}
	if err := t.insert(ctx, rest); err != nil {
		return err
	}
	// Some fields take nothing but keys.
	held, err := script[string](ctx, m.target.world, "value", m.target.id)
	if err == nil && held == first {
		return t.burst(ctx, rest)
	}
	return err
}

// burst sends keys without waiting for the page to answer each.
func (t *tab) burst(ctx context.Context, text string) error {
	return t.interruptibly(ctx, func(ctx context.Context) error {
		var keys batch
		for i := range len(text) {
			down, _ := keyFor(text[i : i+1])
			up := down
			down.Type, up.Type, up.Text = "keyDown", "keyUp", ""
			add(&keys, start(ctx, t.session, input.DispatchKeyEvent, down))
			add(&keys, start(ctx, t.session, input.DispatchKeyEvent, up))
		}
		return keys.wait()
	})
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if english.IsWordy(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
