package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/grammar"
)

// An answer in a table is kept as its column, and the cells by which the question names its row.

// cellPlaces lists the cells that could be where a question's answer was read. Those under a heading that the question names rule out the others.
func cellPlaces(s *page.Snapshot, answer, question string) []plan.Answer {
	var named, unnamed []plan.Answer
	for _, cell := range s.All(func(e *page.Element) bool { return isDataCell(e) && overlaps(textOf(e), answer) }) {
		heading := headingOf(cell)
		keys := page.Filter(cellsOf(cell.Up()), func(other *page.Element) bool {
			return other != cell && refersTo(question, textOf(other)) && !hasOnlyWordsOf(heading, textOf(other))
		})
		if len(keys) == 0 || !gives(textOf(cell), answer, question+" "+heading+" "+textOf(keys[0])) {
			continue
		}
		place := plan.Answer{Row: textOf(keys[0]), RowColumn: columnOf(keys[0]), Column: columnOf(cell), Numeric: number.MatchString(textOf(cell))}
		if len(keys) > 1 {
			place.Also = textOf(keys[1])
		}
		switch {
		case len(readCells(s, place, question)) != 1:
		case sharesWords(heading, question) && (!grammar.TakesReasoning(question) || onlyLooksUp(question, cell, keys[0])):
			named = append(named, place)
		case !grammar.TakesReasoning(question):
			unnamed = append(unnamed, place)
		}
	}
	if named != nil {
		return named
	}
	return unnamed
}

// readCells returns the text of each cell at a place.
func readCells(s *page.Snapshot, place plan.Answer, question string) (found []string) {
	// A row that the question names only in part is kept whole, and is not the row for other values.
	if place.RowColumn != "" && (!refersTo(question, place.Row) || place.Also != "" && !refersTo(question, place.Also)) {
		return nil
	}
	for _, row := range s.All(func(e *page.Element) bool { return e.Role == "row" && !e.Is(page.Inert) }) {
		cells := cellsOf(row)
		keys := holding(cells, place.Row)
		if place.RowColumn != "" {
			keys = under(keys, place.RowColumn)
		}
		if len(keys) > 0 && (place.Also == "" || len(holding(cells, place.Also)) > 0) {
			for _, cell := range under(cells, place.Column) {
				found = append(found, textOf(cell))
			}
		}
	}
	return found
}

func holding(cells []*page.Element, text string) []*page.Element {
	return page.Filter(cells, func(cell *page.Element) bool { return english.Fold(textOf(cell)) == english.Fold(text) })
}

// under returns the cells of a column. Its heading may have gained or lost the arrow that shows how it is sorted.
func under(cells []*page.Element, column string) []*page.Element {
	if exact := page.Filter(cells, func(cell *page.Element) bool { return columnOf(cell) == column || positionOf(cell) == column }); len(exact) > 0 {
		return exact
	}
	return page.Filter(cells, func(cell *page.Element) bool { return english.Fold(columnOf(cell)) == english.Fold(column) })
}

// onlyLooksUp reports whether a question that sounds like a sum or a count asks for no more than this cell:
// "the total of" under Total, or "how many" under Stock.
func onlyLooksUp(question string, cell, key *page.Element) bool {
	heading := headingOf(cell)
	rest := slices.DeleteFunc(english.Read(strings.TrimRight(question, "?")), func(t english.Token) bool {
		return t.Word == "many" || hasOnlyWordsOf(heading, t.Word)
	})
	// What stands before a row's name is its number. And where names repeat, or the question has two, it is about several rows.
	if grammar.TakesReasoning(rest.String()) || cell.Precedes(key) {
		return false
	}
	seen := map[string]bool{}
	for _, row := range rowsBeside(key.Up()) {
		for _, other := range under(cellsOf(row), columnOf(key)) {
			text := textOf(other)
			if text != "" && seen[text] || other != key && isDataCell(other) && hasOnlyWordsOf(question, text) && !english.Mentions(textOf(key), text) {
				return false
			}
			seen[text] = true
		}
	}
	return true
}

