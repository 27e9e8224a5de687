package locator_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

// Most of these targets have a decoy of the same name.
func TestTargets(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"kind, place and spelling": {
			Site: "manual/targets", Task: "Click the Export button. Click the Projects link in the sidebar. Click Preferences. Click Exprot.",
			Saved: `"export" "sidebar projects" "settings" "export"`,
		},
		"row and position": {
			Site: "manual/targets", Task: "Click Edit in the Roadmap row. Click Edit next to Budget. Click the last Edit button.",
			Saved: `"edit roadmap" "edit budget" "edit hiring"`,
		},
		"section": {Site: "verdicts/missing-or-ambiguous-target", Task: "Click Remove card in the Mastercard section", Saved: `{"removed":"Mastercard"}`},
		"new row and column": {
			Site: "widgets/editable-table", Task: "Click Add a copy. In the new row, enter BC-900 as the Barcode and S7 as the Shelf. Click Save.",
			Saved: `{"rows":["BC-1 S1 false","BC-900 S7 false"]}`,
		},
		"labels by position": {
			Site: "reach/labels-by-position", Task: "Fill in Width with 40, Height with 25 and Depth with 18, then click Get a quote", Saved: `{"a":"40","b":"25","c":"18"}`,
		},
		"first result": {
			Site: pagetest.Tracker, Task: "Search for shortcuts, open the first result and change the status to In Progress", Saved: `{"status":"In Progress","priority":"Low"}`,
		},
	})
}
