package verify_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

func TestRefusedOnAPage(t *testing.T) {
	const sentBack, create = "verdicts/form-sent-back", "Type Apollo into Name, then click Create"
	pagetest.Cases(t, map[string]pagetest.Case{
		"form sent back":   {Site: sentBack, Start: "/?to=plain", Task: create, Saved: "name=Apollo", Fails: "Owner cannot be blank"},
		"field marked":     {Site: sentBack, Start: "/?to=marked", Task: create, Saved: "name=Apollo", Fails: "Name is not valid"},
		"error in a 200":   {Site: "verdicts/error-in-a-200", Task: "Click Invite team", Saved: `{"team":4}`, Fails: "seat_limit_reached"},
		"thanks for a 503": {Site: "verdicts/thanks-despite-refusal", Task: "Enter 25 as the Amount and click Donate", Saved: `{"amount":"25"}`, Fails: "503"},
		"handler throws":   {Site: "verdicts/handler-throws", Task: "Click Save changes", Fails: "broke off"},
		"same error again": {Site: "verdicts/same-error-again", Task: "Click Pay now", Fails: "not valid"},
		"only a ripple":    {Site: "verdicts/dead-controls", Task: "Click Generate report", Fails: "effect|nothing"},
		"value cut":        {Site: "verdicts/value-cut", Task: `Type "Northern Lights Limited" into Payee, then click Transfer`, Fails: `Northern L\b`},
	})
}

func TestConfirmedOnAPage(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"form back, saved": {Site: "verdicts/form-sent-back", Start: "/?to=saved", Task: "Type Apollo into Name, then click Create", Saved: "name=Apollo"},
		"red confirmation": {Site: "verdicts/harmless-red-confirmation", Task: "Click Move to trash", Saved: `{"t":1}`},
		"value reformatted": {
			Site: "widgets/reformatting-fields", Task: "Enter ab12cde for Registration and 1250 for Price, and click List car",
			Saved: `{"registration":"AB12 CDE","price":"1,250.00"}`,
		},
		"form whose answer is checked": {
			Site: "verdicts/unconfirmed", Start: "/convert.html", Task: `Type 12 into Miles. Click Convert. Verify that the page shows "19.3 km".`, Saved: "miles=12",
		},
	})
}
