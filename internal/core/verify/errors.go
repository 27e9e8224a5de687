package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (t evaluation) noError() journal.CheckResult {
	f := journal.CheckResult{Check: NoError, Weight: decisive}
	shown := t.shownErrors()
	if slices.ContainsFunc(shown, t.isExpected) || t.failsOnPurpose() || t.hasAskedStatus() {
		f.Passed, f.Detail = true, expectedError
		return f
	}
	var causes []string
	if len(t.Failures) > 0 {
		causes = []string{t.Failures[0]}
	} else if refused := t.own(journal.Rejected); len(refused) > 0 {
		causes = []string{refused[0].Problem()}
	} else if read := t.failedRead(); read != "" {
		causes = []string{read}
	}
	if len(shown) > 0 {
		causes = slices.Insert(causes, 0, fmt.Sprintf("the page says %q", page.Shorten(shown[0], 200)))
	} else if silent := t.silentRefusal(); silent != "" {
		causes = slices.Insert(causes, 0, silent)
	}
	if f.Passed = len(causes) == 0; !f.Passed {
		f.Detail = fmt.Sprintf("after %s, %s", t.what(), strings.Join(causes, ", and "))
	}
	return f
}

const expectedError = "the error is the one that the task looks for"

func (t evaluation) isExpected(text string) bool {
	return t.Upcoming != nil && slices.ContainsFunc(*t.Upcoming, func(check step.Assertion) bool {
		words := strings.TrimSpace(check.Value)
		// One common word, such as the name of a field, is in many an error by chance.
		telling := strings.Contains(words, " ") || (lexicon.Message{Text: words}).IsError() || english.Fold(words) == english.Fold(text)
		return !check.Not && (check.Test == step.ShowsError || check.Test == step.Invalid && (text == t.Invalid || words == "") || words != "" && telling && english.Mentions(text, words))
	})
}

// commits reports whether the action hands something in, so that the page may find fault with any field.
func (t evaluation) commits() bool {
	button := t.clicks() && t.target != nil && t.target.Has("button", "generic") && !t.target.Is(page.HasPopup|page.Checkable)
	return t.Wrote || button || t.pressesEnter()
}

func (t evaluation) pressesEnter() bool {
	return t.Verb == step.Press && strings.HasSuffix(t.Value, "Enter")
}

// control is the name of what was clicked or chosen.
func (t evaluation) control() string {
	if t.target == nil || t.Verb.Types() {
		return ""
	}
	return t.target.Caption()
}

// silentRefusal says how the page refused without saying so, if it did.
func (t evaluation) silentRefusal() string {
	drew := slices.ContainsFunc(slices.Concat(t.change.Appeared, t.change.Altered, t.change.Vanished), t.isRealChange)
	// A write without the text that was typed is not the one that the script was about to send.
	delivered := slices.ContainsFunc(t.own(journal.Accepted, journal.Unknown), func(w sent) bool { return w.HasInput || len(t.entries(nil).texts()) == 0 })
	if drew || t.moved || t.layerToggled() || len(t.Downloads) > 0 || len(t.Before.Tabs) != len(t.After.Tabs) || delivered {
		return ""
	}
	if t.Thrown != "" && !t.allowsNoOp() && !t.Copied && !t.Repainted && !t.Chooser {
		return "the page's script broke off with " + page.Shorten(t.Thrown, 120) + ", and sent no change"
	}
	field := t.After.Focused()
	if t.commits() && !t.Requested && field != nil && field.Is(page.Editable) && !field.IsSearch() && t.clicks() && lexicon.Validates(t.control()) {
		return fmt.Sprintf("the page sent nothing and went back to %s, which is missing or not valid", field)
	}
	return ""
}

// isRealChange is false of what a page does as it sets to work: a word of progress, a button that is disabled.
func (t evaluation) isRealChange(e *page.Element) bool {
	if old := t.Before.Element(e.Number); old != nil && old != e && old.Shown() == e.Shown() && old.Is(page.Disabled) != e.Is(page.Disabled) {
		return false
	}
	return e.Shown() != "" && !lexicon.IsProgress(e.Shown()) && !e.Is(page.ErrorStyled) || e.Is(page.Editable|page.Checkable)
}

// shownErrors lists what the page newly complains of, the clearest first.
func (t evaluation) shownErrors() (messages []string) {
	for _, alert := range t.Alerts {
		if (lexicon.Message{Text: alert, Control: t.control()}).IsError() && (!t.moved || t.Wrote) {
			messages = append(messages, alert)
		}
	}
	fields := t.newlyInvalid()
	for _, e := range slices.Concat(t.change.Appeared, t.change.Altered, t.volatileNotices()) {
		if t.isNews(e) && t.concerns(e) && (t.isError(e) || len(fields) > 0 && e.Is(page.ErrorStyled|page.LiveRegion)) {
			messages = append(messages, e.Shown())
		}
	}
	messages = slices.Concat(messages, t.returned.validationErrors, t.warnings(), t.passingComplaints())
	// Labels turn red along with the message.
	slices.SortStableFunc(messages, func(a, b string) int { return clarity(b) - clarity(a) })
	if t.Invalid != "" && !t.Wrote {
		messages = append(messages, t.Invalid)
	}
	for _, field := range fields {
		messages = append(messages, field.Caption()+" is not valid")
	}
	return messages
}

