package playwright

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// filling is the journal of a step that puts one secret in fields of these names. Boxes of one row share theirs.
func filling(name string, fields ...string) []journal.Event {
	events := []journal.Event{{Kind: journal.Started, Task: &journal.Task{Query: "Sign in", URL: "http://127.0.0.1/"}}}
	for i, field := range fields {
		action := &journal.Action{Verb: step.Fill, Element: i + 1, Value: journal.Mask, Secret: name, Locator: &locator.Selector{Role: "textbox", Nth: i + 1}}
		events = append(events,
			journal.Event{Kind: journal.ActionStarted, Step: 1, Action: action, Entry: &journal.Entry{Field: field, Value: journal.Mask}},
			journal.Event{Kind: journal.ActionFinished, Step: 1, Action: action, Verdict: &journal.Verdict{Success: true}})
	}
	return events
}

var moment = time.Unix(1_900_000_000, 0)

// typed runs an exported test in Node, on a page that only prints what it is given: a fill whole, and keys one by one.
func typed(t *testing.T, source []byte, setting string) string {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		chromiumtest.Skip(t, "node is not installed")
	}
	stand := fmt.Sprintf(`Date.now = () => %d;
		const page = { goto() {}, getByRole: () => page, nth: () => page, fill: console.log, pressSequentially: (text) => console.log(...text) };
		const test = Object.assign((_, body) => setTimeout(body, 0, { page }), { use() {} });`, moment.UnixMilli())
	script := api.Transform(strings.Replace(string(source), "import { expect, test } from '@playwright/test';", stand, 1), api.TransformOptions{Loader: api.LoaderTS})
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "-e", string(script.Code))
	node.Env = append(os.Environ(), setting)
	out, err := node.CombinedOutput()
	if err != nil || len(script.Errors) > 0 {
		t.Fatalf("%v %v: %s\n%s", err, script.Errors, out, source)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func TestASecretIsTypedAsErrandTypesIt(t *testing.T) {
	const key, address = "JBSWY3DPEHPK3PXP", "otpauth://totp/x?secret=JBSWY3DPEHPK3PXP&digits=8&period=60&algorithm=SHA256"
	codeOf := func(value string) string {
		s, _ := secret.New("totp", value, true)
		code, err := s.Code(moment)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Split(code, ""), " ")
	}
	for _, c := range []struct {
		name, value string
		fields      []string
		want        string
	}{
		{"totp", key, []string{"Code"}, codeOf(key)},
		{"shop_code", address, []string{"Code"}, codeOf(address)},
		{"second", key, strings.Fields("Code Code Code Code Code Code"), codeOf(key)},
		{"pin", "12-34-56", strings.Fields("PIN PIN PIN"), "12 34 56"},
		{"pw", key, []string{"Password", "Confirm"}, key + " " + key},
	} {
		if got := typed(t, Test(filling(c.name, c.fields...)), "ERRAND_SECRET_"+strings.ToUpper(c.name)+"="+c.value); got != c.want {
			t.Errorf("%s in %v is typed as %q; want %q", c.name, c.fields, got, c.want)
		}
	}
}
