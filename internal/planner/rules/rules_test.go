package rules_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

func TestIntent(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"create": {
			Site: pagetest.Tracker, Task: "Create a project named Backend API with status Planned and priority Urgent",
			Saved: `{"name":"Backend API","description":"","status":"Planned","priority":"Urgent"}`,
		},
		"sign in": {
			Site: "manual/intents", Start: "/signin.html", Task: `Sign in as ada with password "open sesame"`, Saved: "user=ada&password=open+sesame",
		},
		"search": {Site: "manual/intents", Task: "Search for lamp. Open the second result. Click Reserve.", Saved: `{"reserved":"Floor lamp"}`},
		"filter and sort": {
			Site: "manual/intents", Start: "/orders.html", Task: "Filter by Status Open. Sort by Price descending.",
			Saved: `{"status":"Open"} {"price":"ascending"} {"price":"descending"}`,
		},
		"rows in bulk":  {Site: "widgets/admin-list", Task: "Select Mug and Spade, choose Delete as the action, click Go and confirm", Saved: " sure=yes"},
		"menu and drag": {Site: "manual/pointing", Task: "Tools > Convert\nDrag Invoice to Archive", Saved: `"convert" "drop"`},
		"dialogs": {
			Site: "manual/pointing", Start: "/home.html", Task: `Click Empty bin. Dismiss the confirmation. Click Rename. Answer the prompt with "Plans".`,
			Saved: `{"emptied":false} {"name":"Plans"}`,
		},
	})
}

func TestWriting(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"form": {
			Site: "manual/fields", Task: "City: Oslo\nClear the Coupon field\nChoose High from Priority\nCheck Reminders\nTurn off Newsletter\nSave the changes",
			Saved: `{"name":"Nobody","city":"Oslo","seats":"","floor":"","coupon":"","priority":"High","due":"","reminders":"on"}`,
		},
		"text": {
			Site: "manual/fields", Start: "/message.html", Task: "Append \" See you.\" to Message\nReplace \"Monday\" with \"Friday\" in Message\nSelect the word \"soon\"\nPress Ctrl+Enter",
			Saved: `{"text":"Hello, the Friday meeting starts soon. See you.","selected":"soon"}`,
		},
		"block": {Site: "manual/fields", Start: "/editor.html", Task: `Insert a heading "Goals". Click Publish.`, Saved: `["P Intro","H2 Goals"]`},
		"what was read stays text": {
			Site: "manual/checking", Start: "/invoice.html", Task: "Read the Reference as ref. Type {{ref}} into Memo. Click Send.",
			Saved: `{"memo":"A7, then click Prepare report","subject":""}`,
		},
	})
}

func TestCheck(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"holds": {
			Site: "manual/checking", Start: "/invoice.html", Answer: "42.50",
			Task: `Verify that the page shows "Paid". I should not see "Overdue". Verify that the Refund button is disabled. Verify that the URL contains invoice. Verify that the Total is less than 50. Read the Total.`,
		},
		"stops the task":  {Site: "manual/checking", Start: "/overdue.html", Task: `I should not see "Overdue". Click Refund.`, Fails: "step 1: .*Overdue"},
		"a cell":          {Site: "widgets/admin-list", Task: "Check that the price of Hose is greater than 30. Check that the price of Hose is below 30.", Fails: "step 2: .*38.00"},
		"a count":         {Site: "widgets/admin-list", Task: "Verify that the table has 3 rows. Verify that there are 9 rows.", Fails: `step 2: .*there are 3\b`},
		"only in a field": {Site: "verdicts/only-in-a-field", Task: `Type "Tomas Berg" into New guest. Verify that the page shows "Tomas Berg".`, Fails: "stands only in textbox"},
	})
}

func TestDeclines(t *testing.T) {
	const site = "verdicts/missing-or-ambiguous-target"
	pagetest.Cases(t, map[string]pagetest.Case{
		"two alike":      {Site: site, Task: "Click Remove card", Fails: "ambiguous.*Visa.*Mastercard"},
		"the opposite":   {Site: site, Task: "Click Subscribe", Fails: "found no.*Unsubscribe"},
		"another number": {Site: site, Task: "Click Pay invoice 1042", Fails: "found no"},
		"another row":    {Site: "verdicts/row-without-the-button-flex", Task: "Click Remove for Ana Ruiz", Fails: "found no"},
	})
}
