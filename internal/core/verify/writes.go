package verify

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
)

// fateOf says what became of a request, by the server's answer alone.
func fateOf(r run.Request) (fate run.Fate, reason string) {
	answered := strings.TrimSpace(fmt.Sprintf("was answered %d %s", r.Status, http.StatusText(r.Status)))
	switch {
	case r.Blocked != "":
		return run.Rejected, "was stopped: " + r.Blocked
	case r.Resent:
		return run.Unknown, "lost its connection, and the browser sent it a second time by itself"
	case r.Failure != "" && r.Unsent:
		return run.Rejected, "failed with " + r.Failure
	case r.Failure != "":
		return run.Unknown, "failed with " + r.Failure
	case r.Status == 0 && !r.Answered:
		return run.Unknown, "got no answer"
	case r.Status >= 400 && r.Redirects > 0:
		return run.Unknown, "led to a page that " + answered
	case r.Status >= 500:
		return run.Unknown, answered
	case r.Status >= 400:
		return run.Rejected, strings.TrimSuffix(answered+": "+r.Refusal, ": ")
	case r.Refusal != "" && (r.Partial || r.Status == http.StatusCreated):
		return run.Unknown, "was refused at least in part: " + r.Refusal
	case r.Refusal != "":
		return run.Rejected, "was refused: " + r.Refusal
	}
	return run.Accepted, ""
}

func isAccepted(r run.Request) bool {
	fate, _ := fateOf(r)
	return fate == run.Accepted && !r.SignIn
}

// sent is a write with the request that it was.
type sent struct {
	run.Write
	request run.Request
}

// classify gives each write its fate, and says which of them decide the action.
func (t trial) classify() (writes []sent) {
	carriedOut := slices.ContainsFunc(t.Requests, func(r run.Request) bool { return r.Write && !r.Delayed && !isMinor(r) && isAccepted(r) })
	for i, r := range t.Requests {
		if !r.Write {
			continue
		}
		w := run.Write{Method: r.Method, Path: r.Path, Status: r.Status, HasInput: r.HasInput, Held: r.Blocked == run.HeldBack}
		w.Fate, w.Reason = fateOf(r)
		w.RetryAfter = int(math.Ceil(r.RetryAfter.Seconds()))
		if w.SignIn = t.endsAtSignIn(r); w.SignIn {
			// Of a longer chain, the first redirect may have been that of a save.
			if w.Fate, w.Reason = run.Rejected, "ended at a sign-in"; r.Redirects > 1 && !r.SignInFirst {
				w.Fate = run.Unknown
			}
		}
		switch {
		case w.Fate != run.Accepted && slices.ContainsFunc(t.Requests[i+1:], func(later run.Request) bool { return replaces(later, r) }),
			isMinor(r) && (carriedOut || t.onlyLooks(r) || r.Delayed && r.Kind == run.Opaque):
			w.Role = run.Incidental
		// What a form sends while one types is a draft or a preview; its button sends what counts.
		case r.Delayed && r.HasInput, !r.Delayed && t.Verb.Types() && t.target.HasSubmit():
			w.Role = run.Draft
		case r.Delayed:
			w.Role = run.Delayed
		}
		writes = append(writes, sent{w, r})
	}
	return writes
}

// isMinor reports whether a write looks like no change of the user's: it holds nothing that was typed, and it
// is opaque, or is one that the page sends anyway, or one whose answer the page did not stay for.
func isMinor(r run.Request) bool {
	silent := r.Method == run.Message && !r.Answered && r.Failure == "" && r.Blocked == ""
	return !r.HasInput && (r.Kind == run.Opaque || r.Routine && r.Kind != run.ByNavigation || r.Aborted && r.Blocked == "" || silent)
}

// replaces reports whether a later request makes up for an earlier one, as when a client sends
// the same again after renewing a token, or saves a longer draft.
func replaces(later, earlier run.Request) bool {
	redone := later.Method == earlier.Method && later.Path == earlier.Path && (earlier.Aborted || earlier.HasInput && later.HasInput && earlier.Delayed)
	return isAccepted(later) && !earlier.Resent && (later.Content == earlier.Content || redone)
}

// onlyLooks reports whether the action is of a kind that is not done for the sake of such a request.
func (t trial) onlyLooks(r run.Request) bool {
	switch {
	case t.Verb.Types():
		return r.Method != run.Message // an editor that syncs over a socket has no other way to save
	case !t.Verb.MayCommit() || t.Verb == run.Reload:
		return true
	case !t.clicks() || t.target == nil:
		return false
	}
	routed := t.Before.URL != t.After.URL && len(t.Entered) == 0
	return t.target.Leads() && t.moved || t.target.Role == "tab" || t.target.Is(page.Opener|page.Editable) || routed && r.Routine
}

// own returns the writes that decide the action and have one of the fates.
func (t trial) own(fates ...run.Fate) (found []sent) {
	for _, w := range t.writes {
		if w.Role == "" && slices.Contains(fates, w.Fate) {
			found = append(found, w)
		}
	}
	return found
}

// failedRead names a page that did not load. Other reads count only when they are all that the action did: pages fetch much that they can do without.
func (t trial) failedRead() string {
	for i, r := range t.Requests {
		r.Resent = false // to read twice does no harm
		fate, reason := fateOf(r)
		if r.Write || isAccepted(r) || r.Status == 0 && r.Failure+r.Blocked == "" ||
			slices.ContainsFunc(t.Requests[i+1:], func(later run.Request) bool { return replaces(later, r) }) {
			continue
		}
		// That something is not there is an answer to a script's GET.
		missing := fate == run.Rejected && r.Status >= 400 && r.Method != http.MethodPost
		if r.Kind == run.ByNavigation || len(t.Requests) == 1 && !missing {
			return r.String() + " " + reason
		}
	}
	return ""
}

// Interrupted returns the writes of an action that broke off, and so left no page to judge them by.
func Interrupted(outcome run.Outcome) (writes []run.Write) {
	for _, r := range outcome.Requests {
		if fate, reason := fateOf(r); r.Write {
			writes = append(writes, run.Write{Method: r.Method, Path: r.Path, Status: r.Status, Fate: fate, Reason: reason})
		}
	}
	return writes
}
