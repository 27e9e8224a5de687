package grammar

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// meaning is what a command must say. An empty target is not checked.
type meaning struct {
	intent        Intent
	target, value string
}

func names(d locator.Query, name string) bool {
	return name == "" || slices.ContainsFunc(d.Alternatives, func(r locator.Alternative) bool { return r.Name == name })
}

func (m meaning) of(c Command) bool {
	return c.Intent == m.intent && c.Value == m.value && names(c.Target, m.target)
}

// leadsThrough reports whether some way through the readings has just these meanings.
func leadsThrough(readings []Parsed, want []meaning) bool {
	if len(want) == 0 {
		return len(readings) == 0
	}
	return slices.ContainsFunc(readings, func(r Parsed) bool { return want[0].of(r.Command) && leadsThrough(r.Then, want[1:]) })
}

func outline(readings []Parsed) (lines []string) {
	Walk(readings, func(c Command) { lines = append(lines, fmt.Sprintf("%s [%s] %q", c.Intent, c.Target.Words, c.Value)) })
	return lines
}

func wantReading(t rapid.TB, step string, want ...meaning) {
	t.Helper()
	if readings, err := Parse(step); !leadsThrough(readings, want) {
		t.Errorf("%q reads as %v (%v); want %v", step, outline(readings), err, want)
	}
}

