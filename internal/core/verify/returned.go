package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// A server that refuses a form mostly answers 200, with the form again as it was filled in. So does one that
// has saved some settings, or narrowed a list. What happened to the form tells them apart, in any language.

// returnedForm is what became of a form that the server answered with that form. The zero value is for any other answer.
type returnedForm struct {
	// by is the write that sent it.
	by *sent
	// validationErrors are what the server has added to it, and faulted says that they are within the form.
	validationErrors []string
	faulted          bool
	// evidence says what shows that it was saved or only read. Without any, doubt says what was seen.
	evidence, doubt string
	// stored says that a fresh load has its values.
	stored bool
}

// unchosen is news only beside a form that has come back.
var unchosen = anyOf(`^\W*(no \w+|nothing) (was |were )?selected`)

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
	kept, reverted := entries.keptIn(form.Within()), entries.revertedIn(form.Within())
	// An emptied form is ready for the next record. After a redirect, it may keep some values for that one.
	if len(entries) > 0 && !reverted && (kept == 0 || kept < len(entries) && redirected) {
		return r
	}

	r.by, r.stored = &t.writes[at], len(entries) > 0 && t.Fresh != nil && (entries.keptIn(t.Fresh.Elements) == len(entries) || entries.newlyShown(t.Before, t.Fresh))
	news := t.newTexts()
	shown := t.answerShown(form, entries, news)
	r.validationErrors, r.faulted = t.validationErrors(form, news, shown != "")
	switch {
	case r.stored:
		r.evidence = "the page has the new value when it is loaded afresh"
	case shown != "":
		r.evidence = shown
	case len(entries) == 0 && (redirected || len(news) == 0):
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

// answerShown says how the page shows what the server made of the form, as the answer to a search or a preview does.
func (t evaluation) answerShown(form *page.Element, entries entries, news []*page.Element) string {
	confirms := func(e *page.Element) bool {
		return message{e.Shown(), t.control()}.plainlyConfirms() && !e.Is(page.ErrorStyled|page.Warning)
	}
	switch at := slices.IndexFunc(news, confirms); {
	case listChanged(t.Before, t.After, form):
		return "the form came back over a list that has changed"
	case entries.echoedIn(t.Before, t.After):
		return "the page shows what was entered"
	case at >= 0:
		return fmt.Sprintf("the page says %q", page.Shorten(news[at].Shown(), 80))
	}
	return ""
}

// listChanged reports whether a list of records has other items than before. A list of complaints is none:
// it is new to the page, takes nothing away, and leads nowhere.
func listChanged(before, after *page.Snapshot, form *page.Element) bool {
	items := func(s *page.Snapshot) (all []*page.Element, texts map[string]bool) {
		texts = map[string]bool{}
		all = s.All(func(e *page.Element) bool {
			// The rows that lay out a form have fields to type in, and a notice is not a record.
			return e.Has("row", "listitem", "article") && !e.Is(page.VisuallyHidden|page.Volatile|page.LiveRegion|page.ErrorStyled) &&
				!slices.ContainsFunc(e.Within(), func(part *page.Element) bool { return part.Is(page.Editable | page.LiveRegion | page.ErrorStyled) })
		})
		for _, e := range all {
			texts[e.Content()] = true
		}
		return all, texts
	}
	old, oldTexts := items(before)
	now, nowTexts := items(after)
	isRecord := func(e *page.Element) bool {
		leads := slices.ContainsFunc(e.Within(), func(part *page.Element) bool { return part.Leads() && !strings.Contains(part.Href, "#") })
		return e.Role == "article" || e.Role == "row" && len(e.Within()) > 1 || leads && !form.Contains(e)
	}
	joinsAList := func(e *page.Element) bool {
		return e.Up() != nil && slices.ContainsFunc(e.Up().Within(), func(other *page.Element) bool { return other.Role == e.Role && oldTexts[other.Content()] })
	}
	// Items that are only reworded, as the time in a footer is, differ in their numbers.
	oldShapes, nowShapes := shapesOf(oldTexts), shapesOf(nowTexts)
	return slices.ContainsFunc(now, func(e *page.Element) bool {
		return !oldTexts[e.Content()] && (isRecord(e) || joinsAList(e) && !oldShapes[withoutDigits(e.Content())]) && !(message{text: e.Content()}).isErrorText()
	}) || slices.ContainsFunc(old, func(e *page.Element) bool {
		return !nowTexts[e.Content()] && (isRecord(e) || len(now) < len(old) && !nowShapes[withoutDigits(e.Content())])
	})
}

func shapesOf(texts map[string]bool) map[string]bool {
	shapes := map[string]bool{}
	for text := range texts {
		shapes[withoutDigits(text)] = true
	}
	return shapes
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r >= '0' && r <= '9' }), "")
}

// validationErrors lists what the server has added to a form that it sent back. Beside an answer, only what is styled as an error counts.
func (t evaluation) validationErrors(form *page.Element, news []*page.Element, answered bool) (messages []string, inForm bool) {
	for _, e := range news {
		m, record := message{e.Shown(), t.control()}, e.Closest(isRecord) != nil && !form.Contains(e)
		red := e.Is(page.ErrorStyled) && !record && len(m.text) > 12 && !harmless.MatchString(m.text) && !m.confirms()
		if red || !answered && !record && (m.isErrorText() || unchosen.MatchString(m.text)) {
			messages, inForm = append(messages, m.text), inForm || form.Contains(e)
		}
	}
	for _, field := range page.Filter(form.Within(), isInvalid) {
		messages, inForm = append(messages, field.Caption()+" is not valid"), true
	}
	return messages, inForm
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
	case r.by == nil || r.doubt == "" && !r.faulted || len(t.Entered) == 0:
		return ""
	case r.by.request.Redirects > 0:
		return t.After.URL
	}
	return t.Before.URL
}
