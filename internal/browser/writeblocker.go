package browser

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/journal"
)

// writeBlocker keeps changes from reaching the server during a rehearsal. The browser pauses requests for us.
// It cannot pause WebSocket messages, so script/writeblocker.ts stops those in each frame and worker.
type writeBlocker struct {
	on bool
	// lifted lets the current action through, and always holds back even what a page sends as it loads.
	lifted, always bool
	// edited says that an action may have changed something, which the next page could send as it loads.
	edited bool
}

// realm is the page's own world in one frame.
type realm struct {
	session *session
	id      string
}

// BlockWrites stops every request and message that input causes and that could change something, or lets them go again.
func (w *Window) BlockWrites(ctx context.Context, on bool) error {
	was := locked(w, func() bool { return w.blocker.on })
	err := w.repause(ctx, func() { w.blocker = writeBlocker{on: on} })
	if on || was {
		w.holdMessages(ctx)
	}
	return err
}

// AllowWrites says whether the next action may write all the same, as signing in must.
func (w *Window) AllowWrites(lifted bool) { w.update(func() { w.blocker.lifted = lifted }) }

// holding reports whether a tab's writes are stopped now. Until an action has edited something, a page is let load.
func (t *tab) holding() bool {
	h := t.window.blocker
	return h.always || h.on && !h.lifted && (t.touched || h.edited)
}

// holds reports whether a request is to be stopped.
func (t *tab) holds(e fetch.EventRequestPaused) bool {
	h := t.window.blocker
	// A page that an action opens may post a form by itself.
	submits := h.on && !h.lifted && e.ResourceType == "Document" && t.window.traffic.acting
	return (t.holding() || submits) && writes(e.Request.Method, bodyOf(e.Request))
}

func holdExpression(holding bool) string {
	return fmt.Sprintf(`%s;globalThis[Symbol.for("errand:hold")](%t)`, holdScript, holding)
}

// holdMessages tells every frame and worker whether to stop its messages.
func (w *Window) holdMessages(ctx context.Context) {
	var b batch
	states := map[realm]bool{}
	w.update(func() {
		for _, t := range w.tabs {
			for r := range t.realms {
				states[r] = t.holding()
			}
		}
		for _, s := range w.workerSessions(true) {
			states[realm{session: s}] = slices.ContainsFunc(w.tabs, (*tab).holding)
		}
	})
	ctx = allowing(ctx, loadTimeout)
	for r, holding := range states {
		add(&b, start(ctx, r.session, runtime.Evaluate, runtime.EvaluateParams{Expression: holdExpression(holding), UniqueContextID: r.id}))
	}
	_ = b.wait() // a frame that is gone sends nothing
}

// prepareHold has the script in place before a new page can take the socket's own send for itself.
func (t *tab) prepareHold(ctx context.Context, b *batch, s *session) {
	if h := locked(t.window, func() writeBlocker { return t.window.blocker }); h.on {
		add(b, start(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: holdExpression(h.always)}))
	}
}

// followRealms keeps the list of a session's frames' own worlds, and has one that appears in a rehearsal hold as its tab does.
func (t *tab) followRealms(s *session) {
	watch(t, s, runtime.ExecutionContextCreated, func(e runtime.EventExecutionContextCreated) {
		var kind struct {
			IsDefault bool `json:"isDefault"`
		}
		if e.Context == nil || decode(e.Context.AuxData, &kind) != nil || !kind.IsDefault {
			return
		}
		t.realms[realm{s, e.Context.UniqueID}] = true
		if holding := t.holding(); t.window.blocker.on {
			go func() {
				_ = send(context.Background(), s, runtime.Evaluate, runtime.EvaluateParams{Expression: holdExpression(holding), ContextID: e.Context.ID})
			}()
		}
	})
	watch(t, s, runtime.ExecutionContextDestroyed, func(e runtime.EventExecutionContextDestroyed) {
		delete(t.realms, realm{s, e.ExecutionContextUniqueID})
	})
	watch(t, s, runtime.ExecutionContextsCleared, func(runtime.EventExecutionContextsCleared) {
		maps.DeleteFunc(t.realms, func(r realm, _ bool) bool { return r.session == s })
	})
}

// heldMessage is how script/writeblocker.ts opens its report on the console.
const heldMessage = "errand:held"

// noteHeld takes a report of script/writeblocker.ts: the socket's address, and the message unless it is binary.
func (t *tab) noteHeld(e runtime.EventConsoleAPICalled) {
	if len(e.Args) != 3 || consoleText(e.Args[:1]) != heldMessage || originOf(e.StackTrace) == clock && !t.window.traffic.unsaved {
		return
	}
	text := consoleText(e.Args[2:])
	t.window.traffic.touched = true // a message is held back only after input, be it on an earlier page
	if m := t.window.traffic.frameSent("", text, text == ""); m != nil {
		m.Path, m.Blocked, m.settled = pathOf(consoleText(e.Args[1:2])), journal.HeldBack, true
	}
}
