package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// List is how a step names some records: "every overdue invoice in the Billing table, on this page".
type List struct {
	Words string
	// Noun is what one record is called. It is empty for a word such as "row", which fits any list.
	Noun string
	// Modifier stands before the noun. It may be part of the list's name, as "purchase" is, or a filter, as "overdue" is.
	Modifier string
	// Name and Ordinal say which table it is.
	Name    string
	Ordinal int
	// Source may be the variable that an earlier step read records into. If it is none, Place is what its words mean as a filter.
	Source        string
	Place, Filter *Condition
	// AllPages and ThisPage say how far the list is followed, and First limits it to so many records.
	AllPages, ThisPage bool
	First              int
	// IsTable says that the words have "table" or "grid", and Each that they have "each".
	IsTable, Each bool

	// whole says that the words name a table and not its rows, and quantified that they have "each", "every" or "all".
	whole, quantified bool
}

const (
	quantifiers      english.Terms = "each|every|all|each of|all of|every one of|each one of"
	containers       english.Terms = "table|list|grid|data grid|listing"
	anyRecord        english.Terms = "row|item|record|entry|line|card|result|one|tile"
	everyPage        english.Terms = "every page|all pages|all the pages|each page|all of the pages|all its pages|every page of it"
	pagePrepositions english.Terms = "on|from|across|over|in|through|of"
	exceptWords      english.Terms = "except|except for|excluding|apart from|but not"
	filterWords      english.Terms = "where|whose|in which|for which|with|without|having|that|which|containing|mentioning|labelled|labeled|tagged|marked|named|called|" +
		"from|by|in|on|of|for|under|assigned to|due"
)

// forLoop settles how far a loop goes. "Each row" is one that the page shows, but "each invoice" is any.
func (l *List) forLoop() *List {
	l.AllPages = !l.ThisPage && (l.AllPages || l.Noun != "" || !l.Each)
	return l
}

// cutPages takes out "on every page" or "on this page", and reports whether it was there.
func cutPages(p phrase) (rest phrase, all, found bool) {
	for at := range p {
		place, placed := p[at:].After(pagePrepositions)
		after, every := place.After(everyPage)
		if every && !placed {
			// "…, all pages" and "all pages of the list"
			after, placed = after.Skip("of"), p[:at].EndsWith(",") && len(after) == 0 || at == 0 && after.StartsWith("of")
		}
		if !every {
			after, found = place.After("this page|the current page|the page|the screen|this page only|the first page")
		}
		if placed && (every || found) {
			return slices.Concat(p[:at].Drop(","), after).Drop(","), every, true
		}
	}
	return p, false, false
}

// listOf reads the words for some records, or returns nil.
func listOf(p phrase) *List {
	if s := p.Splits(exceptWords); len(s) > 0 && s[0].Term.IsPlain() && s[0].Right.Has("where|whose|that|which|with") {
		return listExcept(p, s[0])
	}
	l := &List{Words: p.String()}
	p, all, paged := cutPages(p)
	l.AllPages, l.ThisPage, l.Each = all, paged && !all, p.StartsWith("each")
	p, l.quantified = p.After(quantifiers)
	p = p.Skip("the|these|those")
	if rest, whole := p.After("whole|entire|full|complete"); whole {
		p, l.AllPages = rest, !l.ThisPage
	} else if rest, shown := p.After("visible|shown|listed|displayed"); shown {
		p, l.ThisPage = rest, true
	}
	if rest, first := p.After("first|top"); first && len(rest) > 1 {
		if l.First, _ = english.Count(rest[0].Word); l.First > 0 {
			p, l.quantified, l.Each = rest[1:], true, false
		}
	}
	l.IsTable = p.Has("table|grid")
	head, rest := cutAtFilter(p)
	if things, of := rest.After("of"); of && head.Is(containers) && things.IsPlain() {
		head, rest = cutAtFilter(things.Skip(quantifiers + "|the"))
		l.whole = true
	} else if p.EndsWith(containers) && !l.quantified && !rest.Has("in|of|from|where|whose") && len(p) > 1 && p[0].Capitalised() {
		l.whole = true
		l.name(p.Drop(containers)) // "the Expenses by Month table"
		return l
	}
	if !l.readHead(head) {
		return nil
	}
	if place, placed := rest.After("in|of|from"); placed {
		source, more := cutAtFilter(place)
		if name, isTable := source.Before(containers); isTable || source.Skip("the").Is("results|search results") {
			l.name(name.Drop("results|search results"))
			rest = more
		} else if found := variableName.FindStringSubmatch(source.Skip("the").Literal()); found != nil {
			l.Source, l.Place, rest = found[1]+found[2], recordTest(rest[:len(rest)-len(more)].Drop(",")), more
		}
	}
	if rest = rest.Skip(","); len(rest) > 0 {
		if l.Filter = joined(rest, recordTest); l.Filter == nil {
			return nil
		}
	}
	return l
}

