package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// watch is on, with the listener run under the window's lock.
func watch[E any](t *tab, s *session, event cdp.Event[E], listener func(E)) {
	on(s, event, func(e E) { t.window.update(func() { listener(e) }) })
}

// follow listens to what the tab's own session and those of its frames have in common.
func (t *tab) follow(s *session) {
	w := t.window
	t.followTraffic(s)
	t.followPaused(s)
	t.followRecorder(s)
	t.followTargets(s)
	t.followRealms(s)
	watch(t, s, cdppage.FrameAttached, func(e cdppage.EventFrameAttached) { w.frames[e.FrameID] = true })
	watch(t, s, cdppage.FrameDetached, func(e cdppage.EventFrameDetached) {
		delete(t.worlds, e.FrameID)
		if e.Reason != "swap" {
			w.traffic.drop(func(r *request) bool { return r.frame == e.FrameID })
		}
	})
	watch(t, s, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) { t.arrive(e.Frame) })
	watch(t, s, cdppage.WindowOpen, func(cdppage.EventWindowOpen) { w.opening = time.Now() })
	watch(t, s, cdppage.FileChooserOpened, func(e cdppage.EventFileChooserOpened) {
		t.chooser = &chooser{session: s, input: e.BackendNodeID}
	})
	watch(t, s, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) {
		w.note(journal.Logged, describe(e.ExceptionDetails))
		// A handler that awaits something throws a moment after the input.
		from := originOf(e.ExceptionDetails.StackTrace)
		if w.traffic.acting && w.traffic.touched && from != clock && from != earlierInput {
			w.thrown, _, _ = strings.Cut(describe(e.ExceptionDetails), "\n")
		}
	})
	watch(t, s, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		if e.Type == "error" || e.Type == "assert" {
			w.note(journal.Logged, consoleText(e.Args))
		}
		t.noteHeld(e)
		t.noteReport(e)
	})
	t.followPerson(s)
	w.followLog(s)
}

// followTargets takes up the frames and workers that a session starts in other processes and threads.
func (t *tab) followTargets(s *session) {
	watch(t, s, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		frame := s.conn.session(e.SessionID)
		if e.TargetInfo.Type != "iframe" {
			if !t.followWorker(frame, e.TargetInfo) {
				go letGo(s, frame)
			}
			return
		}
		t.remote[cdp.FrameID(e.TargetInfo.TargetID)] = frame
		delete(t.worlds, cdp.FrameID(e.TargetInfo.TargetID))
		t.follow(frame)
		go func() { _ = t.prepare(frame, false) }() // a frame may be gone before it is ready
	})
	watch(t, s, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		for id, frame := range t.remote {
			if frame.id == e.SessionID {
				delete(t.remote, id)
				delete(t.worlds, id)
			}
		}
		s.conn.detach(e.SessionID)
		t.window.loseWorker(e.SessionID)
		t.window.renewEmulation()
		maps.DeleteFunc(t.realms, func(r realm, _ bool) bool { return r.session.id == e.SessionID })
	})
}

func (t *tab) followNavigation() {
	main := func(frame cdp.FrameID, change func()) {
		if frame == t.mainFrame() {
			change()
		}
	}
	watch(t, t.session, cdppage.FrameRequestedNavigation, func(e cdppage.EventFrameRequestedNavigation) {
		if e.Disposition == "currentTab" {
			main(e.FrameID, func() { t.asked = time.Now() })
		} else if e.Disposition != "download" {
			t.window.opening = time.Now()
		}
	})
	watch(t, t.session, cdppage.FrameStartedLoading, func(e cdppage.EventFrameStartedLoading) {
		main(e.FrameID, func() { t.loading = true })
	})
	watch(t, t.session, cdppage.FrameStoppedLoading, func(e cdppage.EventFrameStoppedLoading) {
		main(e.FrameID, func() { t.loading, t.leaving = false, time.Time{} })
	})
	watch(t, t.session, cdppage.NavigatedWithinDocument, func(e cdppage.EventNavigatedWithinDocument) {
		main(e.FrameID, func() { t.url, t.asked = e.URL, time.Time{} })
	})
	watch(t, t.session, input.DragIntercepted, func(e input.EventDragIntercepted) { t.drag = e.Data })
	watch(t, t.session, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.broken = errCrashed
		t.interrupt()
	})
}

// arrive forgets what belonged to the frame's previous document.
func (t *tab) arrive(frame *cdp.Frame) {
	delete(t.worlds, frame.ID)
	main := frame.ID == t.mainFrame()
	t.window.traffic.drop(func(r *request) bool {
		return r.tab == t && r.loader != "" && r.loader != frame.LoaderID && (main || r.frame == frame.ID)
	})
	if !main {
		return
	}
	t.url, t.document = cmp.Or(frame.UnreachableURL, frame.URL+frame.URLFragment), frame.LoaderID
	t.asked, t.leaving, t.arrived, t.chooser = time.Time{}, time.Time{}, time.Now(), nil
	t.touched, t.byPost, t.unanswered = false, t.posted, nil
	if t.auth != nil && string(t.auth.id) != string(t.document) {
		t.auth = nil
	}
	clear(t.worlds)
	t.window.traffic.newDocument()
	if t.window.blocker.on {
		go t.window.holdMessages(context.Background()) // a worker that outlives its page loads the next one too
	}
	t.window.enter(frame.SecurityOrigin)
}

// followPrompts passes alerts, which offer no choice, and leaves questions for a step to answer.
func (t *tab) followPrompts() {
	w := t.window
	watch(t, t.session, cdppage.JavascriptDialogOpening, func(e cdppage.EventJavascriptDialogOpening) {
		asked := strings.TrimSuffix(fmt.Sprintf("%s: %s", e.Type, e.Message), ": ")
		if e.Type == page.Leaving {
			e.Message, asked = "Leave this page?", "the page has unsaved changes, and asks before it is left"
		}
		w.note(journal.Prompted, asked)
		if e.Type != "alert" {
			t.prompt = &page.Prompt{Kind: string(e.Type), Message: e.Message, Default: e.DefaultPrompt}
			t.promptedBy = e.URL
			t.interrupt()
			return
		}
		w.alerts = append(w.alerts, e.Message)
		go func() {
			_ = send(context.Background(), t.session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
		}()
	})
	watch(t, t.session, cdppage.JavascriptDialogClosed, func(cdppage.EventJavascriptDialogClosed) {
		if t.prompt != nil {
			t.prompt = nil
			t.prompted, t.interrupt = context.WithCancel(context.Background())
		}
	})
}

func describe(e *runtime.ExceptionDetails) string {
	if e.Exception == nil {
		return e.Text
	}
	return consoleText([]*runtime.RemoteObject{e.Exception})
}

func consoleText(values []*runtime.RemoteObject) string {
	parts := make([]string, len(values))
	for i, value := range values {
		if decode(value.Value, &parts[i]) != nil {
			parts[i] = cmp.Or(value.Description, string(value.Value))
		}
	}
	return page.Shorten(strings.Join(parts, " "), 500)
}
