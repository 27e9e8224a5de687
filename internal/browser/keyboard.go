package browser

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/keyboard"
	"github.com/errand/errand/internal/core/page"
)

var namedKeys = map[string]int64{
	"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33, "PageDown": 34,
	"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46, "Meta": 91,
	"F1": 112, "F2": 113, "F3": 114, "F4": 115, "F5": 116, "F6": 117, "F7": 118, "F8": 119, "F9": 120, "F10": 121, "F11": 122, "F12": 123,
}

// punctuation is that of a US keyboard: what each key gives alone and with Shift.
var punctuation = []struct {
	gives, code string
	virtual     int64
}{
	{"  ", "Space", 32}, {";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189},
	{".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219},
	{`\|`, "Backslash", 220}, {"]}", "BracketRight", 221}, {`'"`, "Quote", 222},
}

// keyFor describes a named key or an ASCII character.
func keyFor(name string) (key input.DispatchKeyEventParams, ok bool) {
	if virtual, named := namedKeys[name]; named {
		key = input.DispatchKeyEventParams{Key: name, Code: name, WindowsVirtualKeyCode: virtual}
		if name == "Enter" {
			key.Text = "\r"
		} else if keyboard.Modifier(name) != 0 {
			key.Code += "Left"
		}
		return key, true
	}
	if len(name) != 1 || name[0] < ' ' || name[0] > '~' {
		return key, false
	}
	key.Key, key.Text = name, name
	char, shifted := rune(name[0]), false
	if digit := strings.Index(")!@#$%^&*(", name); digit >= 0 {
		char, shifted = rune('0'+digit), true
	}
	switch {
	case unicode.IsDigit(char):
		key.Code, key.WindowsVirtualKeyCode = "Digit"+string(char), int64(char)
	case unicode.IsLetter(char):
		key.Code, key.WindowsVirtualKeyCode, shifted = "Key"+strings.ToUpper(name), int64(unicode.ToUpper(char)), unicode.IsUpper(char)
	default:
		for _, p := range punctuation {
			if at := strings.Index(p.gives, name); at >= 0 {
				key.Code, key.WindowsVirtualKeyCode, shifted = p.code, p.virtual, at == 1
			}
		}
	}
	if shifted {
		key.Modifiers = int64(keyboard.Shift)
	}
	return key, true
}

// press presses a key, with any modifiers before it: "Control+Shift+k". A chord is one for editing text.
func (t *tab) press(ctx context.Context, chord string) error {
	return t.pressChord(ctx, keyboard.Parse(chord).On(t.system(), true))
}

func (t *tab) pressChord(ctx context.Context, chord keyboard.Chord) error {
	name := chord.Key
	if name == "Space" {
		name = " "
	} else if chord.Held&keyboard.Shift != 0 && len(name) == 1 {
		name = strings.ToUpper(name)
	}
	key, ok := keyFor(name)
	if !ok {
		return fmt.Errorf("the keyboard has no key %q; use Type for text", name)
	}
	key.Modifiers |= int64(chord.Held)
	key.Commands = chord.EditingCommands(t.system())
	if chord.Held&^keyboard.Shift != 0 {
		key.Text = ""
	}
	if key.Type = "keyDown"; key.Text == "" {
		key.Type = "rawKeyDown"
	}
	if _, err := ask(ctx, t, t.session, input.DispatchKeyEvent, key); err != nil {
		return err
	}
	key.Type, key.Text, key.Commands = "keyUp", "", nil
	_, err := ask(ctx, t, t.session, input.DispatchKeyEvent, key)
	return err
}

// holdDown presses a modifier, for pages that follow the key itself and not the click's flags.
func (t *tab) holdDown(ctx context.Context, held keyboard.Modifiers) (letGo func(), err error) {
	key, _ := keyFor(held.String())
	key.Type, key.Modifiers = "rawKeyDown", int64(held)
	_, err = ask(ctx, t, t.session, input.DispatchKeyEvent, key)
	return func() {
		key.Type, key.Modifiers = "keyUp", 0
		_, _ = ask(ctx, t, t.session, input.DispatchKeyEvent, key) // a page that has left holds no key
	}, err
}

func (t *tab) pressTimes(ctx context.Context, chord string, times int) (err error) {
	for ; times > 0 && err == nil; times-- {
		err = t.press(ctx, chord)
	}
	return err
}

func (t *tab) insert(ctx context.Context, text string) error {
	_, err := ask(ctx, t, t.session, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

// typeText types at the caret, which is in field if that is known. Key by key serves masks, split
// inputs and slash commands. In one piece is faster, and keeps an editor from completing or indenting.
func (t *tab) typeText(ctx context.Context, text string, field *page.Element, keyByKey bool) error {
	plain := field != nil && field.Type == "textarea"
	if !plain && strings.Contains(text, "\n") {
		line, rest, _ := strings.Cut(text, "\n")
		if err := t.typeText(ctx, line, field, keyByKey); err != nil {
			return err
		}
		// In a field of one line, Enter would submit the form.
		newline := "Space"
		if field != nil && field.Closest(func(e *page.Element) bool { return e.Is(page.Multiline) }) != nil {
			newline = "Enter"
		}
		if err := t.press(ctx, newline); err != nil {
			return err
		}
		return t.typeText(ctx, rest, field, keyByKey)
	}
	for wholesale := !keyByKey || len(text) > 120; text != ""; wholesale = false {
		run := unkeyed(text)
		if last := len(text) - 1; wholesale {
			// The last character is a real key where it can be, for pages that listen only to keys.
			if run = text; unkeyed(text[last:]) == "" && !strings.Contains(`)]}>"'`+"`", text[last:]) {
				run = text[:last]
			}
		}
		err := t.checkSecretTarget(ctx)
		if err != nil {
			return err
		} else if run == "" {
			run = text[:1]
			err = t.press(ctx, run)
		} else {
			err = t.insert(ctx, run)
		}
		if err != nil {
			return err
		}
		text = text[len(run):]
	}
	return nil
}

// unkeyed returns the start of the text that no key gives. It is kept whole, so that joined emoji and accents arrive intact.
func unkeyed(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return r >= ' ' && r < utf8.RuneSelf-1 })
	if end < 0 {
		return text
	}
	return text[:end]
}
