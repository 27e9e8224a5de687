package demonstration

import (
	"slices"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (a Action) isEdit() bool {
	return a.Target != nil && slices.Contains([]step.Verb{step.Fill, step.Set, step.Check, step.Uncheck}, a.Verb)
}

// isAlike is isSame, and also knows a control again in a form that the server has sent back.
func isAlike(a, b *page.Element) bool {
	if a == nil || b == nil || a.Snapshot().Document == b.Snapshot().Document {
		return isSame(a, b)
	}
	isLike := func(e *page.Element) bool { return e.Role == a.Role && e.FieldName() == a.FieldName() }
	return a.FieldName() != "" && isLike(b) && len(b.Snapshot().All(isLike)) == 1
}

// dropRefused takes out a try at submitting a form that the page turned down, if the person then mended the form and tried again.
func dropRefused(actions []Action) []Action {
	for i := 0; i < len(actions); i++ {
		a := actions[i]
		if a.Verb != step.Click && !a.isKey("Enter") || a.Target == nil {
			continue
		}
		again := i + 1
		for again < len(actions) && actions[again].isEdit() {
			again++
		}
		if again > i+1 && again < len(actions) && a.isRepeatedBy(actions[again]) && a.wasTurnedDown() {
			actions[again].sources = slices.Concat(actions[again].sources, a.sources)
			actions = slices.Delete(actions, i, i+1)
			i--
		}
	}
	return actions
}

func (a Action) isRepeatedBy(b Action) bool {
	submits := func(a Action) bool {
		return a.Target != nil && a.Target.Form() != nil && (a.isKey("Enter") || a.Verb == step.Click && a.Target.Is(page.Submits))
	}
	return a.Verb == b.Verb && a.Value == b.Value && isAlike(a.Target, b.Target) || a.Verb != b.Verb && submits(a) && submits(b)
}

func (a Action) wasTurnedDown() bool {
	if a.Had(Invalid) || a.WasRefused() {
		return true
	}
	// A server that has taken a script's request may have kept it, whatever else the page shows.
	if a.After == nil || a.Had(Wrote) && a.After.Document == a.Before.Document {
		return false
	}
	change := page.Diff(a.Before, a.After)
	// Any other news may be that of a success.
	if slices.ContainsFunc(change.Appeared, func(e *page.Element) bool { return e.Shown() != "" && !e.Is(page.ErrorStyled|page.Control) }) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(change.Appeared, change.Altered), func(e *page.Element) bool {
		return e.Is(page.Invalid) || e.Is(page.ErrorStyled) && !e.Is(page.Control) && e.Shown() != ""
	})
}

// foldCorrections leaves each field with the value that it ended up with, and leaves out one that ended up as it began.
func foldCorrections(actions []Action) (kept []Action) {
	for _, a := range actions {
		switch at := corrected(kept, a); {
		case at < 0:
			kept = append(kept, a)
		case a.Verb.Is(step.Toggling) && a.Target.Role != "radio":
			kept = slices.Delete(kept, at, at+1)
		case a.Target.Role == "radio":
			a.sources = slices.Concat(a.sources, kept[at].sources)
			kept[at] = a
		default:
			kept[at].Verb, kept[at].Value, kept[at].Choice, kept[at].Parts = a.Verb, a.Value, a.Choice, slices.Concat(kept[at].Parts, a.Parts)
			kept[at].absorb(a)
		}
	}
	return slices.DeleteFunc(kept, func(a Action) bool { return a.Verb == step.Fill && a.Was != nil && *a.Was == a.Value })
}

// corrected returns the index of the action that a later one overrules, or -1.
func corrected(earlier []Action, a Action) int {
	for i, b := range slices.Backward(earlier) {
		last := i == len(earlier)-1
		switch {
		case !a.isEdit() || !b.isEdit():
			return -1
		case a.overrules(b) && (last || a.Verb == step.Fill && a.Target.Is(page.Editable) || a.Verb.Is(step.Toggling)):
			return i
		case b.Had(Wrote) || a.Target.IsSearch() || a.Target.Form() == nil || b.Target.Form() == nil:
			return -1 // what came between may have needed the earlier value
		}
	}
	return -1
}

