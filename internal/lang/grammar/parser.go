package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

type parser struct {
	// doubt says why a clause that could be read was refused.
	doubt  string
	tokens phrase
	known  map[position][]Parsed
	// furthest is where the last clause starts that could not be read.
	furthest int
	// tried counts the words of all clauses, of which a step with n conjunctions can have n².
	tried int
}

type position struct {
	at         int
	elidedVerb string
	pairs      bool
}

// cut is a clause, the conjunction after it, and the rest of the step.
type cut struct{ words, conjunction, rest phrase }

// from reads the step from a token on, ending the first clause at each conjunction in turn.
func (p *parser) from(start int, borrowed elidedVerb) []Parsed {
	key := position{start, borrowed.scope.String() + borrowed.verb.String() + borrowed.listing.String(), borrowed.pairs}
	readings, known := p.known[key]
	if known {
		return readings
	}
	if readings = p.table(start); readings != nil {
		p.known[key] = readings
		return readings
	}
	// The merged readings take a conjunction for part of a name, as in "Save and close". They come first, and hold only if the page has that name.
	var merged []Parsed
	crossed := false // a conjunction that plainly ends the clause
	for end := start + 1; end <= len(p.tokens) && len(readings)+len(merged) < mostReadings; end++ {
		rest := p.tokens[end:].Skip(joiners)
		c := cut{p.tokens[start:end], p.tokens[end : len(p.tokens)-len(rest)], rest}
		if len(c.conjunction) == 0 && len(rest) > 0 {
			continue
		}
		if p.tried += len(c.words); p.tried > mostTried {
			break
		}
		commands, used := p.clause(c, borrowed)
		hasShorter := len(readings)+len(merged) > 0
		for _, command := range commands {
			if crossed && !c.mayBeOneName(command) {
				continue
			}
			switch reading, whole := p.goOn(c, command, used); {
			case !whole:
			case hasShorter && (command.Value == "" || command.Intent == Pick):
				merged = append(merged, mergedClause(reading)...)
			case !crossed:
				readings = append(readings, reading)
			}
		}
		ends := c.endsClause(len(commands) > 0, len(readings) > 0)
		// A button may be called "Yes, delete it".
		inName := c.conjunction.Is(and) || c.conjunction.Is(",") && slices.ContainsFunc(commands, c.mayBeOneName)
		if ends && (crossed || !inName) {
			break
		}
		crossed, end = crossed || ends, end+max(len(c.conjunction)-1, 0)
	}
	p.known[key] = append(merged, readings...)
	return p.known[key]
}

// goOn joins a command to the readings of the rest of the step, and reports whether the rest has any.
func (p *parser) goOn(c cut, command Command, used elidedVerb) (reading Parsed, whole bool) {
	command.Claims, command.OfFile = asWorded(command.Claims, c.words), asWorded(command.OfFile, c.words)
	reading = Parsed{Command: command, Text: c.words.Skip(joiners).String()}
	if len(c.rest) == 0 {
		// With nothing to follow, "Find the cheapest flight" is a goal.
		return reading, command.Intent != Locate || c.words.Quotation() >= 0 || c.words[1:].Has("row|card") && !c.words[1:].IsPlain()
	}
	if command.Intent == SignIn && c.precedesCode() {
		return reading, false
	}
	// In a check, ">" compares, or is part of the words to see.
	checks := len(command.Claims) > 0
	if checks && c.conjunction.Has(arrows) && !startsStrongly(c.rest) {
		return reading, false
	}
	next := len(p.tokens) - len(c.rest)
	lent := used.after(command, c.conjunction)
	if c.conjunction.Is("and|,|, and") {
		lent.listing = used.listingOf(c.words, command)
	}
	if reading.Then = p.from(next, lent); len(reading.Then) == 0 {
		if StartsClause(c.rest) || c.conjunction.Has(breaks) || c.conjunction[0].Word == "." {
			p.furthest = max(p.furthest, next)
		}
		return reading, false
	}
	if command.Value == "" && c.conjunction.Is(and) && c.words.EndsWith("save|create|submit") && c.rest.StartsWith(compoundEnds) && len(c.rest.Skip(compoundEnds).Drop("button|.")) == 0 {
		return reading, false
	}
	if sharesFile(reading, Plainest(reading.Then)) || sharesPredicate(reading, Plainest(reading.Then)) {
		return reading, false
	}
	if c.conjunction.Has(arrows) && command.Intent != Hover && !checks {
		reading.Intent, reading.Destination = Open, Plainest(reading.Then).Target
	}
	return reading, true
}

// compoundEnds end the name of one button, as in "Save and add another". Half of that is not worth doing.
const compoundEnds english.Terms = "add another|create another|keep editing|continue editing"

// endsClause reports whether no value can run on past the conjunction. The clause so far
// may be readable by itself, and complete if the rest of the step is readable too.
func (c cut) endsClause(readable, complete bool) bool {
	if len(c.rest) == 0 || isScope(c.words) {
		return false
	}
	// A full stop after a short word may be that of "St. Mary" or "J. Smith".
	last := c.words[len(c.words)-1]
	stop := c.conjunction[0].Word == "." && c.rest[0].Capitalised() && (last.Quoted || len(last.Text) > 3)
	opening, _ := fromVerb(c.rest)
	return startsStrongly(opening) || readable && (stop || c.conjunction.Has(breaks)) ||
		StartsClause(c.rest) && (c.conjunction.Has(breaks) || complete && !c.conjunction.Is(and))
}

func (c cut) mayBeOneName(command Command) bool {
	return (command.Intent == Click || command.Intent == Open) && c.words.Quotation() < 0 && len(c.words) <= 8
}

// mergedClause keeps of a reading what takes the conjunction for part of a name.
func mergedClause(r Parsed) []Parsed {
	// That some longer words are not on the page is true of any page.
	if r.Intent == Nothing || slices.ContainsFunc(r.Claims, func(claim Claim) bool { return claim.Not }) {
		return nil
	}
	r.Exact = true
	r.Target.Alternatives = slices.DeleteFunc(slices.Clone(r.Target.Alternatives), func(reading locator.Alternative) bool {
		inName := !reading.Loose && english.Read(reading.Name).Has(joiners)
		return !inName && !slices.ContainsFunc(reading.Relations, func(relation locator.Relation) bool {
			return english.Read(relation.Of.Words).Has(joiners) && !relation.Of.Is(locator.Page)
		})
	})
	return []Parsed{r}
}
