package feature

import (
	"fmt"
	"regexp"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// expectation is what a step says of the table under it, as in "I should see exactly these rows in the cart, in this order".
type expectation struct {
	// place is where to look, or "" for anywhere.
	place string
	// ofFields says that the step speaks of a form or its values.
	ofFields bool
	// namesRows says that it calls the table one, or speaks of its rows.
	namesRows bool
	// exact allows no other rows, and ordered no other order.
	exact, ordered bool
}

const (
	inOrder  english.Terms = "in this order|in that order|in order|in the same order|in the following order"
	exactly  english.Terms = "exactly|only|just"
	anywhere english.Terms = "the page|the screen|the form|the table|the fields|it|there"
	denials  english.Terms = "not|no|never|shouldn't|don't|doesn't|cannot|can't"
	someRows               = `(?:(?:the following|these|this|a table)(?: [\w-]+){0,2}?|(?:the )?[\w-]+)(?: with| like)?`
)

// expecting has the ways to say it. Whatever fits none is refused, as it may ask for more than would be checked.
var expecting = regexp.MustCompile(`(?i)^(?:` +
	`(?:only )?` + someRows + ` (?:should be|must be|are) (?:shown|visible|listed|displayed)|` +
	`(?:(?:I|we|you|the user) (?:should |must |can |will )?(?:only )?sees?|(.+?) (?:should |must )?(?:only )?(?:has|have|shows?|contains?|lists?|be))` +
	`(?: exactly| only| just)?(?: ` + someRows + `)?` +
	`)(?: (?:in|within|inside|on) ((?:the |my |").+))?$`)

func expectationOf(step string) (e expectation, ok bool) {
	words := english.Read(step)
	words, e.ordered = words.Before(inOrder)
	found := expecting.FindStringSubmatch(words.Drop(",").String())
	if found == nil || words.Has(denials+"|sorted|ordered") || found[1] != "" && found[2] != "" {
		return e, false
	}
	if place := english.Read(found[1] + found[2]); !place.Is(anywhere) {
		e.place = place.String()
	}
	e.exact, e.ofFields = words.Has(exactly), words.Has("form|fields|values|details")
	e.namesRows = words.Has("rows|row|this table|following table|a table")
	return e, true
}

// isOfRows reports whether a table of one column has a heading, and is no list of things to see one by one.
func (e expectation) isOfRows() bool { return e.exact || e.ordered || e.namesRows }

// checks returns the steps that hold a page to a table.
func (e expectation) checks(t table) (steps []Step) {
	if len(t.cells[0]) != 2 || !t.headed && !e.ofFields {
		if len(t.cells) < 2 {
			return nil
		}
		return []Step{{Text: grammar.RowCheckStep(e.place, e.exact, e.ordered, t.cells), Line: t.line}}
	}
	if e.exact || e.ordered {
		return nil
	}
	in := ""
	if e.place != "" {
		in = " in " + e.place
	}
	for _, f := range t.pairs() {
		steps = append(steps, Step{Text: fmt.Sprintf("Verify that %s%s is %s", f.name, in, f.value), Line: f.line})
	}
	return steps
}
