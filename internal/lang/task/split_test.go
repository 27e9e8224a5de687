package task

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parsed(t *testing.T, text string, vars map[string]string) Task {
	t.Helper()
	task, err := Parse(text, vars)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return task
}

func TestSplitting(t *testing.T) {
	for text, want := range map[string]string{
		"Step1: Search Lighthouse. Step2: Open first result. Step3: Close browser.": "Search Lighthouse|Open first result|Close browser",
		"Step 1 - Click New Step 2 - Click Save":                                    "Click New|Click Save",
		"1. Click New\n2. Click Save":                                               "Click New|Click Save",
		"1) Click New 2) Click Save":                                                "Click New|Click Save",
		"1. Set Count to 2. 2. Save":                                                "Set Count to 2|Save",
		"- Click New\r\n* Click Save\r\n• Reload":                                   "Click New|Click Save|Reload",
		"- [ ] Click New\n- [x] Click Save":                                         "Click New|Click Save",
		"Do the following:\n1. Click New\n2. Click Save":                            "Click New|Click Save",
		"1. Type Ada into\n   the Name field\n2. Click Save":                        "Type Ada into\n   the Name field|Click Save",
		"Click New\n\nClick Save\n":                                                 "Click New|Click Save",
		"Name: Ada\nRole: Admin":                                                    "Name: Ada|Role: Admin",
		"Click New. Click Save.":                                                    "Click New|Click Save",
		"Click New, then click Save and then reload":                                "Click New|click Save|reload",
		"Click New; click Save":                                                     "Click New|click Save",
		"Scenario: Saving\nWhen I click Save\nThen I should see \"Saved\"":          `When I click Save|Then I should see "Saved"`,
		"Click Step 2.":                                                             "Click Step 2",
		"Click Save and Close":                                                      "Click Save and Close",
		"Set Price to 12.50. Click Save":                                            "Set Price to 12.50|Click Save",
		"Type Dr. Jane Smith into Name":                                             "Type Dr. Jane Smith into Name",
		"Type John F. Kennedy into Name":                                            "Type John F. Kennedy into Name",
		`Type "Stop. Click Delete, then quit" into Notes. Click Save`:               `Type "Stop. Click Delete, then quit" into Notes|Click Save`,
		"Type “1. Open\n2. Close” into Notes":                                       "Type “1. Open\n2. Close” into Notes",
		"Open Ada's page. Click Bob's link":                                         "Open Ada's page|Click Bob's link",
	} {
		if got := strings.Join(parsed(t, text, nil).Steps, "|"); got != want {
			t.Errorf("%q splits into %q; want %q", text, got, want)
		}
	}
}

func TestAnEmptyTaskIsRefused(t *testing.T) {
	for _, text := range []string{"", " \n\t", ". , ;", "Step 1:", "1.\n2.", "Do the following:"} {
		if task, err := Parse(text, nil); err == nil || !strings.Contains(err.Error(), "empty") {
			t.Errorf("Parse(%q) = %q, %v; want an error that says it is empty", text, task.Steps, err)
		}
	}
}

// tempting is text that would be split or obeyed, were it not quoted.
func tempting(more ...string) *rapid.Generator[string] {
	pieces := append([]string{"Click Delete", "then", "and", " ", ". ", ", then ", "; ", "\n", "\n- ", "\n2. ", "Step 2: ", " into ", " on a.test ", "x"}, more...)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8), func(parts []string) string { return strings.Join(parts, "") })
}

func TestQuotedTextIsNeverSplit(t *testing.T) {
	marks := rapid.SampledFrom([]string{`"%s"`, "'%s'", "“%s”", "«%s»", "`%s`"})
	layouts := rapid.SampledFrom([]string{"%s. %s. %s.", "%s\n%s\n%s", "1. %s 2. %s 3. %s", "Step1: %s. Step2: %s. Step3: %s", "- %s\n- %s\n- %s", "%s, then %s, then %s"})
	rapid.Check(t, func(t *rapid.T) {
		want := []string{"Click New", "Type " + fmt.Sprintf(marks.Draw(t, "marks"), tempting().Draw(t, "text")) + " into Notes", "Click Save"}
		text := fmt.Sprintf(layouts.Draw(t, "layout"), want[0], want[1], want[2])
		if task, err := Parse(text, nil); err != nil || !slices.Equal(task.Steps, want) || task.URL != "" {
			t.Fatalf("Parse(%q) has the steps %q and the address %q (%v); want %q", text, task.Steps, task.URL, err, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"Step1: Search x. Step2: Open first result", "1. Go to a.test\n2) Sign in as a with password b", "On a.test, type {{x}} into Y; save",
		"- In Linear, create a project named 'X'", "Search Linear for x! Open it", "Read the Total as y, then type {{y}}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		task, err := Parse(text, map[string]string{"x": "a value"})
		if err != nil {
			return
		}
		_, rest, _ := task.InApp([]string{"Linear"})
		for _, steps := range [][]string{task.Steps, rest.Steps} {
			if len(steps) == 0 || slices.ContainsFunc(steps, func(step string) bool { return strings.TrimSpace(step) == "" }) {
				t.Errorf("Parse(%q) has the steps %q", text, steps)
			}
		}
	})
}
