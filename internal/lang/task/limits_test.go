package task

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/lang/grammar"
)

func TestATaskBeyondItsLimitsIsRefused(t *testing.T) {
	vars := map[string]string{"page": strings.Repeat("x", 100<<10)}
	for text, want := range map[string]string{
		strings.Repeat("x", 1<<20):                         "has 1048576 bytes",
		strings.Repeat(",", 20_000):                        "20001 words and punctuation marks",
		strings.Repeat("“a ", 10_000):                      "10000 quotation marks",
		strings.Repeat("Click Save\n", mostSteps+1):        "has 501 steps",
		"Click Save.\nClick " + strings.Repeat("a ", 1000): "step 2 has 1001 words",
		strings.Repeat("Type {{page}} into Body. ", 11):    "with its variables put in",
	} {
		Variables(text)
		if _, err := Parse(text, vars); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %.200v, want %q", text, err, want)
		}
	}
}

// Each of these once took minutes.
func TestATaskWithinItsLimitsIsRead(t *testing.T) {
	for text, want := range map[string]int{
		strings.Repeat("Read the Total as {{x}}\n", mostSteps):      mostSteps,
		"Click " + strings.Repeat("then ", 900) + "Save":            1,
		"Click " + strings.Repeat("password is x1 and ", 140) + "a": 1,
		"Type {{essay}} into Body":                                  1,
	} {
		Variables(text)
		if got, err := Parse(text, map[string]string{"essay": strings.Repeat("Some words, “and” more. ", 5000)}); err != nil || len(got.Steps) != want {
			t.Errorf("%.30q gives %d steps and %.200v, want %d", text, len(got.Steps), err, want)
		}
	}
}

func TestALongFormIsStillOneReadableStep(t *testing.T) {
	for field, n := range map[string]int{", Street to 12 High Street": 25, `, Street to "12 High Street"`: 30} {
		if _, err := grammar.Parse("Set Name to Ada" + strings.Repeat(field, n) + ", and click Save"); err != nil {
			t.Errorf("with %d times %q: %.60v", n, field, err)
		}
	}
}
