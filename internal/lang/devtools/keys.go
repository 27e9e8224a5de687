package devtools

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The Recorder has each key's way down and up, and a field's whole value after each change.

var modifiers = []string{"Control", "Meta", "Alt", "Shift"}

// keyOf names a key whichever side of the keyboard it is on.
func keyOf(r recorded) string {
	for _, modifier := range modifiers {
		if r.Key == modifier+"Left" || r.Key == modifier+"Right" {
			return modifier
		}
	}
	if character, found := strings.CutPrefix(r.Key, "Key"); found {
		return strings.ToLower(character)
	}
	return cmp.Or(map[string]string{" ": "Space", "\n": "Enter", "\r": "Enter", "NumpadEnter": "Enter"}[r.Key], strings.TrimPrefix(r.Key, "Digit"))
}

// held is a step with the modifiers that were down during it.
type held struct {
	recorded
	modifiers []string
}

// withModifiers puts the modifiers into the steps that they were held for, and leaves out the keys that do nothing by themselves.
func withModifiers(steps []recorded) (kept []held) {
	var down []string
	for i, r := range steps {
		switch key := keyOf(r); {
		case r.Type == keyUp:
			down = slices.DeleteFunc(slices.Clone(down), func(other string) bool { return other == key })
		case r.Type == keyDown && slices.Contains(modifiers, key):
			if !slices.Contains(down, key) && isHeld(key, steps[i+1:]) {
				down = append(slices.Clone(down), key)
			} else if next := i + 1; next < len(steps) && steps[next].Type == keyDown && !slices.Contains(modifiers, keyOf(steps[next])) {
				steps[next].Key = key + "+" + keyOf(steps[next])
			}
		case r.Type == keyDown && slices.Contains([]string{"CapsLock", "NumLock", "AltGraph", "Dead", "Process", "Unidentified"}, key):
		default:
			kept = append(kept, held{r, down})
		}
	}
	return kept
}

// isHeld reports whether a modifier comes up again. One that took the person to another window or page never does, and counts for one key at most.
func isHeld(modifier string, later []recorded) bool {
	next := slices.IndexFunc(later, func(r recorded) bool { return (r.Type == keyDown || r.Type == keyUp) && keyOf(r) == modifier })
	return next >= 0 && later[next].Type == keyUp
}

func (h held) chord() string {
	return strings.Join(append(slices.Clone(h.modifiers), keyOf(h.recorded)), "+")
}

// edits reports whether a key, in a field, changes no more than its text or the caret.
func (h held) edits() bool {
	key := keyOf(h.recorded)
	if h.Type != keyDown {
		return false
	} else if slices.Contains(h.modifiers, "Control") || slices.Contains(h.modifiers, "Meta") {
		return slices.Contains(caretKeys, key) || len(key) == 1 && strings.Contains("avxzy", strings.ToLower(key))
	}
	return slices.Contains(caretKeys, key) || key == "Space" || utf8.RuneCountInString(key) == 1
}

var caretKeys = []string{"Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End"}

// folded makes one step of all that it took to give a field its value, and of the clicks of a double click.
func folded(steps []held) (kept []held) {
	for _, h := range steps {
		last := len(kept) - 1
		switch {
		case h.Type == doubleClick && last >= 0 && kept[last].Type == click && kept[last].Selectors.sameAs(h.Selectors):
			kept = kept[:last]
		case h.Type == change && h.Value != nil:
			kept = beforeTyping(kept, h)
		}
		kept = append(kept, h)
	}
	return kept
}

// beforeTyping takes off the end of some steps those that a change of a field makes needless.
func beforeTyping(steps []held, typed held) []held {
	end, entered := len(steps), false
	for i, h := range slices.Backward(steps) {
		same := h.Target == typed.Target && h.Selectors.sameAs(typed.Selectors)
		switch {
		case h.edits():
		case h.Type == keyDown && keyOf(h.recorded) == "Enter":
			entered = true
		case h.Type == change && same && h.Value != nil:
			// An Enter that made no new line has sent the text.
			if entered && !strings.HasPrefix(*typed.Value, strings.TrimRight(*h.Value, "\n")+"\n") {
				return steps[:end]
			}
			return steps[:i]
		case h.isPlainClick() && same && !entered:
			end = i
		case h.Type == keyDown && keyOf(h.recorded) == "Tab" && !entered:
			return steps[:i+1]
		default:
			return steps[:end]
		}
	}
	return steps[:end]
}