// listExcept reads "all rows except those where Status is Paid".
func listExcept(p phrase, s english.Split) *List {
	others, all, paged := cutPages(s.Right)
	l, unwanted := listOf(s.Left.Drop(",")), joined(others.Skip("those|the|ones|rows|items|any"), recordTest)
	if l == nil || unwanted == nil {
		return nil
	}
	if unwanted.Not = !unwanted.Not; l.Filter != nil {
		unwanted = &Condition{Text: p.String(), All: []Condition{*l.Filter, *unwanted}}
	}
	if l.Words, l.Filter = p.String(), unwanted; paged {
		l.AllPages, l.ThisPage = all, !all
	}
	return l
}

func cutAtFilter(p phrase) (head, rest phrase) {
	for at := 1; at < len(p); at++ {
		if p[at:].StartsWith(filterWords+"|,") && !p[at].Capitalised() {
			return p[:at], p[at:]
		}
	}
	return p, nil
}

func (l *List) readHead(head phrase) bool {
	const longest = 4
	if len(head) == 0 || len(head) > longest || head.Has(joiners+"|"+comparing+"|"+exceptWords+"|but|as|to|it|them") {
		return false
	}
	// "Every other row" says where a record stands, and nothing that it shows.
	if l.quantified && len(head) > 1 && head[:1].IsPlain() && head.StartsWith("other|second|third|alternate|odd|even") && !head.EndsWith(containers) {
		return false
	}
	if name, whole := head.Before(containers); whole {
		l.whole = true
		l.name(name)
		return true
	}
	last := head[len(head)-1]
	// "How many seats Room 21 has" asks for one record's value.
	if head.EndsWith("has|have|had") {
		return false
	}
	if l.Noun, l.Modifier = english.Singular(last.Word), head[:len(head)-1].Drop("table|list|search").Literal(); english.Read(l.Noun).Is(anyRecord) {
		l.Noun = ""
	}
	_, isCount := english.Count(head[0].Word)
	return !last.Quoted && !hasDigit(last.Word) && !isCount && !last.Capitalised() || last.Capitalised() && !last.Quoted && l.quantified && !isCount
}

func (l *List) name(words phrase) {
	if words = words.Skip("the|this|that"); len(words) > 0 && english.Ordinal(words[0].Word) != 0 {
		l.Ordinal, words = english.Ordinal(words[0].Word), words[1:]
	}
	l.Name = words.Literal()
}

// recordTest reads one test of a filter: "where Status is Paid", "with the label bug", "on hold".
func recordTest(p phrase) *Condition {
	if between := rangeOf(p, recordTest); between != nil {
		return between
	}
	c := &Condition{Text: p.String()}
	if compared, ok := comparison(p.Skip("where|whose|in which|for which|with|having")); ok && !p.StartsWith("that|which|without|containing|mentioning") {
		c.Fields = []Comparison{compared}
		return c
	}
	rest, relative := p.After("that|which")
	if compared, ok := predicateOf(rest); ok && compared.Bound == "" && compared.Value != "" && (compared.Test == step.Contains || relative && compared.Literal && !rest[1:].Has(filterWords)) {
		c.Fields = []Comparison{compared}
		return c
	}
	rest = rest.Skip("is|are|has|have")
	rest, c.Not = rest.After("not|isn't|aren't|does not have|doesn't have|do not have|don't have|without|no|with no")
	if !relative && !c.Not && !p.StartsWith(filterWords) || p.StartsWith("where|whose|in which|for which") || len(rest) == 0 || len(rest) > 7 || rest.Has(comparing+"|than|their|its") {
		return nil
	}
	if c.Fields = Described(rest.Skip("with|having").Skip(article)); len(c.Fields) > 0 && p.Has("with|without|having|has|have") {
		c.Fields[len(c.Fields)-1].OrColumn = !rest.IsQuotation()
	}
	return c
}

// Described returns the ways in which some words may describe a record: as a column and its value, or as a value alone.
func Described(words english.Phrase) (readings []Comparison) {
	add := func(field, value phrase) {
		if value = value.Skip("the|of|:"); len(value) > 0 && (value.Quotation() < 0 || len(value) == 1) {
			readings = append(readings, Comparison{Field: field.Skip(article).Literal(), Literal: !value.IsPlain(), Verbatim: value.IsQuotation(), Assertion: step.Assertion{Test: step.Equals, Value: value.Literal()}})
		}
	}
	bare := words.Skip(filterWords + "|as")
	for at := 1; at < len(words); at++ {
		add(words[:at], words[at:])
	}
	for at := 1; at < len(bare); at++ {
		add(bare[:at], bare[at:])
		add(bare[at:], bare[:at])
	}
	add(nil, words)
	add(nil, bare)
	// A card shows its labels with no heading over them.
	if value, tagged := bare.After("label|tag|status|state|category|type|badge|name|title"); tagged || words.StartsWith("labelled|labeled|tagged|marked|named|called") {
		if add(nil, value); len(value) > 0 {
			readings[len(readings)-1].Literal = true
		}
	}
	return readings
}
