package playwright

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func TestACheckThatCannotBeWrittenFailsTheTest(t *testing.T) {
	lines := expectation(journal.Action{Verb: step.Assert, Claim: &step.Assertion{Bound: step.LessThan, Value: "50"}})
	if len(lines) != 1 || !strings.HasPrefix(lines[0], "await Promise.reject(") || !strings.Contains(lines[0], "less than 50") {
		t.Errorf("got %q", lines)
	}
}

func TestEveryVerbHasACall(t *testing.T) {
	target := &locator.Selector{Role: "textbox", Name: "Title"}
	for _, verb := range step.Verbs(step.Compound | step.Answering) { // an answer is written with the action that brought up its dialog
		taken := journal.Action{Verb: verb, Value: "1", Locator: target, Onto: target}
		if verb.Is(step.Networking) {
			taken.HTTP = &step.HTTP{URL: "/a"}
		}
		lines := writer{}.lines(action{Action: taken})
		if code := strings.Join(lines, "\n"); strings.Contains(code, "by hand") || code == "" && !verb.Is(step.NoInput|step.JournalOnly) {
			t.Errorf("%s is written as %q; add it to writer.call", verb, code)
		}
	}
}

func TestASelectorIsKeptAsText(t *testing.T) {
	got := locate(&locator.Selector{Role: "button", Name: "Save", Nth: 2, Markup: &page.Selector{Syntax: page.CSS, Text: "[title='a']"}})
	if want := `page.locator('css=[title=\'a\']').filter({ visible: true }).nth(1)`; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestASignInByHTTPIsForItsOriginAlone(t *testing.T) {
	signIn := journal.Action{Verb: step.Authenticate, Target: "https://files.test", Phrase: "ada", Value: journal.Mask}
	got := writer{origin: "https://shop.test"}.httpCredentials([]action{{Action: signIn}})
	if want := "{ username: 'ada', password: process.env.ERRAND_SECRET_PASSWORD ?? '', origin: 'https://files.test' }"; !strings.Contains(got, want) {
		t.Errorf("got %s; want %s in it", got, want)
	}
}

func TestKeysAreWrittenForEverySystem(t *testing.T) {
	field := &locator.Selector{Role: "textbox", Type: "textarea", Name: "Notes"}
	for want, taken := range map[string]journal.Action{
		"press('Enter')":                 {Verb: step.Press, Value: "Enter"},
		"press('End')":                   {Verb: step.Press, Value: "End"},
		"press('ControlOrMeta+Enter')":   {Verb: step.Press, Value: "Control+Enter"},
		"press('ControlOrMeta+Shift+k')": {Verb: step.Press, Value: "Shift+Meta+k"},
		"press(process.platform === 'darwin' ? 'Alt+Backspace' : 'Control+Backspace')": {Verb: step.Press, Value: "Control+Backspace", Locator: field},
		"press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End')":      {Verb: step.Append, Value: "more", Locator: field},
		"press(process.platform === 'darwin' ? 'Meta+ArrowLeft' : 'Home')":             {Verb: step.PlaceCaret, Value: "start", Locator: field},
	} {
		if got := (writer{}).call(action{Action: taken}); !strings.Contains(got, want) {
			t.Errorf("got %s; want %s in it", got, want)
		}
	}
}
