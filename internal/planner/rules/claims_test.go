package rules

import (
	"testing"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// untouched is a stage on which nothing has been done.
type untouched struct{ planner.Executor }

func (untouched) Last() planner.ActionResult { return planner.ActionResult{} }

func teamPage() *page.Snapshot {
	s := &page.Snapshot{Elements: []*page.Element{
		{Role: "text", Text: "Status: Pending"},
		{Role: "text", Text: "Sync: Disabled"},
		{Role: "text", Text: "Draft"},
		{Role: "button", Name: "Save", State: page.Control},
		{Role: "button", Name: "Refund", State: page.Control | page.Disabled},
		{Role: "checkbox", Name: "Alerts", State: page.Control | page.Checkable | page.Checked},
		{Role: "checkbox", Name: "Digest", State: page.Control | page.Checkable},
		{Role: "list", Name: "Members"},
		{Role: "listitem", Text: "Grace", Parent: 8},
		{Role: "text", Text: "Alan"},
		{Role: "text", Text: "No results"},
		{Role: "text", Text: "Total: $1,200.50"},
		{Role: "text", Text: "Done: 3 of 6"},
	}}
	for i, e := range s.Elements {
		e.Number, e.Box = i+1, page.Box{Y: float64(100 * i), Width: 200, Height: 20}
	}
	s.Link()
	return s
}

// passes reports whether any reading of a check holds, with all that follows it.
func passes(s *page.Snapshot, readings []grammar.Parsed) bool {
	for _, r := range readings {
		if _, err := (&stepExecutor{Planner: New(), Executor: untouched{}}).holds(s, r.Claims); err == nil && (r.Then == nil || passes(s, r.Then)) {
			return true
		}
	}
	return false
}

func TestACheckPassesOnlyIfItIsTrue(t *testing.T) {
	for want, steps := range map[bool][]string{
		true: {
			"Verify that the Status is Pending", "Verify that the Status is not Open", "Verify that Sync is disabled", "Verify that Save is enabled",
			"Verify that Save is not disabled", "Verify that the Refund button is Disabled", "Verify that Refund is not enabled", "Verify that Digest is not ticked",
			"Verify that Alerts is on", `Verify that "Final" is not shown`, "Verify that Final is gone", "Verify that the dialog is closed",
			"Verify that Grace is in the Members list", "Verify that Alan is not in the Members list", "Verify that Ada has been removed from the list",
			"Verify that there are no results", "Verify that no rows are shown", `Verify that "Draft" and "Alan" are shown`,
			`In the Members list, verify that "Grace" is shown`, `I should not see "Final" and I should see "Draft"`,
			"Verify that Alerts is checked and Digest is not checked",
			"Verify that the Total is more than 1000", "Check that the Total is not below $1,200.50", "The Total should be at most 1200.5", "Verify that the Total isn't over 2000",
			"Verify that the Total is no less than 5",
		},
		false: {
			"Verify that the Status is Open", "Verify that the Status is not Pending", "Verify that the Status is off", "Verify that the Stage is Closed",
			"Verify that the issue is closed", "Verify that Sync is enabled", "Verify that Save is not enabled", "Verify that Refund is not disabled",
			"Verify that Alerts is not ticked", `Verify that "Draft" is no longer shown`, "Verify that Draft isn't listed", "Verify that no links or buttons are shown",
			"Verify that no buttons are shown", "Verify that Grace is not in the Members list", "Verify that Alan is in the Members list",
			"Verify that Grace has been removed from the list", "Verify that the page doesn't show Draft or Final", `Verify that "Draft" and "Final" are not shown`,
			"Verify that the page does not show Final and Draft", "Verify that Digest and Alerts are checked", `In the Members list, verify that "Alan" is shown`,
			"In the Members list, verify that Alan is shown",
			"Verify that the Total is less than 1000", "Verify that the Total is not above 50", "Verify that the Total is more than 1200.50", "Verify that Done is more than 2",
			"Verify that the Status is not less than 5", "Verify that the Fee is not over 5", "I should not see more than 1 button", "Verify that the Total is more than 5 kg",
		},
	} {
		for _, step := range steps {
			if readings, _ := grammar.Parse(step); passes(teamPage(), readings) != want {
				t.Errorf("%q: passes = %v", step, !want)
			}
		}
	}
}

func shopPage() *page.Snapshot {
	link := func(name string, parent int) *page.Element {
		return &page.Element{Role: "link", Name: name, Parent: parent, State: page.Control}
	}
	s := &page.Snapshot{URL: "http://shop.test/admin/products/?page=2", Title: "All products - Shop", Elements: []*page.Element{
		{Role: "list"}, link("Products", 1), link("Kitchen", 1),
		{Role: "heading", Name: "Products"},
		{Role: "searchbox", Name: "Search products", State: page.Control | page.Editable},
		{Role: "table"},
		{Role: "row", Parent: 6}, {Role: "columnheader", Text: "Status", Parent: 7},
		{Role: "row", Parent: 6}, link("Blue mug", 9), {Role: "cell", Text: "Published", Parent: 9}, {Role: "cell", Text: "Kitchen", Parent: 9},
		{Role: "textbox", Name: "Code", Value: "AB 12", State: page.Control | page.Editable},
		{Role: "button", Name: "Edit", State: page.Control}, {Role: "tab", Name: "Billing", State: page.Control},
		{Role: "text", Text: "$1,250"}, {Role: "text", Text: "-120.5"}, {Role: "text", Text: "This topic does not exist yet"},
	}}
	for i, e := range s.Elements {
		e.Number, e.Box = i+1, page.Box{Y: float64(100 * i), Width: 200, Height: 20}
	}
	s.Link()
	return s
}

func TestWordsThatCouldNeverBeFoundProveNoAbsence(t *testing.T) {
	for want, steps := range map[bool][]string{
		true: {
			"there is 1 product", "there is no product named Teapot", "the products do not include Teapot", "Teapot is not in the list of products",
			"the URL is /admin/products", "the URL ends with ?page=2", "the URL starts with shop.test/admin", "the URL is not /admin",
			`the page title is "All products"`, "the Code starts with AB", "the Code is not AB", `the page does not show "archived orders"`,
			"the Edit dialog is closed", "the Products page is shown", `the page shows "$1,250"`, "Teapot was removed from the table",
		},
		false: {
			"there are no archived orders", "there are no broken images", "no requests failed", "I do not see any console errors",
			"there are 2 products", `"Blue mug" appears twice`, "Blue mug is no longer in the list of products", "the Status column does not contain Published",
			"Blue mug is not in the Kitchen category", `there is no product named "Blue mug"`, `the products do not include "Blue mug"`,
			"the URL is /admin", "the URL ends with /admin/", `the page title is "products"`, "the Code starts with 12",
			"the Code field is not editable", "Blue mug is not Published", "the page does not mention any mug", "there are no published products", "the search box is missing",
			"the Edit dialog is open", "the Edit form appears", "the Billing tab is open", "the Status page is displayed", "the topic exists", "Kitchen is missing from the page",
			`the page shows "$1"`, `the page shows "120.5%"`, `"Blue mug" was removed from the table`,
		},
	} {
		for _, step := range steps {
			if readings, _ := grammar.Parse("Verify that " + step); passes(shopPage(), readings) != want {
				_, err := (&stepExecutor{Planner: New(), Executor: untouched{}}).holds(shopPage(), readings[0].Claims)
				t.Errorf("%q: passes = %v (%v)", step, !want, err)
			}
		}
	}
}
