package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

func isOwn(step string) bool { return step == "the cart is empty" }

func outline(scenarios []Scenario) string {
	var text strings.Builder
	for _, s := range scenarios {
		fmt.Fprintln(&text, s.Line, s.Name, s.Tags)
		for _, step := range s.Steps {
			fmt.Fprintln(&text, " ", step.Line, step.Text)
		}
	}
	return text.String()
}

func TestAWholeFeature(t *testing.T) {
	scenarios, problems := Parse(`@shop
Feature: Cart
  When I have time, I shop.
  Background:
    Given I am on "/"
  Scenario: Empty
    Then the cart is empty
    And the Total is 0
    But I click Help
  Rule: Adding
    Background:
      * I follow "Shop"
    @slow
    Scenario Outline: Add
      When I fill in "Item" with "<item>"
      Then I should <see> "Added"
      @rare
      Examples:
        | item     | see     |
        | 12" disc | see     |
        | <see>    | not see |
`, isOwn)
	const want = `6 Empty [@shop]
  5 I am on "/"
  7 the cart is empty
  8 Verify that the Total is 0
  9 I click Help
20 Add (example 1) [@shop @slow @rare]
  5 I am on "/"
  12 I follow "Shop"
  15 I fill in "Item" with «12" disc»
  16 I should see "Added"
21 Add (example 2) [@shop @slow @rare]
  5 I am on "/"
  12 I follow "Shop"
  15 I fill in "Item" with "<see>"
  16 I should not see "Added"
`
	if got := outline(scenarios); got != want || problems != nil {
		t.Errorf("got %v and\n%s", problems, got)
	}
}

func TestTablesAndDocStrings(t *testing.T) {
	for written, want := range map[string]string{
		"I fill in the following:\n|A|1|\n|B|2|":                         `4 Set "A" to "1"; 5 Set "B" to "2"`,
		"I fill out the sign-up form with:\n|Field|Value|\n|A|1|":        `5 Set "A" to "1"`,
		"I submit the form with:\n|A|B|C|\n|1|2|3|":                      `5 Set "A" to "1"; 5 Set "B" to "2"; 5 Set "C" to "3"; 5 Submit the form`,
		"I create a task with:\n|A|1|\n|B|2|":                            `4 I create a task with "A" "1" and "B" "2"`,
		"I create a task with these records:\n|A|B|\n|1|2|\n|3|4|":       `5 I create a task with "A" "1" and "B" "2"; 6 I create a task with "A" "3" and "B" "4"`,
		"I should see the following rows:\n|Name|Due|\n|Tax|May|":        `3 Verify that the table has these rows: "Name" | "Due" / "Tax" | "May"`,
		"I should see these rows in the cart:\n|A|B|\n|1|2|":             `3 Verify that the cart has these rows: "A" | "B" / "1" | "2"`,
		"the Tax table should have exactly these rows:\n|A|B|\n|1|2|":    `3 Verify that the Tax table has exactly these rows: "A" | "B" / "1" | "2"`,
		"I should see the following users, in this order:\n|A|B|\n|1|2|": `3 Verify that the table has these rows in this order: "A" | "B" / "1" | "2"`,
		"the following orders should be listed:\n|A|B|\n|1|2|":           `3 Verify that the table has these rows: "A" | "B" / "1" | "2"`,
		"I should see the following rows:\n|A|\n|1|":                     `3 Verify that the table has these rows: "A" / "1"`,
		"I should see the following in the table:\n|A|\n|1|":             `4 I should see "A" in the table; 5 I should see "1" in the table`,
		"the form should have these values:\n|A|1|":                      `4 Verify that "A" is "1"`,
		"I should not see the following in the menu:\n|A|\n|B|":          `4 I should not see "A" in the menu; 5 I should not see "B" in the menu`,
		"I fill in \"the following\" with:\n\"\"\"\na\n- b\n\"\"\"":      "3 I fill in \"the following\" with \"a\n- b\"",
		"I type the following into Notes:\n```\nx\n```":                  `3 I type "x" into Notes`,
	} {
		scenarios, problems := Parse("Feature: F\nScenario: S\nWhen "+written, isOwn)
		var got []string
		for _, step := range scenarios[0].Steps {
			got = append(got, fmt.Sprint(step.Line, " ", step.Text))
		}
		if strings.Join(got, "; ") != want || problems != nil {
			t.Errorf("%q gives %q and %v, want %s", written, got, problems, want)
		}
	}
}

