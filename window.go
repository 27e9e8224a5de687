package errand

import (
	"context"
	"encoding/json"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner/model"
)

// Window does one task after another, each from where the last left the page.
// A task on another site gets a fresh window, with that site's sign-in.
// It is not safe for concurrent use.
type Window struct{ session *engine.Session }

// Window returns a window that opens with its first task. Close it when done.
func (c *Client) Window() *Window { return &Window{c.engine.NewSession()} }

// Run is like [Client.Run], but leaves the window open unless the task closes it.
func (w *Window) Run(ctx context.Context, request Request) (Result, error) {
	return w.session.Run(ctx, request.forEngine())
}

// Close closes the window. The client's browser stays.
func (w *Window) Close() error { return w.session.Close() }

// Drive is a run whose actions the caller's own model decides, as a coding agent does through "errand mcp".
// They are guarded, checked and journaled like those of any model. Its texts and errors are written for
// that model: they hold no secret, and page text stands in <page> tags. It is not safe for concurrent use.
type Drive struct{ session *engine.InteractiveSession }

// ErrEnded matches the error of a call on a [Drive] whose run has ended.
var ErrEnded = engine.ErrEnded

// Drive starts a run, and returns its first page. The request's Task is the goal: it may be empty, and it is
// what the guards take the user to have asked for. The context bounds only the start.
// Finish or close the drive before the window is used again.
func (w *Window) Drive(ctx context.Context, request Request) (d *Drive, first string, err error) {
	session, first, err := w.session.StartInteractive(ctx, request.forEngine())
	if session != nil {
		d = &Drive{session}
	}
	return d, first, err
}

// View says how much of the page [Drive.Snapshot] prints: the Full page, one Element, or what matches a Search.
type View = model.View

// Snapshot prints the page, with a number for each control. No two elements of a window ever share one.
func (d *Drive) Snapshot(ctx context.Context, view View) (string, error) {
	return d.session.Snapshot(ctx, view)
}

// Act takes a JSON list of actions, as docs/mcp.md has them, and stops at the first that fails.
// Its text, or else its error, says how each went and what changed.
func (d *Drive) Act(ctx context.Context, actions json.RawMessage) (string, error) {
	return d.session.Act(ctx, actions)
}

// Screenshot returns a PNG of the viewport with its secrets covered. With marks, it shows the controls' numbers.
func (d *Drive) Screenshot(ctx context.Context, marks bool) ([]byte, error) {
	return d.session.Screenshot(ctx, marks)
}

// Ending is how a [Drive] is finished.
type Ending struct {
	// Proof is some words that the page shows now that the goal is reached. A flow looks for them each time.
	Proof string
	// Answer is for a goal that asks for one. It needs Proof.
	Answer string
	// Keep remembers the actions, so that [Client.SaveFlow] makes a flow of them which needs no model.
	Keep bool
	// Goal and Vars word what is kept, and default to those that the drive began with. Vars has the values that may vary.
	Goal string
	Vars map[string]string
}

// Finish checks on the page that the goal is reached, and ends the run. After an error, the drive can go on.
func (d *Drive) Finish(ctx context.Context, ending Ending) (Result, error) {
	return d.session.Finish(ctx, engine.FinishOptions(ending))
}

// Close lets the page finish its pending saves, and cancels the run unless it was finished. The window stays.
func (d *Drive) Close(ctx context.Context) { d.session.Close(ctx) }
