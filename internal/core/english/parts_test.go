package english

import "testing"

func TestHolder(t *testing.T) {
	for _, c := range [][3]string{
		{"TypeError: x", "Error", "TypeError"}, {"3 errors.", "Error", "errors"}, {"Adam Smith", "Ada", "Adam"}, {"INACTIVE", "Active", "INACTIVE"}, {"Inactive", "active", "Inactive"},
		{"Code E404", "404", "E404"}, {"in C++", "C", "C++"}, {"Not saved yet", "not save", "Not saved"},
		{"Inactive", "Active", ""}, {"Canada", "Ada", ""}, {"ORD-10", "ORD-1", ""}, {"$5.50", "$5", ""}, {"1,250", "250", ""}, {"A-", "A+", ""}, {"Any", "", ""},
	} {
		if got := Holder(c[0], c[1]); got != c[2] {
			t.Errorf("Holder(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
