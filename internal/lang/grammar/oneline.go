package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Controls that have their step in the same sentence: "If …, click Save", "Click Archive in each row".

func oneLine(p phrase) Control {
	for _, form := range []func(phrase) Control{leading, trailingUntil, trailingIf, trailingEach} {
		if c := form(p); c.Kind != "" {
			return c
		}
	}
	return Control{}
}

// OpensControl reports whether a sentence starts as a condition or a loop does, and so keeps all its clauses.
func OpensControl(p english.Phrase) bool {
	p = p.Skip(leadIns)
	each, loops := p.After(eachWords)
	if rest, paged := each.After(everyPage); paged {
		return loops && OpensControl(rest)
	}
	return p.StartsWith(ifWords+"|"+elseWords+"|while|until|as long as") || loops && each.StartsWith(quantifiers) ||
		p.StartsWith(repeatWords) && p[:min(len(p), 7)].Has("times|twice|until|while")
}

func isStep(p phrase) bool {
	return len(p) > 0 && (StartsClause(p) || OpensControl(p) || ParseJump(p.String()).Kind != "" || p.Is("do nothing"))
}

func leading(p phrase) Control {
	if !OpensControl(p) || isOptional(p) {
		return Control{}
	}
	// A mark says where the step starts. Without one, only a verb that is never part of a name does.
	for _, marked := range []bool{true, false} {
		for at := 1; at < min(len(p), longestCondition); at++ {
			body := p[at:].Skip(",|:|then|and")
			if !isStep(body) || marked == (len(body) == len(p[at:])) || !marked && !startsStrongly(body) && !p[:at].Is(elseWords) {
				continue
			}
			if p[:at].Is(elseWords) && body.StartsWith(ifWords) {
				continue // "Otherwise, if …" has a condition of its own
			}
			// "On every page" could open a clause, too.
			if rest, _, paged := cutPages(body[:min(len(body), 5)]); paged && len(rest) < 3 && !body.StartsWith(strongVerbs) && body.StartsWith(pagePrepositions) {
				continue
			}
			if c := header(p[:at], false); c.Kind != "" {
				c.Body = body.String()
				return c
			}
		}
	}
	return Control{}
}

// isOptional reports whether the grammar takes a step as one whose target may be missing: "Close the banner if it appears".
func isOptional(p phrase) bool {
	readings, err := Parse(p.String())
	return err == nil && Plainest(readings).Optional
}

// lone returns the command of some words that are one clause, and whose value has a certain end.
func lone(p phrase) (Command, bool) {
	readings, err := Parse(p.String())
	if err != nil {
		return Command{}, ParseJump(p.String()).Kind != ""
	}
	first := Plainest(readings)
	open := !first.Quoted && strings.Contains(first.Value, " ") && strings.HasSuffix(p.String(), first.Value) && first.Intent != Pick && first.Intent != Click
	return first.Command, len(first.Then) == 0 && !open
}

func trailingIf(p phrase) Control {
	for _, s := range p.Splits("if|only if|but only if|unless") {
		body := s.Left.Drop(",")
		condition := pageCondition(s.Right)
		if condition == nil || !s.Term.IsPlain() || body.EndsWith("check|verify|see|tell me|ask|confirm|test|find out|even") || isOptional(p) {
			continue
		}
		// In "Delete every row unless Status is Paid" each row has its own Status.
		if loop := trailingEach(body); loop.Kind != "" && mayBeOfItem(condition) {
			loop.Body += " " + p[len(s.Left):].String()
			return loop
		}
		// In "Type Call if Stock is 0 into Notes" the condition is part of the text.
		if command, sure := lone(body); sure && (command.Intent != Type || !s.Right.Has("into") || body.Has("into")) {
			return Control{Kind: If, Condition: condition.negatedIf(s.Term.Is("unless")), Body: body.String(), Tail: tailOf(s)}
		}
	}
	return Control{}
}

func mayBeOfItem(c *Condition) (may bool) {
	c.Walk(func(part *Condition) {
		may = may || len(part.Fields) > 0 && !strings.EqualFold(part.Fields[0].Field, "page") || strings.Contains(part.Text, "{{row") || strings.Contains(part.Text, "{{item")
	})
	return may
}

func trailingUntil(p phrase) Control {
	p, most := cutMost(p)
	for _, s := range p.Splits("until|till") {
		body := s.Left.Skip("keep|keep on|repeatedly").Drop(",|repeatedly|again and again")
		if !s.Term.IsPlain() || means(body, "wait|pause|sleep|hold on|scroll") {
			break
		}
		command, sure := lone(body)
		if !sure || command.Value != "" && command.Intent != Press && command.Intent != Click {
			continue
		}
		said := s.Right
		if rest, pronoun := said.After("it|the button|the link|it's"); pronoun && command.Intent == Click {
			if said.StartsWith("it's") {
				rest = slices.Concat(english.Read(" is"), rest)
			}
			said = slices.Concat(nameOfButton(command), rest)
		}
		if condition := pageCondition(said); condition != nil {
			return Control{Kind: Repeat, Condition: condition, Most: most, Body: body.String(), Tail: tailOf(s)}
		}
	}
	return Control{}
}

