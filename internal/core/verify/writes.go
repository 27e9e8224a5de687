package verify

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// fateOf says what became of a request, by the server's answer alone.
func fateOf(r journal.Request) (fate journal.Fate, reason string) {
	answered := wasAnswered(r.Status)
	switch {
	case r.Mocked && r.Status == 0:
		return journal.Rejected, "was made to fail by errand, and reached no server"
	case r.Mocked && (r.Status >= 400 || r.Refusal != ""):
		return journal.Rejected, answered + byErrand
	case r.Blocked != "":
		return journal.Rejected, "was stopped: " + r.Blocked
	case r.Resent:
		return journal.Unknown, "lost its connection, and the browser sent it a second time by itself"
	case r.Failure != "" && r.Unsent:
		return journal.Rejected, "failed with " + r.Failure
	case r.Failure != "":
		return journal.Unknown, "failed with " + r.Failure
	case r.Status == 0 && !r.Answered:
		return journal.Unknown, "got no answer"
	case r.Status >= 400 && r.Redirects > 0:
		return journal.Unknown, "led to a page that " + answered
	case r.Status >= 500:
		return journal.Unknown, answered
	case r.Status >= 400:
		return journal.Rejected, strings.TrimSuffix(answered+": "+r.Refusal, ": ")
	case r.Refusal != "" && (r.Partial || r.Status == http.StatusCreated):
		return journal.Unknown, "was refused at least in part: " + r.Refusal
	case r.Refusal != "":
		return journal.Rejected, "was refused: " + r.Refusal
	}
	return journal.Accepted, ""
}

func wasAnswered(status int) string {
	return strings.TrimSpace(fmt.Sprintf("was answered %d %s", status, http.StatusText(status)))
}

func isAccepted(r journal.Request) bool {
	fate, _ := fateOf(r)
	return fate == journal.Accepted && !r.SignIn
}

// sent is a write with the request that it was.
type sent struct {
	journal.Write
	request journal.Request
}

// classify gives each write its fate, and says which of them decide the action.
func (t evaluation) classify() (writes []sent) {
	accepted := slices.DeleteFunc(slices.Clone(t.Requests), func(r journal.Request) bool {
		return !r.Write || r.Delayed || isMinor(r) || mayBeMinor(r) || !isAccepted(r)
	})
	// A script's bare POST may itself be a counter, beside the change that has failed.
	plainlyDone := slices.ContainsFunc(accepted, func(r journal.Request) bool {
		return r.HasInput || r.Kind == journal.ByNavigation || r.Status == http.StatusCreated || r.Method != http.MethodPost
	})
	for i, r := range t.Requests {
		if !r.Write {
			continue
		}
		w := journal.Write{Method: r.Method, Path: r.Path, Status: r.Status, HasInput: r.HasInput, Held: r.Blocked == journal.HeldBack}
		w.Fate, w.Reason = fateOf(r)
		w.RetryAfter = int(math.Ceil(r.RetryAfter.Seconds()))
		if w.SignIn = t.endsAtSignIn(r); w.SignIn {
			// A redirect that did not lead straight to the sign-in may have been that of a save.
			if w.Fate, w.Reason = journal.Rejected, "ended at a sign-in"; r.Redirects > 0 && !r.SignInFirst && (r.Redirects > 1 || r.Status != http.StatusOK) {
				w.Fate = journal.Unknown
			}
		}
		switch {
		case w.Fate != journal.Accepted && slices.ContainsFunc(t.Requests[i+1:], func(later journal.Request) bool { return replaces(later, r) }),
			isMinor(r) && (len(accepted) > 0 || r.Kind == journal.Opaque && (r.Delayed || r.ThirdParty)),
			mayBeMinor(r) && plainlyDone,
			(isMinor(r) || mayBeMinor(r)) && t.onlyLooks(r):
			w.Role = journal.Incidental
		// What a form sends while one types is a draft or a preview; its button sends what counts.
		case r.Delayed && r.HasInput, !r.Delayed && t.Verb.Types() && t.target.HasSubmit():
			w.Role = journal.Draft
		case r.Delayed:
			w.Role = journal.Delayed
		}
		writes = append(writes, sent{w, r})
	}
	return writes
}

// isMinor reports whether a write looks like no change of the user's: it holds nothing that was typed, and it is opaque or one that the page sends anyway.
func isMinor(r journal.Request) bool {
	return !r.HasInput && (r.Kind == journal.Opaque || r.Routine && r.Kind != journal.ByNavigation)
}

// mayBeMinor is isMinor on weaker signs: a POST to another site, one whose answer the page did not stay for, a message that got no reply.
func mayBeMinor(r journal.Request) bool {
	silent := r.Method == journal.Message && !r.Answered && r.Failure == ""
	return !r.HasInput && (r.ThirdParty || r.Blocked == "" && (silent || r.Aborted && r.Method == http.MethodPost))
}

// replaces reports whether a later request makes up for an earlier one, as when a client sends
// the same again after renewing a token, or saves a longer draft.
func replaces(later, earlier journal.Request) bool {
	redone := later.Method == earlier.Method && later.Path == earlier.Path && (earlier.Aborted || earlier.HasInput && later.HasInput && earlier.Delayed)
	return isAccepted(later) && !earlier.Resent && (later.Content == earlier.Content || redone)
}

// onlyLooks reports whether the action is of a kind that is not done for the sake of such a request.
func (t evaluation) onlyLooks(r journal.Request) bool {
	switch {
	case t.Verb.Types():
		return r.Method != journal.Message // an editor that syncs over a socket has no other way to save
	case !t.Verb.MayCommit() || t.Verb == step.Reload:
		return true
	case !t.clicks() || t.target == nil:
		return false
	}
	routed := t.Before.URL != t.After.URL && len(t.Entered) == 0
	return t.target.Leads() && t.moved || t.target.Role == "tab" || t.target.Is(page.HasPopup|page.Editable) || routed && r.Routine
}

// own returns the writes that decide the action and have one of the fates.
func (t evaluation) own(fates ...journal.Fate) (found []sent) {
	for _, w := range t.writes {
		if w.Role == "" && slices.Contains(fates, w.Fate) {
			found = append(found, w)
		}
	}
	return found
}

// failedRead names a page that did not load. Other reads count only when they are all that the action did: pages fetch much that they can do without.
func (t evaluation) failedRead() string {
	for i, r := range t.Requests {
		r.Resent = false // to read twice does no harm
		fate, reason := fateOf(r)
		if r.Write || isAccepted(r) || r.Status == 0 && r.Failure+r.Blocked == "" ||
			slices.ContainsFunc(t.Requests[i+1:], func(later journal.Request) bool { return replaces(later, r) }) {
			continue
		}
		// The next step may be the one that signs in.
		if r.Kind == journal.ByNavigation && t.After.Auth != nil && !t.After.Auth.Partial && t.Verb != step.Authenticate {
			continue
		}
		// That something is not there is an answer to a script's GET.
		missing := fate == journal.Rejected && r.Status >= 400 && r.Method != http.MethodPost
		if r.Kind == journal.ByNavigation || len(t.Requests) == 1 && !missing {
			return r.String() + " " + reason
		}
	}
	return ""
}

// Interrupted returns the writes of an action that broke off, and so left no page to judge them by.
func Interrupted(outcome journal.Observation) (writes []journal.Write) {
	for _, r := range outcome.Requests {
		if fate, reason := fateOf(r); r.Write {
			writes = append(writes, asJournaled(journal.Write{Method: r.Method, Path: r.Path, Status: r.Status, Fate: fate, Reason: reason}, r))
		}
	}
	return writes
}
