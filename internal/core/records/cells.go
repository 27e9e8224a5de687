package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// piece is one thing that a cell or a card shows.
type piece struct {
	*page.Element
	text string
	// control says that it is there to be pressed, and tells nothing of the record.
	control bool
}

// pieces takes an element apart. A sentence is one piece, with its links.
func pieces(e *page.Element, found []piece) []piece {
	own := e.Shown()
	switch {
	case e.Is(page.VisuallyHidden) && !e.Is(page.Control) && len(e.Within()) == 0, e.Has("tooltip", "menu") && !e.Is(page.Control):
		return found
	case e.Is(page.Checkable):
		return append(found, piece{e, strconv.FormatBool(e.Is(page.Checked)), true})
	case e.Is(page.Editable) || e.Has("combobox", "slider", "spinbutton", "progressbar", "meter"):
		return append(found, piece{e, cmp.Or(e.Value, e.Chosen(), e.Text), false})
	case e.Role == "image" || e.Role == "button" && countTexts(e) < 2:
		return append(found, piece{e, cmp.Or(own, e.Name), e.Role == "button" || e.Name == ""})
	case e.Role == "link" && countTexts(e) < 2:
		return append(found, piece{e, own, own == "" || isIcon(e) || e.Is(page.VisuallyHidden) || lexicon.IsRowLink(own)})
	case e.Role == "generic" && len(e.Within()) == 0 && own == "" && !e.Is(page.Control):
		if mark := lexicon.MarkDrawn(e.Hints); mark != "" {
			return append(found, piece{e, mark, true})
		}
	case own != "" && !e.Is(page.VisuallyHidden) && (!e.Has("link", "button") || e.Text != "" && countTexts(e) == 0):
		found = append(found, piece{e, own, false})
	}
	for _, child := range children(e) {
		if inSentence := child.Role == "link" && e.Role != "link" || e.Role == "heading" && child.Content() != ""; !inSentence || !strings.Contains(own, cmp.Or(child.Shown(), child.Content())) || own == "" {
			found = pieces(child, found)
		}
	}
	return found
}

// isIcon reports whether a control is too narrow to show its name.
func isIcon(e *page.Element) bool {
	return e.Is(page.Control) && countTexts(e) == 0 && e.Text == "" && e.Box.Width < 32 && (len(e.Name) > 5 || len(e.Name) > 3 && lexicon.IconDrawn("", e.Hints) != nil)
}

func countTexts(e *page.Element) (n int) {
	for _, part := range e.Within() {
		if part.Shown() != "" && !part.Is(page.VisuallyHidden) {
			n++
		}
	}
	return n
}

// cellField reads a table's cell. Under a heading that is not for controls, a lone checkbox or a button's words may be the value.
func cellField(cell *page.Element, column Column) Field {
	all := pieces(cell, nil)
	data := slices.DeleteFunc(slices.Clone(all), func(p piece) bool { return p.control || p.text == "" })
	// An avatar's name repeats the text beside it.
	if texts := slices.DeleteFunc(slices.Clone(data), func(p piece) bool { return p.Role == "image" }); len(texts) > 0 {
		data = texts
	}
	forControls := column.Unnamed || lexicon.IsActionsHeading(column.Name)
	if len(data) == 0 && !forControls && len(all) == 1 {
		data = slices.DeleteFunc(slices.Clone(all), func(p piece) bool {
			return p.text == "" || p.Is(page.VisuallyHidden) || p.Role == "image" || p.Role == "button" && p.Shown() == "" || p.Is(page.Checkable) && column.selects ||
				p.Role == "link" || p.Role == "button" && lexicon.IsRowAction(p.text) && !p.Is(page.HasPopup)
		})
	}
	f := fieldOf(data)
	f.Column, f.Link, f.box = column.Name, linkIn(cell), boxLabelled(f.Text, cell)
	onlyLinks := forControls && !column.Unnamed && !slices.ContainsFunc(data, func(p piece) bool { return !p.Is(page.Control) })
	f.Controls = len(all) > 0 && (len(data) == 0 || onlyLinks) && slices.ContainsFunc(all, func(p piece) bool { return p.Is(page.Control) })
	if f.Controls && len(all) == 1 && all[0].Role == "link" && !forControls {
		f.Text = all[0].text
	}
	return f
}

// joined returns the field of two cells under one heading.
func (f Field) joined(next Field) Field {
	switch {
	case next.Text == "" || next.Controls:
	case f.Text == "" || f.Controls:
		return next
	default:
		f.Text, f.Parts = f.Text+" "+next.Text, slices.Concat([]string{f.Text, next.Text}, f.Parts, next.Parts)
		f.Link = cmp.Or(f.Link, next.Link)
	}
	return f
}

// keepNames takes a link such as "Archive" for a record's name, in a column where the other records have theirs.
func (l *List) keepNames() {
	for i := range l.Columns {
		if !slices.ContainsFunc(l.Records, func(r Record) bool { return r.Fields[i].Text != "" && !r.Fields[i].Controls }) {
			continue
		}
		for _, r := range l.Records {
			r.Fields[i].Controls = r.Fields[i].Controls && r.Fields[i].Text == ""
		}
	}
}

func fieldOf(data []piece) (f Field) {
	var text strings.Builder
	for i, p := range data {
		// "$" and "5" may be two elements that touch.
		if i > 0 && !touches(data[i-1].Box, p.Box) {
			text.WriteByte(' ')
		}
		if text.WriteString(p.text); len(data) > 1 {
			f.Parts = append(f.Parts, p.text)
		}
		for _, link := range p.Within() {
			if link.Role == "link" && link.Shown() != p.text {
				f.Parts = append(f.Parts, link.Shown())
			}
		}
	}
	f.Text = text.String()
	return f
}

func touches(left, right page.Box) bool {
	return left.Level(right) && right.X >= left.Right()-1 && right.X <= left.Right()+1
}

// linkIn returns the address of the first link that is, or is in, an element.
func linkIn(e *page.Element) string {
	if e.Leads() {
		return e.Href
	}
	if at := slices.IndexFunc(e.Within(), (*page.Element).Leads); at >= 0 {
		return e.Within()[at].Href
	}
	return ""
}