func TestPhrasings(t *testing.T) {
	for want, steps := range map[meaning][]string{
		{Click, "Save", ""}: {
			"Click Save", `click on the "Save" button.`, "Please tap Save, thanks", "Could you press the Save button?", "I click Save", "When the user clicks Save",
			"Clcik Save", "Hit Save", "Click the button labelled Save", "In the toolbar, click Save", "Click Save to keep the draft", `"Save"`,
			"Once the page has loaded, click Save", "Click Save if it appears", "Click Save right away", "Click Save instead of Cancel",
			"Don't forget to click Save", "Try clicking Save", "Click Save again",
		},
		{Click, "Sign at once", ""}:             {"Click Sign at once"},
		{Click, "Play again", ""}:               {"Click Play again", "Click Play again, please"},
		{Click, "No thanks", ""}:                {"Click No thanks."},
		{Click, "Sign in with Okta", ""}:        {"Sign in with Okta"},
		{Do, "add to basket", ""}:               {"Add the Blue Mug to my basket"},
		{Do, "export CSV", ""}:                  {"Export the table to CSV"},
		{Type, "Coupon", "SAVE10"}:              {"Type the promo code SAVE10 into Coupon", "Type SAVE10 slowly into Coupon"},
		{Type, "Start", "today"}:                {"Enter today's date in Start"},
		{Set, "Status", "Done"}:                 {"Set Status to Done in the Budget row", `Set Status to "Done" for Budget`, "Change Status to say Done"},
		{Set, "Access", "Read only"}:            {"Set Access to Read only"},
		{Set, "Title", "Bug in the login form"}: {"Set Title to Bug in the login form"},
		{Sort, "Created", "Created"}:            {"Sort by Created, newest first"},
		{Click, "Projects", ""}:                 {"Click the Projects link in the left sidebar under the Acme team section"},
		{Click, "Add to cart", ""}:              {"Click Add to cart", "Add to cart"},
		{Click, "Save and Close", ""}:           {"Click Save and Close"},
		{DoubleClick, "Notes", ""}:              {"Double-click Notes", "double click on Notes"},
		{RightClick, "Notes", ""}:               {"Right-click Notes"},
		{Click, "Row 5", ""}:                    {"Shift-click Row 5", "Ctrl+click on Row 5", "Hold down Shift and click Row 5", "Click Row 5 with the Alt key held"},
		{Close, "", ""}:                         {"Dismiss the welcome guide", "Close the tour"},
		{Pick, "Midnight", "Midnight"}:          {"Pick the Midnight colour scheme"},
		{Choose, "add filter", "Tracker"}:       {"Add the filter Tracker"},
		{Hover, "Reports", ""}:                  {"Hover over Reports", "Move the mouse to Reports"},
		{Open, "Settings", ""}:                  {"Open Settings", "Go to the Settings tab", "Navigate to Settings"},
		{Submit, "save", ""}:                    {"Save", "Save the changes"},
		{Do, "delete", ""}:                      {"Delete the Budget row"},
		{Drag, "Card", ""}:                      {"Drag Card to Done", `Drag and drop "Card" onto the Done column`},
		{Visit, "", "shop.test/a"}:              {"Go to shop.test/a", "Visit the page shop.test/a."},
		{Visit, "", "/settings"}:                {"Open /settings"},
		{Back, "", ""}:                          {"Go back", "Go back twice", "Return to the previous page"},
		{Forward, "", ""}:                       {"Go forward"},
		{Reload, "", ""}:                        {"Reload", "Refresh the page"},
		{Type, "Name", "Ada Byron"}:             {"Type Ada Byron into Name", `Enter "Ada Byron" in the Name field`, "Enter Ada Byron as the Name", "In Name, type Ada Byron"},
		{Type, "Title", "Made in Oslo"}:         {"Type Made in Oslo in Title"},
		{Type, "", "hello"}:                     {"Type hello", `Write "hello"`},
		{Type, "title", "Plans"}:                {`Name it "Plans"`},
		{Set, "Name", "Ada"}:                    {"Fill in Name with Ada", "Set Name to Ada", "Name: Ada", `Name = "Ada"`, "Change the Name from Bob to Ada"},
		{Set, "Volume", "7"}:                    {"Move the Volume slider to 7"},
		{Append, "Notes", "Bye"}:                {`Append "Bye" to Notes`, `Add "Bye" at the end of Notes`},
		{Replace, "Notes", "new"}:               {`Replace "old" with "new" in Notes`},
		{Clear, "Name", ""}:                     {"Clear Name", "Empty the Name field", "Delete the text in Name"},
		{PlaceCaret, "Notes", ""}:               {"Put the cursor at the end of Notes"},
		{SelectText, "", ""}:                    {`Select the word "Friday"`},
		{Press, "", "Enter"}:                    {"Press Enter", "Hit the return key", "Press Enter to send it"},
		{Press, "Search", "Control+k"}:          {"Press Ctrl+K in Search"},
		{Choose, "Priority", "High"}:            {"Choose High from Priority", `Select "High" in the Priority dropdown`, "For Priority, pick High", "Pick High rather than Low from Priority"},
		{Pick, "High", "High"}:                  {"Choose High"},
		{Unchoose, "Tags", "Design"}:            {"Remove Design from Tags"},
		{Check, "Alerts", ""}:                   {"Check Alerts", "Tick the Alerts checkbox", "Turn on Alerts", "Switch Alerts on", "Enable Alerts", "Turn Alerts back on"},
		{Uncheck, "Alerts", ""}:                 {"Uncheck Alerts", "Turn Alerts off", "Disable Alerts"},
		{Toggle, "Alerts", ""}:                  {"Toggle Alerts"},
		{Upload, "Picture", "me.png"}:           {"Upload me.png to Picture", `Attach the file "me.png" using the Picture button`},
		{Scroll, "", ""}:                        {"Scroll down", "Scroll to the bottom of the page"},
		{ScrollTo, "Pricing", ""}:               {"Scroll down to the Pricing section", "Scroll Pricing into view"},
		{Pause, "", "2s"}:                       {"Wait 2 seconds", "Pause for two secs"},
		{Await, "", ""}:                         {`Wait for "Saved"`, "Wait until the spinner disappears"},
		{Read, "Total", ""}:                     {"Read the Total", "Tell me the value of Total"},
		{Read, "Total", "sum"}:                  {"Read the Total as sum", "Store the Total as {{sum}}"},
		{Nothing, "", ""}:                       {"Take a screenshot", "Open the browser", "Wait for the page to load"},
		{Accept, "", ""}:                        {"Accept the confirmation", "Confirm"},
		{Accept, "", "Plans"}:                   {`Answer the prompt with "Plans"`, `Type "Plans" into the prompt`},
		{Dismiss, "", ""}:                       {"Dismiss the dialog"},
		{Close, "", ""}:                         {"Close the dialog"},
		{SwitchTab, "", "Rates"}:                {"Switch to the Rates tab"},
		{CloseTab, "", ""}:                      {"Close this tab"},
		{CloseBrowser, "", ""}:                  {"Close browser", "Quit"},
		{Search, "", "Lighthouse"}:              {"Search Lighthouse", `Search for "Lighthouse"`, "Look up Lighthouse", "Search the catalogue for Lighthouse"},
		{SignIn, "", "ada"}:                     {"Sign in as ada with password x", "Log in with username ada and password x"},
		{Filter, "", "Status Open"}:             {"Filter by Status Open", "Filter the issues by Status Open"},
		{Sort, "Price", "Price"}:                {"Sort by Price", "Order the table by Price, descending"},
		{Create, "", "Apollo"}:                  {"Create a project named Apollo", `Add a new issue "Apollo" with priority High`},
		{Insert, "", "Goals"}:                   {`Insert a heading "Goals"`},
	} {
		for _, step := range steps {
			wantReading(t, step, want)
		}
	}
}

