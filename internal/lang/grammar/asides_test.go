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

func TestAValueDoesNotSwallowAFurtherClause(t *testing.T) {
	for _, step := range []string{
		"Set City to Paris but keep the country", "Set City to Paris without telling anyone", "Change City to Paris if possible", "City: Paris unless Ada objects",
		"Set City to Paris so that it matches", "Fill in City with Paris because she moved", `Replace "Rome" with Paris but only once`,
		"Rename Budget to Forecast but don't save", "Create a project named Apollo without saving", "Set City to Paris, but leave the rest",
	} {
		if readings, err := Parse(step); err == nil && strings.Contains(Plainest(readings).Value, " ") {
			t.Errorf("%q reads as %v; want it refused", step, outline(readings))
		}
	}
	for _, step := range []string{"Set City to Paris but don't save", "Set City to Paris, but do not save it yet", `Set City to "Paris" without saving`, "Set City to Paris and don't submit the form"} {
		if readings, err := Parse(step); err != nil || Plainest(readings).Value != "Paris" || !Plainest(readings).Unsaved {
			t.Errorf("%q reads as %v (%v); want Paris, unsaved", step, outline(readings), err)
		}
	}
	wantReading(t, "Type Tea without sugar into Order", meaning{Type, "Order", "Tea without sugar"})
	wantReading(t, "Set Title to Doctors Without Borders", meaning{Set, "Title", "Doctors Without Borders"})
}

func TestADateIsToldFromItsWord(t *testing.T) {
	for step, want := range map[string]bool{
		"Set Notes to today's date": true, "Add tomorrow's date to Notes": true, "Rename Budget to the current date": true,
		"Set Notes to today": false, `Set Notes to "today's date"`: false,
	} {
		if readings, err := Parse(step); err != nil || Plainest(readings).Dated != want {
			t.Errorf("%q reads as %v (%v); want Dated to be %v", step, outline(readings), err, want)
		}
	}
}
