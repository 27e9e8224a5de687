package browser

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"
)

// No script can see a closed shadow root or a listener. The debugger can, and tells ours.

// openSuspects looks into the custom elements that show no shadow root, and reports whether any had a closed one.
func (w *world) openSuspects(ctx context.Context) bool {
	list, err := w.evaluate(ctx, "errand.suspects.slice(0, 200)", false)
	if err != nil {
		return false
	}
	elements, err := ask(ctx, w.tab, w.session, runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: list.ObjectID, OwnProperties: new(true)})
	if err != nil {
		return false
	}
	var descriptions []func() (dom.DescribeNodeResult, error)
	for _, element := range elements.Result {
		if element.Value != nil && element.Value.Subtype == "node" {
			descriptions = append(descriptions, start(ctx, w.session, dom.DescribeNode, dom.DescribeNodeParams{
				ObjectID: element.Value.ObjectID, Depth: new(int64(0)), Pierce: new(true),
			}))
		}
	}
	var roots []cdp.BackendNodeID
	for _, description := range descriptions {
		if described, err := description(); err == nil {
			roots = closedRoots(described.Node, roots)
		}
	}
	w.learn(ctx, roots)
	return tell(ctx, w, "clearSuspects") == nil && len(roots) > 0
}

// lookClosely searches the whole document for closed shadow roots and for listeners to clicks.
func (w *world) lookClosely(ctx context.Context) error {
	// Describing a larger document takes seconds.
	document, err := w.evaluate(ctx, "document.getElementsByTagName('*').length < 20000 ? document : null", false)
	if err != nil || document.ObjectID == "" {
		return err
	}
	described, err := ask(ctx, w.tab, w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: document.ObjectID})
	if err != nil {
		return w.stale(err)
	}
	everything := new(int64(-1))
	var found []cdp.BackendNodeID
	// The browser refuses to describe a very deep tree, and what a script can see is then all there is.
	if w.mayHaveClosedRoots(ctx, document.ObjectID) {
		if tree, err := ask(ctx, w.tab, w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: document.ObjectID, Depth: everything, Pierce: new(true)}); err == nil {
			found = closedRoots(tree.Node, found)
		}
	}
	// Asked through an object of ours, the browser wraps the page's handlers in our world, and the tab soon crashes.
	own, err := ask(ctx, w.tab, w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID})
	if err != nil {
		return w.stale(err)
	}
	listeners, _ := ask(ctx, w.tab, w.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
		ObjectID: own.Object.ObjectID, Depth: everything, Pierce: new(true),
	})
	for _, listener := range listeners.Listeners {
		switch listener.Type {
		case "click", "dblclick", "mousedown", "pointerdown":
			found = append(found, listener.BackendNodeID)
		}
	}
	w.learn(ctx, found[:min(len(found), 1000)])
	return nil
}

// mayHaveClosedRoots looks at the document's markup, which is many times quicker to get than its tree.
func (w *world) mayHaveClosedRoots(ctx context.Context, document runtime.RemoteObjectID) bool {
	// An older browser may leave shadow roots out of the markup, and not say so.
	const oldest = 143
	if version, err := w.tab.window.browser.majorVersion(ctx); err != nil || version < oldest {
		return true
	}
	markup, err := ask(ctx, w.tab, w.session, dom.GetOuterHTML, dom.GetOuterHTMLParams{ObjectID: document, IncludeShadowDOM: new(true)})
	return err != nil || strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`)
}

func closedRoots(node *cdp.Node, found []cdp.BackendNodeID) []cdp.BackendNodeID {
	for _, root := range node.ShadowRoots {
		if root.ShadowRootType == "closed" {
			found = append(found, root.BackendNodeID)
		}
		found = closedRoots(root, found)
	}
	for _, child := range node.Children {
		found = closedRoots(child, found)
	}
	return found
}

// learn hands nodes to the script, passing over those that are gone or in another frame.
func (w *world) learn(ctx context.Context, nodes []cdp.BackendNodeID) {
	var resolutions []func() (dom.ResolveNodeResult, error)
	for _, node := range nodes {
		resolutions = append(resolutions, start(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{
			BackendNodeID: node, ExecutionContextID: w.id, ObjectGroup: "errand",
		}))
	}
	var arguments []*runtime.CallArgument
	for _, resolution := range resolutions {
		if resolved, err := resolution(); err == nil && resolved.Object.ObjectID != "" {
			arguments = append(arguments, &runtime.CallArgument{ObjectID: resolved.Object.ObjectID})
		}
	}
	if len(arguments) > 0 {
		_, _ = ask(ctx, w.tab, w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
			FunctionDeclaration: "(...nodes) => nodes.forEach(errand.learn)", ExecutionContextID: w.id, Arguments: arguments,
		})
	}
}
