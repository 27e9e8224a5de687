package locator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// The user's records, as opposed to the app's own controls. A name that is nearly a record's is another record's.

// RecordOf returns the row, list item or card that an element is or is in, or nil.
func RecordOf(e *page.Element) *page.Element {
	record := e.Closest(func(around *page.Element) bool { return isRecord(around) || isCard(around) })
	if record == nil || len(record.Within()) >= largestRow || isHeaderRow(record) || record.Closest(isAppMenu) != nil {
		return nil
	}
	// A lone list item only lays things out.
	if record.Role == "listitem" && len(record.Within()) < 2 && record.Up() != nil && len(record.Up().Within()) <= 2 {
		return nil
	}
	return record
}

func isAppMenu(e *page.Element) bool {
	return e.Has("banner", "contentinfo", "toolbar", "tablist", "menubar", "menu") ||
		len(e.Within()) < 80 && hints(e, "navbar", "tabs", "pagination", "pager", "breadcrumb", "breadcrumbs", "toolbar")
}

// isCard reports whether an element is one of several that are set out alike.
func isCard(e *page.Element) bool {
	inside := e.Within()
	if len(inside) < 2 || e.Hints == "" && !isControl(e) || !e.Has("generic", "group", "link") || hints(e, "form", "field") {
		return false
	}
	isAlike := func(other *page.Element) bool {
		return other != nil && other.Up() == e.Up() && other.Role == e.Role && other.Hints == e.Hints && len(other.Within()) >= 2 && other.Within()[0].Role == inside[0].Role
	}
	all, next := e.Snapshot().Elements, e.Index()+len(inside)+1
	return next < len(all) && isAlike(all[next]) ||
		e.Index() > 0 && isAlike(all[e.Index()-1].Closest(func(around *page.Element) bool { return around.Up() == e.Up() }))
}

func isHeaderRow(e *page.Element) bool {
	return e.Role == "row" && slices.ContainsFunc(e.Within(), func(part *page.Element) bool { return part.Role == "columnheader" && part.Up() == e })
}

// isData reports whether an element's words are those of a record or an option.
func isData(e *page.Element) bool {
	switch {
	case e.Has("option", "treeitem"):
		return true
	case e.Has("button", "menuitem", "tab") || isField(e):
		return false
	}
	record := RecordOf(e)
	return record != nil && (!e.Is(page.Checkable) || record.Role == "row")
}

// says reports whether some part of a record has just these words.
func (p *Finder) says(record *page.Element, folded string) bool {
	return p.fold(record.Shown()) == folded || slices.ContainsFunc(record.Within(), func(part *page.Element) bool {
		return p.fold(part.Shown()) == folded || isField(part) && p.fold(part.Value) == folded
	})
}

// genericNouns fit any record.
var genericNouns = strings.Fields("record row item entry object line one element thing")

// topics returns the words, in the singular, by which the page says what it is about.
func (p *Finder) topics() map[string]bool {
	if p.topicWords != nil {
		return p.topicWords
	}
	said := []string{p.Snapshot.Title, p.Snapshot.URL}
	for _, e := range p.Snapshot.Elements {
		switch {
		case e.Is(page.VisuallyHidden):
		case e.Role == "columnheader":
			said = append(said, e.Content())
		case e.Role == "heading", isCurrent(e), e.Has("table", "grid", "list", "tree", "navigation", "region", "group", "dialog"), isBreadcrumb(e):
			said = append(said, e.Name, e.Shown())
		case isControl(e) && english.Read(e.Caption()).StartsWith("new|add|create|search"):
			said = append(said, e.Caption())
		}
	}
	p.topicWords = map[string]bool{}
	for word := range strings.FieldsSeq(english.Fold(strings.Join(said, " "))) {
		p.topicWords[english.Singular(word)] = true
	}
	return p.topicWords
}

func (p *Finder) isTopic(word string) bool {
	word = english.Singular(word)
	return slices.Contains(genericNouns, word) || p.topics()[word]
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
	case isNoun(e.Column()) || isNoun(e.Label):
		return 1
	case r.Name != "" && e.Column() != "" && slices.ContainsFunc(p.headers(), func(h *page.Element) bool { return isNoun(h.Content()) }):
		return 0 // "id 7" is not a 7 in another column, nor "the Teapot price" the word Teapot
	case p.isTopic(head) || e.Closest(func(around *page.Element) bool { return hints(around, head, head+"s") }) != nil:
		return 0.98
	case r.Name != "" && (!english.Read(r.Name).IsPlain() || hasDigit(r.Name)) && english.Read(r.Noun).IsPlain() && e.Role != "button":
		return 0.92 // the writer has set the name apart
	}
	return 0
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
		names := e.Role == "heading" && (e.Level <= 2 || PopupOf(e) != nil) && RecordOf(e) == nil || isCurrent(e) || isBreadcrumb(e) && !isControl(e)
		return names && !e.Is(page.Inert|page.VisuallyHidden) && isIt(e.Shown())
	}))
}

// headers returns the page's column headings.
func (p *Finder) headers() []*page.Element {
	return p.Snapshot.All(func(e *page.Element) bool { return e.Role == "columnheader" && !e.Is(page.VisuallyHidden) })
}

// CellOf returns the cell of a row that is under a heading, or nil.
func CellOf(row, header *page.Element) *page.Element {
	for _, cell := range row.Within() {
		if x, _ := cell.Box.Center(); cell.Up() == row && cell.Has("cell", "gridcell", "rowheader") && header.Box.X <= x && x < header.Box.Right() {
			return cell
		}
	}
	return nil
}

// cells takes a name for that of a column, and returns what each row has there. The reading's places then choose the row.
func (p *Finder) cells(n name, purpose Purpose) (found []Match) {
	if purpose == Place || purpose == Pick || n.Loose || len(n.Relations) == 0 && n.Ordinal == 0 || !slices.Contains([]Kind{"", Cell, Column, Field, Text, Thing, Link, Box, Checkbox}, n.Kind) {
		return nil
	}
	for _, header := range p.headers() {
		fit, table := n.fit(header.Content(), p.fold(header.Content()), header), header.Closest(Table.is)
		if purpose == Look && fit == 0 && len(n.words) == 1 && english.Mentions(bare(strings.Fields(p.fold(header.Content()))), n.bare) {
			fit = synonym
		}
		if fit < slip || table == nil {
			continue
		}
		for _, row := range page.Filter(table.Within(), func(e *page.Element) bool { return e.Role == "row" && !isHeaderRow(e) }) {
			if e, suits := inCell(CellOf(row, header), purpose); e != nil {
				found = append(found, Match{Element: e, Score: fit * suits})
			}
		}
	}
	return found
}

// inCell returns what a cell offers for a purpose: its one control, or itself.
func inCell(cell *page.Element, purpose Purpose) (*page.Element, float64) {
	if cell == nil {
		return nil, 0
	}
	controls := page.Filter(cell.Within(), func(e *page.Element) bool {
		return isControl(e) && purpose.suits(e) > 0 && (purpose != Look || isField(e) || e.Is(page.Checkable))
	})
	switch {
	case len(controls) == 1:
		return controls[0], 0.96
	case purpose == Look:
		return cell, 0.96
	case len(controls) == 0 && purpose != Toggle:
		return cell, 0.8 // many a grid edits a cell once it is clicked
	}
	return nil, 0
}
