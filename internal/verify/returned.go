package verify

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/page"
)

// A server that refuses a form mostly answers 200, with the form again as it was filled in and a line or two more.
// Those lines are read whatever their styling, or their language if they are red.

var (
	onlyLooks = anyOf(`\b(preview|show|calculate|test|check|validate|search|filter|run)\b`)
	// unchosen is news only beside a form that has come back.
	unchosen = anyOf(`^\W*(no \w+|nothing) (was |were )?selected`)
)

// objections lists what the server has added to a form that it sent back.
func (t trial) objections() (messages []string) {
	sent := t.target.Form()
	if t.pressesEnter() {
		sent = t.Before.Focused().Form()
	}
	if sent == nil || !t.Wrote || t.Before.Document == t.After.Document || !t.commits() || onlyLooks.MatchString(t.control()) {
		return nil
	}
	at := slices.IndexFunc(t.After.Elements, func(e *page.Element) bool { return e.Role == "form" && isReturned(sent, e) })
	const most = 12 // with more new lines it is a page of results
	news := t.newTexts()
	if at < 0 || len(news) > most {
		return nil
	}
	for _, e := range news {
		switch m := (message{e.Shown(), t.control()}); {
		case m.confirms() && !m.fails():
			return nil
		case e.Closest(isRecord) != nil && !e.Is(page.Alarming):
		case m.complains() || unchosen.MatchString(m.text), e.Is(page.Alarming) && e.Closest(isRecord) == nil && len(m.text) > 12 && !harmless.MatchString(m.text):
			messages = append(messages, m.text)
		}
	}
	for _, field := range page.Filter(t.After.Elements[at].Within(), isInvalid) {
		messages = append(messages, field.Caption()+" is not valid")
	}
	return messages
}

// isReturned reports whether a form has the buttons of the one that was sent, and all that was entered there.
func isReturned(sent, form *page.Element) bool {
	hasFields := false
	for _, was := range sent.Within() {
		hasFields = hasFields || was.Is(page.Editable|page.Checkable) || was.Type == "select"
		kept := func(now *page.Element) bool {
			return now.Role == was.Role && now.Is(page.Checked) == was.Is(page.Checked) && strings.TrimSpace(now.Value) == strings.TrimSpace(was.Value) &&
				(was.Is(page.Editable) || now.Caption() == was.Caption())
		}
		if (was.Is(page.Submits|page.Checked) || was.Is(page.Editable) && was.Value != "" && !isPassword(was)) && !slices.ContainsFunc(form.Within(), kept) {
			return false
		}
	}
	return hasFields
}

// newTexts lists what the new document says and the old did not, less what the user wrote.
func (t trial) newTexts() []*page.Element {
	said, typed := map[string]bool{}, ""
	for _, e := range t.Before.Elements {
		said[e.Shown()] = said[e.Shown()] || !e.Is(page.Concealed)
		if e.Is(page.Editable) {
			typed += "\n" + e.Value
		}
	}
	return t.After.All(func(e *page.Element) bool {
		return !said[e.Shown()] && !e.Is(page.Concealed) && t.isNews(e) && !english.Mentions(typed, e.Shown())
	})
}

// warnings lists what the page warns of in answer to a change, if it has no word of success. A question is for the next step to answer.
func (t trial) warnings() (messages []string) {
	if !t.Wrote || t.moved || t.Verb.Types() {
		return nil
	}
	for _, e := range slices.Concat(t.change.Appeared, t.restlessNotices()) {
		dialog := e.Closest(func(around *page.Element) bool { return around.Has("dialog", "alertdialog") })
		tells := e.Is(page.Notice) || dialog != nil && t.Before.Element(dialog.Number) == nil && !asksSomething(dialog)
		switch m := (message{e.Shown(), t.control()}); {
		case !tells || !t.isNews(e):
		case m.confirms():
			return nil
		case e.Is(page.Warning) && strings.Contains(m.text, " ") && !e.Is(page.Control) && e.Closest(isRecord) == nil && !harmless.MatchString(m.text) && !progress.MatchString(m.text):
			messages = append(messages, m.text)
		}
	}
	return messages
}

func asksSomething(dialog *page.Element) bool {
	choices := page.Filter(dialog.Within(), func(e *page.Element) bool {
		return e.Is(page.Editable) || e.Role == "button" && e.Shown() != "" && !strings.HasPrefix(english.Fold(e.Caption()), "close")
	})
	return len(choices) > 1 || strings.Contains(dialog.Content(), "?")
}
