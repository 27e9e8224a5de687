package browser

import (
	"testing"

	"github.com/chromedp/cdproto/runtime"
)

func TestAFastSnapshotMissesNoChange(t *testing.T) {
	t.Parallel()
	w := visit(t, sharedBrowser(t), benchWindow, servePage(t, `<style>#tip { visibility: hidden } h1::after { content: "" }</style><h1>Orders</h1>
		<input id="text"><input id="box" type="checkbox"><select id="list"><option>Open<option>Shut</select><p id="tip">Tip</p><p id="host"></p>
		<div id="pane" style="height: 40px; overflow: auto"><p style="height: 400px">Tall</p></div><p id="menu" popover>Menu</p><p style="height: 2000px">End</p>`))
	tab, err := w.tab(t.Context())
	check(t, err)
	for _, change := range []string{
		`tip.before("News")`,
		`text.value = "Set by script"`,
		`box.checked = true`,
		`list.selectedIndex = 1`,
		`text.focus()`,
		`text.setSelectionRange(1, 3)`,
		`document.styleSheets[0].cssRules[0].style.visibility = "visible"`,
		`document.styleSheets[0].insertRule("h1::after { content: ' (2)' !important }")`,
		`document.styleSheets[0].insertRule("#tip { color: #fff }")`,
		`host.attachShadow({ mode: "open" }).innerHTML = "<input type=checkbox>"`,
		`host.shadowRoot.firstChild.checked = true`,
		`menu.showPopover()`,
		`document.title = "Renamed"`,
		`history.pushState(null, "", "/elsewhere")`,
		`scrollTo(0, 10)`,
		`pane.scrollTop = 30; new Promise(requestAnimationFrame)`,
		`tip.animate({ translate: ["50px", "90px"] }, { duration: 10, fill: "forwards" }).finished`,
	} {
		before := look(t, w)
		// The frame that draws the last change may still be to come.
		for tries := 0; !tab.isUnchanged(t.Context(), before); before = look(t, w) {
			if tries++; tries > 50 {
				t.Fatalf("before %s: a page that is left alone is read again at every glance", change)
			}
		}
		if reply, err := call(t.Context(), tab.session, runtime.Evaluate, runtime.EvaluateParams{Expression: change, AwaitPromise: new(true)}); err != nil || reply.ExceptionDetails != nil {
			t.Fatalf("%s: %v %v", change, err, reply.ExceptionDetails)
		}
		after, err := w.FastSnapshot(t.Context())
		if check(t, err); after == before {
			t.Errorf("a glance missed %s", change)
		}
	}
}
