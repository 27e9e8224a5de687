package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// Words at the end of a name that may as well be a remark to errand.

// courtesies hardly ever end a name, as the other remarks may.
const courtesies english.Terms = "please|thanks|thank you|for me|as well|pls|plz|thx"

var remarks = politeWords + "|" + english.Asides + "|" + asides +
	"|now|first|next|last|today|tomorrow|tonight|later|soon|also|instead|anyway|already|once more|here|finally|completely|permanently|forever"

// RemarkAfter returns the remark that follows a name in a clause, or "", and whether it is mere courtesy.
func RemarkAfter(clause, name string) (remark string, courtesy bool) {
	p, length := english.Read(clause), len(english.Read(name))
	for end := length; end < len(p); end++ {
		rest, found := p[end:].After(remarks)
		if found && p[end].Word != "," && p[end-length:end].String() == name {
			words := p[end : len(p)-len(rest)]
			return words.String(), words.Is(courtesies)
		}
	}
	return "", false
}

// withRemark adds the readings in which the polite words that a clause ends in belong to its record's name.
func withRemark(c Command, clause phrase) Command {
	bare := clause.Drop(politeWords)
	if len(bare) == len(clause) || len(bare) == 0 || bare[len(bare)-1].Quoted || bare.EndsWith(",") {
		return c
	}
	tail := " " + clause[len(bare):].String()
	c.Object, c.Target = lengthened(c.Object, bare.String(), tail), withLongerPlaces(c.Target, bare.String(), tail)
	return c
}

// lengthened puts first the names that end a clause, with a tail added.
func lengthened(d locator.Query, clause, tail string) locator.Query {
	longer := locator.Query{Words: d.Words}
	for _, r := range d.Alternatives {
		if r.Name != "" && strings.HasSuffix(clause, r.Name) {
			r.Name, r.Quoted = r.Name+tail, true
			longer.Alternatives = append(longer.Alternatives, r)
		}
	}
	return longer.Or(d, 0)
}

func withLongerPlaces(d locator.Query, clause, tail string) locator.Query {
	d.Alternatives = slices.Clone(d.Alternatives)
	for i, r := range d.Alternatives {
		d.Alternatives[i].Relations = slices.Clone(r.Relations)
		for j, relation := range r.Relations {
			d.Alternatives[i].Relations[j].Of = lengthened(relation.Of, clause, tail)
		}
	}
	return d
}
