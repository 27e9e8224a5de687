package grammar

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Some steps have a reading, and still must not be taken at their word. Capitals and quotes mark names and
// values, so only the plain words of a step count here.

const invented = `test|sample|dummy|fake|random|realistic|relevant|suitable|appropriate|fitting|plausible|sensible|made-up|valid|invalid|different|good|catchy|friendly|meaningful|short|brief`

var (
	leftOpen = english.Pattern(`\b(with|using) (some |any )?(` + invented + `) (data|values|details|information|info|content|text|answers|titles|names)\b` +
		`|\b(write|type|enter|add|give it|with|for|use) (an?|some) (` + invented + `) \pL|\bof your (own )?(choice|choosing)\b` +
		`|\d ?% (less|more|lower|higher)($|[,.;]| (than|and|then|in|into|as)\b)|\bby \d+ ?%`)
	weighed = english.Pattern(`\bthe (most|least|cheapest|dearest|priciest|highest|lowest|largest|biggest|smallest|longest|shortest|best|worst)\b` +
		`|\b(of|for) (each|every|all)\b|\b(mentions?|occurrences?) of\b`)
	asking = english.Pattern(`^(what|which|who|whom|whose|where|why|how|when (is|are|was|were|does|did|will)|summari[sz]e|(can|could) you tell me)( |'|$)` +
		`|\b(find out|see (what|which|who|how)|tell me (who|what|which|when|where|why|how|if)|whether|how (many|much))\b`)
	howTo      = english.Pattern(`^(how (do|can|would|should) (i|you|we|one)|how to|(show|teach|tell) me how (to|i))\b`)
	politeness = english.Pattern(`^(can|could|would|will) (you|we)\b|^do you mind\b`)
	control    = english.Pattern(`\b(button|link|tab|option|checkbox|filter)($| (in|on|at|from) the \pL+$)`)
	altering   = english.Pattern(`(^|\b(and|then|so|to|please|i|you) |[,.;:] )(create|add|make(?: an?| it)|delete|remove|rename|assign|unassign|move|change|update|edit|fix|correct|` +
		`publish|unpublish|archive|invite|send|submit|post|reply|save|book|order|buy|cancel|mark|turn|enable|disable|lower|raise|increase|reduce|approve|reject|merge|insert|reopen|duplicate|upload) `)
	// These have a verb of altering, and change nothing.
	browsing = english.Pattern(`\b(go|navigate|scroll|jump|switch|back) to \pL+|\border( \pL+){0,3} by\b`)
	withheld = english.Pattern(`\b(without \pL+ing|do not|don't|but not)\b`)
)

// plainWords is a step without its quotations, its names, or the capital that it starts with.
func plainWords(step string) string {
	tokens := english.Read(withoutLiterals(step)).Skip("please|,")
	for i, token := range tokens {
		switch name := i > 0 && token.Capitalised() && token.Word != "i" && tokens[i-1].Word != "."; {
		case name && !token.Quoted && strings.HasSuffix(token.Raw, "?"):
			tokens[i].Raw = "X?"
		case name, token.Quoted:
			tokens[i].Raw = "X"
		default:
			tokens[i].Raw = strings.ToLower(token.Raw)
		}
	}
	return tokens.String()
}

var (
	describing = english.List("a|an|the|all|any|each|every|some")
	// endsLiteral is where a name gives way to a description: "Edit on the cheapest one".
	endsLiteral = english.Pattern(`[,;]|( \pL+)? (the|each|and|then) `)
)

// withoutLiterals blanks the unquoted names and values that run on past their first word: "Click Forgot password?".
func withoutLiterals(step string) string {
	readings, _ := Parse(step)
	for len(readings) > 0 {
		reading := Plainest(readings)
		if literal := literalOf(reading.Command); literal != "" && !strings.HasPrefix(step, literal) {
			if end := endsLiteral().FindStringIndex(literal); end != nil {
				literal = literal[:end[0]]
			}
			step = strings.Replace(step, " "+literal, " X", 1)
		}
		readings = reading.Then
	}
	return step
}