// tailOf returns a trailing condition, unless a mark sets it apart from the name before it.
func tailOf(s english.Split) string {
	if s.Left.EndsWith(",") || s.Left[len(s.Left)-1].Quoted {
		return ""
	}
	return slices.Concat(s.Left[len(s.Left)-1:], s.Term, s.Right).String()
}

// nameOfButton quotes a name, so that no word of it is taken for part of the condition.
func nameOfButton(c Command) phrase {
	if core := c.Target.Core(); core != "" && !strings.Contains(core, `"`) {
		return english.Read(`"` + core + `"`)
	}
	return english.Read(c.Target.Words)
}

// notRecords are things that a page has many of, and that are in no list.
const notRecords english.Terms = "page|tab|window|text|word|field|box|checkbox|filter|cookie|cooky|change|option|section|setting|default|permission|" +
	"day|week|month|year|hour|minute|time|language|column|occurrence|instance|mention|button|link|dialog|thing|content|value"

func trailingEach(p phrase) Control {
	p, most := cutMost(p)
	p, found := fromVerb(p)
	verb := verbOf(p)
	if !found || len(verb) == 0 || tableCommand(p) != nil || means(verb, "verify|assert|ensure|make sure|expect|wait|search|filter|sort|show|view|read|tell me|replace|go") || p[len(verb):].StartsWith("that") {
		return Control{}
	}
	for at := len(verb); at < len(p)-1; at++ {
		direct := at == len(verb)
		if !p[at:].StartsWith(quantifiers) || p[at].Capitalised() || !direct && !p[:at].EndsWith("in|on|for|of|from|next to") {
			continue
		}
		things, rest := cutThings(verb, p[at:], direct)
		list := listOf(things)
		if list == nil || english.Read(list.Noun).Is(notRecords) || direct && (IsFileNoun(list.Noun) && means(verb, "download") || means(verb, "type|enter|write|choose|pick|set|clear")) {
			return Control{}
		}
		// "Tick every row" is what the box in the table's heading does, which is for one page.
		if means(verb, "tick|untick|check|uncheck|select") && !list.AllPages && list.Noun+list.Modifier == "" && list.Filter == nil {
			list.ThisPage = true
		}
		item := " it"
		if !direct && !p[:at].EndsWith("of") {
			at, item = at-len(lastPreposition(p[:at])), " in it"
		}
		body := slices.Concat(p[:at], english.Read(item), rest)
		return Control{Kind: ForEach, List: list.forLoop(), Most: most, Body: body.String(), Tentative: true}
	}
	return Control{}
}

func lastPreposition(p phrase) phrase {
	before, _ := p.Before("in|on|for|from|next to")
	return p[len(before):]
}

// cutThings parts "every overdue invoice as paid" into the things, and what the step goes on to say.
func cutThings(verb, p phrase, direct bool) (things, rest phrase) {
	for at := 2; at < len(p); at++ {
		next, joined := p[at:].After(",|and|, and|then|, then|and then")
		complement := p[at:].StartsWith("as|to") && p[at-1].Word != "assigned" && (means(verb, "mark|assign|move|label|tag|export|download|add|drag") && direct || means(verb, "set|change|update") && !direct)
		if complement && !p[at].Capitalised() || joined && opensStep(next) {
			return p[:at], p[at:]
		}
	}
	return p, nil
}

// opensStep is StartsClause for where a column's name, such as Title, could stand as well.
func opensStep(p phrase) bool {
	_, verb := fromVerb(p)
	return verb && (startsStrongly(p) || !p[0].Capitalised() && !p[:min(len(p), 4)].Has(comparing))
}

// AroundControls cuts a sentence before a clause that is a control, and after a loop whose item the rest does not speak of:
// "Open Orders, tick every row and click Export" is three steps.
func AroundControls(p english.Phrase) []english.Phrase {
	if OpensControl(p) || !p.Has(controlWords+"|all|till") || len(p) > longestCondition*2 {
		return []phrase{p}
	}
	start := 0
	for _, s := range append(p.Splits(",|;|and|, and|then|, then|and then"), english.Split{Left: p}) {
		clause := s.Left[start:]
		if len(s.Right) > 0 && !opensStep(s.Right) && !OpensControl(s.Right) {
			continue
		}
		c := oneLine(clause)
		switch {
		case c.Kind == ForEach && start == 2 && p[1:2].Is("and") && p[:1].Is(buttonVerbs) && !clause.Has(controlWords):
			return []phrase{p} // two verbs may be one button: "Restart and run all jobs"
		case c.Kind != "" && start > 0:
			return append([]phrase{p[:start].Drop(joiners)}, AroundControls(p[start:])...)
		case len(s.Right) == 0, c.Kind == ForEach && (means(clause, "open|edit") || s.Right.Has("it|its|confirm")):
			return []phrase{p}
		case c.Kind != "", OpensControl(s.Right) && (leading(s.Right).Kind != "" || HeaderLength(s.Right) > 0 || s.Right.EndsWith(colon)):
			return append([]phrase{s.Left}, AroundControls(s.Right)...)
		}
		start = len(p) - len(s.Right)
	}
	return []phrase{p}
}
