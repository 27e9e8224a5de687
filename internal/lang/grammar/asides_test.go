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