// volatileNotices lists those that follow a change, in a part of the page which also draws by itself and so is left out of the comparison.
func (t evaluation) volatileNotices() []*page.Element {
	if !t.Wrote || t.moved {
		return nil
	}
	return t.After.All(func(e *page.Element) bool {
		return e.Is(page.Volatile) && e.Is(page.LiveRegion) && !e.Is(page.VisuallyHidden) && t.Before.Element(e.Number) == nil &&
			!slices.ContainsFunc(t.Before.Elements, func(old *page.Element) bool { return old.Shown() == e.Shown() })
	})
}

func clarity(text string) int {
	if (lexicon.Message{Text: text}).IsError() {
		return 1000
	}
	return len(text)
}

// isNews reports whether an element says something that it did not say before, in the page's words and not the user's.
func (t evaluation) isNews(e *page.Element) bool {
	old := t.Before.Element(e.Number)
	if e.Shown() == "" || e.Is(page.Control) && !e.Is(page.LiveRegion) || !t.moved && old != nil && old.Shown() == e.Shown() && !old.Is(page.VisuallyHidden) {
		return false
	}
	typed := func(field *page.Element) bool {
		return field.Is(page.Editable) && (lexicon.Message{Text: field.Value}).IsError() && english.Mentions(e.Shown(), field.Value)
	}
	inField := e.Closest(func(around *page.Element) bool { return around.Is(page.Editable) || around.Role == "option" }) != nil
	return !inField && (e.Is(page.ErrorStyled) || !slices.ContainsFunc(t.Before.Elements, typed))
}

// concerns reports whether a message is about this action. Leaving one field
// makes a form complain of it, though the next steps may fill it in.
func (t evaluation) concerns(e *page.Element) bool {
	beneath := func(field *page.Element) bool {
		return field != nil && field.Is(page.Editable) && field.Precedes(e) && e.Box.Gap(field.Box) < 24
	}
	if t.commits() || t.Verb.Types() && beneath(t.now) {
		return true
	}
	return e.Is(page.LiveRegion) && (e.Up() == nil || !slices.ContainsFunc(e.Up().Within(), beneath))
}

func (t evaluation) isError(e *page.Element) bool {
	m := lexicon.Message{Text: e.Shown(), Control: t.control()}
	notice, alarming := e.Is(page.LiveRegion), e.Is(page.ErrorStyled)
	inNewDialog := e.Closest(func(around *page.Element) bool {
		return (around.Has("dialog", "alertdialog") || around.Is(page.Modal)) && t.Before.Element(around.Number) == nil
	}) != nil
	few := len(t.change.Appeared)+len(t.change.Altered) < 8
	switch {
	case !t.Wrote && (t.moved || len(t.change.Appeared) > 12 || inNewDialog):
		// A page or dialog that has only been opened says what it always says.
		return t.commits() && lexicon.IsPlainError(m.Text) && (notice && alarming || inNewDialog && e.Role == "heading")
	case notice && alarming && !m.IsError():
		// Red alone is an error in answer to a form, and otherwise a warning.
		answersForm := t.Wrote || t.Verb.Types() || slices.ContainsFunc(t.After.Elements, func(field *page.Element) bool { return field.Is(page.Editable) })
		return answersForm && !m.Confirms() && !lexicon.OnlySoundsAlarming(m.Text) && !e.Is(page.Control) && len(m.Text) > 3
	case alarming && !notice && (e.Closest(isRecord) != nil || t.moved && t.target != nil && t.target.Leads()):
		// A red "Failed" in a table, or on the page that a link has led to, is a fact about a record.
		return m.IsError() && (strings.Count(m.Text, " ") > 1 || few && t.commits() && strings.Contains(m.Text, " "))
	case alarming, notice && t.commits():
		return m.IsError()
	case notice:
		return m.Fails()
	}
	return few && len(m.Text) < 200 && lexicon.IsPlainError(m.Text) && e.Closest(isRecord) == nil
}

func isRecord(e *page.Element) bool { return e.Has("row", "article") }

// IsError reports whether an element is an error message, whatever brought it about.
func IsError(e *page.Element) bool {
	m := lexicon.Message{Text: e.Shown()}
	return m.Text != "" && !e.Is(page.VisuallyHidden) && (e.Is(page.LiveRegion|page.ErrorStyled) && m.IsError() || e.Is(page.LiveRegion) && e.Is(page.ErrorStyled) && !m.Confirms())
}

func isInvalid(e *page.Element) bool { return e.Is(page.Invalid) }

func (t evaluation) newlyInvalid() []*page.Element {
	if t.moved {
		return nil
	}
	return page.Filter(t.After.All(isInvalid), func(e *page.Element) bool {
		switch old := t.Before.Element(e.Number); {
		case old == nil:
			return false
		case t.Wrote && old.Value != "" && e.Value == "":
			return false // a form that was sent and emptied may call its empty fields invalid
		case isInvalid(old):
			// It was submitted with the field still invalid, and sent nothing.
			return t.clicks() && !t.Requested && t.now != nil && t.now.Is(page.Submits) && t.now.Form() == e.Form()
		}
		return t.commits() || e == t.now && t.Verb.Types() && t.Verb != step.Clear
	})
}
