package english

import "testing"

func TestKey(t *testing.T) {
	for text, want := range map[string]string{
		"Enter": "Enter", "return": "Enter", "ESC": "Escape", "the down arrow": "ArrowDown", "ArrowLeft": "ArrowLeft", "↑": "ArrowUp",
		"Page Down": "PageDown", "space bar": "Space", "f12": "F12", "slash": "/", "?": "?", "k": "k",
		"ctrl-k": "Control+k", "Ctrl + Shift + P": "Control+Shift+p", "⌘K": "Meta+k", "cmd enter": "Meta+Enter",
		"Shift+Tab": "Shift+Tab", "Ctrl++": "Control++", "ctrl--": "Control+-",
	} {
		if got, ok := Key(text); !ok || got != want {
			t.Errorf("Key(%q) = %q, %t; want %q", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "Save", "f13", "ctrl", "ctrl+", "ctrl+save", "arrow", "Control panel", "\x00"} {
		if got, ok := Key(text); ok {
			t.Errorf("Key(%q) = %q; want it refused", text, got)
		}
	}
}

func FuzzAChordReadsAsItself(f *testing.F) {
	for _, seed := range []string{"ctrl-shift-k", "⌘ + ↓", "the page up", "alt++", "F5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		chord, ok := Key(text)
		if again, still := Key(chord); ok && (!still || again != chord) {
			t.Errorf("Key(%q) = %q, which reads as %q, %t", text, chord, again, still)
		}
	})
}
