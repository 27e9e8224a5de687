package english

import (
	"regexp"
	"strings"
)

var keyNames = map[string]string{
	"enter": "Enter", "return": "Enter", "tab": "Tab", "escape": "Escape", "esc": "Escape", "space": "Space", "spacebar": "Space",
	"backspace": "Backspace", "delete": "Delete", "del": "Delete", "home": "Home", "end": "End", "insert": "Insert",
	"pageup": "PageUp", "pagedown": "PageDown", "pgup": "PageUp", "pgdn": "PageDown", "slash": "/", "comma": ",", "plus": "+",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	"↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight",
}

var modifierNames = map[string]string{
	"ctrl": "Control", "control": "Control", "mod": "Control", "cmd": "Meta", "command": "Meta", "meta": "Meta", "⌘": "Meta",
	"shift": "Shift", "alt": "Alt", "option": "Alt",
}

var (
	heldKey     = regexp.MustCompile(`^(?:(ctrl|control|mod|cmd|command|meta|shift|alt|option)(?:\s*[+-]\s*|\s+)|(⌘)\s*\+?\s*)(.+)$`)
	functionKey = regexp.MustCompile(`^f([1-9]|1[0-2])$`)
)

// Key reads "ctrl-k", "the down arrow" or "Enter" as a chord such as "Control+k".
func Key(text string) (chord string, ok bool) {
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "the ")
	for found := heldKey.FindStringSubmatch(text); found != nil; found = heldKey.FindStringSubmatch(text) {
		chord, text = chord+modifierNames[found[1]+found[2]]+"+", found[3]
	}
	switch name := strings.NewReplacer(" ", "", "arrow", "").Replace(text); {
	case keyNames[name] != "":
		return chord + keyNames[name], true
	case functionKey.MatchString(name):
		return chord + strings.ToUpper(name), true
	default:
		return chord + text, len(text) == 1 && text[0] > ' ' && text[0] <= '~'
	}
}
