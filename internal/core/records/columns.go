package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// What the columns of a list are called, and which of them a step means.

// lowestHeadings returns one heading for each column: of several rows of them, those with none underneath.
func lowestHeadings(head []row) (headings []*page.Element) {
	for _, r := range slices.Backward(head) {
		lower := len(headings)
		for _, cell := range r.cells {
			if !slices.ContainsFunc(headings[:lower], func(h *page.Element) bool { return isOver(cell, h) }) {
				headings = append(headings, cell)
			}
		}
	}
	if len(head) > 1 {
		slices.SortStableFunc(headings, func(a, b *page.Element) int { return cmp.Compare(a.Box.X, b.Box.X) })
	}
	return headings
}

func isOver(upper, lower *page.Element) bool {
	x, _ := lower.Box.Center()
	return upper.Box.X <= x && x < upper.Box.Right()
}

func columnsOf(headings []*page.Element, head []row) (columns []Column) {
	texts := make([]string, len(headings))
	for i := 0; i < len(headings) && len(head) > 0; i++ {
		texts[i] = headingText(headings[i])
	}
	for i, text := range texts {
		// "Sales" under Q1 and under Q2
		if text != "" && (slices.Index(texts, text) != i || slices.Contains(texts[i+1:], text)) {
			if at := slices.IndexFunc(head[0].cells, func(upper *page.Element) bool { return upper != headings[i] && isOver(upper, headings[i]) }); at >= 0 {
				text = strings.TrimSpace(headingText(head[0].cells[at]) + " " + text)
			}
		}
		columns = append(columns, Column{Name: unique(cmp.Or(text, fmt.Sprint("Column ", i+1)), columns), Unnamed: text == ""})
		columns[i].selects = slices.ContainsFunc(headings[i].Within(), func(e *page.Element) bool { return e.Is(page.Checkable) })
	}
	return columns
}

// headingText leaves out a heading's sorting arrows, its checkbox and its filter.
func headingText(heading *page.Element) string {
	words := slices.DeleteFunc(pieces(heading, nil), func(p piece) bool {
		return p.Is(page.Checkable|page.Editable|page.VisuallyHidden) || p.Has("image", "combobox") || isIcon(p.Element) || p.Shown() == "" || lexicon.IconDrawn(p.text, "") != nil && p.Role == "button" && heading.Shown() != ""
	})
	for i, p := range words {
		words[i].text = cmp.Or(p.Text, p.text)
	}
	return strings.Trim(fieldOf(words).Text, " ▲▼△▽▴▾↑↓⇅↕⬆⬇\ufe0f")
}

func unique(name string, taken []Column) string {
	for n, own := 2, name; ; n++ {
		if !slices.ContainsFunc(taken, func(c Column) bool { return c.Name == own }) {
			return own
		}
		own = fmt.Sprint(name, " ", n)
	}
}

// ColumnsCalled returns the names of the columns that some words fit best.
func ColumnsCalled(columns []Column, words, noun string) (names []string) {
	plain := func(text string) string {
		folded := strings.Fields(english.Fold(strings.NewReplacer("#", "number", "№", "number").Replace(text)))
		for i := range folded {
			folded[i] = english.Singular(folded[i])
		}
		return strings.Join(folded, " ")
	}
	want := plain(words)
	for _, fits := range []func(Column) bool{
		func(c Column) bool { return c.Name == words },
		func(c Column) bool {
			return strings.ReplaceAll(plain(c.Name), " ", "") == strings.ReplaceAll(want, " ", "")
		},
		func(c Column) bool {
			return noun != "" && (plain(c.Name) == noun+" "+want || noun+" "+plain(c.Name) == want)
		},
		func(c Column) bool {
			return english.Synonyms(plain(c.Name), want) || c.Unnamed && english.Mentions(c.hints, want)
		},
		// The unit in "Weight (kg)"
		func(c Column) bool { name, _, unit := strings.Cut(c.Name, "("); return unit && plain(name) == want },
		func(c Column) bool {
			names := []string{"title", "name"}
			return slices.Contains(names, want) && (slices.Contains(names, plain(c.Name)) && c.Unnamed || plain(c.Name) == noun)
		},
	} {
		for _, c := range columns {
			if fits(c) {
				names = append(names, c.Name)
			}
		}
		if names != nil {
			break
		}
	}
	return names
}

// DataColumns returns the columns in which the records have more than controls.
func DataColumns(columns []Column, all []Record) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool {
		hasControls := false
		for _, r := range all {
			f := r.Field(c.Name)
			if hasControls = hasControls || f.Controls; !f.Controls && f.Text != "" {
				return false
			}
		}
		return hasControls || c.Unnamed || lexicon.IsActionsHeading(c.Name)
	})
}