// overlaps is a quick test for the cells that [gives] may pass.
func overlaps(text, answer string) bool {
	return english.Mentions(answer, text) || english.Mentions(text, answer) || isSameNumber(text, answer)
}

// gives reports whether an answer is a cell's text: with or without its unit, or in a sentence that adds nothing to what is known.
func gives(text, answer, known string) bool {
	switch {
	case english.Fold(text) == english.Fold(answer), isSameNumber(text, answer):
		return true
	case english.Mentions(text, answer):
		return number.MatchString(answer) && len(number.FindAllString(text, 2)) == 1 && len(strings.Fields(text)) <= len(strings.Fields(answer))+2
	}
	return hasOnlyWordsOf(known+" "+text+" has have had were unit item", answer)
}

func isSameNumber(a, b string) bool {
	x, isNumber := english.Number(a)
	y, alsoNumber := english.Number(b)
	return isNumber && alsoNumber && x == y
}

// refersTo reports whether a question names what a cell holds: in full, in the plural, or by a name or number that is part of it.
func refersTo(question, text string) bool {
	question = withoutPossessives(question)
	if english.Mentions(question, text) || hasOnlyWordsOf(question, text) {
		return true
	}
	const longest = 6 // words; more are a remark that happens to have the name in it
	ids := slices.DeleteFunc(strings.Fields(question), func(word string) bool {
		return len(english.Fold(word)) < 3 || !strings.ContainsFunc(word, unicode.IsDigit)
	})
	return len(strings.Fields(text)) <= longest && slices.ContainsFunc(append(namesOf(question), ids...), func(name string) bool {
		return name != "I" && english.Mentions(text, name)
	})
}

var withoutPossessives = strings.NewReplacer("'s ", " ", "’s ", " ").Replace

// hasOnlyWordsOf reports whether a text has some words that matter, and all of them are the source's.
func hasOnlyWordsOf(source, text string) bool {
	words, known := english.Keywords(withoutPossessives(text)), english.Keywords(withoutPossessives(source))
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(known, word) })
}

func isDataCell(e *page.Element) bool {
	return e.Has("cell", "gridcell", "rowheader") && e.Up() != nil && !e.Is(page.Inert)
}

// textOf is what a cell shows, or the value of its field. One that is a control, as a heading that sorts is, has only a name.
func textOf(cell *page.Element) string {
	for _, e := range cell.Within() {
		if e.Value != "" && !e.Is(page.Masked|page.Checkable|page.VisuallyHidden) {
			return cmp.Or(cell.Content(), e.Value)
		}
	}
	return cmp.Or(cell.Content(), cell.Name)
}

func cellsOf(row *page.Element) []*page.Element {
	return page.Filter(row.Within(), func(e *page.Element) bool { return e.Up() == row })
}

// rowsBeside returns a row and those of the same part of its table.
func rowsBeside(row *page.Element) []*page.Element {
	return row.Snapshot().All(func(e *page.Element) bool { return e.Role == row.Role && e.Up() == row.Up() })
}

// columnOf is a cell's heading, or in a table without any its position.
func columnOf(cell *page.Element) string {
	if heading := cell.ColumnHeader(); heading != nil {
		return cmp.Or(heading.Content(), heading.Name, positionOf(cell))
	}
	return positionOf(cell)
}

func positionOf(cell *page.Element) string {
	cells := cellsOf(cell.Up())
	return fmt.Sprint(slices.Index(cells, cell)+1, " of ", len(cells))
}

// headingOf is a cell's heading, or in a table without any what its first row has in that place.
func headingOf(cell *page.Element) string {
	if heading := cell.ColumnHeader(); heading != nil {
		return textOf(heading)
	}
	own, top := cellsOf(cell.Up()), cellsOf(rowsBeside(cell.Up())[0])
	if len(top) != len(own) || top[0] == own[0] {
		return ""
	}
	return top[slices.Index(own, cell)].Content()
}
