package grammar

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Unreadable says that a step has no reading.
type Unreadable struct {
	Step, Clause, Example string
	doubt                 string
}

func (u *Unreadable) Error() string {
	what := fmt.Sprintf("cannot read %q", u.Step)
	if u.Clause != u.Step {
		what = fmt.Sprintf("cannot read %q in %q", u.Clause, u.Step)
	}
	if u.doubt != "" {
		return what + ": " + u.doubt
	}
	return fmt.Sprintf("%s as something to do on the page; write it like `%s`, with any text to type in quotes", what, u.Example)
}

// Bounds on the work for text that is no step at all.
const (
	longestStep  = 600
	mostReadings = 60
	mostTried    = 30_000
)

var (
	joiners = english.List(",|;|.|and|then|and then|&|after that|followed by|>|->|→|»|›")
	breaks  = english.List(";|then|after that")
	arrows  = english.List(">|->|→|»|›")
	and     = english.List("and|&")
	holding = regexp.MustCompile(`(?i)(^|, |then )hold (?:down )?(?:the )?(shift|ctrl|control|cmd|command|alt)(?: key)?(?: down)? and click\b`)
	thanks  = regexp.MustCompile(`(?i)([.?!,])\s*(many )?(thanks|thank you|cheers)( a lot)?[.!]*$`)
)

// Parse returns the readings of a step's first clause, the likeliest first. The error is an *Unreadable.
func Parse(step string) ([]Parsed, error) {
	if rows := rowCheck(step); rows != nil {
		return rows, nil
	}
	text, doubt := reworded(step)
	if doubt != "" {
		return nil, &Unreadable{Step: step, Clause: step, doubt: doubt}
	}
	p := parser{tokens: request(text), known: map[position][]Parsed{}}
	if forbids(p.tokens) {
		return []Parsed{{Command: Command{Intent: Nothing}, Text: step}}, nil
	}
	if visit, next := arrival(p.tokens); next == len(p.tokens) && next > 0 {
		return []Parsed{visit}, nil
	} else if next > 0 && len(p.tokens) <= longestStep {
		if visit.Then = p.from(next, elidedVerb{}); len(visit.Then) > 0 && p.tried <= mostTried {
			return []Parsed{visit}, nil
		}
	} else if len(p.tokens) <= longestStep {
		if readings := p.from(0, elidedVerb{}); len(readings) > 0 && p.tried <= mostTried {
			return readings, nil
		}
	}
	stuck := p.tokens[p.furthest:]
	unreadable := &Unreadable{Step: step, Clause: step, Example: exampleFor(stuck), doubt: p.doubt}
	if p.furthest > 0 {
		unreadable.Clause = stuck.String()
	}
	return nil, unreadable
}

// request is the step without its thanks, or the question mark of "Could you …?".
func request(step string) phrase {
	step = answerFirst(thanks.ReplaceAllString(step, "$1"))
	if at := holding.FindStringIndex(step); at != nil && !strings.ContainsAny(step[:at[0]], "\"'“‘«`") {
		step = holding.ReplaceAllString(step, "$1$2-click") // its "and" joins no clauses
	}
	if english.Read(step).Skip("please|,").StartsWith("can|could|would|will|do you|what|what's|which|who|who's|when") {
		step = strings.TrimRight(step, "? ")
	}
	words := inOrder(joinSelectors(english.Read(step)))
	bare := words.Drop(fillerPhrases)
	// Those that no comma sets apart may be part of a name, as in "Try again", and are left for the clause.
	if tail := words[len(bare):]; len(bare) > 0 && !bare.EndsWith(joiners) {
		return words[:len(words)-len(tail.Skip(politeWords))]
	}
	return bare
}

// inOrder rewrites "tick Urgent before clicking Save" and "click Save after ticking Urgent" as two clauses in the order of doing.
func inOrder(p phrase) phrase {
	for _, s := range p.Splits("before|after") {
		action := s.Right.Skip("you|i|we")
		_, leads := fromVerb(s.Left)
		does := len(action) > 0 && !action[0].Capitalised() && (len(action) < len(s.Right) || strings.HasSuffix(action[0].Word, "ing")) && means(action, "click|press|hit|type|enter|choose|select|tick|untick|set|fill|save|submit")
		if !leads || !does || s.Left.Has(joiners) || action.Drop(".").Has(joiners) || means(s.Left, "wait|verify|check that|make sure") {
			continue
		}
		first, second := s.Left, action.Drop(".")
		if s.Term.Is("after") {
			first, second = second, first
		}
		return slices.Concat(first, english.Read(", then"), spaced(second))
	}
	return p
}

// forbids reports whether a step only warns against something. Nothing is done that no step asks for, so it needs no action.
func forbids(p phrase) bool {
	return p.Drop(".").Is("do nothing") || p.Skip(fillerWords).StartsWith("don't|do not|never") && !p.Has(joiners) && !p.Has("see|forget")
}

// Plainest returns the likeliest reading that does not hang on the page having one exact name.
func Plainest(readings []Parsed) Parsed {
	return readings[max(slices.IndexFunc(readings, func(r Parsed) bool { return !r.Exact }), 0)]
}

// StartsClause reports whether the words open a new instruction, rather than go on with one.
func StartsClause(p english.Phrase) bool {
	if _, verb := fromVerb(p); verb || opensHTTP(p) {
		return true
	}
	opening := p.Skip(fillerWords)
	setsScope := (opening.StartsWith(fronting) || opening.StartsWith(temporal)) && len(frontings(opening)) > 0
	return setsScope || len(opening) > 1 && opening[:min(len(opening), 8)].Has(modals)
}

// MayBeName reports whether words that could open a clause could also be what a control says: "Click More, then Print card".
func MayBeName(p english.Phrase) bool {
	return p[0].Capitalised() && !startsStrongly(p) && !p[:1].Is(fillerWords)
}
