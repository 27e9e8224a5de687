package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// answerShown says how the page shows what the server made of the form, as the answer to a search or a preview does.
func (t evaluation) answerShown(sent, form *page.Element, entries entries, news []*page.Element) string {
	confirms := func(e *page.Element) bool {
		return lexicon.Message{Text: e.Shown(), Control: t.control()}.PlainlyConfirms() && !e.Is(page.ErrorStyled|page.Warning)
	}
	switch at := slices.IndexFunc(news, confirms); {
	case listChanged(t.Before, t.After, form):
		return "the form came back over a list that has changed"
	case t.countNewLinks(form) > 1:
		return "the form came back with results"
	case onlyGainedFields(sent, form, news):
		return "the form came back with more fields"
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
			return e.Has("row", "listitem", "article") && !isAside(e) && !e.Is(page.VisuallyHidden|page.Volatile|page.LiveRegion|page.ErrorStyled) &&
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
		leads := slices.ContainsFunc(e.Within(), leadsAway)
		return e.Role == "article" && (leads || len(e.Within()) > 1) || e.Role == "row" && len(e.Within()) > 1 || leads && !form.Contains(e)
	}
	joinsAList := func(e *page.Element) bool {
		return e.Up() != nil && slices.ContainsFunc(e.Up().Within(), func(other *page.Element) bool { return other.Role == e.Role && oldTexts[other.Content()] })
	}
	// Items that are only reworded, as the time in a footer is, differ in their numbers.
	oldShapes, nowShapes := shapesOf(oldTexts), shapesOf(nowTexts)
	return slices.ContainsFunc(now, func(e *page.Element) bool {
		return !oldTexts[e.Content()] && (isRecord(e) || joinsAList(e) && !oldShapes[withoutDigits(e.Content())]) && !(lexicon.Message{Text: e.Content()}).IsError()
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

// isAside reports whether an element is in a part of the page that may differ each time, whatever was sent.
func isAside(e *page.Element) bool {
	return e.Closest(func(around *page.Element) bool {
		return around.Has("complementary", "navigation", "banner", "contentinfo")
	}) != nil
}

func leadsAway(e *page.Element) bool { return e.Leads() && !strings.Contains(e.Href, "#") }

func (t evaluation) countNewLinks(form *page.Element) int {
	return len(page.Filter(t.change.Appeared, func(e *page.Element) bool { return leadsAway(e) && !form.Contains(e) && !isAside(e) }))
}

// onlyGainedFields reports whether a form has grown, and the page says nothing new but the names of its fields.
func onlyGainedFields(sent, form *page.Element, news []*page.Element) bool {
	fields := page.Filter(form.Within(), isField)
	return len(fields) > len(page.Filter(sent.Within(), isField)) && !slices.ContainsFunc(news, func(e *page.Element) bool {
		return !slices.ContainsFunc(fields, func(field *page.Element) bool {
			return strings.Contains(field.Caption(), strings.Trim(e.Shown(), " :*"))
		})
	})
}
