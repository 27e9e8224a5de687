package grammar

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// sketchSelector prints a reading, with a ~ before a selector that may be a name.
func sketchSelector(r locator.Alternative) string {
	text := strings.TrimSpace(fmt.Sprintf("%s %s", r.Kind, r.Name))
	if r.Markup.Given() {
		text = fmt.Sprintf("%s=%s", r.Markup.Syntax, r.Markup.Text)
	}
	if r.Markup.Bare {
		text = "~" + text
	}
	if r.Ordinal != 0 {
		text += fmt.Sprintf(" (%d)", r.Ordinal)
	}
	for _, relation := range r.Relations {
		text += " @ " + sketchSelector(relation.Of.Alternatives[0])
	}
	return text
}

func TestSelectors(t *testing.T) {
	for step, want := range map[string]string{
		"Click `css=#save > button`":                               "css=#save > button",
		"Click css=#save > button, then click Done":                "css=#save > button",
		"Click css=form.edit button.":                              "css=form.edit button",
		"Click the css=#save button":                               "css=#save",
		`Click css="#a, #b"`:                                       "css=#a, #b",
		`Click the element with the selector ".x"`:                 "css=.x",
		`Click the button matching CSS selector .x > b`:            "css=.x > b",
		`Click the second css=.x`:                                  "css=.x (2)",
		`Click css=.edit in Budget`:                                "css=.edit @ Budget",
		`Click test id "save-row"`:                                 "test id=save-row",
		`Click the button with data-testid save-row`:               "test id=save-row",
		`Click data-testid="save row"`:                             "test id=save row",
		`Type "Ada" into the field with the test id "name"`:        "test id=name",
		`Fill css=input[name="a b"] with "Ada"`:                    `css=input[name="a b"]`,
		`Choose High from #priority`:                               "~css=#priority",
		`Tick [data-testid=save]`:                                  "~css=[data-testid=save]",
		"Click `[data-testid=\"save\"]`":                           `~css=[data-testid="save"]`,
		`Hover over li.item:has-text("Tea and cake")`:              `~css=li.item:has-text("Tea and cake")`,
		`Click .btn-primary`:                                       "~css=.btn-primary",
		`Click xpath=//button[@id='a']`:                            "xpath=//button[@id='a']",
		`Click //ul/li[2]`:                                         "~xpath=//ul/li[2]",
		`Click css=#list >> text=Save >> nth=0`:                    "Save (1) @ css=#list",
		`Click role=button[name="Save all"]`:                       "button Save all",
		`Click getByTestId('save')`:                                "test id=save",
		`Click page.locator('.row').last()`:                        "css=.row (-1)",
		`Click locator('tr').getByRole('link', { name: 'It\'s' })`: "link It's @ css=tr",
	} {
		readings, err := Parse(step)
		if err != nil {
			t.Error(err)
		} else if target := Plainest(readings).Target; target.Empty() || sketchSelector(target.Alternatives[0]) != want {
			t.Errorf("the target of %s is %+v; want %s", step, target, want)
		}
	}
}

func TestNamesAndValuesAreNoSelectors(t *testing.T) {
	for _, step := range []string{
		`Click #1042`, `Click .env`, "Click `.env`", `Open .env.local`, `Click index.html`, `Click [Draft]`, `Click "#save"`, `Click "css=#save"`,
		"Click `css=#a, [b=\"»\"]`", `Click the colour selector`, `Click the date selector "From"`, `Fill Test ID with "7"`, `Click the test id column`,
		`Type css=a > b into Rule`, `Create a note with text="Hi"`, `Click CSS`, `Open the CSS tab`,
	} {
		readings, _ := Parse(step)
		Walk(readings, func(c Command) {
			if found := c.Target.Markups(); found != nil {
				t.Errorf("%s has the selector %v", step, found)
			}
		})
	}
}

func FuzzJoiningSelectorsKeepsTheText(f *testing.F) {
	for _, seed := range []string{"Click css=a > b, then x", `Click getByRole('a', { name: "b" }).nth(1)`, `Click test id "x" in #a >> nth=`, "Click css=[", "Click selector: ."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, step string) {
		if words := english.Read(step); joinSelectors(words).String() != words.String() {
			t.Errorf("%q became %q", step, joinSelectors(words))
		}
		_, _ = Parse(step)
	})
}
