package locator

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// What a page says that it is about, against which a step's nouns and scopes are checked.

// genericNouns fit any record.
var genericNouns = strings.Fields("record row item entry object line one element thing")

// subjects returns the words, in the singular, that name the page's own record or list.
func (p *Finder) subjects() map[string]bool {
	if p.subjectWords == nil {
		said := []string{p.Snapshot.Title, p.Snapshot.URL}
		for _, e := range p.Snapshot.All(func(e *page.Element) bool { return namesPage(e) || isBreadcrumb(e) }) {
			said = append(said, e.Shown())
		}
		p.subjectWords = singulars(said)
	}
	return p.subjectWords
}

// topics returns those that name any part of it.
func (p *Finder) topics() map[string]bool {
	if p.topicWords != nil {
		return p.topicWords
	}
	var said []string
	for _, e := range p.Snapshot.Elements {
		switch {
		case e.Is(page.VisuallyHidden):
		case e.Role == "columnheader":
			said = append(said, e.Content())
		case e.Has("heading", "table", "grid", "list", "tree", "navigation", "region", "group", "dialog"):
			said = append(said, e.Name, e.Shown())
		case isControl(e) && english.Read(e.Caption()).StartsWith("new|add|create|search"):
			said = append(said, e.Caption())
		}
	}
	p.topicWords = singulars(said)
	return p.topicWords
}

func singulars(texts []string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(english.Fold(strings.Join(texts, " "))) {
		words[english.Singular(word)] = true
	}
	return words
}

// namesPage reports whether an element says which page or panel this is. One of several like headings names only its section.
func namesPage(e *page.Element) bool {
	if e.Is(page.Inert|page.VisuallyHidden) || e.Role != "heading" {
		return !e.Is(page.Inert|page.VisuallyHidden) && (isCurrent(e) || isBreadcrumb(e) && !isControl(e))
	}
	return e.Level == 1 || (e.Level == 2 || PopupOf(e) != nil) && RecordOf(e) == nil && !slices.ContainsFunc(e.Snapshot().Elements, func(other *page.Element) bool {
		return other != e && other.Role == "heading" && other.Level == e.Level && other.Box.Height == e.Box.Height && PopupOf(other) == PopupOf(e) && other.Closest(isChrome) == e.Closest(isChrome)
	})
}

func (p *Finder) isTopic(word string) bool {
	word = english.Singular(word)
	return slices.Contains(genericNouns, word) || p.subjects()[word] || p.topics()[word]
}

// isCurrent reports whether an element is the link or tab of what is on show.
func isCurrent(e *page.Element) bool {
	marked := func(e *page.Element) bool { return e != nil && len(e.Within()) < 4 && hints(e, "active", "current") }
	return e.Has("link", "tab", "treeitem", "menuitem") && (e.Is(page.Selected) || marked(e) || marked(e.Up()))
}

func isBreadcrumb(e *page.Element) bool {
	holds := func(around *page.Element) bool {
		return around != nil && (hints(around, "breadcrumb", "breadcrumbs") || around.Role == "navigation" && strings.HasPrefix(strings.ToLower(around.Name), "breadcrumb"))
	}
	return holds(e.Up()) || e.Up() != nil && holds(e.Up().Up())
}

// nounFit weighs an element by the noun that stood beside its name.
func (p *Finder) nounFit(r Alternative, e *page.Element) float64 {
	if r.Noun == "" {
		return 1
	}
	noun := bare(strings.Fields(p.fold(r.Noun)))
	isNoun := func(text string) bool { return bare(strings.Fields(p.fold(text))) == noun }
	head := noun[strings.LastIndex(noun, " ")+1:]
	switch {
	case r.Action:
		// "Delete the comment" is not the Delete of the issue that has it.
		return when(p.subjects()[head] || strings.HasPrefix(r.Noun, "this ") && !p.topics()[head] || slices.Contains(genericNouns, head) || e.Closest(isDialog) != nil && e.Born() > 0, 1)
	case isNoun(e.Column()) || isNoun(e.Label):
		return 1
	case isField(e) && slices.ContainsFunc(SectionsOf(e), func(section string) bool { return english.Mentions(section, r.Noun) }):
		return 0.99
	case isField(e) && !p.subjects()[head] && p.headsOtherFields(r.Noun, e):
		return 0 // "the shipping city" is not the City under Billing
	case r.Name != "" && e.Column() != "" && slices.ContainsFunc(p.headers(), func(h *page.Element) bool { return isNoun(h.Content()) }):
		return 0 // "id 7" is not a 7 in another column, nor "the Teapot price" the word Teapot
	case p.isTopic(head) || e.Up().Closest(func(around *page.Element) bool { return hints(around, head, head+"s") }) != nil:
		return 0.98
	case r.Name != "" && (!english.Read(r.Name).IsPlain() || hasDigit(r.Name)) && english.Read(r.Noun).IsPlain() && e.Role != "button":
		// The writer has set the name apart. A bare number is too little to change a record by, as an order and an invoice may share it.
		return first(when(strings.ContainsFunc(r.Name, unicode.IsLetter), 0.92), 0.85)
	}
	return 0
}

// headsOtherFields reports whether words are in the name of a section, while a field is in another.
func (p *Finder) headsOtherFields(words string, field *page.Element) bool {
	return len(SectionsOf(field)) > 0 && slices.ContainsFunc(p.Snapshot.Elements, func(e *page.Element) bool {
		return english.Mentions(sectionName(e), words) && !e.Contains(field)
	})
}

var (
	titleParts = regexp.MustCompile(`\s[-–—|·•‹›«»>/]+\s|:\s`)
	titleVerbs = english.List("edit|editing|change|view|manage|update|select|details of|details for|all|the")
)

// Shows reports whether the page, or the panel that is open on it, is that of the thing with just this name.
func (p *Finder) Shows(name string) bool {
	wanted := p.fold(name)
	isIt := func(text string) bool {
		return slices.ContainsFunc(append(titleParts.Split(text, -1), text), func(part string) bool {
			words := english.Read(p.fold(withoutBracketedCount(part)))
			subject := words.Skip(titleVerbs)
			afterNoun := len(subject) > 1 && hasDigit(wanted) && !hasDigit(subject[0].Word) && subject[1:].String() == wanted
			return words.String() == wanted || subject.String() == wanted || afterNoun
		})
	}
	return wanted != "" && (isIt(p.Snapshot.Title) || slices.ContainsFunc(p.Snapshot.Elements, func(e *page.Element) bool {
		return e.Shown() != "" && namesPage(e) && isIt(e.Shown())
	}))
}
