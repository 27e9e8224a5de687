package shorthand

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/step"
)

func TestRead(t *testing.T) {
	for sentence, want := range map[string]Action{
		`Click Save`:                            {Do: "click", Target: "Save"},
		` click on [12]. `:                      {Do: "click", Element: 12},
		`Click "12"`:                            {Do: "click", Target: `"12"`},
		`Click Edit in the "Go to Rome" row.`:   {Do: "click", Target: `Edit in the "Go to Rome" row`},
		`Set Name to Ada  Lovelace`:             {Do: "set", Target: "Name", Value: "Ada  Lovelace"},
		`Set "Ship to" to "Rome, then Oslo".`:   {Do: "set", Target: `"Ship to"`, Value: "Rome, then Oslo"},
		`Set [3] to 'a 5" nail'`:                {Do: "set", Element: 3, Value: `a 5" nail`},
		`Fill in Owner with O'Brien`:            {Do: "set", Target: "Owner", Value: "O'Brien"},
		`Choose “High” from Priority`:           {Do: "set", Target: "Priority", Value: "High"},
		`Uncheck Remember me`:                   {Do: "set", Target: "Remember me", Value: "off"},
		`Type {{secret.shop}} into Password`:    {Do: "type", Target: "Password", Value: "{{secret.shop}}"},
		`Type "log in here"`:                    {Do: "type", Value: "log in here"},
		`Replace "cat" with dog in [4]`:         {Do: "replace", Element: 4, Text: "cat", Value: "dog"},
		`Drag [4] before [9]`:                   {Do: "drag", Element: 4, To: 9, Value: "before"},
		`Go to /items?a=1&b=2`:                  {Do: "navigate", Value: "/items?a=1&b=2"},
		`Scroll to the bottom`:                  {Do: "scroll", Value: "bottom"},
		`Wait for "Saved"`:                      {Do: "wait", Text: "Saved"},
		`Upload files/a.txt to the Photo field`: {Do: "upload", Target: "the Photo field", Value: "files/a.txt"},
	} {
		if got, err := Read(sentence); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", sentence, got, err)
		}
	}
}

func TestWhatCouldMeanTwoThingsIsRefused(t *testing.T) {
	for sentence, want := range map[string]string{
		``:                                   "not one of the actions",
		`Check that the page shows Saved`:    "not one of the actions",
		`Click`:                              "does not fit Click TARGET",
		`Click 2`:                            "write [2]",
		`Click [2] and [3]`:                  "either a [number] or words",
		`Click Save, then click Close`:       "one argument",
		`Set Ship to to Rome`:                "2 ways",
		`Set Name to Ada. Click Save`:        "where its value ends",
		`Set Name to Ada and click Save`:     "where its value ends",
		`Set Name to "Ada" and press Enter`:  "where its value ends",
		`Set Name to "Ada", click "Save"`:    "where its value ends",
		"Set Name to Ada\nClick Save":        "where its value ends",
		`Set Name to "Ada`:                   "where its value ends",
		`Type two words`:                     "does not fit",
		`Type "Ada`:                          "where its value ends",
		`Wait for the dialog to go`:          `Wait for "TEXT"`,
		`Type hunter2 in time into Password`: "2 ways",
	} {
		if got, err := Read(sentence); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %+v, %v", sentence, got, err)
		}
	}
}

func TestEveryWordingIsReadAsAnActionThatThereIs(t *testing.T) {
	for _, w := range wordings {
		sentence := strings.NewReplacer("[N]", "[7]", target, "[3]", value, "x").Replace(w.String())
		got, err := Read(sentence)
		if err != nil || got.Do != w.do || !slices.ContainsFunc(step.Table, func(s step.Spec) bool { return s.Tool.Name == w.do }) {
			t.Errorf("%s: got %+v, %v", sentence, got, err)
		}
	}
}

func TestAQuotedValueArrivesAsItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{" ", "to", "then", "'", "\n", ".", `\`, "[1]", "é", "into"})).Draw(t, "parts"), "")
		if got, err := Read(`Set Name to "` + want + `"`); err != nil || got.Value != want || got.Target != "Name" {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(`Replace "a" with 'b' in the “c” field.`)
	f.Add("Click \u0085 \xff")
	f.Fuzz(func(t *testing.T, sentence string) {
		if got, err := Read(sentence); err == nil && (got.Do == "" || !strings.Contains(sentence, got.Target) || !strings.Contains(sentence, got.Text)) {
			t.Errorf("got %+v", got)
		}
	})
}
