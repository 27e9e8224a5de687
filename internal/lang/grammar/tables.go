package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Table is what a step takes from a list: its records, or one figure about them.
type Table struct {
	List
	// Columns are those that the step names, and Links says that it wants the addresses of links as well.
	Columns []string
	Links   bool
	// Aggregate, if it is set, is taken of the one column, or for Count of the records.
	Aggregate Aggregate
}

// Aggregate is a figure about many records.
type Aggregate string

// The aggregates.
const (
	Count   Aggregate = "count"
	Sum     Aggregate = "sum"
	Average Aggregate = "average"
	Highest Aggregate = "highest"
	Lowest  Aggregate = "lowest"
)

var aggregates = []struct {
	Aggregate
	terms english.Terms
}{
	{Sum, "sum of|sum total of"}, {Average, "average of|average|mean of"}, {Highest, "highest|maximum of|maximum"}, {Lowest, "lowest|minimum of|minimum"},
}

const readVerbs = "read|read out|get|extract|collect|list|scrape|grab|fetch|pull|pull out|gather|give me|tell me|report|remember|note"

// table reads a clause about a list. Its columns are joined by "and", so it is tried before the step is cut there.
func (p *parser) table(start int) []Parsed {
	words := p.tokens[start:]
	if opening, _ := fromVerb(words); !means(opening.Skip(fillerWords), readVerbs+"|count|add up|sum|total|how many|what is|what's") {
		return nil
	}
	for end := 2; end <= min(len(words), longestCondition); end++ {
		rest := words[end:].Skip(joiners)
		if len(rest) > 0 && (len(rest) == len(words[end:]) || !opensStep(rest) && !rest.StartsWith("count|add up")) {
			continue
		}
		if command := tableCommand(words[:end].Drop(fillerPhrases)); command != nil {
			if reading, whole := p.goOn(cut{words[:end], words[end : len(words)-len(rest)], rest}, *command, elidedVerb{}); whole {
				return []Parsed{reading}
			}
		}
	}
	return nil
}

func tableCommand(p phrase) *Command {
	p = english.Read(strings.TrimRight(p.Skip(fillerWords).String(), "?"))
	c := &Command{Intent: ReadTable}
	for _, s := range slices.Backward(p.Splits("as|into|and call it|and remember it as|and keep it as|and save it as")) {
		if found := variableName.FindStringSubmatch(s.Right.Skip("a|the|variable|named|called").Literal()); found != nil && !s.Left.EndsWith("marked") {
			p, c.Value = s.Left.Drop(","), found[1]+found[2]
			break
		}
	}
	rest, reads := p.After(inflected(readVerbs))
	if !reads {
		rest, _ = p.After("what is|what's")
	}
	if c.Table = aggregate(rest); c.Table == nil && reads {
		c.Table = recordsOf(rest)
	}
	if c.Table == nil || english.Read(c.Table.Noun).Is(notRecords) && c.Table.Noun != "link" {
		return nil
	}
	return c
}

// aggregate reads a count or a sum. Either is of the whole list, unless the step says otherwise.
func aggregate(p phrase) (t *Table) {
	if things, counts := p.After("count|how many|the number of|the count of"); counts {
		t = counted(things, p.StartsWith("how many"))
		// "The number of seats" may be a label.
		if t != nil && p.StartsWith("the") && t.Noun != "" && (t.Filter == nil || !things.Has("where|whose|that|which")) {
			return nil
		}
	} else if column, adds := p.After("add up|sum|sum up|total up"); adds {
		t = columnOf(column, Sum, true)
	}
	// "The total price of every order" may be a column, but "the total Price of all orders" is not.
	if column, found := p.After("the total"); found && t == nil && column.Has("of all|for all|across all") && !column.StartsWith("of|for|across") {
		t = columnOf(column, Sum, false)
	}
	for _, a := range aggregates {
		if column, found := p.Skip("the").After(a.terms); found && t == nil {
			t = columnOf(column, a.Aggregate, a.Aggregate == Sum)
		}
	}
	if t != nil {
		t.AllPages = !t.ThisPage
	}
	return t
}

func counted(things phrase, asked bool) *Table {
	things, all, paged := cutPages(things)
	things = things.Drop("in total|altogether|in all")
	if asked {
		if splits := things.Splits("are there|are listed|there are|do we have|are|is|have|has"); len(splits) > 0 {
			s := splits[0]
			if things = slices.Concat(s.Left, s.Right); s.Term.Is("are|is|have|has") && !s.Right.StartsWith("in the|on this|on the|there|listed") {
				things = slices.Concat(s.Left, english.Read(" that"), s.Term, s.Right)
			}
		}
		things = things.Drop("are there|there are|there|listed|in total|altogether|do we have").Drop("that are")
	}
	if list := listOf(things); list != nil && !things.Has("does|do|did") {
		list.ThisPage = paged && !all
		return &Table{List: *list, Aggregate: Count}
	}
	return nil
}

