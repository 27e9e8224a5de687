package run

import (
	"cmp"

	"github.com/errand/errand/internal/lazy"
)

// Doubt follows a run, to say why its task could not go on from the last place that it reached, were it to end now:
// something may have been changed since, which would then be changed twice.
type Doubt struct {
	// Sent is a change that is known, and pending one that may be on its way.
	Sent    string
	pending string
}

// EndedUncertain is the doubt of a run that has been reported as uncertain, for whatever reason.
const EndedUncertain = "may have changed something"

// A gateway that gives up cannot say what the server behind it did.
var gateway = lazy.Regexp(`\b50[24]\b`)

// Follow takes the run's next event.
func (d *Doubt) Follow(e Event) {
	switch {
	case e.Kind == Reached:
		*d = Doubt{}
	case e.Kind == ActionStarted && !e.Safe:
		d.pending = "broke off at " + e.Action.String() + ", which may have taken effect"
	case e.Kind == ActionFinished && e.Wrote && e.Verdict.Success:
		*d = Doubt{Sent: "broke off after " + e.Action.String() + " had sent a change"}
	case e.Kind == ActionFinished && e.Wrote && gateway.MatchString(e.Verdict.Error):
		*d = Doubt{Sent: "got no answer to " + e.Action.String() + ", which may have taken effect"}
	case e.Kind == Saved && e.Wrote:
		d.Sent = "broke off after the page had saved a change"
	case e.Kind == Finished && e.Uncertain:
		d.pending = cmp.Or(d.String(), EndedUncertain)
	case e.Kind == ActionFinished && e.Verdict.Success, e.Kind == Finished:
		d.pending = ""
	}
}

// String is empty if there is no doubt.
func (d *Doubt) String() string { return cmp.Or(d.pending, d.Sent) }
