package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The step that a feature's table of rows becomes. It is one step for all of them, as no row of the page may stand for two:
//
//	Verify that the cart has exactly these rows in this order: "Item" | "Qty" / "Lamp" | "1" / "Desk" | "2"

// RowCheck is what such a step says besides its cells, which are the Values of its Command, headings first.
type RowCheck struct {
	// Width is the number of cells in a row.
	Width int
	// Name is what the step calls the table, or "".
	Name string
	// Exact allows no other rows, and Ordered says that these are the first, in this order.
	Exact, Ordered bool
}

// RowCheckStep writes the step for some rows of quoted cells, of which the first has the headings. Place may be "".
func RowCheckStep(place string, exact, ordered bool, rows [][]string) string {
	if place == "" {
		place = anyTable
	}
	text, lines := "Verify that "+place+" has ", make([]string, len(rows))
	if exact {
		text += "exactly "
	}
	if text += "these rows"; ordered {
		text += " in this order"
	}
	for i, row := range rows {
		lines[i] = strings.Join(row, " | ")
	}
	return text + ": " + strings.Join(lines, " / ")
}

const anyTable = "the table"

// rowCheck reads such a step, or returns nil.
func rowCheck(text string) []Parsed {
	if !strings.Contains(text, " these rows") {
		return nil
	}
	words, checks := english.Read(text).After("verify that")
	cuts := words.Splits("has these rows|has exactly these rows")
	if !checks || len(cuts) != 1 {
		return nil
	}
	rest, ordered := cuts[0].Right.After("in this order")
	rest, listed := rest.After(colon)
	cells, width := cellsOf(rest)
	if !listed || len(cells) < 2*width || width == 0 {
		return nil
	}
	c := Command{Intent: Expect, Values: cells, Rows: &RowCheck{Width: width, Exact: cuts[0].Term.Has("exactly"), Ordered: ordered}}
	c.Claims = []Claim{pageClaim(step.HasRows, "", false)}
	if place := cuts[0].Left; !place.Is(anyTable) {
		c.Claims[0].Target, c.Rows.Name = nounPhrase(place, true), place.Skip("the|my").Drop("table|list|grid").Literal()
	}
	return []Parsed{{Command: c, Text: text}}
}

// cellsOf returns no width unless the words are rows of quotations that are all as long.
func cellsOf(p phrase) (cells []string, width int) {
	var lengths []int
	length := 0
	for i, word := range p {
		switch {
		case i%2 == 0 && word.Quoted:
			cells, length = append(cells, word.Text), length+1
		case i%2 == 1 && word.Raw == "/":
			lengths, length = append(lengths, length), 0
		case i%2 == 0 || word.Raw != "|":
			return nil, 0
		}
	}
	if len(p)%2 == 0 || slices.ContainsFunc(lengths, func(other int) bool { return other != length }) {
		return nil, 0
	}
	return cells, length
}
