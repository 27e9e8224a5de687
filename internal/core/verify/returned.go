package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// A server that refuses a form mostly answers 200, with the form again as it was filled in. So does one that
// has saved some settings, or narrowed a list. What happened to the form tells them apart, in any language.

// returnedForm is what became of a form that the server answered with that form. The zero value is for any other answer.
type returnedForm struct {
	// by is the write that sent it.
	by *sent
	// validationErrors are what the server has added to it, and faulted says that one of them is about a field.
	validationErrors []string
	faulted          bool
	// evidence says what shows that it was saved or only read. Without any, doubt says what was seen.
	evidence, doubt string
	// stored says that a fresh load has its values.
	stored bool
}

func (t evaluation) formReturned() (r returnedForm) {
	at := slices.IndexFunc(t.writes, func(w sent) bool { return w.Role == "" && w.Fate == journal.Accepted && w.request.HTML })
	was := t.sentForm()
	if at < 0 || was == nil || t.Before.Document == t.After.Document && t.After.Element(was.Number) != nil {
		return r
	}
	forms := t.After.All(func(e *page.Element) bool { return e.Role == "form" && isSameForm(was, e) })
	entries, redirected := t.entries(was), t.writes[at].request.Redirects > 0
	if len(forms) == 0 {
		return r
	}
	// Of a row of like forms, the one that came back is the one with the values.
	form := slices.MaxFunc(forms, func(a, b *page.Element) int {
		return cmp.Compare(entries.keptIn(a.Within()), entries.keptIn(b.Within()))
	})
	kept, news := entries.keptIn(form.Within()), t.newTexts()
	shown := t.answerShown(was, form, entries, news)
	// An emptied form is ready for the next record. After a redirect it may keep some values for that
	// one, or have its lists and numbers at their defaults again, while the page tells of the change.
	reverted, oldText := entries.revertedIn(form.Within())
	reset := len(entries) > 0 && (kept == 0 || kept < len(entries) && redirected) && (!reverted || !oldText && redirected && len(news) > 0)
	if reset && (shown != "" || entries.newlyShown(t.Before, t.After) && redirected) {
		return r
	}

	r.by = &t.writes[at]
	r.stored = len(entries) > 0 && t.Fresh != nil && (entries.keptIn(t.Fresh.Elements) == len(entries) || entries.newlyShown(t.Before, t.Fresh))
	if r.validationErrors = t.validationErrors(form, news, shown != "" || reset); !reset {
		r.validationErrors = append(r.validationErrors, invalidFields(form)...)
		r.faulted = namesAField(form, r.validationErrors)
	}
	switch {
	case r.stored:
		r.evidence = "the page has the new value when it is loaded afresh"
	case shown != "":
		r.evidence = shown
	// A list or box that sends its form as it is set asks only for the form's next state.
	case reset, len(entries) == 0 && (redirected || len(news) == 0), t.target != nil && isField(t.target) && !t.pressesEnter():
		r.evidence = "the server accepted " + r.by.String()
	case reverted:
		r.doubt = "the form came back with its old values"
	default:
		r.doubt = "the form came back as it was sent, and nothing shows that it was saved"
	}
	if r.doubt != "" && len(news) > 0 {
		r.doubt += fmt.Sprintf(" (the page now says %q)", page.Shorten(news[0].Shown(), 200))
	}
	return r
}

// sentForm is the form that the action handed in, or nil.
func (t evaluation) sentForm() *page.Element {
	form := t.target.Form()
	if t.pressesEnter() {
		form = t.Before.Focused().Form()
	}
	// A script may submit it from a button that is outside.
	for i := 0; form == nil && i < len(t.Entered); i++ {
		form = t.Before.Refind(t.Entered[i]).Form()
	}
	return form
}

func isField(e *page.Element) bool { return e.Is(page.Editable|page.Checkable) || e.Type == "select" }

// isSameForm reports whether a form has the buttons of the one that was sent, and its kinds of field.
func isSameForm(sent, form *page.Element) bool {
	for _, was := range sent.Within() {
		like := func(now *page.Element) bool {
			return now.Role == was.Role && (isField(was) || now.Caption() == was.Caption())
		}
		if (was.Is(page.Submits) || isField(was)) && !slices.ContainsFunc(form.Within(), like) {
			return false
		}
	}
	return slices.ContainsFunc(sent.Within(), isField)
}

// validationErrors lists what the server has added to a form that it sent back. Beside an answer, words count only within the form.
func (t evaluation) validationErrors(form *page.Element, news []*page.Element, answered bool) (messages []string) {
	for _, e := range news {
		m, inRecord := lexicon.Message{Text: e.Shown(), Control: t.control()}, e.Closest(isRecord) != nil
		if inRecord && !form.Contains(e) {
			continue
		}
		red := e.Is(page.ErrorStyled) && len(m.Text) > 12 && !lexicon.OnlySoundsAlarming(m.Text) && !m.Confirms()
		if red || !answered && (m.IsError() || lexicon.SaysNothingSelected(m.Text)) || form.Contains(e) && !inRecord && m.Fails() {
			messages = append(messages, m.Text)
		}
	}
	return messages
}

func invalidFields(form *page.Element) (messages []string) {
	for _, field := range page.Filter(form.Within(), isInvalid) {
		messages = append(messages, field.Caption()+" is not valid")
	}
	return messages
}

// namesAField tells a refusal of the values from an error about something else, which may have followed a save.
func namesAField(form *page.Element, messages []string) bool {
	return slices.ContainsFunc(page.Filter(form.Within(), isField), func(field *page.Element) bool {
		return field.Caption() != "" && slices.ContainsFunc(messages, func(text string) bool { return english.Mentions(text, field.Caption()) })
	})
}

// newTexts lists what the page says now and did not before, less what the user wrote.
func (t evaluation) newTexts() []*page.Element {
	said, typed := map[string]bool{}, ""
	for _, e := range t.Before.Elements {
		said[e.Shown()] = said[e.Shown()] || !e.Is(page.VisuallyHidden)
		if e.Is(page.Editable) {
			typed += "\n" + e.Value
		}
	}
	return t.After.All(func(e *page.Element) bool {
		return !said[e.Shown()] && !e.Is(page.VisuallyHidden) && t.isNews(e) && !english.Mentions(typed, e.Shown())
	})
}

// FreshAddress returns the address to load afresh, if that could tell what became of a form that came back.
func FreshAddress(action journal.Action, outcome journal.Observation) string {
	t := newEvaluation(action, outcome)
	switch r := t.returned; {
	case r.by == nil || r.doubt == "" && len(r.validationErrors) == 0 || len(t.Entered) == 0:
		return ""
	case r.by.request.Redirects > 0:
		return t.After.URL
	}
	return t.Before.URL
}
