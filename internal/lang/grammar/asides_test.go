package grammar

import (
	"strings"
	"testing"
)

func TestAValueWithNoCertainEndIsRefused(t *testing.T) {
	for step, want := range map[string]string{
		"Create an issue titled Update docs asap":                 `"Update docs asap" or "Update docs"`,
		"Create an issue titled Login fails again":                `"Login fails again" or "Login fails"`,
		"Create a project named Apollo with priority High asap.":  `"High asap" or "High"`,
		"Set Note to Try again":                                   `"Try again" or "Try"`,
		"Note: call me please":                                    `"call me please" or "call me"`,
		"Set Title to Update docs right away and click on Submit": `"Update docs right away" or "Update docs"`,
	} {
		if _, err := Parse(step); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gives %v; want it to offer %s", step, err, want)
		}
	}
}

func TestAValueWithACertainEndIsRead(t *testing.T) {
	for step, want := range map[string]string{
		`Create an issue titled "Update docs asap"`:  "Update docs asap",
		"Create an issue titled Update docs, please": "Update docs",
		"Type Call me asap into Note":                "Call me asap",
		"Set Name to Ada Byron please":               "Ada Byron",
		"Set Status to Done too":                     "Done",
		"Set Seats to 4 again":                       "4",
		"Set Delivery to asap":                       "asap",
	} {
		if readings, err := Parse(step); err != nil || Plainest(readings).Value != want {
			t.Errorf("Parse(%q) gives %+v, %v; want the value %q", step, readings, err, want)
		}
	}
}

func TestAValueDoesNotSwallowTheRestOfTheTask(t *testing.T) {
	for _, step := range []string{
		"Set its URL to https://example.test/v2 (the old one is dead)", "Rename it to baseline from the three-dot menu",
		"Set the tagline to Good coffee in General settings", "Search for blog to be sure it's gone", "Search for new-editor, give it a go",
		"Create an event called Review on 14 October", "Create a segment called Germans where Country is Germany", "Set its colour to blue while you're there",
	} {
		if readings, err := Parse(step); err == nil {
			t.Errorf("%q reads as %v; want it refused", step, outline(readings))
		}
	}
	wantReading(t, "Set the currency to EUR at the top", meaning{Set, "currency", "EUR"})
	wantReading(t, "Set Office to Bergen in the dialog", meaning{Set, "Office", "Bergen"})
	wantReading(t, "Set Minimum to 3 (keep the supplier as is)", meaning{Set, "Minimum", "3"})
	wantReading(t, "Set Title to Finance (board version)", meaning{Set, "Title", "Finance (board version)"})
	wantReading(t, "Search for the customer Helen Ward", meaning{Search, "", "Helen Ward"})
	wantReading(t, "Settings, Editor, tick Spell check", meaning{Click, "Settings", ""}, meaning{Click, "Editor", ""}, meaning{Check, "Spell check", ""})
}
