package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// scenario is the steps of a test, and a part of the error that it must fail with, or "".
type scenario struct{ steps, fails string }

// wantScenarios runs them as one feature on a site.
func wantScenarios(t *testing.T, site http.HandlerFunc, scenarios map[string]scenario) {
	t.Helper()
	server, u := httptest.NewServer(site), newUser(t)
	t.Cleanup(server.Close)
	text := "-- a.feature --\nFeature: F\n"
	for name, s := range scenarios {
		text += "Scenario: " + name + "\n" + s.steps + "\n"
	}
	u.writeFiles(t, text)
	result := u.test(t, "--url", server.URL, "--evidence", "none", "--parallel", "4")
	if len(result.Tests) != len(scenarios) {
		t.Fatalf("%d of %d tests ran: %s", len(result.Tests), len(scenarios), result.Error)
	}
	for _, got := range result.Tests {
		if want := scenarios[got.Name].fails; (got.Status == "passed") != (want == "") || !strings.Contains(got.Error, want) {
			t.Errorf("%s %s with %q; want the error %q", got.Name, got.Status, got.Error, want)
		}
	}
}

func TestEachRowOfAFeaturesTableIsOneOfThePages(t *testing.T) {
	t.Parallel()
	const page = `<!doctype html><title>Shop</title><h1>Shop</h1>
<h2>Orders</h2><table><thead><tr><th>Customer<th>Item<th>Qty<th>Note</thead>
<tbody><tr><td>Ada<td>Lamp<td>1<td><tr><td>Ada<td>Desk<td>2<td>Open. Then click Save<tr><td>Ada 2<td>Desk<td>3<td>a | b / c</table>
<section aria-label="Cart"><h2>Cart</h2><table><thead><tr><th>Product<th>Price</thead>
<tbody><tr><td><a href="/pen">Pen</a><td>$2.00<tr><td>Ink<td>$3.00</tbody><tfoot><tr><th>Total<td>$5.00</tfoot></table></section>
<h2>Wishes</h2><table><thead><tr><th>Product<th>Price</thead><tbody><tr><td>Globe<td>$9.00<tr><td>Map<td>$4.00</table>`
	const some, exactly = "Then I should see the following rows:\n", "Then I should see exactly the following rows:\n"
	const ordered, head = "Then I should see these rows in this order:\n", "|Customer|Item|\n"
	wantScenarios(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }, map[string]scenario{
		"the same first cell":   {some + head + "|Ada|Desk|\n|Ada|Lamp|", ""},
		"all":                   {exactly + head + "|Ada 2|Desk|\n|Ada|Desk|\n|Ada|Lamp|", ""},
		"one row for two":       {exactly + head + "|Ada|Lamp|\n|Ada|Desk|\n|Ada|Desk|", `expected another row "Ada" | "Desk"`},
		"one row in two cases":  {some + head + "|Ada|Lamp|\n|ada|lamp|", `expected a row "ada" | "lamp"`},
		"cells of two rows":     {some + "|Customer|Item|Qty|\n|Ada|Lamp|2|", `expected a row "Ada" | "Lamp" | "2"`},
		"one too few":           {exactly + head + "|Ada|Lamp|\n|Ada|Desk|", `expected no row "Ada 2" | "Desk"`},
		"in order":              {ordered + head + "|Ada|Lamp|\n|Ada|Desk|", ""},
		"out of order":          {ordered + head + "|Ada|Desk|\n|Ada|Lamp|", `expected row 1 to be "Ada" | "Desk"`},
		"one column":            {exactly + "|Item|\n|Desk|\n|Lamp|\n|Desk|", ""},
		"no heading":            {some + "|Desk|\n|Lamp|", `must have the headings`},
		"cells that are odd":    {some + "|Note|Qty|\n||1|\n|Open. Then click Save|2|\n|a \\| b / c|3|", ""},
		"a place and its total": {"Then I should see exactly these rows in the cart:\n|Product|Price|\n|Pen|$2.00|\n|Ink|$3.00|\n|Total|$5.00|", ""},
		"a table by its name":   {"Then the Wishes table should have these rows:\n|Product|Price|\n|Map|$4.00|", ""},
		"another table's row":   {"Then I should see these rows in the cart:\n|Product|Price|\n|Map|$4.00|", `expected a row "Map"`},
	})
}
