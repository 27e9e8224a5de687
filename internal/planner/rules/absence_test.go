package rules

import (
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
			"there are no products in the table with Status Published", "there are no products in Kitchen", "there are no products costing over 100", "there are no products older than 30 days",
		},
	} {
		for _, step := range steps {
			if readings, _ := grammar.Parse("Verify that " + step); passes(shopPage(), readings) != want {
				t.Errorf("%q: passes = %v", step, !want)
			}
		}
	}
}
