package feature

import (
	"cmp"
	"fmt"
	"regexp"

	"github.com/errand/errand/internal/core/english"
)

// expectation is what a step says of the table under it, as in "I should see exactly these rows in the cart, in this order".
type expectation struct {
	// place is where to look, or "" for anywhere.
	place string
	// ofFields says that the step speaks of a form or its values.
	ofFields bool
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
	return e, true
}

// checks returns the steps that hold a page to a table of several columns.
func (e expectation) checks(t table) (steps []Step) {
	in := ""
	if e.place != "" {
		in = " in " + e.place
	}
	verify := func(line int, format string, values ...any) {
		steps = append(steps, Step{Text: "Verify that " + fmt.Sprintf(format, values...), Line: line})
	}
	if len(t.cells[0]) == 2 && (t.headed || e.ofFields) {
		if e.exact || e.ordered {
			return nil
		}
		for _, f := range t.pairs() {
			verify(f.line, "%s%s is %s", f.name, in, f.value)
		}
		return steps
	}
	for i, record := range t.records() {
		row, fields := record[0].value, record[1:]
		if e.ordered {
			row, fields = "the "+english.Nth(i+1)+" row", record
		}
		for _, f := range fields {
			verify(f.line, "the %s of %s%s is %s", f.name, row, in, f.value)
		}
	}
	if e.exact {
		verify(t.lines[0], "%s has %d rows", cmp.Or(e.place, "the table"), len(t.cells)-1)
	}
	return steps
}
