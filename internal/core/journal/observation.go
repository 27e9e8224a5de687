package journal

import (
	"errors"
	"fmt"

	"github.com/errand/errand/internal/core/page"
)

// Observation is all that the browser saw come of an action. The checks judge it.
type Observation struct {
	Before, After *page.Snapshot
	// Interim is the page while a change was on its way to the server, if one was.
	Interim *page.Snapshot
	// Fresh is the page of a form that came back, as a new tab gets it.
	Fresh *page.Snapshot
	// Stored is the text of the page's local storage, which is read only after a write that got no good answer.
	Stored string
	// Entered are the fields that the run gave values to before the action, as they were until then.
	Entered []*page.Element

	// Requested says that the action sent a request or a message, and Wrote that it may have changed something.
	Requested, Wrote bool
	// HasPendingTimers says that input has started timers which have yet to fire, and may send something then.
	HasPendingTimers bool
	// Requests are those that the action set off, and the writes that earlier ones had put off until now.
	Requests []Request
	// Failures are the pages that errand would not open, and the downloads that broke off.
	Failures []string
	// Invalid is the browser's own complaint about a form.
	Invalid string
	// Thrown is an exception that the page did not catch while it handled the input.
	Thrown string

	// Changed says that the document changed at all, and Handled that the action's own event handlers changed it.
	Changed, Handled bool
	// Restyled says that a handler left an attribute or class changed.
	Restyled         bool
	Scrolled, Copied bool
	// Repainted says that a canvas under the pointer looks different.
	Repainted bool
	// HasBackgroundActivity says that the page has clocks, polls or streams, and so may change by itself.
	HasBackgroundActivity bool

	// Notices are the texts of the toasts and status lines that came and went again before After was read.
	Notices []string
	// Toasts are the same, with what is known of each.
	Toasts    []Toast
	Alerts    []string
	Downloads []string
	// Chooser says that the page asked for a file, and Attached that it was given the action's.
	Chooser, Attached bool
}

// CrashError says that the browser or the tab has crashed or closed.
type CrashError string

func (e CrashError) Error() string { return string(e) }

// Crashed reports whether an error is, or wraps, a CrashError.
func Crashed(err error) bool {
	_, crashed := errors.AsType[CrashError](err)
	return crashed
}

// ActionabilityError is why a target could not be used. No input has reached the page.
type ActionabilityError struct {
	Target  string
	Problem Problem
	// Cover is the number of the element in the way, if it has one, and CoverText its words.
	Cover     int
	CoverText string
}

// Problem is a kind of ActionabilityError.
type Problem string

// What can stand between an action and its target.
const (
	Gone     Problem = "gone"
	Hidden   Problem = "hidden"
	Disabled Problem = "disabled"
	Moving   Problem = "moving"
	Covered  Problem = "covered"
)

func (o *ActionabilityError) Error() string {
	switch o.Problem {
	case Gone:
		return o.Target + " left the page before it could be used"
	case Disabled:
		return o.Target + " is disabled; add the step that enables it"
	case Moving:
		return o.Target + " keeps moving, so a click could land on something else"
	case Covered:
		return fmt.Sprintf("%s is covered by %q; add a step that closes it", o.Target, o.CoverText)
	default:
		return o.Target + " cannot be brought into view; add the step that shows it"
	}
}
