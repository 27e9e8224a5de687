package task

import (
	"slices"
	"testing"
)

func TestACommentIsNoStep(t *testing.T) {
	for _, text := range []string{"# Plan\nClick Start\n# now stop it\nClick Stop", "# Plan\n1. Click Start\n# now stop it\n2. Click Stop"} {
		if steps := stepsOf(text); !slices.Equal(steps, []string{"Click Start", "Click Stop"}) || Heading(text) != "Plan" {
			t.Errorf("%q has the heading %q and the steps %q", text, Heading(text), steps)
		}
	}
	for words, want := range map[string]string{"Order a\nlamp": "# Order a lamp", "Tidy up. Click Delete": "", `An open "quotation`: "", "": ""} {
		if got := Comment(words); got != want {
			t.Errorf("%q is the comment %q, want %q", words, got, want)
		}
	}
}