func TestSeveralClauses(t *testing.T) {
	for step, want := range map[string][]meaning{
		"Type Ada into Name and click Save":        {{Type, "Name", "Ada"}, {Click, "Save", ""}},
		"Type Ada into Name and Oslo into City":    {{Type, "Name", "Ada"}, {Type, "City", "Oslo"}},
		"Set Size to Large, Colour to Red":         {{Set, "Size", "Large"}, {Set, "Colour", "Red"}},
		"Tick Milk and Eggs":                       {{Check, "Milk", ""}, {Check, "Eggs", ""}},
		"File > Export > PDF":                      {{Open, "File", ""}, {Open, "Export", ""}, {Click, "PDF", ""}},
		"Once the status is Ready, click Save":     {{Await, "", ""}, {Click, "Save", ""}},
		"Click Cancel, not Delete":                 {{Click, "Cancel", ""}, {Nothing, "", ""}},
		"Search for salt and pepper":               {{Search, "", "salt and pepper"}},
		"Type salt and pepper into Dish, and save": {{Type, "Dish", "salt and pepper"}, {Submit, "save", ""}},
	} {
		wantReading(t, step, want...)
	}
}

func TestTheFieldsOfANewThing(t *testing.T) {
	readings, err := Parse("Create a project named Backend API with status In progress and due date next Friday")
	if err != nil {
		t.Fatal(err)
	}
	want := []meaning{{Set, "status", "In progress"}, {Set, "due date", "next Friday"}}
	if !slices.ContainsFunc(readings, func(r Parsed) bool {
		return r.Phrase == "project" && r.Value == "Backend API" && len(r.Then) == 0 &&
			slices.EqualFunc(r.Fields, want, func(field []Command, m meaning) bool { return slices.ContainsFunc(field, m.of) })
	}) {
		t.Errorf("the commands are %v; want a project with %v", outline(readings), want)
	}
}

func TestClaims(t *testing.T) {
	type claim struct {
		test          step.Matcher
		target, value string
		not           bool
	}
	for text, want := range map[string]claim{
		`Verify that the page shows "Saved"`:       {step.Contains, "", "Saved", false},
		`Then I should see "Saved"`:                {step.Contains, "", "Saved", false},
		`I should not see "Draft"`:                 {step.Contains, "", "Draft", true},
		`Check that "Draft" is no longer shown`:    {step.Contains, "", "Draft", true},
		`Make sure the page doesn't say "Draft"`:   {step.Contains, "", "Draft", true},
		"Verify that Total is 42":                  {step.Equals, "Total", "42", false},
		"Verify that the Total > 5":                {step.Equals, "Total", "5", false},
		"Verify that Total isn't 42":               {step.Equals, "Total", "42", true},
		"Alerts should be checked":                 {step.Checked, "Alerts", "", false},
		"Ensure the Save button is disabled":       {step.Enabled, "Save", "", true},
		"Verify that there are 3 rows":             {step.HasCount, "", "3", false},
		"Assert that the URL contains /done":       {step.InAddress, "", "/done", false},
		`Verify that the page title is "Invoices"`: {step.InTitle, "", "Invoices", false},
		"Verify that no error is shown":            {step.ShowsError, "", "", true},
	} {
		readings, err := Parse(text)
		var claims []Claim
		Walk(readings, func(c Command) { claims = append(claims, c.Claims...) })
		if !slices.ContainsFunc(claims, func(c Claim) bool {
			return c.Test == want.test && c.Value == want.value && c.Not == want.not && names(c.Target, want.target)
		}) {
			t.Errorf("%q claims %+v (%v); want %+v", text, claims, err, want)
		}
	}
}

func TestUnreadableSteps(t *testing.T) {
	for _, step := range []string{
		"", "...", "Click", "Type", "Frobnicate the widget", "What is the weather like?", "Find the cheapest flight to Rome",
		"Type a short description into Notes", "Fill in the form", "Choose something", "Upload a nice picture", "Sign in as ada",
		"If the total is over 5, click Delete", "Set Notes to Paid unless it is empty", "Enter your name in the Name field", "Type in your email",
		"Type 5 instead of 3 into Seats", "Assign ENG-42 to Grace", "Once you have typed Ada into Name, click Save", "Verify that the page does not show more than 50 rows",
		`I should see only "Apple"`, `I should see "Apple" twice`,
		"Create an issue that explains the bug", "Click Save. Frobnicate the widget", "Click " + strings.Repeat("very ", longestStep),
	} {
		readings, err := Parse(step)
		if unreadable, ok := errors.AsType[*Unreadable](err); !ok || unreadable.Step != step || unreadable.Example == "" {
			t.Errorf("%.60q reads as %v (%v); want it unreadable, with an example", step, outline(readings), err)
		}
	}
}

