package journal

import (
	"time"

	"github.com/errand/errand/internal/core/page"
)

// Request is an HTTP request or a WebSocket message that an action set off, as the browser saw it.
type Request struct {
	Kind RequestKind
	// Method is Message for a WebSocket message, whose Path is that of its socket.
	Method, Path string
	// Content is equal for two requests that ask for the very same thing.
	Content string
	// Write says that it could change something: it is no GET, HEAD or OPTIONS, and its content does not show a read.
	Write bool

	// Delayed says that a timer sent it which this action did not start. HasInput says that it holds text that the run typed.
	Delayed, HasInput bool
	// Routine says that the page sends the like of it with no input at all.
	Routine bool
	// ThirdParty says that it is a POST to another site, with no Authorization header.
	ThirdParty bool

	// Status is that of the last answer, and Redirects counts those before it that sent the browser on with a GET.
	Status, Redirects int
	// Answered is for a message, which has no status.
	Answered bool
	// HTML says that the answer is a page or a part of one.
	HTML bool
	// Refusal is the reason in an answer that says no. Partial says that the same answer also tells of something done.
	Refusal string
	Partial bool
	// SignIn says that the answer to a script is a sign-in page, and SignInFirst that the first redirect led to one's address.
	SignIn, SignInFirst bool
	RetryAfter          time.Duration

	// Failure is the network's error, and Unsent says that it came before anything was sent.
	Failure string
	Unsent  bool
	// Aborted says that the page gave it up, or was left, before the answer came.
	Aborted bool
	// Resent says that the browser sent it a second time by itself.
	Resent bool
	// Blocked is why errand kept it from being sent.
	Blocked string
	// Mocked says that errand answered it, and no server got it.
	Mocked bool
}

// RequestKind says how a request was sent.
type RequestKind int

// The kinds of request.
const (
	// ByScript is a fetch, an XMLHttpRequest or a text message.
	ByScript RequestKind = iota
	// ByNavigation loads the tab's page, and InFrame that of a frame.
	ByNavigation
	InFrame
	// Opaque is one whose answer the page cannot read, or errand cannot: a beacon, a no-cors fetch, a binary message.
	Opaque
)

// Message stands for the method of a WebSocket message.
const Message = "MESSAGE"

// HeldBack is why a rehearsal blocks a write.
const HeldBack = "this is a rehearsal"

func (r Request) String() string { return nameRequest(r.Method, r.Path) }

func nameRequest(method, path string) string {
	if method == Message {
		return "the WebSocket message to " + page.Shorten(path, 80)
	}
	return method + " " + page.Shorten(path, 80)
}
