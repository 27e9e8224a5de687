package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Decision is all that follows from an action's outcome.
type Decision struct {
	journal.Verdict
	// Writes say what became of each change on the server, whatever the verdict on the action.
	Writes []journal.Write
	// Uncertain says that the action is not confirmed, and may have taken effect all the same.
	Uncertain bool
	// SignIn says that it ended at a sign-in, which takes a person.
	SignIn bool
	// Doubt is why it is unconfirmed, and what would settle it.
	Doubt string
}

// provisional is the confidence in an unconfirmed action that the run goes on from.
const provisional = 0.61

// Judge decides whether an action is confirmed, refused or unconfirmed.
func Judge(action journal.Action, outcome journal.Observation) Decision {
	t := newEvaluation(action, outcome)
	d := Decision{Verdict: t.weighed()}
	expected := d.Checks[0].Detail == expectedError
	unknown, refused := t.own(journal.Unknown), t.refusedByServer()
	switch {
	case t.lostSignIn() && !expected:
		d.SignIn = true
		d.fail(journal.Refused, fmt.Sprintf("after %s, the site asks you to sign in again", t.what()))
	case len(unknown) > 0 && len(refused) == 0:
		// A page that says no does not make a server's silence a refusal.
		complaint := when(!d.Checks[0].Passed, strings.TrimPrefix(d.Checks[0].Detail, "after "+t.what()+", ")+", and ")
		d.doubt(t, complaint+unknown[0].Problem(), !unknown[0].request.Resent)
	case !d.Success:
		d.Outcome = journal.Refused
	case expected:
		d.Outcome, d.Evidence = journal.Refused, cmp.Or(t.arrangedFailure(), expectedError)
	case t.returned.doubt != "":
		d.doubt(t, t.returned.doubt, true)
	default:
		d.Outcome, d.Evidence = journal.Confirmed, t.strongestEvidence()
	}
	t.judgeReturnedWrite()
	var own []journal.Write
	for _, w := range t.writes {
		journaled := asJournaled(w.Write, w.request)
		if d.Writes = append(d.Writes, journaled); w.Role == "" {
			own = append(own, journaled)
		}
	}
	// What typing sends is mostly a search or a draft, and to type the value again does no harm.
	if w, changed := journal.MayHaveChanged(own); changed && d.Outcome == journal.Refused && !d.Success && (!t.Verb.Types() || w.Fate == journal.Unknown) {
		d.Uncertain = true
		if w.Fate == journal.Accepted {
			d.Error += "; but the server accepted " + w.String()
		} else if len(unknown) > 0 {
			d.Error += "; and " + unknown[0].Problem()
		}
		d.Error += "; it may have taken effect, so look at the site before you run this again"
	}
	return d
}

// fail overrules the checks.
func (d *Decision) fail(outcome journal.Outcome, reason string) {
	if d.Success {
		d.Confidence = float64(int(d.Confidence*50)) / 100
	}
	d.Success, d.Outcome, d.Error = false, outcome, reason
	d.Checks[0].Passed, d.Checks[0].Detail = false, reason
}

// doubt makes the action unconfirmed. It fails at once unless a check follows that could settle it.
func (d *Decision) doubt(t evaluation, reason string, settles bool) {
	d.Uncertain, d.Doubt = true, "after "+t.what()+", "+reason+"; it may have taken effect, so look at the site before you run this again"
	if settles {
		d.Doubt += ".\n" + t.advice()
	}
	d.fail(journal.Unconfirmed, d.Doubt)
	if d.Evidence = reason; settles && t.CheckFollows {
		d.Success, d.Confidence, d.Error = true, provisional, ""
	}
}

// advice names the check that would settle the action.
func (t evaluation) advice() string {
	words := "…"
	if texts := t.entries(nil).texts(); len(texts) > 0 {
		words = page.Shorten(texts[0], 40)
	}
	// The answer to a form often has an address that cannot be loaded.
	way := "Reload the page"
	if t.moved {
		way = "Go to the list"
	}
	return fmt.Sprintf("To have errand find out, add a check on a freshly loaded page that would show the change, such as: %s, and verify that the page shows %q", way, words)
}

// judgeReturnedWrite corrects the fate of a form that came back, for which a 200 means little.
func (t evaluation) judgeReturnedWrite() {
	switch r := t.returned; {
	case r.by == nil || r.stored:
	case r.faulted:
		r.by.Fate, r.by.Reason = journal.Rejected, "was sent back with a complaint"
	case r.doubt != "" || len(r.validationErrors) > 0:
		r.by.Fate, r.by.Reason = journal.Unknown, "was answered with the same form"
	}
}

func (t evaluation) strongestEvidence() string {
	accepted := slices.DeleteFunc(t.own(journal.Accepted), func(w sent) bool { return w.request.Kind == journal.Opaque && w.Method != journal.Message })
	switch value := t.value(); {
	case len(accepted) > 0 && accepted[0].request.Mocked:
		return asJournaled(accepted[0].Write, accepted[0].request).Problem()
	case t.returned.evidence != "":
		return t.returned.evidence
	case len(accepted) > 0 && accepted[0].Method == journal.Message:
		return "the server answered " + accepted[0].String()
	case len(accepted) > 0:
		return "the server accepted " + accepted[0].String()
	case t.Expect != "":
		return t.words().Detail
	case value.Passed && value.Weight > 0:
		return cmp.Or(readBack[t.Verb], "the value reads back")
	case t.Before.URL != t.After.URL:
		return "now at " + page.Shorten(t.After.URL, 100)
	}
	return t.evidence()
}

var readBack = map[step.Verb]string{
	step.Check: "it is checked", step.Uncheck: "it is unchecked", step.Clear: "it is empty", step.Upload: "the page took the file",
	step.PlaceCaret: "the caret is there", step.SelectText: "the text is selected",
}
