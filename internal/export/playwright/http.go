package playwright

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
)

// The steps that send a request, use its reply, or answer the page's.

const replying = `
// A value in the JSON of a reply, as text.
async function field(reply: APIResponse, ...keys: string[]): Promise<string> {
  const found = keys.reduce((at, key) => (Array.isArray(at) && key !== 'length' ? at.at(Number(key)) : at?.[key]), await reply.json());
  expect(found, keys.join('.')).toBeDefined();
  return typeof found === 'string' ? found : JSON.stringify(found);
}
`

const mocking = `
// Answers the page's requests in the server's place. With no answer, they fail as if the network had.
const mocked = new WeakSet<object>();
async function mock(page: Page, method: string, url: RegExp, times: number, answer?: { status: number; headers: Record<string, string>; body: string }) {
  await page.context().route(url, (route) => {
    if ((method && route.request().method() !== method) || times-- <= 0) return route.fallback();
    mocked.add(route.request());
    return answer ? route.fulfill(answer) : route.abort('connectionfailed');
  });
}
`

func (w writer) networkLines(d action) []string {
	h := *d.HTTP
	pattern := "new RegExp(" + value(h.Pattern()) + ")"
	switch {
	case d.Verb == step.Unmock && h.URL == "":
		return []string{"await page.context().unrouteAll();"}
	case d.Verb == step.Unmock:
		return []string{"await page.context().unroute(" + pattern + ");"}
	case d.Verb == step.Mock:
		times, answer := "Infinity", ""
		if h.Once {
			times = "1"
		}
		if h.Status != 0 {
			answer = fmt.Sprintf(", { status: %d, headers: %s, body: %s }", h.Status, headers(h), value(h.Body))
		}
		return []string{fmt.Sprintf("await mock(page, %s, %s, %s%s);", quote(h.Method), pattern, times, answer)}
	}
	options, check := "method: "+quote(h.Method)+", headers: "+headers(h), "await expect(reply).toBeOK();"
	if h.Body != "" {
		options += ", data: " + value(h.Body)
	}
	if h.Or2xx {
		check = fmt.Sprintf("expect(reply.ok() || reply.status() === %d).toBe(true);", h.Status)
	} else if h.Status != 0 {
		check = fmt.Sprintf("expect(reply.status()).toBe(%d);", h.Status)
	}
	if h.Status/100 == 3 {
		options += ", maxRedirects: 0"
	}
	return []string{fmt.Sprintf("reply = await page.request.fetch(%s, { %s });", w.address(h.URL), options), check}
}

func headers(h step.HTTP) string {
	var fields []string
	for _, header := range h.Headers {
		fields = append(fields, quote(header.Name)+": "+value(header.Value))
	}
	if h.Body != "" && h.Header("Content-Type") == "" {
		fields = append(fields, "'Content-Type': "+quote(english.MediaType(h.Body)))
	}
	if h.User != "" {
		fields = append(fields, fmt.Sprintf("Authorization: 'Basic ' + Buffer.from(%s + ':' + (%s)).toString('base64')", value(h.User), value(h.Password)))
	}
	if fields == nil {
		return "{}"
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

// replyText is the expression for a part of the latest reply.
func replyText(part step.ReplyPart) string {
	if part == step.PageStatus {
		return "await page.evaluate(() => String((performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).responseStatus))"
	}
	if name, is := part.Name(step.ReplyHeader); is {
		return "reply.headers()[" + quote(strings.ToLower(name)) + "]"
	}
	if path, is := part.Name(step.ReplyField); is {
		arguments := []string{"reply"}
		for _, key := range step.Keys(path) {
			arguments = append(arguments, quote(key))
		}
		return "await field(" + strings.Join(arguments, ", ") + ")"
	}
	return map[step.ReplyPart]string{step.ReplyStatus: "String(reply.status())", step.ReplyBody: "await reply.text()"}[part]
}

func keeping(k journal.Kept) string {
	return fmt.Sprintf("kept[%s] = %s;", quote(task.FoldName(k.Name)), replyText(k.Part))
}

// keptMark stands around the name of a kept value while a line is written.
const keptMark = "\ue000"

var (
	keptInString = regexp.MustCompile(keptMark + `(.*?)` + keptMark)
	plainValue   = regexp.MustCompile(`^[\w.-]+$|^` + journal.Mask + `$`)
)

// withKept writes an action whose step uses what a reply gave, which is another value in each run.
// The journal has only this run's, so it is looked for, and the line is left to a person where that leaves doubt.
func (w writer) withKept(d action, stepText string) []string {
	if d.Kept != nil {
		w.kept[d.Kept.Name] = d.Value
		return w.lines(d)
	} else if d.HTTP != nil {
		d.HTTP = new(*d.HTTP)
	}
	plain, used := strings.Join(w.lines(d), "\n"), false
	uses := map[string]int{}
	for _, name := range task.Names(stepText) {
		uses[task.FoldName(name)]++
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		kept, isKept := task.Lookup(w.kept, name)
		if !isKept {
			continue
		}
		texts := []*string{&d.Value}
		if d.HTTP != nil {
			texts = d.HTTP.Texts()
		}
		asWord, found := regexp.MustCompile(`(^|[^\w.:])`+regexp.QuoteMeta(kept)+`($|\W)`), 0
		for _, text := range texts {
			found += len(asWord.FindAllString(*text, -1))
			*text = asWord.ReplaceAllString(*text, "${1}"+keptMark+name+keptMark+"${2}")
		}
		takesText := d.Verb == step.SendRequest || d.Verb == step.Navigate || d.Verb == step.Fill || d.Verb == step.Type
		if takesText && found == uses[name] && plainValue.MatchString(kept) {
			used = true
		} else if found > 0 && takesText || strings.Contains(plain, kept) || d.HTTP != nil {
			return []string{"await " + byHand("step", fmt.Sprintf("%s, with kept['%s']", stepText, name)) + ";"}
		} else {
			return w.lines(d)
		}
	}
	lines := w.lines(d)
	for i := 0; used && i < len(lines); i++ {
		lines[i] = strings.ReplaceAll(keptInString.ReplaceAllString(lines[i], "' + kept['${1}'] + '"), " + ''", "")
	}
	return lines
}
