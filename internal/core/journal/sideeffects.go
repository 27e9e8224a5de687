package journal

import "cmp"

// SideEffects follows a run, to say why its task could not go on from the last place that it reached, were it to end now:
// something may have been changed since, which would then be changed twice.
type SideEffects struct {
	// Sent is a change that is known, and pending one that may be on its way.
	Sent    string
	pending string
}

// EndedUncertain is the doubt of a run that has been reported as uncertain, for whatever reason.
const EndedUncertain = "may have changed something"

// Follow takes the run's next event.
func (d *SideEffects) Follow(e Event) {
	write, changed := MayHaveChanged(e.Writes)
	switch {
	case e.Kind == Checkpoint:
		*d = SideEffects{}
	case e.Kind == ActionStarted && !e.Safe:
		d.pending = "broke off at " + e.Action.String() + ", which may have taken effect"
	case changed && e.Action == nil:
		d.Sent = "broke off after the page had sent a change by " + write.String()
	case changed && write.Fate == Accepted:
		*d = SideEffects{Sent: "broke off after " + e.Action.String() + " had sent a change"}
	case changed:
		*d = SideEffects{Sent: "broke off after " + e.Action.String() + ", which may have taken effect: " + write.Problem()}
	case e.Kind == Finished && e.Uncertain:
		d.pending = cmp.Or(d.String(), EndedUncertain)
	case e.Kind == ActionFinished && e.Verdict.Success, e.Kind == Finished:
		d.pending = ""
	}
}

// String is empty if there is no doubt.
func (d *SideEffects) String() string { return cmp.Or(d.pending, d.Sent) }
