package flow

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
)

func lodging() plan.Plan {
	return plan.Plan{
		ID: "lodge", Step: "Lodge a ticket titled {{1}} for {{2}}", Params: []plan.Param{{Value: "Printer"}, {Value: "Ada"}}, Source: journal.Model,
		Actions: []plan.Action{
			{Verb: step.Navigate, Value: "/people?q={{2}}"},
			{Verb: step.Click, Target: &locator.Fingerprint{Role: "button", Name: "New", Row: "{{2}}"}},
			{Verb: step.Set, Target: &locator.Fingerprint{Role: "textbox", Name: "Subject"}, Value: "Re: {{1}}"},
		},
		Written: []plan.WrittenStep{{Text: "Go to /people?q={{2}}"}, {Text: `Click "New" in the "{{2}}" row`}, {Text: `Set "Subject" to "Re: {{1}}"`}},
	}
}

func TestAGoalIsSavedAsItsSteps(t *testing.T) {
	for text, want := range map[string]string{
		`Lodge a ticket titled {{title}} for "Ada & Co"`: `# Lodge a ticket titled {{title}} for "Ada & Co"
Go to /people?q=Ada%20%26%20Co
Click "New" in the "Ada & Co" row
Set "Subject" to "Re: {{title}}"`,
		"# Morning\n1. Click Start\n2. Lodge a ticket titled Fax for {{first name}}\n3. Click Stop": `# Morning
Click Start
# Lodge a ticket titled Fax for {{first name}}
Go to /people?q={{first name}}
Click "New" in the {{first name}} row
Set "Subject" to "Re: Fax"
Click Stop`,
		"On shop.test, lodge a ticket titled {{secret.pin}} for Bob": `# lodge a ticket titled {{secret.pin}} for Bob
Go to /people?q=Bob
Click "New" in the "Bob" row
Set "Subject" to "Re: {{secret.pin}}"`,
	} {
		f := Flow{Version: firstVersion, Task: text, Plans: []plan.Plan{lodging()}}.inWrittenSteps()
		if strings.TrimSpace(f.Task) != want {
			t.Errorf("%q is saved as:\n%s", text, f.Task)
		}
		encoded, _ := f.Encode()
		if _, err := Parse(string(encoded)); err != nil || len(f.Plans) != 2 {
			t.Fatalf("%v in:\n%s", err, encoded)
		}
		if p := f.Plans[0]; p.Source != journal.Rules || p.Step != `Click "New" in the {{1}} row` || p.Params[0].Value != "Ada" || p.Actions[0].Target.Row != "{{1}}" {
			t.Errorf("the click keeps the plan %+v", p)
		}
	}
}

func TestAModelsLoopIsSavedAsItWasWritten(t *testing.T) {
	const goal, loop = "Chase up everyone who is late", "For each row where Status is Late:\n  Click Remind\n  Type {{row.Name}} into To\n"
	f := Flow{Task: goal, Plans: []plan.Plan{{Step: goal, Source: journal.Model, Steps: loop}}}.inWrittenSteps()
	if f.Task != "# "+goal+"\n"+loop || len(f.Plans) != 0 {
		t.Errorf("it is saved with %d plans as:\n%s", len(f.Plans), f.Task)
	}
}

func TestAGoalKeepsItsPlanIfStepsWouldDoAnotherThing(t *testing.T) {
	for why, change := range map[string]func(*Flow){
		"it was learned without words":   func(f *Flow) { f.Plans[0].Written = nil },
		"a text was for the old values":  func(f *Flow) { f.Plans[0].Actions[2].DependsOn = plan.OnGeneratedText },
		"a variable would have no use":   func(f *Flow) { f.Plans[0].Written[2].Text = `Set "Subject" to "Printer"` },
		"two plans fit":                  func(f *Flow) { f.Plans = append(f.Plans, lodging()) },
		"the site is a variable's value": func(f *Flow) { f.Task = "On shop.test/{{title}}, " + f.Task },
	} {
		f := Flow{Task: "Lodge a ticket titled {{title}} for Ada", Plans: []plan.Plan{lodging()}}
		if change(&f); f.inWrittenSteps().Task != f.Task {
			t.Errorf("%s, and it is saved as:\n%s", why, f.inWrittenSteps().Task)
		}
	}
}
