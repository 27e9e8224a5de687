package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// Owned is a noun with whose it is: "the manager of Ada", "Ada's manager".
type Owned struct {
	Noun  string
	Owner locator.Query
}

// Owners lists the ways to read words as something that another has. Nouns for a row or a control are left out, as they only say where to click.
func Owners(words string) (all []Owned) {
	p := english.Read(words)
	add := func(noun, owner phrase) {
		noun = noun.Skip(article)
		if len(noun) > 0 && len(owner) > 0 && slices.Contains([]locator.Kind{locator.Thing, locator.Text, locator.Title, locator.Image, locator.Cell}, kindOf(noun[len(noun)-1:])) {
			all = append(all, Owned{noun.Literal(), nounPhrase(owner, true)})
		}
	}
	if noun, found := p.After("its|his|her|their"); found {
		add(noun, english.Read("it"))
	}
	for _, s := range p.Splits("of|for") {
		add(s.Left, s.Right)
	}
	for at, token := range p {
		if owner, owns := strings.CutSuffix(strings.ReplaceAll(token.Text, "’", "'"), "'s"); owns && !token.Quoted {
			add(p[at+1:], english.Read(p[:at].String()+" "+owner))
		}
	}
	return all
}
