package playwright

import (
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// The checks of what is not in a page's words.

const watching = `
// Collects the console's errors and the requests that fail, other than those that are to be passed over.
function watchFaults(page: Page, passedOver?: WeakSet<object>) {
  const faults = { console: [] as string[], requests: [] as string[] };
  const context = page.context();
  context.on('console', (message) => message.type() === 'error' && message.args().length > 0 && faults.console.push(message.text()));
  context.on('weberror', (thrown) => faults.console.push(String(thrown.error())));
  context.on('response', (response) => response.status() >= 400 && !passedOver?.has(response.request()) && faults.requests.push(response.url() + ': ' + response.status()));
  context.on('requestfailed', (request) => request.failure()?.errorText !== 'net::ERR_ABORTED' && !passedOver?.has(request) && faults.requests.push(request.url()));
  return faults;
}
`

const brokenImages = "page.locator('img[src]:visible').evaluateAll((images: HTMLImageElement[]) => images.filter((image) => image.complete && !image.naturalWidth).map((image) => image.src))"

var faultLists = map[step.Matcher]string{step.ConsoleError: "faults.console", step.FailedRequest: "faults.requests", step.BrokenImage: "(await " + brokenImages + ")"}

func watchesFaults(d action) bool {
	return d.Claim != nil && (d.Claim.Test == step.ConsoleError || d.Claim.Test == step.FailedRequest)
}

// inspection is expectation for a claim about a reply, a variable, or what only an inspection shows.
func inspection(a journal.Action) string {
	c, not := a.Claim, ""
	if c.Not {
		not = "not."
	}
	pattern := "/" + literally(c.Value) + "/i"
	switch field := locate(a.Locator); {
	case c.Bound != "":
	case c.Reply != "" && c.Test == step.Equals:
		return fmt.Sprintf("expect(%s).%stoBe(%s);", replyText(c.Reply), not, value(c.Value))
	case c.Reply != "":
		return fmt.Sprintf("expect(%s).%stoMatch(%s);", replyText(c.Reply), not, pattern)
	case c.Test == step.Invalid && field != "":
		if c.Value == "" {
			pattern = "/./"
		}
		return fmt.Sprintf("expect(await %s.evaluate((field: HTMLInputElement) => field.validationMessage)).%stoMatch(%s);", field, not, pattern)
	case faultLists[c.Test] != "":
		list := faultLists[c.Test]
		if c.Value != "" {
			list += ".filter((text) => " + pattern + ".test(text))"
		}
		for part := range strings.Lines(c.Except) {
			list += ".filter((text) => !/" + literally(strings.TrimSpace(part)) + "/i.test(text))"
		}
		matcher := "not.toEqual"
		if c.Not {
			matcher = "toEqual"
		}
		return fmt.Sprintf("await expect.poll(async () => %s).%s([]);", list, matcher)
	}
	return "await " + byHand("check", a.Reason) + ";"
}
