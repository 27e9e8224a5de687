package agent

import (
	"context"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Page is what a run needs of a browser. A method that fails because the browser has gone returns a journal.CrashError.
type Page interface {
	Observer
	Actor
	Network
	Attendance
}

// Observer reads the page, and changes nothing.
type Observer interface {
	// Snapshot reads the page. FastSnapshot returns the latest again if nothing has changed, and FullSnapshot looks more closely.
	Snapshot(ctx context.Context) (*page.Snapshot, error)
	FastSnapshot(ctx context.Context) (*page.Snapshot, error)
	FullSnapshot(ctx context.Context) (*page.Snapshot, error)
	// Match has the snapshots from now on say what these selectors match.
	Match(selectors []page.Selector)
	// Afresh reads an address in a tab of its own, to show what the server has kept.
	Afresh(ctx context.Context, address string) (*page.Snapshot, error)
	Screenshot(ctx context.Context, wholePage bool) ([]byte, error)
	// Address is that of the current tab, or "" if there is none.
	Address() string
	// Notes returns what the browser has noticed since it was last asked.
	Notes() []journal.Event
	// AwaitRequests waits for the answers to what the page has just asked for, so that Notes has their failures.
	AwaitRequests(ctx context.Context)
	BrokenImages(ctx context.Context) ([]string, error)
	// ValidationMessage is the browser's own complaint about a field, or "".
	ValidationMessage(ctx context.Context, number int) (string, error)
	// IsIdle reports whether the page is at rest, with nothing pending that could change it within the time ahead.
	IsIdle(ctx context.Context, ahead time.Duration) bool
	// Pause gives the page time.
	Pause(ctx context.Context, length time.Duration)
}

// Actor gives the page input.
type Actor interface {
	Visit(ctx context.Context, address string) error
	// Prepare readies an action's target, or returns a *journal.ActionabilityError. It sends no input.
	Prepare(ctx context.Context, action journal.Action) (PreparedAction, error)
	// SetPermission carries out a step.Allow or a step.Block, for the site that is open.
	SetPermission(ctx context.Context, action journal.Action) error
	// Browse scrolls an element, or the page for number 0, and reports whether it moved.
	Browse(ctx context.Context, number int, direction string) (bool, error)
	// FlushPendingSaves waits for the saves that earlier input has put off. It returns nil if there were none.
	FlushPendingSaves(ctx context.Context, unsaved, autosaved bool) (*journal.Observation, error)
}

// PreparedAction is an action whose target is ready for it.
type PreparedAction interface {
	// SetPending says whether the page may hold an unsaved change, and how to check the field that a click leaves.
	SetPending(unsaved bool, recheck func(*page.Snapshot) error)
	// Recipient is the origin that the input would go to. RestrictKeys has a secret typed there and nowhere else.
	Recipient(ctx context.Context) (string, error)
	RestrictKeys(text string)
	// Send gives the input, and is called at most once. Wait gives it more time to show an effect.
	Send(ctx context.Context) (journal.Observation, error)
	Wait(ctx context.Context) (journal.Observation, error)
	// Watch returns the page after a while with no input, with what changed by itself marked as volatile.
	Watch(ctx context.Context) (*page.Snapshot, error)
}

// Network limits and answers what the page requests, and sends a step's own requests.
type Network interface {
	// SetFilter has open asked about each page that a tab loads, and request about all else. Either may be nil.
	SetFilter(ctx context.Context, open func(ctx context.Context, address string) error, request func(address string) error) error
	// Bound limits where the next action may lead. Nil lifts the limit.
	Bound(ctx context.Context, bounds func(address string) error) error
	// BlockWrites holds back writes for a rehearsal, except while AllowWrites lets those of a sign-in through.
	BlockWrites(ctx context.Context, on bool) error
	AllowWrites(allowed bool)
	// SendRequest sends a step's own request, once. An error means that it was not sent.
	SendRequest(ctx context.Context, request step.HTTP, mayConnect func(address string) error) (*journal.Reply, error)
	// Mock answers some of the page's requests in the server's place, until Unmock or SetFilter.
	Mock(ctx context.Context, answer step.HTTP) error
	Unmock(ctx context.Context, which step.HTTP) error
	UnusedMocks() []string
}

// Attendance lets a person sign in or solve a CAPTCHA.
type Attendance interface {
	HandOverToUser(ctx context.Context) (takeBack func())
	// NoteSignIn says that a sign-in is under way, whose cookies are worth saving.
	NoteSignIn()
	IsClosed() bool
}
