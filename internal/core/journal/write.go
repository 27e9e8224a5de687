package journal

import (
	"net/http"
	"slices"
	"time"
)

// Fate is what became of a write on the server, whatever the page made of it.
type Fate string

// Only a write that was refused or mocked may be sent again.
const (
	Accepted Fate = "accepted"
	Rejected Fate = "refused"
	Unknown  Fate = "unknown"
	// Mocked is that of one which errand answered in the server's place. It changed nothing, whatever the answer was.
	Mocked Fate = "mocked"
)

// Role says how a write bears on the action that it was seen in. It is empty for the action's own.
type Role string

// The roles of the writes that do not decide an action.
const (
	// Draft holds typed text that a later save may still deliver.
	Draft Role = "draft"
	// Delayed is a change that an earlier action put off.
	Delayed Role = "delayed"
	// Incidental is a beacon or the like beside what the action was for, or a first try that the page made again.
	Incidental Role = "incidental"
)

// Write is what became of one request or message that could change something.
type Write struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	Status int    `json:"status,omitempty"`
	Fate   Fate   `json:"fate"`
	Role   Role   `json:"role,omitempty"`
	// Reason completes a sentence about a write that was not accepted: "was answered 503 Service Unavailable".
	Reason string `json:"reason,omitempty"`
	// RetryAfter is how many seconds the server asked to wait.
	RetryAfter int `json:"retry_after,omitempty"`
	// SignIn says that it ended at a sign-in.
	SignIn bool `json:"sign_in,omitempty"`
	// HasInput says that it held text that the run typed, and Held that a rehearsal kept it back.
	HasInput, Held bool `json:"-"`
}

func (w Write) String() string { return nameRequest(w.Method, w.Path) }

// Problem says what went wrong with a write that was not accepted.
func (w Write) Problem() string { return w.String() + " " + w.Reason }

// MayHaveChanged returns the write that makes a repeat unsafe, if there is one. An accepted one comes before an unknown one.
func MayHaveChanged(writes []Write) (Write, bool) {
	for _, fate := range []Fate{Accepted, Unknown} {
		if at := slices.IndexFunc(writes, func(w Write) bool { return w.Fate == fate && w.Role != Incidental }); at >= 0 {
			return writes[at], true
		}
	}
	return Write{}, false
}

// AllMocked reports whether there are writes, and no server got any of them.
func AllMocked(writes []Write) bool {
	return len(writes) > 0 && !slices.ContainsFunc(writes, func(w Write) bool { return w.Fate != Mocked })
}

// WritesOf returns the writes of a journal, in order.
func WritesOf(events []Event) (writes []Write) {
	for _, e := range events {
		writes = append(writes, e.Writes...)
	}
	return writes
}

// RetryAfter reports whether the last action that wrote was refused with 429, and how long the server asked to wait, if it said.
func RetryAfter(events []Event) (wait time.Duration, limited bool) {
	for _, e := range slices.Backward(events) {
		for _, w := range e.Writes {
			if w.Status == http.StatusTooManyRequests && w.Role != Incidental && w.Fate != Mocked {
				wait, limited = max(wait, time.Duration(w.RetryAfter)*time.Second), true
			}
		}
		if len(e.Writes) > 0 {
			break
		}
	}
	return wait, limited
}
