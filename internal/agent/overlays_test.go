package agent_test

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/harness/pagetest"
)

func TestOverlay(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"consent is declined":     {Site: "obstacles/consent-behind-settings", Task: "Click Follow author", Saved: `{"consent":"none"} {"followed":true}`},
		"consent is never given":  {Site: "obstacles/consent-accept-only", Task: "Click Start quiz", Fails: "is covered by"},
		"another is left alone":   {Site: "obstacles/permanent-cover", Task: "Click Download guide", Fails: "covered by .*Members only"},
		"controls shown on hover": {Site: "widgets/admin-list", Task: "Click Bin next to Hose", Saved: `{"binned":"Hose"}`},
		"open confirmation":       {Site: "manual/pointing", Start: "/home.html", Task: "Click Empty bin", Fails: "no step answers"},
	})
}

func TestRecoveriesAreLimited(t *testing.T) {
	pagetest.Test(t, "obstacles/consent-behind-settings", func(t *testing.T, s *pagetest.Session) {
		s.Options.MaxRetries = 1
		s.Run("Click Follow author").Want("", "--max-retries")
	})
}

func TestNeedsAPerson(t *testing.T) {
	for name, c := range map[string]pagetest.Case{
		"sign-in": {
			Site: "<a href=/login.html>Orders</a>\n-- login.html --\n<h1>Sign in</h1><form><label>Email <input type=email></label><label>Password <input type=password></label><button>Sign in</button></form>",
			Task: "Click Orders, then click Refund", Fails: "errand login",
		},
		"CAPTCHA": {Site: "obstacles/captcha", Task: `Type "ada@example.test" into Email and click Subscribe`, Fails: "CAPTCHA"},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, c.Site, func(t *testing.T, s *pagetest.Session) {
				if r := s.Run(c.Task).Want("", c.Fails); r.Status != journal.NeedsInput {
					t.Errorf("the status is %s; want needs_input", r.Status)
				}
			})
		})
	}
}

func TestTargetFurtherDownAList(t *testing.T) {
	const list = `<div id="list" style="height: 120px; overflow: auto" onclick="save(event.target.textContent)"></div>
<script>
  const more = () => { for (let i = 0; i < 6; i++) list.insertAdjacentHTML("beforeend", "<p><button>Row " + (list.children.length + 1)) };
  list.onscroll = () => list.children.length < 12 && more();
  more();
</script>`
	pagetest.Test(t, list, func(t *testing.T, s *pagetest.Session) { s.Run(`Click "Row 11"`).Want(`"Row 11"`, "") })
}
