package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// A scope says where or when, before the verb: "In the sidebar, click Inbox".

var (
	fronting = english.List("in|inside|within|on|at|under|from|for|next to|beside|below|above|using|as")
	temporal = english.List("once|when|after|as soon as")
)

// isScope reports whether the words only give the scope of a verb that is still to come.
func isScope(words phrase) bool {
	_, verb := fromVerb(words)
	opening := words.Skip(fillerWords)
	return !verb && (len(opening) == 0 || words.Has(temporal) || opening.StartsWith(fronting) && len(frontings(opening)) == 0)
}

// frontings lists the ways to cut a clause between its scope and its verb.
func frontings(p phrase) (cuts []english.Split) {
	for at := 2; at < len(p); at++ {
		rest, verb := fromVerb(p[at:])
		cut := english.Split{Left: p[:at].Drop(fillerPhrases), Right: rest}
		// Without a comma, the "search" of "in the search box" must not pass for the verb.
		noun := p[at-1:at].Is(article) || p[at].Capitalised() || isNoun(rest[min(1, len(rest)):])
		switch {
		case verb && p[at-1].Word == ",":
			return []english.Split{cut}
		case verb && !noun && len(rest) == len(p[at:]) && len(rest) > 1:
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

// withScope reads a clause that first says where or when, and returns what it may lend to the next.
func withScope(p phrase) (commands []Command, own elidedVerb) {
	// Every action waits for the page, so "once it has loaded" asks for nothing more.
	timed := p.Skip("and|then").StartsWith(temporal) && p.Has(",")
	if !timed {
		if p = p.Skip(fillerWords); !p.StartsWith(fronting) {
			return nil, elidedVerb{}
		}
	}
	for _, cut := range frontings(p) {
		if timed && (awaited(cut.Left) != nil || tellsOfAction(cut.Left)) {
			return nil, elidedVerb{}
		}
		if own = (elidedVerb{verb: verbOf(cut.Right), scope: cut.Left}); timed {
			own.scope = nil
		}
		commands = append(commands, inScope(predicate(cut.Right), own.scope)...)
	}
	return commands, own
}

// awaited reads "once the status is Ready", which names something that no action would wait for by itself.
func awaited(p phrase) []Claim {
	said, timed := p.Skip("and|then").After("once|when|as soon as")
	if !timed || len(said) == 0 || said.Has(",") || said.StartsWith(fillerWords) || compares(said) {
		return nil
	}
	if _, isVerb := fromVerb(said); isVerb && !said[0].Capitalised() || said.Quotation() < 0 && said[len(said)-1:].IsPlain() {
		return nil
	}
	return slices.DeleteFunc(claims(said), func(c Claim) bool { return c.Value == "" })
}

// tellsOfAction reports whether a scope tells of an action, which may be done already or still to do: "once you have clicked Next".
func tellsOfAction(scope phrase) bool {
	action, _ := fromVerb(scope.Skip("and|then").Skip(temporal).Skip("you've|i've|we've"))
	return startsStrongly(action)
}

func inScope(commands []Command, scope phrase) (situated []Command) {
	if scope == nil {
		return commands
	}
	place, _ := scope.After(fronting)
	for _, c := range commands {
		if len(place) > 0 {
			situated = append(situated, situate(c, scope, place)...)
		}
		// "In Products, open Desk Lamp" may have to go there first.
		if part := nounPhrase(place, true); scope.StartsWith("in|on|under|from|within") && part.Core() != "" && (slices.Contains(mayGoThere, c.Intent) || c.Intent == Type && !c.Target.Empty()) && !c.Exact {
			c.Scope = part
			situated = append(situated, c)
		}
	}
	return situated
}

var mayGoThere = []Intent{Open, Click, Do, Rename, Create, Search, Filter, Sort, Check, Uncheck, Pick, Read, Set, Choose, Download, DownloadAll}

// situate applies a scope to a command: it is the field that the command lacks, or narrows the target that it has.
func situate(c Command, scope, place phrase) []Command {
	narrowed := c
	if narrowed.Target = narrow(c.Target, scope); !c.Object.Empty() {
		narrowed.Object = narrow(c.Object, scope)
	}
	switch {
	case len(c.Claims) > 0 && c.Claims[0].Test.IsOfFiles():
		return nil
	case len(c.Claims) > 0 && !place.EndsWith("page|screen|tab|site|app"):
		c.Claims = slices.Clone(c.Claims)
		for i, claim := range c.Claims {
			words := claim.Test == step.Contains && claim.Target.Empty() || claim.Test == step.Shown && claim.Value != "" && isProperName(english.Read(claim.Target.Words))
			if c.Claims[i].Target = narrow(claim.Target, scope); words {
				c.Claims[i].Test, c.Claims[i].Target = step.Contains, nounPhrase(place, true)
			}
		}
		return []Command{c}
	case c.Intent.Downloads() && c.Destination.Empty():
		narrowed.Destination = nounPhrase(place, true)
	case c.Intent == Rename:
	case c.Target.Empty() && slices.Contains(mayGoThere, c.Intent) && !isPartOfPage(place):
		// With no target to narrow, the scope would be lost.
		if c.Target = describe(place); c.Intent != Search {
			return nil
		}
		c.Phrase, c.Exact = place.Skip(article).Literal(), true
		return []Command{c}
	case c.Intent == Pick:
		return []Command{{Intent: Choose, Target: describe(place), Value: c.Value}, narrowed}
	case c.Intent == Click && c.Quoted: // "For the title, use 'Plan'"
		return []Command{{Intent: Set, Target: describe(place), Value: c.Value}, narrowed}
	case c.Intent == Type && c.Target.Empty():
		if place.Is(aNewLine) {
			return []Command{{Intent: NewLine, Value: c.Value}}
		}
		if place.Skip(article).Is(promptNouns) {
			return []Command{{Intent: Accept, Value: c.Value}}
		}
		c.Target, narrowed.Target = describe(place), narrow(locator.Some(locator.Field), scope)
		narrowed.Target.Words = place.String()
		return []Command{c, narrowed}
	case c.Target.Empty() && (c.Intent == Scroll || c.Intent == Replace || c.Intent == Append || c.Intent == Upload || c.Intent == Press):
		c.Target = describe(place)
		return []Command{c}
	}
	return []Command{narrowed}
}

// isPartOfPage reports whether words name a place by its kind alone: "the sidebar".
func isPartOfPage(place phrase) bool {
	return slices.ContainsFunc(nounPhrase(place, true).Alternatives, func(r locator.Alternative) bool {
		return r.Name == "" && r.Kind != locator.Thing || r.Kind == locator.Page
	})
}