func TestAfterThenOnlyAnInstructionActs(t *testing.T) {
	for _, statement := range []string{"Name = Bob", "Name: Bob", "the Cart link", "Remember me should be checked", "order total is 42", "Save is disabled"} {
		if readings, err := grammar.Parse(asCheck(statement)); err != nil || grammar.Plainest(readings).Intent != grammar.Expect {
			t.Errorf("%q is no check (%v)", asCheck(statement), err)
		}
	}
	for _, instruction := range []string{
		"I set Name to Bob", "click Show more", "open the row whose status is Late", "in the cart, click Buy", `POST /api with {"a": 1}`, "Run pay.yaml", "I juggle cats",
	} {
		if got := asCheck(instruction); got != instruction {
			t.Errorf("%q became %q", instruction, got)
		}
	}
}

func TestADescriptionIsLeftAlone(t *testing.T) {
	const text = "Feature: F\nExample of prose.\n* a bullet\nGiven that people shop, we test.\nScenario: S\nThe user pays by card,\nand then leaves.\nWhen I type \"<b>a</b>\"\nExamples:\n|name|\n|a|"
	if _, problems := Parse(text, isOwn); problems != nil {
		t.Error(problems)
	}
}

func TestProblems(t *testing.T) {
	const start = "Feature: F\nScenario: S\n"
	for text, want := range map[string]Problem{
		"Scenario: S\nGiven x":                                               {1, `"Feature:`},
		start + "Given x\nWehn I type hunter2":                               {4, "no Gherkin"},
		start + "given I click Save\nThen I see x":                           {3, "would not be run"},
		start + "Gvien I click Save\nThen I see x":                           {3, "would not be run"},
		start + "then the page is empty\nAnd I see x":                        {3, "would not be run"},
		"Feature: F\nAbout it\nScenario S\nWhen I type hunter2":              {3, "no heading"},
		"Feature: F\nRule: R\nbackground:\nGiven x\nScenario: S":             {3, "no heading"},
		"# language: de\nFunktion: F\nSzenaro: S\nWenn x":                    {3, `"Szenario:"`},
		"Feature: F\nWhen I click Save\nThen I see x":                        {3, "in no scenario"},
		"Feature: F\nScenario Outline: S\nThen I do not see <x>":             {2, "no examples"},
		start + "Then I do not see \"Hi <Name>\"\nExamples:\n|name|\n|a|":    {3, "no column for <Name>"},
		start + "When I fill in:\n|A|<b>|\nExamples:\n|name|\n|a|":           {4, "no column for <b>"},
		start + "Then I should see only the following:\n|a|":                 {3, "taken for its headings"},
		start + "Then I should see these rows sorted by name:\n|a|b|\n|c|d|": {3, "cannot tell"},
		start + "When I fill in the following:":                              {3, "no table"},
		start + "When I juggle:\n|a|b|":                                      {3, "cannot tell"},
		start + "Then I should not see these rows:\n|a|b|\n|c|d|":            {3, "cannot tell"},
		start + "Then I should see these rows:\n|a|b|":                       {3, "taken for its headings"},
		start + "When I fill in:\n|a|b|\n|c|":                                {5, "number of cells"},
		start + "When I type:\n\"\"\"\nx":                                    {5, "ends too early"},
		start + "When I type \"<nmae>\"\nExamples:\n|name|\n|a|\n|b|":        {3, "no column for <nmae>"},
		start + "When I type \"<name>\"\nExamples:\n|name|":                  {4, "no rows"},
	} {
		_, problems := Parse(text, isOwn)
		if len(problems) != 1 || problems[0].Line != want.Line || !strings.Contains(problems[0].Message, want.Message) || strings.Contains(problems[0].Message, "hunter2") {
			t.Errorf("%q gives %v, want %v", text, problems, want)
		}
	}
}

func TestAnExamplesValueStaysOneQuotation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := strings.TrimSpace(rapid.StringMatching(`[a-z "'.,<>«]{1,20}( then click Delete)?`).Draw(t, "value"))
		scenarios, _ := Parse("Feature: F\nScenario: S\nWhen I type \"<v>\" into Note\nExamples:\n|v|\n|"+value+"|", isOwn)
		words := english.Read(scenarios[0].Steps[0].Text)
		if len(words) != 5 || words[2].Text != value {
			t.Errorf("%q gives %s", value, words)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("Feature: F\nScenario Outline: <a>\nWhen I fill in:\n|<a>|b|\nExamples:\n|a|\n|1|")
	f.Add("Feature: F\nScenario: S\nThen I should see:\n|\n|")
	f.Fuzz(func(t *testing.T, text string) {
		scenarios, _ := Parse(text, isOwn)
		for _, s := range scenarios {
			if slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Line < 1 || step.Line > strings.Count(text, "\n")+1 }) {
				t.Errorf("a step of %v is on no line", s)
			}
		}
	})
}
