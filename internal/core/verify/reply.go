package verify

import (
	"fmt"
	"math"
	"net/http"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// JudgeReply decides on a request that a step has sent itself. With no page to look at, the answer is all the evidence.
func JudgeReply(sent step.HTTP, reply *journal.Reply) Decision {
	w := journal.Write{Method: reply.Method, Path: reply.Path, Status: reply.Status, SignIn: reply.SignIn, RetryAfter: int(math.Ceil(reply.RetryAfter.Seconds()))}
	answered := wasAnswered(reply.Status)
	switch w.Fate, w.Reason = fateOf(reply.Request); {
	case reply.SignIn && reply.SignInFirst:
		w.Fate, w.Reason = journal.Rejected, "was led to a sign-in; sign in first, or send a token in a header"
	case reply.SignIn:
		w.Fate, w.Reason = journal.Unknown, "ended at a sign-in"
	case reply.Location != "":
		// Only 302 and 303 can tell of a change that was made.
		w.Fate, w.Reason = journal.Rejected, answered+", which leads to "+reply.Location+"; send it there if that is the right address"
		if reply.Redirects > 0 || reply.Status == http.StatusFound || reply.Status == http.StatusSeeOther {
			w.Fate = journal.Unknown
		}
	case w.Fate == journal.Accepted && reply.Status >= http.StatusMultipleChoices:
		w.Fate, w.Reason = journal.Unknown, answered
	}
	expected := sent.Status != 0 && sent.Status == reply.Status
	if expected && (reply.Status == http.StatusFound || reply.Status == http.StatusSeeOther) && !reply.SignIn {
		w.Fate, w.Reason = journal.Accepted, ""
	}

	d := Decision{Verdict: Seen(w.String() + " " + answered)}
	if d.Checks[0].Check = NoError; sent.Writes() {
		d.Writes = []journal.Write{w}
	}
	if expected && reply.Failure == "" || (sent.Status == 0 || sent.Or2xx) && w.Fate == journal.Accepted {
		if w.Fate == journal.Rejected {
			d.Outcome = journal.Refused
		}
		return d
	}
	problem, outcome := w.Problem(), journal.Refused
	if w.Fate == journal.Accepted {
		problem = w.String() + " " + answered
	}
	if sent.Status != 0 {
		problem = fmt.Sprintf("expected the status %d; found that %s", sent.Status, problem)
	}
	if reply.Status != 0 && reply.Location == "" {
		problem += ", and " + reply.Start()
	}
	if d.Uncertain = sent.Writes() && w.Fate != journal.Rejected; d.Uncertain {
		problem, outcome = problem+"\nIt may have taken effect, so look at the site before you run this again.", journal.Unconfirmed
	}
	d.Evidence = ""
	d.fail(outcome, problem)
	return d
}
