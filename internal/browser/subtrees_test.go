package browser

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/page"
)

// Each change is to row n, or to the whole page. Many leave the tree as it was.
var pageChanges = []string{
	`rows[n].cells[1].textContent = "Changed " + n`,
	`rows[n].remove()`,
	`rows[n].before(rows[n + 3])`,
	`rows[n].before(rows[0].cloneNode(true))`,
	`rows[n].querySelector("input").checked = true`,
	`rows[n].querySelector("select").value = "Shut"`,
	`rows[n].querySelector("button").disabled = true`,
	`rows[n].querySelector("button").focus({ preventScroll: true })`,
	`rows[n].cells[1].style.width = 300 + n + "px"`,
	`sheet.insertRule("tr:nth-child(" + n + ") { height: 90px }")`,
	`sheet.insertRule("tr:nth-child(" + n + ") .menu { display: block !important; position: fixed; top: 9px }")`,
	`sheet.insertRule("section:nth-child(" + n + ") p { display: none }")`,
	`document.body.classList.toggle("plain")`,
	`document.querySelector("table").toggleAttribute("inert")`,
	`name.textContent = "Name " + n`,
	`sections[n].querySelector("p").append(" More words.")`,
	`scrollTo(0, n * 37.3)`,
	`document.querySelector("aside").scrollTop = n * 61`,
	`dialog.open ? dialog.close() : dialog.showModal()`,
	`document.querySelector("h1").style.marginBottom = n / 7 + "px"`,
}

func TestCachedSubtreesGiveTheSameSnapshot(t *testing.T) {
	t.Parallel()
	html := `<style>.menu { display: none } .plain a { visibility: hidden }</style><h1 id="name">Name</h1><dialog><button>Stay</button></dialog>` +
		`<aside style="height: 200px; overflow: auto">` + repeated(130, `<section><p>Words with <a href="/%[1]d">link %[1]d</a>.</p><p>&nbsp;</p></section>`) + `</aside><table>` +
		repeated(130, `<tr><td><input type="checkbox"><td>Order %[1]d<td><a href="/%[1]d">See</a><td><select><option>Open<option>Shut</select><td><button>Edit</button><div class="menu">Menu</div>`) +
		`<tr><td><input aria-labelledby="name"></table>`
	// One window is read with cached subtrees, and its twin whole.
	address := servePage(t, html)
	inParts, whole := visit(t, sharedBrowser(t), benchWindow, address), visit(t, sharedBrowser(t), benchWindow, address)
	look(t, inParts)
	random, copied := rand.New(rand.NewPCG(7, 7)), 0
	for _, i := range append(random.Perm(len(pageChanges)), random.Perm(len(pageChanges))...) {
		change := fmt.Sprintf(`{ const n = %d, { rows } = document.querySelector("table"), sections = document.querySelectorAll("section"), sheet = document.styleSheets[0],
			name = document.getElementById("name"), dialog = document.querySelector("dialog"); %s }`, 75+random.IntN(45), pageChanges[i])
		var readings [2]*page.Snapshot
		for n, w := range []*Window{inParts, whole} {
			tab, err := w.tab(t.Context())
			check(t, err)
			if reply, err := call(t.Context(), tab.session, runtime.Evaluate, runtime.EvaluateParams{Expression: change}); err != nil || reply.ExceptionDetails != nil {
				t.Fatalf("%s: %v %v", change, err, reply.ExceptionDetails)
			}
			top, err := tab.top(t.Context())
			check(t, err)
			earlier := top.subtrees
			if w == whole {
				top.subtrees = nil
			}
			readings[n] = look(t, w)
			for id := range top.subtrees.spans {
				if earlier != nil && earlier.spans[id] != (span{}) {
					copied++
				}
			}
		}
		wantAlike(t, change, readings[0], readings[1])
	}
	if copied < 1000 {
		t.Errorf("only %d subtrees were copied, so the test proves little", copied)
	}
}

func wantAlike(t *testing.T, change string, got, want *page.Snapshot) {
	t.Helper()
	facts := func(e *page.Element) []any {
		parent := -1
		if e.Up() != nil {
			parent = e.Up().Index()
		}
		return []any{parent, e.Role, e.Name, e.Text, e.Value, e.Label, e.Aliases, (e.State &^ page.Volatile).Names()}
	}
	for i := range min(len(got.Elements), len(want.Elements)) {
		a, b := got.Elements[i], want.Elements[i]
		off := max(math.Abs(a.Box.X-b.Box.X), math.Abs(a.Box.Y-b.Box.Y), math.Abs(a.Box.Width-b.Box.Width))
		if !reflect.DeepEqual(facts(a), facts(b)) || off > 1 {
			t.Fatalf("after %s\nelement %d is %v at %v\nwant %v at %v", change, i, facts(a), a.Box, facts(b), b.Box)
		}
	}
	if len(got.Elements) != len(want.Elements) {
		t.Fatalf("after %s\nthere are %d elements; want %d", change, len(got.Elements), len(want.Elements))
	}
}
