package agent_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

func TestValueThatSnapsBack(t *testing.T) {
	const site = "verdicts/value-snaps-back"
	pagetest.Cases(t, map[string]pagetest.Case{
		"when left":  {Site: site, Task: "Set Tickets to 12 and click Buy", Fails: `took "12" and then changed it to "6"`},
		"at once":    {Site: site, Task: "Tick Step-free access, then click Buy", Fails: "Step-free access"},
		"at the end": {Site: "values/date-fields", Start: "/misread.html", Task: "Set Released to 15 October 2031", Fails: `changed it to "2031-01-01"`},
		"in a later step": {
			Site: `<form><label>Seats <input id="seats" value="1"></label> <label>Name <input oninput="seats.value = 1"></label><button>Buy</button></form>`,
			Task: "Set Seats to 4. Type Ada into Name. Click Buy.", Fails: "step 1: .*went back",
		},
	})
}

func TestLateWrite(t *testing.T) {
	const drafts = `<form><label>Note <textarea name="note" oninput="clearTimeout(this.due); this.due = setTimeout(() => post('/draft', value), 200)"></textarea></label>
<button>Publish</button></form>
-- routes --
/draft refuse status=409`
	pagetest.Cases(t, map[string]pagetest.Case{
		"autosave is awaited": {
			Site: "verdicts/late-autosave", Task: `Write "Ask about the boiler" in Scratchpad and close the browser`, Saved: `{"text":"Ask about the boiler"}`,
		},
		"delayed and refused": {
			Site: "verdicts/delayed-change", Task: `Click Archive. Wait for "Synced". Click Star.`,
			Saved: `{"archive":1} {"star":1}`, Fails: "a while after the input, and POST /archive was answered 409",
		},
		"refused draft":            {Site: drafts, Task: "Type Hi into Note", Saved: `"Hi"`, Fails: "not saved: POST /draft was answered 409"},
		"refused draft, then save": {Site: drafts, Task: "Type Hi into Note. Click Publish.", Saved: `"Hi" {"note":"Hi"}`},
	})
}
