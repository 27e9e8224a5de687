package model

import "testing"

func TestOnlyAFileThatTheTaskOffersIsUploaded(t *testing.T) {
	for _, c := range []struct {
		goal, name string
		want       bool
	}{
		{"Attach cv.pdf to my application", "cv.pdf", true},
		{`Send in "my notes"`, "my notes", true},
		{"Somehow upload LICENSE", "LICENSE", true},
		{"Don't forget to attach cv.pdf", "cv.pdf", true},
		{"Do not submit, but attach cv.pdf", "cv.pdf", true},
		{"Work out what my notes say", "notes", false},
		{"Apply, and never upload private.txt", "private.txt", false},
	} {
		if got := offersFile(c.goal, c.name); got != c.want {
			t.Errorf("that %q offers %s is %v", c.goal, c.name, got)
		}
	}
}
