package verify

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// A notice that came and went during an action is in neither snapshot, and counts all the same.

// ownToasts leaves out old words, and those that a lively page may have put up by itself.
func (t evaluation) ownToasts() []journal.Toast {
	return slices.DeleteFunc(slices.Clone(t.Toasts), func(toast journal.Toast) bool {
		return !toast.Direct && t.HasBackgroundActivity && !t.Wrote || t.Before.Showing(toast.Text) != nil
	})
}

// showedToast reports whether a notice was the action's effect. One beside a change that was undone, or a count that went back, is none.
func (t evaluation) showedToast() bool {
	return slices.ContainsFunc(t.ownToasts(), func(toast journal.Toast) bool { return toast.Alone && !lexicon.IsProgress(toast.Text) })
}

// passingComplaints are judged like those that stay. What a page objects to while one types, and then no longer, is none.
func (t evaluation) passingComplaints() (messages []string) {
	if t.Verb.Types() || t.moved && !t.Wrote {
		return nil
	}
	answersForm := t.Wrote || slices.ContainsFunc(t.After.Elements, func(e *page.Element) bool { return e.Is(page.Editable) })
	for _, toast := range t.ownToasts() {
		m := lexicon.Message{Text: toast.Text, Control: t.control()}
		alarming := toast.ErrorStyled && answersForm && len(m.Text) > 3 || toast.Warning && t.Wrote && strings.Contains(m.Text, " ") && !lexicon.IsProgress(m.Text)
		if m.Fails() || m.IsError() && (t.commits() || toast.ErrorStyled) || alarming && !m.Confirms() && !lexicon.OnlySoundsAlarming(m.Text) {
			messages = append(messages, m.Text)
		}
	}
	// A page that tries again by itself tells of the failure, and then that all is well.
	if t.Wrote && len(t.own(journal.Accepted)) > 0 && slices.ContainsFunc(slices.Concat(t.change.Appeared, t.change.Altered), func(e *page.Element) bool {
		return e.Is(page.LiveRegion) && (lexicon.Message{Text: e.Shown()}).PlainlyConfirms()
	}) {
		return nil
	}
	return messages
}
