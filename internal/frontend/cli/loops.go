package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/journal"
)

// showLoop prints what is particular to loops and long lists, and reports whether that is all to say of an event.
// A loop's first item is shown in full, and each later one as a line.
func (p *progress) showLoop(e journal.Event) bool {
	repeated := !p.verbose && slices.ContainsFunc(e.Iteration, func(n int) bool { return n > 1 })
	switch {
	case e.Loop != nil && !repeated:
		p.note(dim, "·", e.Text)
		for i := 0; i < len(e.Loop.Items) && p.task.Rehearsal; i++ {
			p.note(dim, " ", "would do "+strconv.Quote(oneLine(e.Loop.Items[i].Name)))
		}
		fallthrough
	case e.Loop != nil:
		p.items[e.Step] = len(e.Loop.Items)
	case e.Kind == journal.ItemStarted:
		n := e.Iteration[len(e.Iteration)-1]
		label := fmt.Sprintf("%d of %d  %s", n, p.items[e.Step], oneLine(e.Text))
		if p.items[e.Step] == 0 {
			label = fmt.Sprint("round ", n)
		}
		p.labels = append(p.labels[:min(len(p.labels), len(e.Iteration)-1)], label)
		if p.step = 0; !repeated {
			p.note(cyan, "▸", label)
		}
		p.meanwhile(indent, label)
	case e.Kind == journal.ItemFinished && e.Status == journal.Skipped && !p.task.Rehearsal:
		p.note(dim, "–", p.labels[len(e.Iteration)-1]+"  skipped "+e.Text)
	case e.Kind == journal.ItemFinished && repeated:
		p.line(indent + p.tick(e.Status != journal.Failed) + " " + printable(p.labels[len(e.Iteration)-1]))
	case e.Action != nil && e.Action.Paging && !p.verbose && (e.Verdict == nil || e.Verdict.Success):
		p.meanwhile(indent, e.Action.Reason)
	default:
		return repeated && (e.Kind == journal.StepStarted || e.Kind == journal.Decided || e.Action != nil && (e.Verdict == nil || e.Verdict.Success))
	}
	return true
}
