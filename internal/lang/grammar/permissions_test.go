package grammar

import (
	"fmt"
	"strings"
	"testing"
)

func TestPermissionsAndPasting(t *testing.T) {
	for step, want := range map[string]string{
		"Allow notifications when the browser asks": "allow [notifications]",
		"Block location":                                       "block [location]",
		"Deny the site access to my camera":                    "block [camera]",
		"Allow the camera and the microphone":                  "allow [camera microphone]",
		"Accept the browser's notification prompt":             "allow [notifications]",
		"Dismiss the location permission prompt":               "block [location]",
		"When the browser asks for my location, allow it":      "allow [location]",
		"When prompted, block notifications":                   "block [notifications]",
		"Grant location access at 52.52, -13.4 and click Find": "allow [location] 52.52, -13.4",
		"Accept the notification":                              "do [] accept",
		"Allow location at 200, 0":                             "",
		"Block Grace":                                          "click []",
		"Allow notifications from Grace":                       "",
		"Paste it into Parcel":                                 "paste []",
		"Paste into Parcel":                                    "paste []",
		"Paste the copied link in Notes":                       "paste [] the copied link",
		`Paste "it" into Parcel`:                               "type []",
	} {
		got := ""
		if readings, err := Parse(step); err == nil {
			first := Plainest(readings)
			got = strings.TrimSpace(fmt.Sprint(first.Intent, " ", first.Values, " ", first.Phrase))
		}
		if got != want {
			t.Errorf("%s is read as %q; want %q", step, got, want)
		}
	}
}
