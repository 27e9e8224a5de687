package tagexpr

import (
	"strings"
	"testing"
)

func TestExpressions(t *testing.T) {
	tags := []string{"smoke", "billing"}
	for text, want := range map[string]bool{
		"smoke": true, "@Smoke": true, "smok": false, "not smoke": false, "not not smoke": true, "slow,billing": true,
		"@smoke and not @slow": true, "smoke and slow": false, "smoke or slow and wip": true, "(smoke or slow) and wip": false,
		"not slow and wip": false, "not (slow and wip)": true, "smoke AND billing": true,
	} {
		if expr, err := Parse(text); err != nil || expr(tags) != want {
			t.Errorf("%q: want %t, and no error; got %v", text, want, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"": "missing", "smoke and": "missing", "or smoke": "missing", "(smoke": "not closed", "smoke)": `")" was not`, "smoke slow": `"slow" was not`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("@a and not (b, c)")
	f.Fuzz(func(t *testing.T, text string) {
		expr, err := Parse(text)
		if err != nil {
			return
		}
		if negated, err := Parse("not (" + text + ")"); err != nil || negated([]string{"a"}) == expr([]string{"a"}) {
			t.Errorf("%q and its negation agree (%v)", text, err)
		}
	})
}