// columnOf reads "the Total of every order". Alone says that the column's name is enough to mean a list.
func columnOf(p phrase, a Aggregate, alone bool) *Table {
	p = p.Skip("all|the|values in|values of")
	name, list := p, &List{}
	if bare, all, paged := cutPages(p); paged {
		name, list.ThisPage = bare, !all
	}
	for at := 1; at < len(p); at++ {
		things, of := p[at:].After("of|for|in|across|from|over")
		if p[at:].StartsWith("where") {
			things, of = slices.Concat(english.Read("rows"), p[at:]), true
		}
		if found := listOf(things); of && found != nil && found.Noun != "page" {
			name, list, alone = p[:at], found, alone || found.quantified || found.whole || found.Filter != nil
			break
		}
	}
	column := name.Drop("column|values")
	if len(column) == 0 || len(column) > longestColumn || column.Has(joiners) || !alone && len(column) == len(name) {
		return nil
	}
	return &Table{List: *list, Columns: []string{column.Literal()}, Aggregate: a}
}

const longestColumn = 4

// recordsOf reads "the table", "every order" and "the number and customer of every order".
func recordsOf(p phrase) *Table {
	t := &Table{}
	for _, s := range append(p.Splits("with|including|and"), english.Split{}) {
		if after, links := s.Right.Skip("the|their|its").After("links|link addresses|urls|links' addresses"); links && listOf(s.Left.Drop(",")) != nil && !after.StartsWith("of") {
			p, t.Links = slices.Concat(s.Left.Drop(","), after), true
		}
	}
	// Whoever wants "the folders with their status" wants what they are called, too.
	if s := p.Splits("with their|with its|and their|along with their"); len(s) > 0 && columnsIn(s[0].Right) != nil {
		p = s[0].Left.Drop(",")
	}
	bare, all, paged := cutPages(p)
	if names, only := bare.Before("column|columns"); only {
		t.Columns, t.AllPages, t.ThisPage = columnsIn(names), all, paged && !all
		return orNil(t, t.Columns != nil)
	}
	for _, s := range bare.Splits("of|from|for|in") {
		list, columns := listOf(s.Right), columnsIn(s.Left.Drop("column|columns"))
		if list == nil || columns == nil || s.Left.Skip("the").Is(containers) || s.Left.StartsWith(quantifiers) && english.Read(english.Singular(s.Left[len(s.Left)-1].Word)).Is(anyRecord) || s.Left.EndsWith(containers+"|rows") {
			continue
		}
		// "The price in the table" is one cell.
		last := s.Left[len(s.Left)-1].Word
		several := len(columns) > 1 || s.Left.EndsWith("column") || english.Singular(last) != last && s.Left.IsPlain() || s.Left.StartsWith(quantifiers)
		if list.quantified || several && (list.whole || list.Filter != nil && s.Right.Has("where|whose")) {
			if t.List, t.Columns = *list, columns; s.Left.Skip("all|the").Is("data|contents|content|values|everything") {
				t.Columns = nil
			}
			t.AllPages = all || !paged && (t.AllPages || list.quantified || s.Left.StartsWith(quantifiers))
			t.ThisPage = t.ThisPage || paged && !all
			return t
		}
	}
	list := listOf(p)
	if list == nil {
		return nil
	}
	t.List = *list
	t.AllPages = !t.ThisPage && (t.AllPages || t.quantified)
	head, _ := cutAtFilter(bare)
	return orNil(t, t.whole || t.quantified || t.AllPages || head.EndsWith("rows|cards|records|entries"))
}

func orNil(t *Table, ok bool) *Table {
	if !ok {
		return nil
	}
	return t
}

// columnsIn reads "the name, city and contact", or returns nil.
func columnsIn(p phrase) (names []string) {
	for p = p.Skip(quantifiers); len(p) > 0; {
		name := p
		if p = nil; len(name.Splits(",|and|, and")) > 0 {
			s := name.Splits(",|and|, and")[0]
			name, p = s.Left, s.Right
		}
		if name = name.Skip("the|its|their"); len(name) == 0 || len(name) > longestColumn || startsStrongly(name) && len(name) > 1 || english.Ordinal(name[0].Word) != 0 && name.EndsWith(anyRecord) {
			return nil
		}
		names = append(names, name.Literal())
	}
	return names
}
