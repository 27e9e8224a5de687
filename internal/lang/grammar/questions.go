package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// question reads those that only look a value up: "What is the price of Teapot?", "Which shelf is Dune on?".
// Any other takes a model, and so do these if there is one.
func question(p phrase) []Command {
	// "How many seats does Room 21 have?" asks for a cell, where "How many rooms are there?" asks for a count.
	if rest, counts := p.After("how many|how much"); counts && p.EndsWith("has|have") {
		p = slices.Concat(english.Read("what"), rest)
	}
	plain := strings.ToLower(p.String())
	// "The total of ORD-7" is that record's Total, where "the total of the orders" is a sum.
	if s := p.Splits("total of"); len(s) == 1 && isOneRecord(s[0].Right) {
		plain = strings.Replace(plain, "total of", "total for", 1)
	}
	if weighed().MatchString(plain) || relative().MatchString(plain) || reckoning().MatchString(plain) || conditional().MatchString(plain) {
		return nil
	}
	lookUp := func(target locator.Query) []Command {
		if target.Empty() {
			return nil
		}
		return []Command{{Intent: Read, Target: target, Exact: true}}
	}
	if thing, found := p.After("what is|what's|what are|what was|who is|who's|when is"); found {
		if thing = thing.Skip("in"); !thing.EndsWith("like|about") && thing.StartsWith("the|its|his|her|their") || strings.Contains(thing.String(), "'s ") {
			return lookUp(describe(thing))
		}
		return nil
	}
	// "Who reported it?" asks for what stands by "Reported by" or "Reporter".
	if rest, found := p.After("who"); found && len(rest) > 1 && rest[:1].IsPlain() {
		stem := english.Stem(rest[0].Word)
		role := locator.Named("who "+rest[0].Word, rest[0].Word+" by", stem+"er", stem+"or", stem+"ed by")
		if role.Words = p.String(); rest[1:].Is(thisThing) {
			return lookUp(role.With(locator.Near, locator.Some(locator.Pronoun)).Or(role, 0.01))
		}
		return lookUp(role.With(locator.Near, nounPhrase(rest[1:].Skip("for"), true)))
	}
	rest, found := p.After("what|which")
	// After "tell me", the verb comes last: "what the total is", "what seats Room 21 has".
	if thing, last := rest.Before("is|was"); found && last && thing.StartsWith("the|its") {
		return lookUp(describe(thing))
	} else if owner, last := rest.Before("has"); found && last && len(owner) > 1 && !owner.Has("does") {
		rest = slices.Concat(owner[:1], english.Read(" does"), owner[1:])
	}
	splits := rest.Splits("is|are|was|does|do")
	if !found || len(splits) == 0 || len(splits[0].Left) > 2 {
		return nil
	}
	column, owner := name(splits[0].Left), splits[0].Right.Drop("on|in|from|at|have|has")
	switch {
	case splits[0].Right.Is("selected|chosen|filled in|set|shown"), owner.Is("it|he|she|this|that"):
		return lookUp(column)
	case len(owner) == 0 || owner.IsPlain() && !hasDigit(owner.String()):
		return nil // "Which project is late?"
	}
	column.Words += " of " + owner.String()
	return lookUp(column.With(locator.Near, nounPhrase(owner, true)))
}

// isOneRecord reports whether words are a name, with at most a noun in the singular before it: "order ORD-7".
func isOneRecord(p phrase) bool {
	if p = p.Skip("the"); len(p) > 1 && p[:1].IsPlain() && english.Singular(p[0].Word) == p[0].Word {
		p = p[1:]
	}
	return len(p) > 0 && !slices.ContainsFunc(p, func(t english.Token) bool { return !t.Quoted && (!isDatum(t) || strings.HasSuffix(t.Word, "'s")) })
}
