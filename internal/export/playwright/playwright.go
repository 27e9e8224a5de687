// Package playwright writes a run as a Playwright test.
package playwright

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

const saving = `
// Does an action, and expects the server to accept the change that it sends.
async function saving(page: Page, action: () => Promise<unknown>) {
  const sent = page.waitForResponse((response) => response.request().method() !== 'GET');
  await action();
  expect((await sent).status()).toBeLessThan(400);
}
`

// Test returns the source of a test that does what a run did, and expects what it saw.
func Test(events []journal.Event) []byte {
	task := journal.TaskOf(events)
	actions, start, w := actionsOf(events), "", writer{kept: map[string]string{}}
	if first, _ := journal.Observations(events); first != nil {
		start = first.URL
	}
	if address, err := url.Parse(strings.ReplaceAll(cmp.Or(task.URL, start), journal.Mask, escapedMask)); err == nil && address.Host != "" {
		w.origin, address.User = address.Scheme+"://"+address.Host, nil
		start = address.String()
	}
	tabs := slices.ContainsFunc(events, func(e journal.Event) bool { return e.Snapshot != nil && len(e.Snapshot.Tabs) > 1 }) ||
		slices.ContainsFunc(actions, func(d action) bool {
			return d.Verb == step.SwitchTab || d.Verb == step.CloseTab || d.Modifier() == step.InNewTab
		})
	var body strings.Builder
	if tabs {
		body.WriteString("  page.context().on('page', (opened) => { page = opened; });\n")
	}
	if slices.ContainsFunc(actions, action.checksFiles) {
		body.WriteString(listDownloads)
	}
	imports, helpers, opening := needsOf(actions)
	values := builtIns(task.BuiltIns).in(strings.Join(task.Steps, "\n") + task.URL)
	constants, clock := values.constants()
	fmt.Fprintf(&body, "%s  await page.goto(%s);\n", constants+opening, values.computed(w.address(start)))
	w.unique = values.unique()
	w.writeSteps(&body, task, actions, values)
	helpers += inZone(clock, task.Emulation)
	header := ""
	if slices.ContainsFunc(actions, action.typesCode) {
		header, helpers = "import { createHmac } from 'node:crypto';\n", helpers+"\n"+code
	}
	if slices.ContainsFunc(actions, func(d action) bool { return d.pieces > 0 }) {
		helpers += "\n" + piece
	}
	return fmt.Appendf(nil, `%simport { %s } from '@playwright/test';

// BASE_URL is another copy of the site, and STORAGE_STATE a file of Playwright's with a sign-in.
test.use({ baseURL: process.env.BASE_URL ?? %s, storageState: process.env.STORAGE_STATE });
%s
test(%s, async ({ page }) => {
%s});
%s`, header, imports, quote(w.origin), w.httpCredentials(actions)+emulating(task.Emulation), quote(page.Shorten(strings.Join(strings.Fields(task.Query), " "), 100)), &body, helpers)
}

// needsOf returns what a test of some actions imports, the functions that it calls, and the lines that come before its first page.
func needsOf(actions []action) (imports, helpers, opening string) {
	has := func(verb step.Verb) bool {
		return slices.ContainsFunc(actions, func(d action) bool { return d.Verb == verb })
	}
	if slices.ContainsFunc(actions, func(d action) bool { return d.wrote }) {
		helpers += saving
	}
	passedOver := ""
	if has(step.Mock) {
		helpers, passedOver = helpers+mocking, ", mocked"
	}
	if slices.ContainsFunc(actions, watchesFaults) {
		helpers, opening = helpers+watching, "  const faults = watchFaults(page"+passedOver+");\n"
	}
	if imports = "expect, test"; helpers != "" {
		imports = "expect, type Page, test"
	}
	if has(step.SendRequest) {
		return "type APIResponse, " + imports, helpers + replying, opening + "  const kept: Record<string, string> = {};\n  let reply: APIResponse;\n"
	}
	return imports, helpers, opening
}

type writer struct {
	origin string
	// unique is the run's {{unique}}, which the addresses of another run will not have.
	unique string
	// kept has what the steps so far have kept of replies, by the names of their variables.
	kept map[string]string
}

