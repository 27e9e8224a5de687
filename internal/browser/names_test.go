package browser

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/errand/errand/internal/core/page"
)

type axNode struct {
	Ignored bool              `json:"ignored"`
	Role    axText            `json:"role"`
	Name    axText            `json:"name"`
	Node    cdp.BackendNodeID `json:"backendDOMNodeId"`
}

type axText struct {
	Value string `json:"value"`
}

var fullAXTree = cdp.Command[cdp.Empty, struct {
	Nodes []axNode `json:"nodes"`
}]{Method: "Accessibility.getFullAXTree"}

// ariaRoles translates the roles of Chromium's own, for which ARIA has none.
var ariaRoles = map[string]string{"DisclosureTriangle": "button", "ColorWell": "button", "Date": "textbox", "InputTime": "textbox"}

var operable = strings.Fields("button checkbox combobox link menuitem menuitemcheckbox option radio searchbox slider spinbutton switch tab textbox treeitem")

func TestControlsAgreeWithChromiumsAccessibilityTree(t *testing.T) {
	html, err := os.ReadFile("testdata/controls.html")
	check(t, err)
	ctx, w := t.Context(), show(t, string(html))
	snapshot := look(t, w)
	tab, err := w.tab(ctx)
	check(t, err)

	ours := map[cdp.BackendNodeID]*page.Element{}
	for _, e := range snapshot.All(func(e *page.Element) bool { return e.Is(page.Control) }) {
		h, _ := tab.numbers.handle(e.Number)
		object, err := h.object(ctx)
		check(t, err)
		described, err := call(ctx, tab.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object})
		check(t, err)
		ours[described.Node.BackendNodeID] = e
	}

	tree, err := call(ctx, tab.session, fullAXTree, cdp.Empty{})
	check(t, err)
	compared := 0
	for _, node := range tree.Nodes {
		role, name := node.Role.Value, strings.Join(strings.Fields(node.Name.Value), " ")
		if aria, own := ariaRoles[role]; own {
			role = aria
		}
		e := ours[node.Node]
		if node.Ignored || node.Node == 0 || e == nil && !slices.Contains(operable, role) {
			continue
		}
		delete(ours, node.Node)
		described, err := call(ctx, tab.session, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: node.Node})
		check(t, err)
		// The parts of a date field and the options of a closed list have no id from the fixture, and no place in a snapshot.
		attributes := described.Node.Attributes
		at := slices.Index(attributes, "id")
		if e == nil && (at < 0 || slices.Contains(attributes, "pseudo")) {
			continue
		}
		compared++
		if e == nil {
			t.Errorf("#%s: the snapshot has no such control; Chromium has %s %q", attributes[at+1], role, name)
		} else if e.Role != role || e.Name != name {
			t.Errorf("%v: the snapshot has %s %q; Chromium has %s %q", attributes, e.Role, e.Name, role, name)
		}
	}
	for _, e := range ours {
		// What a style sheet hides may show under the pointer, so it is kept and marked.
		if !e.Is(page.VisuallyHidden) {
			t.Errorf("the snapshot has %s, and Chromium does not", e)
		}
	}
	if compared < 80 {
		t.Errorf("only %d controls were compared; the fixture has more than 80", compared)
	}
}
