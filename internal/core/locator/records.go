package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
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

// NamesItsRecord is false for a cell that names another thing, as that of an owner does: "Remove Alice" does not mean her file.
func (p *Finder) NamesItsRecord(m Match) bool {
	column := english.Singular(p.fold(m.Column()))
	return m.Reading.Name == "" || !lexicon.IsRelationColumn(column) || p.subjects()[column] || firstCell(m.Element)
}

// isNamed reports whether some words are a record's name.
func (p *Finder) isNamed(record *page.Element, folded string) bool {
	return slices.ContainsFunc(append([]*page.Element{record}, record.Within()...), func(part *page.Element) bool {
		return (p.fold(part.Shown()) == folded || isField(part) && p.fold(part.Value) == folded) && p.NamesItsRecord(Match{Element: part, Reading: Alternative{Name: folded}})
	})
}

// firstCell reports whether an element is in the first cell of its row that says anything but an action.
func firstCell(e *page.Element) bool {
	row := e.Closest(isDataRow)
	return row != nil && !slices.ContainsFunc(row.Until(e), func(earlier *page.Element) bool {
		return earlier.Shown() != "" && !earlier.Contains(e) && !IsAction(earlier)
	})
}

// IsAction reports whether a control is one that every record has, such as Approve, and not a record's name.
func IsAction(e *page.Element) bool {
	record := RecordOf(e)
	if !isControl(e) || record == nil || record == e || record.Up() == nil {
		return false
	}
	siblings := record.Up().Within()
	return e.Role == "button" && e.Shown() != record.Content() && !strings.HasPrefix(record.Content(), e.Shown()) || slices.ContainsFunc(siblings[:min(len(siblings), 400)], func(other *page.Element) bool {
		return !record.Contains(other) && other.Role == e.Role && other.Caption() == e.Caption() && other.Box.X == e.Box.X && (other.Href != e.Href || !e.Leads())
	})
}

// Opens reports whether a control of a record is there to open it, as its name or as a link such as View.
func Opens(e *page.Element) bool {
	if english.Read(english.Fold(e.Caption())).StartsWith("view|open|show|details|edit|browse") && len(e.Shown()) < 24 {
		return true
	}
	row := e.Closest(isDataRow)
	if row == nil || row == e || !inHeadedTable()(row) {
		return !IsAction(e) || strings.HasPrefix(RecordOf(e).Content(), e.Shown()) && e.Shown() != ""
	}
	// Ids and dates may come before a record's name.
	afterWords := slices.ContainsFunc(row.Until(e), func(earlier *page.Element) bool {
		return earlier.Shown() != "" && !earlier.Contains(e) && !IsAction(earlier) && !hasDigit(earlier.Shown())
	})
	column := english.Singular(english.Fold(e.Column()))
	return english.Read(column).EndsWith("name|title|subject|summary") || !afterWords && !lexicon.IsRelationColumn(column) && (e.Column() != "" || !IsAction(e)) || firstCell(e) && !IsAction(e)
}

// ofItem keeps a step of a loop away from the other items. What they have and its own lacks is not looked for elsewhere on the page.
func (p *Finder) ofItem(found []Match, r Alternative, purpose Purpose) []Match {
	if p.Item == nil || len(found) == 0 || r.Name == "" && purpose == Look && r.Kind != Pronoun && len(r.Relations) == 0 {
		return found
	}
	best := top(found)
	inRows := len(r.Relations) == 0 && slices.ContainsFunc(found, func(m Match) bool {
		listed, _ := p.Item(m.Element)
		return listed && m.rank() > best-reach && HeaderOf(m.Element) == nil
	})
	return slices.DeleteFunc(found, func(m Match) bool {
		listed, own := p.Item(m.Element)
		return !own && (listed || inRows && PopupOf(m.Element) == nil && !m.Fresh())
	})
}

// isAtItem reports whether "it" is the row or card that a loop is at.
func (p *Finder) isAtItem() bool {
	if p.Item == nil || p.Subject == nil || p.Subject.Is(page.Editable) {
		return false
	}
	_, own := p.Item(p.Subject)
	return own
}