// writeSteps writes the actions of each step under its words, and those of any call or loop that it starts.
func (w writer) writeSteps(body *strings.Builder, task journal.Task, actions []action, values builtIns) {
	for told := 0; len(actions) > 0; {
		number, used, text := actions[0].step, builtIns{}, ""
		if number >= 1 && number <= len(task.Steps) {
			body.WriteString("\n")
			for i := min(told, number-1); i < number; i++ {
				if i == number-1 || task.DepthOf(i+1) > task.DepthOf(i) {
					body.WriteString("  " + comment(task.Steps[i]) + "\n")
				}
			}
			text = task.Steps[number-1]
			told, used = number, values.in(text)
		}
		computes := false
		for ; len(actions) > 0 && actions[0].step == number; actions = actions[1:] {
			for _, line := range w.withKept(actions[0], text) {
				computes = computes || used.computed(line) != line
				body.WriteString("  " + used.computed(line) + "\n")
			}
		}
		if len(used) > 0 && !computes && used.unique() == "" {
			body.WriteString("  " + comment("The date here is that of the run, as the page took it in another form. Work it out by hand.") + "\n")
		}
	}
}

func (w writer) address(address string) string {
	address = strings.ReplaceAll(address, escapedMask, journal.Mask)
	if rest, own := strings.CutPrefix(address, w.origin); own && (rest == "" || rest[0] == '/') {
		return value(cmp.Or(rest, "/"))
	}
	return value(address)
}

func (w writer) lines(d action) (lines []string) {
	switch {
	case d.Verb == step.Assert:
		return expectation(d.Action)
	case d.HTTP != nil:
		return w.networkLines(d)
	case d.Kept != nil:
		return []string{keeping(*d.Kept)}
	}
	call := w.call(d)
	if call == "" {
		return nil
	}
	if d.answer != nil {
		reply := "dismiss()"
		if d.answer.Verb == step.Accept {
			reply = strings.Replace("accept("+value(d.answer.Value)+")", "('')", "()", 1)
		}
		lines = append(lines, "page.once('dialog', (dialog) => dialog."+reply+");")
	}
	if d.wrote {
		call = "saving(page, () => " + call + ")"
	}
	if d.reloaded && d.to == d.from && d.Verb != step.Reload && d.Verb != step.Authenticate && d.Verb != step.Navigate {
		call = "Promise.all([page.waitForEvent('load'), " + call + "])"
	}
	lines = append(lines, "await "+call+";")
	if d.awaitsFile() {
		lines = append(lines, fmt.Sprintf("await expect.poll(() => downloads.length).toBeGreaterThanOrEqual(%d);", d.downloaded))
	}
	reached := d.to
	if w.unique != "" {
		reached = strings.ReplaceAll(reached, w.unique, journal.Mask)
	}
	if to, err := url.Parse(reached); err == nil && d.to != "" && d.to != d.from && d.Verb != step.Navigate {
		lines = append(lines, "await expect(page).toHaveURL(/"+addressPattern(to, d.from)+"/);")
	}
	return lines
}

// addressPattern leaves open the ids of an address, and its query unless that is all that changed.
func addressPattern(to *url.URL, from string) string {
	pattern := anyPath(to.EscapedPath())
	switch {
	case strings.Contains(to.Fragment, "/"):
		route, _, _ := strings.Cut(to.EscapedFragment(), "?")
		return "#" + anyPath(route) + `(\?|$)`
	case to.RawQuery != "" && strings.HasSuffix(strings.Split(from, "?")[0], to.EscapedPath()) && !strings.Contains(to.RawQuery, journal.Mask):
		return pattern + `\?` + literally(to.RawQuery)
	}
	return pattern + `([?#]|$)`
}

var escapedMask = url.PathEscape(journal.Mask)

// anyPath also leaves open what was masked.
func anyPath(path string) string {
	parts := strings.Split(path, escapedMask)
	for i := range parts {
		parts[i] = anyNumbers(parts[i])
	}
	return strings.Join(parts, `[^/?#]+`)
}
