package english

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFold(t *testing.T) {
	for name, want := range map[string]string{
		"":              "",
		"  Save  All… ": "save all",
		"E-mail *":      "e mail",
		"Café Über":     "cafe uber",
		"Don’t save":    "dont save",
		"R&D":           "r and d",
		"Ｆｕｌｌ ﬁle":      "full file",
		"C++":           "c++",
		"C#":            "c#",
		"Issue #12":     "issue 12",
		"Отправить":     "отправить",
		"नमस्ते":        "नमस्ते",
		" × ":           "×",
	} {
		if got := Fold(name); got != want {
			t.Errorf("Fold(%q) = %q; want %q", name, got, want)
		}
	}
}

func TestFoldIgnoresCaseAndSpacing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-zéñöд0-9][a-zéñöд0-9 &'.+#-]{0,20}`).Draw(t, "name")
		if other := " " + strings.ReplaceAll(strings.ToUpper(name), " ", " \n"); Fold(other) != Fold(name) {
			t.Fatalf("%q folds to %q, and %q to %q", name, Fold(name), other, Fold(other))
		}
	})
}

func TestMentions(t *testing.T) {
	for _, c := range []struct {
		text, phrase string
		want         bool
	}{
		{"Project “Apollo” saved.", "apollo saved", true},
		{"Unsaved changes", "saved", false},
		{"Order 123", "Order 12", false},
		{"東京都の天気", "東京", true},
		{"Done ✓", "✓", true},
		{"Anything", "", false},
	} {
		if got := Mentions(c.text, c.phrase); got != c.want {
			t.Errorf("Mentions(%q, %q) = %t", c.text, c.phrase, got)
		}
	}
}

func TestSlip(t *testing.T) {
	for pair, want := range map[string]bool{
		"click clcik": true, "search serch": true, "submit subbmit": true, "scroll scrol": true, "priority priorety": true,
		"click click": false, "add and": false, "save sale": false, "plan plant": false, "enable unable": false,
		"import export": false, "item12 item21": false, "archive unarchive": false, "settings setitgns": false,
	} {
		if a, b, _ := strings.Cut(pair, " "); Slip(a, b) != want || Slip(b, a) != want {
			t.Errorf("Slip(%q, %q) = %t, and the other way %t; want %t", a, b, Slip(a, b), Slip(b, a), want)
		}
	}
}

func TestSwappedLettersAreASlip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[a-zé]{4,12}`).Draw(t, "word")
		typed := []rune(word)
		at := rapid.IntRange(1, len(typed)-2).Draw(t, "at")
		typed[at], typed[at+1] = typed[at+1], typed[at]
		if got := Slip(word, string(typed)); got != (word != string(typed)) {
			t.Fatalf("Slip(%q, %q) = %t", word, string(typed), got)
		}
	})
}

func FuzzNames(f *testing.F) {
	f.Add("Café & C++", "cafe")
	f.Add("settings", "setings")
	f.Add("\xffab\u0301", "×")
	f.Fuzz(func(t *testing.T, a, b string) {
		if folded := Fold(a); folded != strings.Join(strings.Fields(folded), " ") {
			t.Errorf("Fold(%q) = %q, with stray spaces", a, folded)
		}
		if Mentions(a, a) != (strings.TrimSpace(a) != "") {
			t.Errorf("Mentions(%q, itself) = %t", a, Mentions(a, a))
		}
		if Slip(a, b) != Slip(b, a) || Slip(a, a) {
			t.Errorf("Slip(%q, %q) depends on the order, or the first is a slip of itself", a, b)
		}
	})
}
