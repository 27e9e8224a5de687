package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/page"
)

//go:generate go run ../tools/bundle script/main.ts bundle/main.js errand
//go:generate go run ../tools/bundle script/probe.ts bundle/probe.js
//go:generate go run ../tools/bundle script/worker.ts bundle/worker.js
//go:generate go run ../tools/bundle script/writeblocker.ts bundle/writeblocker.js
//go:generate go run ../tools/bundle script/storage.ts bundle/storage.js seeding
var (
	//go:embed bundle/storage.js
	seedScript string
	//go:embed bundle/main.js
	mainScript string
	//go:embed bundle/probe.js
	probeScript string
	//go:embed bundle/worker.js
	workerScript string
	//go:embed bundle/writeblocker.js
	holdScript string
)

// errStale is a command to a document that has since been replaced.
var errStale = errors.New("the page changed while it was being read")

// world is our script in one document, isolated from the page's own scripts.
type world struct {
	tab     *tab
	session *session
	frame   cdp.FrameID
	id      runtime.ExecutionContextID
	// host is the frame's element in its parent, and is zero for the top frame.
	host handle
	// frames maps the ids of its frame elements to the frames in them.
	frames map[int]cdp.FrameID
	// subtrees and version are of its latest reading, if it is the top frame's.
	subtrees *subtrees
	version  renderVersion
	// selectors are those that its script matches.
	selectors []page.Selector
}

// handle is an element as its world knows it.
type handle struct {
	world *world
	id    int
}

func (h handle) in(frame cdp.FrameID) bool { return h.world != nil && h.world.frame == frame }

// world returns the script in a frame, putting it there on first use.
func (t *tab) world(ctx context.Context, frame cdp.FrameID, host handle) (*world, error) {
	w := &world{tab: t, session: t.session, frame: frame, host: host, frames: map[int]cdp.FrameID{}}
	var document cdp.LoaderID
	known := locked(t.window, func() *world {
		if remote := t.remote[frame]; remote != nil {
			w.session = remote
		} else if host.world != nil {
			w.session = host.world.session
		}
		document = t.document
		return t.worlds[frame]
	})
	if known != nil {
		return known, nil
	}
	if err := w.enter(ctx); err != nil {
		return nil, err
	}
	return locked(t.window, func() *world {
		if t.document == document {
			t.worlds[frame] = w
		}
		return w
	}), nil
}

// enter finds the world's context in its frame, and runs our script there.
func (w *world) enter(ctx context.Context) error {
	created, err := ask(ctx, w.tab, w.session, cdppage.CreateIsolatedWorld, cdppage.CreateIsolatedWorldParams{FrameID: w.frame, WorldName: "errand"})
	if err != nil {
		return w.stale(err)
	}
	w.id = created.ExecutionContextID
	_, err = w.evaluate(ctx, w.tab.window.options.script(), true)
	return err
}

func (t *tab) top(ctx context.Context) (*world, error) { return t.world(ctx, t.mainFrame(), handle{}) }

func (w *world) evaluate(ctx context.Context, expression string, byValue bool) (*runtime.RemoteObject, error) {
	reply, err := ask(ctx, w.tab, w.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: expression, ContextID: w.id, AwaitPromise: new(true), ReturnByValue: &byValue, ObjectGroup: "errand",
	})
	switch thrown := reply.ExceptionDetails; {
	case err != nil:
		return nil, w.stale(err)
	case thrown != nil && thrown.Exception != nil && thrown.Exception.ClassName == "ReferenceError":
		// Another process has given our context's number to one without the script.
		return nil, w.stale(errDetached)
	case thrown != nil:
		return nil, fmt.Errorf("reading the page: %s", describe(thrown))
	}
	return reply.Result, nil
}

// stale forgets the world if the browser no longer knows it.
func (w *world) stale(err error) error {
	if _, refused := errors.AsType[*cdproto.Error](err); !refused && !errors.Is(err, errDetached) {
		return err
	}
	w.tab.window.update(func() {
		if w.tab.worlds[w.frame] == w {
			delete(w.tab.worlds, w.frame)
		}
	})
	return errStale
}

// script calls one of the exports of script/main.ts. The arguments are its parameters, as JSON.
func script[R any](ctx context.Context, w *world, function string, arguments ...any) (result R, err error) {
	encoded, err := json.Marshal(append([]any{}, arguments...))
	if err != nil {
		return result, err
	}
	// One string crosses the wire many times faster than the same data as an object.
	reply, err := w.evaluate(ctx, fmt.Sprintf("Promise.resolve(errand.%s(...%s)).then(r => JSON.stringify(r ?? null))", function, encoded), true)
	if err != nil {
		return result, err
	}
	var text string
	if err := decode(reply.Value, &text); err != nil {
		return result, err
	}
	return result, decode([]byte(text), &result)
}

// tell is script for a function without a result.
func tell(ctx context.Context, w *world, function string, arguments ...any) error {
	_, err := script[*struct{}](ctx, w, function, arguments...)
	return err
}

// post is tell for a function without arguments that nothing need wait for. Later scripts still run after it.
func post(ctx context.Context, w *world, function string) {
	if locked(w.tab.window, func() bool { return w.tab.prompted.Err() != nil }) {
		return // it would run once the prompt is answered, in the midst of that action
	}
	done := start(ctx, w.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "errand." + function + "()", ContextID: w.id})
	go func() { _, _ = done() }() // a document that is gone needs no telling
}

// object returns the debugger's reference to an element.
func (h handle) object(ctx context.Context) (runtime.RemoteObjectID, error) {
	element, err := h.world.evaluate(ctx, fmt.Sprintf("errand.element(%d)", h.id), false)
	if err != nil {
		return "", err
	}
	if element.ObjectID == "" {
		return "", errStale
	}
	return element.ObjectID, nil
}
