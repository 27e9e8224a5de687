package browser

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/core/journal"
)

// A worker can send a change as well as a page can, so its requests and timers are followed too.

// workerTimeout is how long a worker that is hard at work is given to answer.
const workerTimeout = time.Second

var workerKinds = []string{"worker", "shared_worker", "service_worker"}

type worker struct {
	*session
	// ready says that our scripts are in it. To evaluate anything before it has a context would crash its page.
	ready bool
}

// followWorker takes up a worker that is being held still, and reports whether it is new to the window.
func (t *tab) followWorker(s *session, info *target.Info) bool {
	w := t.window
	if !slices.Contains(workerKinds, info.Type) || w.workers[info.TargetID] != nil {
		return false
	}
	added, dedicated, which := &worker{session: s}, info.Type == "worker", w.pausing()
	w.workers[info.TargetID] = added
	t.followTraffic(s)
	t.followPaused(s)
	t.followTargets(s)
	watch(t, s, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		if t.noteHeld(e); e.Type == "error" {
			w.note(journal.Logged, consoleText(e.Args))
		}
	})
	watch(t, s, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) { w.note(journal.Logged, describe(e.ExceptionDetails)) })
	w.followLog(s)
	// A service worker is stopped when it is idle, and gets a new context when it starts again.
	watch(t, s, runtime.ExecutionContextCreated, func(runtime.EventExecutionContextCreated) { go t.prepareWorker(added) })
	watch(t, s, inspector.TargetCrashed, func(inspector.EventTargetCrashed) { added.ready = false })
	watch(t, s, inspector.TargetReloadedAfterCrash, func(inspector.EventTargetReloadedAfterCrash) { go letRun(s) })
	go func() {
		ctx := context.Background()
		var b batch
		w.enableNetwork(ctx, &b, s)
		w.options.emulateAgent(ctx, &b, s)
		add(&b, start(ctx, s, log.Enable, cdp.Empty{}))
		add(&b, start(ctx, s, target.SetAutoAttach, autoAttach("worker")))
		add(&b, start(ctx, s, runtime.Enable, cdp.Empty{}))
		if dedicated {
			// Its requests pause at its page. It gets its context while it is held, and the others only once they run.
			w.await(ctx, loadTimeout, func() bool { return added.ready })
		} else {
			intercept(ctx, &b, s, which)
		}
		letRun(s)
		_ = b.wait() // a worker may be gone before it is ready
	}()
	return true
}

func (t *tab) prepareWorker(added *worker) {
	script := locked(t.window, func() string {
		if t.window.blocker.on {
			return holdExpression(t.holding()) + ";" + workerScript
		}
		return workerScript
	})
	_ = send(context.Background(), added.session, runtime.Evaluate, runtime.EvaluateParams{Expression: script})
	t.window.update(func() { added.ready = true })
}

func letRun(s *session) {
	_ = send(context.Background(), s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// workerSessions returns the sessions of all workers, or of those that are ready for scripts.
func (w *Window) workerSessions(onlyReady bool) (sessions []*session) {
	for _, each := range w.workers {
		if each.ready || !onlyReady {
			sessions = append(sessions, each.session)
		}
	}
	return sessions
}

// claimWorker takes a shared worker, which belongs to no tab, if it is this window's.
func (w *Window) claimWorker(s *session, info *target.Info) (ours bool) {
	w.update(func() {
		t := w.current
		if w.context == "" {
			t = w.find(func(t *tab) bool { return sameOrigin(t.url, info.URL) })
		} else if info.BrowserContextID != w.context {
			t = nil
		}
		ours = t != nil && t.followWorker(s, info)
	})
	return ours
}

func (w *Window) loseWorker(id target.SessionID) {
	maps.DeleteFunc(w.workers, func(_ target.ID, each *worker) bool { return each.id == id || isClosed(each.detached) })
	w.traffic.drop(func(r *request) bool { return r.session.id == id })
}

// askWorkers calls a function of script/worker.ts in each, and returns the timers of those that answered.
// An answer also means that the worker has dealt with what the page posted to it before.
func (w *Window) askWorkers(ctx context.Context, function string) (all []activity) {
	var replies []func() (runtime.EvaluateResult, error)
	for _, s := range locked(w, func() []*session { return w.workerSessions(true) }) {
		replies = append(replies, start(allowing(ctx, workerTimeout), s, runtime.Evaluate, runtime.EvaluateParams{
			Expression: `globalThis[Symbol.for("errand:worker")].` + function + "()", AwaitPromise: new(true), ReturnByValue: new(true),
		}))
	}
	for _, reply := range replies {
		var timers activity
		if answer, err := reply(); err == nil && answer.ExceptionDetails == nil && decode(answer.Result.Value, &timers) == nil {
			all = append(all, timers)
		}
	}
	return all
}