// literalOf returns the words of a command that are meant letter for letter, if it has such.
func literalOf(c Command) string {
	switch c.Intent {
	case Click, DoubleClick, RightClick, Hover, Check, Uncheck, Toggle:
		if words := english.Read(c.Target.Words); len(words) > 0 && words.Quotation() < 0 && (words[0].Capitalised() || c.Intent == Click && !words.StartsWith(describing)) {
			return c.Target.Words
		}
	case Type, Set, Append, Create:
		if words := english.Read(c.Value); len(words) > 0 && !c.Quoted && words[0].Capitalised() {
			return c.Value
		}
	case Visit:
		return c.Value
	case SignIn:
		if len(c.Values) > 1 {
			return c.Values[1]
		}
	}
	return ""
}

// LeavesOpen reports whether a step leaves a value to the imagination: "with test data".
func LeavesOpen(step string) bool { return leftOpen().MatchString(plainWords(step)) }

// IsGoal reports whether a step says what to achieve or find out, and not what to do.
func IsGoal(step string) bool {
	words := plainWords(step)
	readings, unreadable := Parse(step)
	readsTable := false
	Walk(readings, func(c Command) { readsTable = readsTable || c.Intent == ReadTable })
	return unreadable != nil || LeavesOpen(step) || IsQuestion(step) || howTo().MatchString(words) || weighed().MatchString(words) && !control().MatchString(words) && !readsTable
}

// IsQuestion reports whether a step wants an answer. "How do I …?" wants a demonstration.
func IsQuestion(step string) bool {
	words := plainWords(step)
	return !howTo().MatchString(words) && !checksQuotation(step) && (asking().MatchString(words) || strings.HasSuffix(words, "?") && !politeness().MatchString(words))
}

// checksQuotation reports whether a step is a check that the rules can make: `Check whether the page shows "Paid"`.
func checksQuotation(step string) bool {
	readings, err := Parse(step)
	words := english.Read(step)
	return err == nil && Plainest(readings).Intent == Expect && words.Quotation() >= 0 && words.StartsWith("check|verify|confirm") && !words.Has("tell me")
}

// AsksForChange reports whether a goal's own words say that something is to be changed.
func AsksForChange(step string) bool {
	words := plainWords(step)
	return !IsQuestion(step) && altering().MatchString(browsing().ReplaceAllString(words, "see")) && !withheld().MatchString(words)
}

var (
	relative = english.Pattern(`\b(first|second|third|last|latest|newest|oldest|earliest|recent|top|next|previous|current|today|tomorrow|yesterday|` +
		`this (week|month|year)|overdue|double|halve|same as)\b|\bby \W?\d`)
	conditional = english.Pattern(`\b(if|unless|until|each|every|all|any that|those)\b`)
	positioning = english.Pattern(`\b(?:the|my|our) (?:very )?(\w+)\b ?(\w*)`)
	notAnItem   = english.Pattern(`^(name|day|time|week|month|year|login|seen)$`)
	reckoning   = english.Pattern(`\b(how many|count|total of|sum|average|difference|compare|whether|why|summari[sz]e|list)\b|^(is|are|does|do|did|has|have|can|was|were)\b`)
)

// IsRelative reports whether a goal picks its item or value by how things stand today: "the oldest", "by 10%".
func IsRelative(step string) bool {
	words := plainWords(step)
	return relative().MatchString(words) || weighed().MatchString(words)
}

// DependsOnPage reports whether the page decides how much a goal has to do, or whether anything: "all", "if".
func DependsOnPage(step string) bool {
	return !IsQuestion(step) && conditional().MatchString(strings.NewReplacer("tell me if", "", "find out if", "").Replace(plainWords(step)))
}

// TakesReasoning reports whether a question's answer is more than some words that stand in one place.
func TakesReasoning(step string) bool {
	words := plainWords(step)
	return IsRelative(step) || reckoning().MatchString(words) || conditional().MatchString(words)
}

// Ordinals lists the positions that a step names, counting from the end if negative.
func Ordinals(step string) (positions []int) {
	for _, found := range positioning().FindAllStringSubmatch(plainWords(step), -1) {
		if n := english.Ordinal(strings.Replace(found[1], "top", "first", 1)); n != 0 && !notAnItem().MatchString(found[2]) {
			positions = append(positions, n)
		}
	}
	return positions
}
