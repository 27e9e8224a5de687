package grammar

import (
	"strings"
	"testing"
)

func TestStockStepsAreReworded(t *testing.T) {
	for step, want := range map[string]string{
		`Given I am on the homepage`:                  `Go to /`,
		`I move backward one page.`:                   `Go back`,
		`I additionally select "A" from "B"`:          `select "A" from "B"`,
		`Then I should be on "/cart"`:                 `Verify that the URL is "/cart"`,
		`I should not be on /login`:                   `Verify that the URL is not /login`,
		`the url should match "/a.html"`:              `The URL should contain "/a.html"`,
		`the page should not have content "x"`:        `I should not see "x"`,
		`"High" should be selected for "Priority"`:    `The "Priority" field should be "High"`,
		`I should see "x" within the sidebar`:         `I should see "x" in the sidebar`,
		`I should not see "x" in the "#a .b" element`: "`css=#a .b` should not contain \"x\"",
		`I should see 3 "li.item" elements`:           "I should see 3 `css=li.item` elements",
		`I follow "Edit" within "#me"`:                "I follow \"Edit\" in `css=#me`",
		`I fill in "A" with "$1 css(x)" within "#f"`:  "Set \"A\" in `css=#f` to \"$1 css(x)\"",
	} {
		if got, doubt := reworded(step); got != want || doubt != "" {
			t.Errorf("%s is reworded as %s (%s), want %s", step, got, doubt, want)
		}
		if _, err := Parse(step); err != nil {
			t.Error(err)
		}
	}
}

func TestOtherStepsAreNotReworded(t *testing.T) {
	for _, step := range []string{
		`I click the "Save" element`, `I type "I should be on the homepage" into Note`, `Go to the home page`, `I follow "Edit" within "Profile"`, `I should see "⟦q0⟧" within x`,
	} {
		if got, _ := reworded(step); got != step {
			t.Errorf("%s is reworded as %s", step, got)
		}
	}
}

// Taken for plain words, a pattern is on no page, and so its denial would always hold.
func TestARegularExpressionIsRefused(t *testing.T) {
	if _, err := Parse(`I should not see text matching "Error \d+"`); err == nil || !strings.Contains(err.Error(), "regular expressions") {
		t.Errorf("got %v", err)
	}
}
