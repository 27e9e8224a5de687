package keyboard

import (
	"strings"
	"testing"
)

func TestAChordOnEachSystem(t *testing.T) {
	for _, c := range []struct {
		written                 string
		inText                  bool
		elsewhere, mac, command string
	}{
		{"Enter", true, "Enter", "Enter", ""},
		{"+", true, "+", "+", ""},
		{"Shift", false, "Shift", "Shift", ""},
		{"Control++", false, "Control++", "Meta++", ""},
		{"Meta+k", false, "Control+k", "Meta+k", ""},
		{"Control+Meta+k", false, "Control+k", "Control+Meta+k", ""},
		{"Control+a", true, "Control+a", "Meta+a", "selectAll"},
		{"Shift+Control+z", true, "Control+Shift+z", "Meta+Shift+z", "redo"},
		{"Control+y", true, "Control+y", "Meta+Shift+z", "redo"},
		{"Control+End", true, "Control+End", "Meta+ArrowDown", "moveToEndOfDocument"},
		{"Control+Shift+ArrowLeft", true, "Control+Shift+ArrowLeft", "Alt+Shift+ArrowLeft", "moveWordLeftAndModifySelection"},
		{"Meta+ArrowLeft", true, "Control+ArrowLeft", "Meta+ArrowLeft", "moveToBeginningOfLine"},
		{"Control+Delete", true, "Control+Delete", "Alt+Delete", "deleteWordForward"},
		{"Control+Delete", false, "Control+Delete", "Meta+Delete", ""},
		{"Control+Space", true, "Control+Space", "Control+Space", ""},
	} {
		for system, want := range map[string][2]string{"linux": {c.elsewhere}, "windows": {c.elsewhere}, "darwin": {c.mac, c.command}} {
			chord := Parse(c.written).On(system, c.inText)
			if got := [2]string{chord.String(), strings.Join(chord.EditingCommands(system), " ")}; got != want {
				t.Errorf("%s on %s (in text: %t) is %q; want %q", c.written, system, c.inText, got, want)
			}
		}
	}
}
