package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (t evaluation) effect() journal.CheckResult {
	evidence := t.evidence()
	f := journal.CheckResult{Check: Effect, Passed: evidence != "", Weight: decisive, Detail: evidence}
	if t.allowsNoOp() {
		f.Weight = supporting
	}
	if taken := t.optimisticRollback(); taken != "" && !t.failsOnPurpose() {
		f.Passed, f.Weight, f.Detail = false, decisive, taken
	} else if toasts := t.ownToasts(); !f.Passed && len(toasts) > 0 {
		f.Detail = fmt.Sprintf("%s had no effect that lasted: the page showed %q, went back to how it was, and sent nothing; check what it needs first", t.what(), page.Shorten(toasts[0].Text, 200))
	} else if !f.Passed {
		f.Detail = t.what() + " had no effect: the page is as it was, and sent nothing; check that it is the right control, and what it needs first"
	}
	return f
}

// allowsNoOp reports whether the action can be right and change nothing, or is proved by its value instead.
func (t evaluation) allowsNoOp() bool {
	switch t.Verb {
	case step.Click:
		return t.AllowNoOp || t.target != nil && t.isCurrent()
	case step.Press:
		return t.AllowNoOp || slices.Contains([]string{"Escape", "Home", "End", "Control+a", "Meta+a", "Control+c", "Meta+c", "Control+End", "Control+Home"}, t.Value)
	case step.Drag:
		return false
	case step.Choose, step.Unchoose:
		return t.target != nil && t.target.Type == "select"
	}
	return !t.Verb.Is(step.Clicking) || t.AllowNoOp
}

// isCurrent reports whether the target is the tab, choice or page that is on show already.
func (t evaluation) isCurrent() bool {
	here := t.target.Href == t.After.URL && !strings.HasSuffix(t.After.URL, "#")
	return here || t.target.Is(page.Selected) || t.target.Role == "radio" && t.target.Is(page.Checked)
}

// evidence says what shows that the action did something, or nothing.
func (t evaluation) evidence() string {
	if direct := t.directEvidence(); direct != "" {
		return direct
	}
	// A style sheet can show things under the pointer, with no one having heard the click.
	if t.Changed && (!t.change.Empty() || page.Reordered(t.Before, t.After)) {
		return "the page changed"
	}
	return ""
}

// directEvidence is evidence that nothing but the action can account for.
func (t evaluation) directEvidence() string {
	focus, hadFocus := t.After.Focused(), t.Before.Focused()
	focusMoved := focus != nil && (hadFocus == nil || focus.Number != hadFocus.Number)
	// A click focuses what it lands on, dead or alive.
	ownFocus := focus != nil && t.now != nil && (t.now.Contains(focus) || focus.Contains(t.now))
	inEditor := t.now != nil && t.now.Closest(func(e *page.Element) bool { return e.Is(page.Editable) }) != nil && !t.now.Has("button", "link")
	switch {
	case t.Before.URL != t.After.URL:
		return "the address changed"
	case t.moved:
		return "the page was loaded again"
	case len(t.Downloads) > 0:
		return "a file was downloaded"
	case t.Requested:
		return "a request was sent and answered"
	case len(t.Before.Tabs) != len(t.After.Tabs):
		return "a tab opened or closed"
	case t.Copied:
		return "something was copied"
	case t.Chooser || t.Attached:
		return "the page asked for a file"
	case t.layerToggled():
		return "a dialog or menu opened or closed"
	case t.Invalid != "":
		return "the browser found fault with the form"
	case t.Repainted:
		return "the picture changed"
	case t.Verb == step.Drag:
		return when(t.now != nil && (t.now.Parent != t.target.Parent || t.now.Box.Gap(t.target.Box) > 0 && !t.Scrolled), "it has moved")
	case t.now != nil && (slices.Contains(t.change.Altered, t.now)):
		return t.now.String() + " changed"
	case t.After.Caret != "" && t.After.Caret != t.Before.Caret, ownFocus && (inEditor || t.now.Type == "select" || t.now.Role == "slider"):
		return "the caret moved"
	case t.After.Selection != t.Before.Selection && t.After.Selection != "" && (t.Verb != step.DoubleClick || t.target == nil || !t.target.Is(page.Control)):
		return "the selection changed"
	case focusMoved && !ownFocus:
		return "the focus moved"
	case t.Scrolled && (t.Before.Viewport != t.After.Viewport || !t.HasBackgroundActivity):
		return "the page scrolled"
	case t.Handled && !t.change.Empty(), t.Restyled:
		return "the page changed"
	case t.showedToast():
		return "the page showed a notice"
	}
	return ""
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

// HasWeakEvidence reports whether the only sign of an effect is a change that a lively page may have made by itself.
func HasWeakEvidence(action journal.Action, outcome journal.Observation) bool {
	if !outcome.HasBackgroundActivity || outcome.Before.Document != outcome.After.Document {
		return false
	}
	t := newEvaluation(action, outcome)
	return !t.allowsNoOp() && t.directEvidence() == "" && t.evidence() != "" && len(t.change.Appeared)+len(t.change.Vanished) < 12
}

// lasting reports whether an element is content, as opposed to a sign that the page is busy.
func lasting(e *page.Element) bool {
	return !e.Is(page.LiveRegion) && e.Role != "progressbar" && e.Shown()+e.Value != "" && !lexicon.IsProgress(e.Shown())
}

// optimisticRollback finds a change that was shown at once and undone when the server answered.
func (t evaluation) optimisticRollback() string {
	if t.Interim == nil || t.moved || t.Interim.Document != t.Before.Document || t.Verb.Types() {
		return ""
	}
	// Whatever else came or went for good, or a word of success, shows that the change only took another form.
	if slices.ContainsFunc(t.change.Appeared, lasting) ||
		slices.ContainsFunc(t.change.Vanished, func(e *page.Element) bool { return lasting(e) && !e.Is(page.Control) && !inLayer(e) }) ||
		slices.ContainsFunc(slices.Concat(t.change.Appeared, t.change.Altered), func(e *page.Element) bool { return lexicon.Message{Text: e.Shown()}.Confirms() }) {
		return ""
	}
	shown := page.Diff(t.Before, t.Interim)
	lost := slices.Concat(page.Filter(shown.Altered, t.changedBack), page.Filter(shown.Appeared, t.wentAgain))
	// A list that is emptied while it reloads comes back too, so only the target's own row counts.
	reloading := len(shown.Vanished) >= 20 || slices.ContainsFunc(shown.Appeared, func(e *page.Element) bool { return !lasting(e) })
	if t.target != nil && t.Interim.Refind(t.target) == nil && t.change.Empty() && !reloading {
		lost = append(lost, t.target)
	}
	if len(lost) == 0 {
		return ""
	}
	return fmt.Sprintf("the page showed the change to %s and then took it back, so it was not saved", lost[0])
}

func (t evaluation) changedBack(interim *page.Element) bool {
	old, now := t.Before.Element(interim.Number), t.After.Refind(interim)
	reworded := interim.Shown() != old.Shown() && lasting(interim) && !lexicon.IsFlash(interim.Shown())
	changed := reworded || interim.Is(page.Checked) != old.Is(page.Checked)
	return changed && now != nil && now.Shown() == old.Shown() && now.Is(page.Checked) == old.Is(page.Checked)
}

func (t evaluation) wentAgain(interim *page.Element) bool {
	stands := slices.ContainsFunc(t.After.Elements, func(e *page.Element) bool { return e.Shown() == interim.Shown() })
	return lasting(interim) && !stands && interim.Role != "button" && !isLayer(interim) && !lexicon.IsFlash(interim.Shown())
}
