package flow

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
)

func TestWithPlansLeavesAllOtherLines(t *testing.T) {
	plans := []plan.Plan{{Step: "Save", Page: "/", Source: journal.Rules, ExpectText: "New"}}
	const old = "plans:\n- {step: Save, source: rules, proof: Old}\n"
	const fresh = "plans:\n  - step: Save\n    page: /\n    source: rules\n    actions: []\n    proof: New\n"
	for text, want := range map[string]string{
		"# Why\ntask:   Save  # how":                "# Why\ntask:   Save  # how\n" + fresh,
		"task: Save\n" + old + "\n# Who\nname: A\n": "task: Save\n" + fresh + "\n# Who\nname: A\n",
		"task: |\n  Save\n" + old + "# End\n":       "task: |\n  Save\n" + fresh + "# End\n",
		"{task: Save}":                              "",
	} {
		if got, err := WithPlans(text, plans); got != want || (err != nil) != (want == "") {
			t.Errorf("%q becomes %q (%v)", text, got, err)
		}
	}
}