func TestAProhibitionIsNeverAnAction(t *testing.T) {
	for _, step := range []string{"Don't click Delete", "Do not click Delete", "Never press Delete"} {
		readings, _ := Parse(step)
		Walk(readings, func(c Command) {
			if c.Intent != Nothing {
				t.Errorf("%q reads as %v", step, outline(readings))
			}
		})
	}
}

// The wording that an error suggests must not earn the same error.
func TestSuggestedWordingsAreReadable(t *testing.T) {
	for _, c := range classes {
		if _, err := Parse(c.example); err != nil {
			t.Error(err)
		}
	}
}

var words = strings.Fields(`click type set choose delete create search verify wait scroll drag open close read name give sign in into to from with as and then , . : > the a it first Save Name not "x"`)

func TestQuotedTextIsOnlyEverAValue(t *testing.T) {
	frames := map[string]meaning{"Type %s into Notes": {Type, "Notes", ""}, "Set Notes to %s": {Set, "Notes", ""}, "Search for %s": {Search, "", ""}, "Choose %s from Size": {Choose, "Size", ""}}
	rapid.Check(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 8).Draw(t, "words"), " ")
		for frame, want := range frames {
			want.value = value
			wantReading(t, fmt.Sprintf(frame, "«"+value+"»"), want)
		}
	})
}

// readsOrRefuses checks that a step gets readings or an Unreadable, and never both or neither.
func readsOrRefuses(t rapid.TB, step string) {
	t.Helper()
	readings, err := Parse(step)
	if _, unreadable := errors.AsType[*Unreadable](err); unreadable == (len(readings) > 0) {
		t.Fatalf("Parse(%q) gives %d readings and the error %v", step, len(readings), err)
	}
}

func TestAnyWordsAreReadOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		readsOrRefuses(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 12).Draw(t, "words"), " "))
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range classes {
		f.Add(c.example)
	}
	f.Add("In the row for Ada, click the second to last link next to Edit and tick A, B > C if shown")
	f.Fuzz(func(t *testing.T, step string) { readsOrRefuses(t, step) })
}

// FuzzWords builds steps from the grammar's own words, which changing single bytes seldom finds.
func FuzzWords(f *testing.F) {
	f.Add([]byte{0, 25, 28, 29})
	f.Fuzz(func(t *testing.T, picks []byte) {
		var step []string
		for _, pick := range picks[:min(len(picks), 24)] {
			step = append(step, words[int(pick)%len(words)])
		}
		readsOrRefuses(t, strings.Join(step, " "))
	})
}

// BenchmarkParse has long lists too, since their readings multiply.
func BenchmarkParse(b *testing.B) {
	for _, c := range []struct{ name, step string }{
		{"one-clause", "Click the Projects link in the left sidebar under the Acme team section"},
		{"ten-fields", "Type Ada in Name" + strings.Repeat(" and Oslo in City", 9)},
		{"forty-boxes", "Tick Milk" + strings.Repeat(", Eggs", 39)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse(c.step); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A refusal goes to the model or to the user. These readings would have done something else, and passed.
func TestMisreadings(t *testing.T) {
	for step, wrong := range map[string]Intent{
		"Make the heading bold": Set, "Save the page as Template": Read, "Save the file as report": Read, "Select the checkbox for order 1042": Choose,
		`I check "Remember me" is checked`: Check, `Check the "Alerts" checkbox is ticked`: Check, "Verify that the Total > 5": Open,
	} {
		if readings, _ := Parse(step); slices.ContainsFunc(readings, func(r Parsed) bool { return r.Intent == wrong }) {
			t.Errorf("%q reads as %v", step, outline(readings))
		}
	}
}

func TestWordsThatReferToAText(t *testing.T) {
	for words, want := range map[string]bool{
		"the order number": true, "Grace's email": true, "it": true, "the same password": true,
		"the quick brown fox": false, "The Name": false, "IT": false, "Grace's birthday party": false, "": false,
	} {
		if Refers(words) != want {
			t.Errorf("Refers(%q) = %v", words, !want)
		}
	}
}
