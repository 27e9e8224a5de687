package grammar

import (
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// The checks that only a list's records can settle: "there are 23 customers", "there are no rows where Status is Suspended".

// recordCount reads how many records there are said to be, and which. It returns nil for words that name none.
func recordCount(p phrase) []Claim {
	list, count := some(p)
	if list == nil {
		return nil
	}
	return []Claim{{Assertion: count, Some: list, Target: locator.Query{Words: list.Words}}}
}

// noneOf is recordCount for the denial of some things.
func noneOf(things phrase) []Claim {
	return recordCount(slices.Concat(english.Read("no"), spaced(things.Skip("the|a|an|any"))))
}

// isFiltered reports whether a claim counts only the records that pass some test.
func isFiltered(c Claim) bool { return c.Some != nil && c.Some.Filter != nil }

// cutCount takes "no", "3" or "more than 3" off the words for some things. With none of them, there is at least one.
func cutCount(p phrase) (things phrase, count step.Assertion) {
	var limit step.Bound
	things = p
	for _, b := range bounds {
		if rest, found := p.After(b.terms); found && limit == "" {
			things, limit = rest, b.Bound
		}
	}
	count = step.Assertion{Test: step.HasCount, Bound: limit}
	if len(things) > 0 {
		if n, isCount := english.Count(things[0].Word); isCount {
			count.Value = strconv.Itoa(n)
			return things[1:], count
		} else if len(things) > 1 && variableAlone(things[0]) {
			count.Value = things[0].Text
			return things[1:], count
		}
	}
	if count.Bound, count.Value = step.AtLeast, "1"; p.StartsWith("no") {
		count.Bound, count.Value = "", "0"
	}
	return p, count
}

const namingWords english.Terms = "named|called|titled|entitled|labelled|labeled|saying|that says|which says|with the text|with text|with the name|with the title|with the label|about|containing|mentioning"

// describes reports whether some words pick things out by what is true of them. A page that has such things need not have those words.
// Introduced says that "no" stands before them, after which a capital starts no name.
func describes(p phrase, introduced bool) bool {
	things := p.Skip("the|a|an|any")
	if len(things) == 0 {
		return false
	}
	introduced = introduced || p.StartsWith("a|an|any") && !p[0].Capitalised()
	if !introduced && len(things) == len(p) && p[0].Capitalised() {
		return false
	} else if hasTest(things) {
		return true
	}
	head, rest := cutAtFilter(things)
	// What follows a plural is said of it: "products costing over 100".
	if at := slices.IndexFunc(head, isPlural); at >= 0 && at < len(head)-1 && head[:at+1].IsPlain() && (len(head) > at+2 || !head[at+1:].IsPlain()) && kindOf(head[len(head)-1:]) == locator.Thing {
		head, rest = things[:at+1], things[at+1:]
	}
	noun := head[len(head)-1:]
	if !noun.IsPlain() && (!introduced || !isPlural(noun[0]) || len(rest) == 0) || hasDigit(noun[0].Text) || variableAlone(noun[0]) || head.Quotation() >= 0 {
		return false
	}
	// The locator can tell that there is no "Delete button for Budget".
	kind := kindOf(noun)
	if kind != locator.Thing && kind != locator.Row && kind != locator.Result || head.Has(namingWords) || noun.Is("error|errors|spinner|page") {
		return false
	}
	if place, placed := rest.After("in|on|of|from|under"); placed {
		_, rest = cutAtFilter(place)
	}
	if len(rest) > 0 {
		name, named := rest.After(namingWords)
		return !named || len(name) > 0 && name[1:].Has("where|whose|with|without|that|which")
	}
	// "No Suspended customers", but "the Apollo project"
	return len(head) > 1 && (isPlural(noun[0]) || introduced && head.IsPlain())
}

// inList says which list some counts are of: "the Orders table".
func inList(counts []Claim, list phrase) []Claim {
	for _, c := range counts {
		c.Some.name(list.Drop(containers))
		c.Some.IsTable = list.EndsWith("table|grid")
	}
	return counts
}

func isPlural(t english.Token) bool { return english.Singular(t.Word) != t.Word }

// namesRecord reports whether some words start with a noun for a record: "customer named Quartz", "row for Ada".
func namesRecord(p phrase) bool {
	kind := kindOf(p)
	return len(p) > 1 && p[:1].IsPlain() && !p.IsPlain() && !p.Has("error|errors|spinner") && (kind == locator.Thing || kind == locator.Row || kind == locator.Result) || len(p) > 2 && kind == locator.Thing && p[1:].StartsWith(namingWords)
}

func ofRecord(claims []Claim) []Claim {
	for i := range claims {
		claims[i].OfRecord = true
	}
	return claims
}

// hasTest reports whether some words have a clause or a limit, as "a balance above $100" has.
func hasTest(p phrase) bool {
	return slices.ContainsFunc(p.Splits("where|whose|over|under|above|below|than|between|at least|at most|before|after|exceeding"), func(s english.Split) bool {
		return s.Term.IsPlain() && !s.Left.Has(namingWords) && (s.Term.Is("where|whose") || startsWithFigure(s.Right) || hasDigit(s.Right[0].Text) && s.Right[:1].IsPlain())
	})
}
