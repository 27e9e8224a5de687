package rules

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/lang/grammar"
)

func TestADescriptionIsNotAbsentBecauseItsWordsAre(t *testing.T) {
	for want, steps := range map[bool][]string{
		true: {
			"there is no product named Teapot", "Buy milk is gone", "the Teapot product is gone", "there is no Delete button for Blue mug",
			"the Code field does not contain draft", "Call the plumber for Ada is not shown", `there is no row containing "Teapot"`,
		},
		false: {
			"there are no rows where Status is Published", `there are no rows where Status is "Published"`, "there are no products with Status Published", "there are no products with a price over 100",
			"there are no Published products", "Published products are not shown", "no products with Status Published are shown", "there is no product whose Status is Published",
			"I do not see a product with Status Published", "the page does not show products over 100", "the products with Status Published are gone", "there is no product that costs 1250",
			"the table does not contain rows where Status is Published", "the table does not have a published product", "there are no rows where Price is over 100",
			"there are no products in the table with Status Published", "there are no products in Kitchen",
			"there is no price above $100", "there are no Products with Status Published", "there are no cells with a value over 100",
			"there are no products costing over 100", "there are no products older than 30 days",
		},
	} {
		for _, step := range steps {
			if readings, _ := grammar.Parse("Verify that " + step); passes(shopPage(), readings) != want {
				t.Errorf("%q: passes = %v", step, !want)
			}
		}
	}
}

func TestADenialIsNotProvedBesideALongerWord(t *testing.T) {
	s := pageOf("TypeError: x", "Name: Adam", "Inactive", "ORD-10", "Sign-in failed", "Grade: A-")
	for step, want := range map[string]string{
		`I should not see "Error"`:                     `found "TypeError", which may or may not count; to mean only the whole word as it is written, say: the word "Error"`,
		`I should not see Ada`:                         `"Adam"`,
		`Verify that "Error" is not shown`:             `"TypeError"`,
		`The Name should not contain "Ada"`:            `"Adam"`,
		`The Name should not contain Ada`:              `"Adam"`,
		`The Name should not start with "Ada"`:         `"Adam"`,
		`The Name should contain "Ada"`:                `it has "Adam", but a check looks for whole words`,
		`I should not see "Sign in failed"`:            `"Sign-in failed"`,
		`I should not see the word "Inactive"`:         "still shows",
		`I should not see the word "Error"`:            "",
		`Verify that the word "Error" is not shown`:    "",
		`The page should not contain the word "Error"`: "",
		`The Name should not contain the word "Ada"`:   "",
		`I should not see the words "Sign in failed"`:  "",
		`I should not see "Active"`:                    "",
		`I should not see "ORD-1"`:                     "",
		`I should not see "A+"`:                        "",
		`Verify that Ada is gone`:                      "",
		`Verify that the Name is not "Ada"`:            "",
	} {
		readings, err := grammar.Parse(step)
		if err != nil {
			t.Fatal(err)
		}
		_, err = (&stepExecutor{Planner: New(), Executor: untouched{}}).holds(s, readings[0].Claims)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", step, err, want)
		}
	}
}
