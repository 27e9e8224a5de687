// Package playwright writes a run as a Playwright test.
package playwright

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

// deed is an action that passed, with what the journal says came of it.
type deed struct {
	run.Action
	step int
	spot *page.Box
	// from and to are the page's address around it.
	from, to        string
	wrote, reloaded bool
	// answer is how the dialog that it brought up was answered.
	answer *run.Action
}

func deedsOf(events []run.Event) (deeds []deed, start string) {
	var detours []int
	for _, e := range events {
		detours = append(detours, e.Actions...)
	}
	var begun run.Event
	here, number := "", 0
	for _, e := range events {
		last := len(deeds) - 1
		switch {
		case e.Kind == run.ActionStarted:
			begun, number = e, number+1
		case e.Kind == run.Observed:
			if here, start = e.URL, cmp.Or(start, e.URL); last >= 0 && deeds[last].to == "" {
				deeds[last].to = here
			}
		case e.Kind == run.Saved && last >= 0:
			for last > 0 && slices.Contains([]run.Verb{run.Assert, run.Read, run.Close}, deeds[last].Verb) {
				last--
			}
			deeds[last].wrote = true
		case e.Kind != run.ActionFinished || !e.Verdict.Success || slices.Contains(detours, number):
		case (e.Action.Verb == run.Accept || e.Action.Verb == run.Dismiss) && last >= 0:
			deeds[last].answer, deeds[last].wrote, deeds[last].to = e.Action, deeds[last].wrote || e.Wrote, ""
		default:
			deeds = append(deeds, deed{Action: *e.Action, step: e.Step, spot: begun.Spot, from: here, wrote: e.Wrote, reloaded: strings.HasPrefix(e.Text, page.NowAt)})
		}
	}
	return deeds, start
}

const saving = `
// Does an action, and expects the server to accept the change that it sends.
async function saving(page: Page, action: () => Promise<unknown>) {
  const sent = page.waitForResponse((response) => response.request().method() !== 'GET');
  await action();
  expect((await sent).status()).toBeLessThan(400);
}
`

// Test returns the source of a test that does what a run did, and expects what it saw.
func Test(events []run.Event) []byte {
	task := run.TaskOf(events)
	deeds, start := deedsOf(events)
	w := writer{}
	if address, err := url.Parse(cmp.Or(task.URL, start)); err == nil && address.Host != "" {
		w.origin, address.User = address.Scheme+"://"+address.Host, nil
		start = address.String()
	}
	tabs := slices.ContainsFunc(events, func(e run.Event) bool { return e.Snapshot != nil && len(e.Snapshot.Tabs) > 1 }) ||
		slices.ContainsFunc(deeds, func(d deed) bool { return d.Verb == run.SwitchTab || d.Verb == run.CloseTab || d.Value == run.NewTab })
	var body strings.Builder
	if tabs {
		body.WriteString("  page.context().on('page', (opened) => { page = opened; });\n")
	}
	fmt.Fprintf(&body, "  await page.goto(%s);\n", w.address(start))
	for i, d := range deeds {
		if (i == 0 || deeds[i-1].step != d.step) && d.step >= 1 && d.step <= len(task.Steps) {
			body.WriteString("\n  " + comment(task.Steps[d.step-1]) + "\n")
		}
		for _, line := range w.lines(d) {
			body.WriteString("  " + line + "\n")
		}
	}
	imports, helpers := "expect, test", ""
	if slices.ContainsFunc(deeds, func(d deed) bool { return d.wrote }) {
		imports, helpers = "expect, type Page, test", saving
	}
	return fmt.Appendf(nil, `import { %s } from '@playwright/test';

// BASE_URL is another copy of the site, and STORAGE_STATE a file of Playwright's with a sign-in.
test.use({ baseURL: process.env.BASE_URL ?? %s, storageState: process.env.STORAGE_STATE });

test(%s, async ({ page }) => {
%s});
%s`, imports, quote(w.origin), quote(page.Shorten(strings.Join(strings.Fields(task.Query), " "), 100)), &body, helpers)
}

type writer struct{ origin string }

func (w writer) address(address string) string {
	if rest, own := strings.CutPrefix(address, w.origin); own && (rest == "" || rest[0] == '/') {
		return quote(cmp.Or(rest, "/"))
	}
	return quote(address)
}

func (w writer) lines(d deed) (lines []string) {
	if d.Verb == run.Assert {
		return expectation(d.Action)
	}
	call := w.call(d)
	if call == "" {
		return nil
	}
	if d.answer != nil {
		reply := "dismiss()"
		if d.answer.Verb == run.Accept {
			reply = strings.Replace("accept("+value(d.answer.Value)+")", "('')", "()", 1)
		}
		lines = append(lines, "page.once('dialog', (dialog) => dialog."+reply+");")
	}
	if d.wrote {
		call = "saving(page, () => " + call + ")"
	}
	if d.reloaded && d.to == d.from && d.Verb != run.Reload && d.Verb != run.Navigate {
		call = "Promise.all([page.waitForEvent('load'), " + call + "])"
	}
	lines = append(lines, "await "+call+";")
	if to, err := url.Parse(d.to); err == nil && d.to != "" && d.to != d.from && d.Verb != run.Navigate {
		lines = append(lines, "await expect(page).toHaveURL(/"+addressPattern(to, d.from)+"/);")
	}
	return lines
}

// addressPattern leaves open the ids of an address, and its query unless that is all that changed.
func addressPattern(to *url.URL, from string) string {
	pattern := anyNumbers(to.EscapedPath())
	switch {
	case strings.Contains(to.Fragment, "/"):
		route, _, _ := strings.Cut(to.EscapedFragment(), "?")
		return "#" + anyNumbers(route) + `(\?|$)`
	case to.RawQuery != "" && strings.HasSuffix(strings.Split(from, "?")[0], to.EscapedPath()) && !strings.Contains(to.RawQuery, "%E2%80%A2"):
		return pattern + `\?` + literally(to.RawQuery)
	}
	return pattern + `([?#]|$)`
}

// entered is the value of an action, with the setting of the secret that it names.
func entered(a run.Action) string {
	return strings.ReplaceAll(value(a.Value), "ERRAND_SECRET_PASSWORD", "ERRAND_SECRET_"+strings.ToUpper(cmp.Or(notInName.ReplaceAllString(a.Secret, "_"), "password")))
}

var notInName = lazy.Regexp(`\W`)

// value is a string, with the environment's password where the journal has a mask.
func value(text string) string {
	if text == run.Mask {
		return "process.env.ERRAND_SECRET_PASSWORD ?? ''"
	}
	parts := strings.Split(text, run.Mask)
	for i := range parts {
		parts[i] = quote(parts[i])
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.Join(parts, " + (process.env.ERRAND_SECRET_PASSWORD ?? '') + "), "'' + "), " + ''")
}
