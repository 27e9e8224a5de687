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
	actions, start, w := actionsOf(events), "", writer{}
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
	fmt.Fprintf(&body, "  await page.goto(%s);\n", w.address(start))
	for i, d := range actions {
		if (i == 0 || actions[i-1].step != d.step) && d.step >= 1 && d.step <= len(task.Steps) {
			body.WriteString("\n  " + comment(task.Steps[d.step-1]) + "\n")
		}
		for _, line := range w.lines(d) {
			body.WriteString("  " + line + "\n")
		}
	}
	imports, helpers := "expect, test", ""
	if slices.ContainsFunc(actions, func(d action) bool { return d.wrote }) {
		imports, helpers = "expect, type Page, test", saving
	}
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
%s`, header, imports, quote(w.origin), w.httpCredentials(actions), quote(page.Shorten(strings.Join(strings.Fields(task.Query), " "), 100)), &body, helpers)
}

type writer struct{ origin string }

func (w writer) address(address string) string {
	address = strings.ReplaceAll(address, escapedMask, journal.Mask)
	if rest, own := strings.CutPrefix(address, w.origin); own && (rest == "" || rest[0] == '/') {
		return value(cmp.Or(rest, "/"))
	}
	return value(address)
}

func (w writer) lines(d action) (lines []string) {
	if d.Verb == step.Assert {
		return expectation(d.Action)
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
	if to, err := url.Parse(d.to); err == nil && d.to != "" && d.to != d.from && d.Verb != step.Navigate {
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