func (a Action) overrules(b Action) bool {
	t := a.Target
	switch {
	case t.Role == "radio":
		now := a.now(b.Target)
		return b.Target.Role == "radio" && !b.Had(Wrote) && now != nil && !now.Is(page.Checked)
	case !isAlike(b.Target, t):
		return false
	case a.Verb.Is(step.Toggling):
		// Ticking and unticking may be the way to clear other boxes.
		return a.Verb != b.Verb && !b.Had(Wrote) && !a.Had(Wrote) && b.After != nil && len(page.Filter(page.Diff(b.Before, b.After).Altered, isCheckable)) <= 1
	case a.Verb == step.Set:
		return !b.Had(Wrote) && !t.IsTagBox() && (b.Verb == step.Fill || a.After != nil && a.After.Showing(b.Value) == nil)
	case t.Type == "select":
		return !b.Had(Wrote)
	}
	// A field that the page has emptied has had its value taken, as a tag.
	return b.Verb == step.Fill && (a.Was == nil || *a.Was != "" || b.Value == "" || t.Type == "password" || !isSame(b.Target, t))
}

func isCheckable(e *page.Element) bool { return e.Is(page.Checkable) }

// dropDetours takes out what was opened and then left, with nothing saved and the page as it was before.
func dropDetours(actions []Action) (kept []Action) {
	for _, a := range actions {
		if at := detour(kept, a); at >= 0 {
			kept = kept[:at]
		} else {
			kept = append(kept, a)
		}
	}
	return kept
}

// fixBacks goes by the address where going back would not lead there: the person may have gone forward, or back past steps that are dropped.
func fixBacks(actions []Action) []Action {
	for i, a := range actions {
		if a.Verb != step.Back {
			continue
		}
		from := ""
		for _, b := range actions[:i] {
			if b.Verb == step.Back {
				from = ""
			} else if b.Before.URL != a.Before.URL {
				from = b.Before.URL
			}
		}
		if from != a.Value {
			actions[i].Verb = step.Navigate
		}
	}
	return actions
}

// detour returns the index of the click that an action backs out of, or -1.
func detour(earlier []Action, a Action) int {
	if a.After == nil || a.Had(Wrote) {
		return -1
	}
	at := len(earlier) - 1
	for at >= 0 && earlier[at].isEdit() && !earlier[at].Had(Wrote) {
		at--
	}
	if at < 0 {
		return -1
	}
	opener := earlier[at]
	t := opener.Target
	if !opener.Verb.Is(step.Clicking) || opener.Value != "" || t == nil || t.Is(page.Submits) || opener.Had(Wrote) || opener.Notes != nil {
		return -1
	}
	// What is chosen in a dialog may stay chosen when it is closed, and only Cancel says otherwise.
	cancels := a.Verb == step.Back || a.Verb == step.Dismiss || a.Verb == step.Click && a.Target != nil && lexicon.IsNo(a.Target.Caption())
	closes := a.isKey("Escape") || a.Verb == step.Click && a.Target != nil &&
		(isSame(a.Target, t) && t.Is(page.HasPopup|page.Editable) || !a.Target.Is(page.Control) || isCloseButton(a.Target))
	// A message that is put away may have told of something done in the browser alone.
	asks := t.Is(page.HasPopup|page.Editable) || opener.Verb == step.RightClick || len(page.Filter(page.Diff(opener.Before, a.Before).Appeared, isControl)) > 2
	if (cancels || closes && asks && at == len(earlier)-1) && looksAlike(opener.Before, a.After) {
		return at
	}
	return -1
}

func isCloseButton(e *page.Element) bool {
	return lexicon.Dismisses(e.Caption()) && !lexicon.IsYes(e.Caption()) && lexicon.BacksOut(e.Caption())
}
