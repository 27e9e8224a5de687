package playwright

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

var pointing = map[step.Verb]string{
	step.Click: "click()", step.DoubleClick: "dblclick()", step.RightClick: "click({ button: 'right' })", step.Hover: "hover()",
	step.Check: "check()", step.Uncheck: "uncheck()", step.Clear: "clear()", step.Choose: "click()", step.Unchoose: "click()",
}

var browsing = map[step.Verb]string{step.Back: "page.goBack()", step.Forward: "page.goForward()", step.Reload: "page.reload()", step.Authenticate: "page.reload()"}

var wheels = map[string]string{"down": "0, 600", "up": "0, -600", "right": "600, 0", "left": "-600, 0", "bottom": "0, 1e6", "top": "0, -1e6"}

// call is the expression that does an action, or "" for one that a test has no use for.
func (w writer) call(d action) string {
	target := locate(d.Locator)
	switch {
	case d.Verb == step.Close, d.Verb == step.PointAt, d.Verb == step.Block: // Playwright blocks what is not granted
		return ""
	case d.Verb == step.Allow:
		return grant(d)
	case browsing[d.Verb] != "":
		return browsing[d.Verb]
	case d.Verb == step.Navigate:
		return "page.goto(" + w.address(d.Value) + ")"
	case d.Verb == step.Wait:
		length, _ := time.ParseDuration(d.Value)
		return fmt.Sprintf("page.waitForTimeout(%d)", length.Milliseconds())
	case d.Verb == step.Type:
		return "page.keyboard.type(" + entered(d) + ")"
	case d.Verb == step.Press:
		return cmp.Or(target, "page.keyboard") + ".press(" + keys(d.Value, takesText(d.Locator)) + ")"
	case d.Verb == step.Scroll && wheels[d.Value] != "":
		return "page.mouse.wheel(" + wheels[d.Value] + ")"
	case d.Verb == step.SwitchTab:
		return fmt.Sprintf("(page = page.context().pages()[Number(%s) - 1]).bringToFront()", quote(d.Value))
	case d.Verb == step.CloseTab:
		return "page.close().then(() => { page = page.context().pages().at(-1) ?? page; })"
	case d.Verb == step.Download:
		return cmp.Or(target, "page.locator('body')") + ".evaluate(" + saveShown + ")"
	case d.Verb == step.Read && target == "":
		return ""
	case d.Verb == step.Click && target == "" && d.spot != nil:
		x, y := d.spot.Center()
		return fmt.Sprintf("page.mouse.click(%.0f, %.0f)", x, y)
	case target == "", d.Verb == step.Drag && locate(d.Onto) == "", d.Phrase != "" && (d.Verb == step.Fill || d.Verb == step.SelectText || d.Verb == step.PlaceCaret):
		return byHand("action", d.String())
	case d.Verb == step.Choose && d.Locator.Type == "select":
		return target + ".selectOption({ label: " + quote(d.Value) + " })"
	case d.Modifier() == step.InNewTab:
		return target + ".click({ modifiers: ['ControlOrMeta'] })"
	case d.Modifier().Key() != "":
		return target + ".click({ modifiers: [" + quote(strings.Replace(d.Modifier().Key(), "Control", "ControlOrMeta", 1)) + "] })"
	case pointing[d.Verb] != "":
		return target + "." + pointing[d.Verb]
	}
	switch d.Verb {
	case step.Fill:
		// The field may be the first of a row of boxes, each of which hands the focus on.
		if d.typesCode() && d.pieces == 0 {
			return target + ".pressSequentially(" + entered(d) + ")"
		}
		return target + ".fill(" + entered(d) + ")"
	case step.Append:
		toEnd := "Control+End"
		if d.Locator.Type == "" {
			toEnd = "End"
		}
		return fmt.Sprintf("%s.press(%s).then(() => page.keyboard.type(%s))", target, keys(toEnd, true), value(d.Value))
	case step.PlaceCaret:
		key := "End"
		if d.Value == "start" {
			key = "Home"
		}
		return fmt.Sprintf("%s.click().then(() => page.keyboard.press(%s))", target, keys(key, true))
	case step.SelectText:
		return target + ".selectText()"
	case step.Drag:
		return target + ".dragTo(" + locate(d.Onto) + ")"
	case step.Upload:
		var files []string
		for path := range strings.SplitSeq(d.Value, "\n") {
			files = append(files, quote(filepath.Base(path)))
		}
		if d.Locator.Type == "file" {
			return target + ".setInputFiles([" + strings.Join(files, ", ") + "])"
		}
		return fmt.Sprintf("Promise.all([page.waitForEvent('filechooser').then((chooser) => chooser.setFiles([%s])), %s.click()])", strings.Join(files, ", "), target)
	case step.Read:
		return "expect(" + target + ").toBeVisible()"
	case step.Scroll:
		return target + ".scrollIntoViewIfNeeded()"
	}
	return byHand("action", d.String())
}

// byHand fails the test, as leaving the thing out would make one that passes without it.
func byHand(kind, what string) string {
	return "Promise.reject(new Error(" + quote("Write this "+kind+" by hand: "+what) + "))"
}

// expectation is an Assert as Playwright would have it. One that says only that nothing needed doing has none.
func expectation(a journal.Action) []string {
	if a.Claim == nil {
		return nil
	}
	if a.Claim.Test.IsInspected() || a.Claim.Test == step.OfVariable || a.Claim.Reply != "" {
		return []string{inspection(a)}
	}
	c, target, not := a.Claim, locate(a.Locator), ""
	if c.Not {
		not = "not."
	}
	field := target != "" && a.Locator.Type != "" && a.Locator.Type != "rich" && a.Locator.Type != "select" && a.Locator.Role != "button"
	subject, matcher := target, ""
	switch test := c.Test; {
	case test.IsOfFiles():
		return []string{"await " + fileExpectation(*c) + ";"}
	case test == step.HasRows:
		return []string{"await " + byHand("check", a.Value) + ";"}
	case c.Bound != "":
		return []string{"await " + byHand("check", "it is "+string(c.Bound)+" "+c.Value) + ";"}
	case test == step.InAddress:
		subject, matcher = "page", "toHaveURL(/"+literally(c.Value)+"/i)"
	case test == step.InTitle:
		subject, matcher = "page", "toHaveTitle(/"+literally(c.Value)+"/i)"
	case test == step.Checked && target != "":
		matcher = "toBeChecked()"
	case test == step.Enabled && target != "":
		matcher = "toBeEnabled()"
	case test == step.Equals && field:
		matcher = "toHaveValue(" + value(c.Value) + ")"
	case test == step.Checked, test == step.Enabled, test == step.HasCount, test == step.ShowsError && target == "":
		return []string{"await " + byHand("check", string(test)+" "+c.Value) + ";"}
	case c.Value == "" && target != "":
		matcher = "toBeVisible()"
	case c.Value == "":
		return []string{comment("Not checked here: it has no words to look for")}
	case field:
		matcher = "toHaveValue(/" + literally(c.Value) + "/i)"
	default:
		subject, matcher = "page.locator('body')", "toContainText("+value(c.Value)+", { ignoreCase: true, useInnerText: true })"
	}
	return []string{fmt.Sprintf("await expect(%s).%s%s;", subject, not, matcher)}
}
