package grammar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// doubtOf says why an unquoted value at the end of a clause has no certain end, or "".
// "Login fails again" may be a title or a title and a remark, and so may "Update docs asap".
// The words are the clause without the polite ones that it ends in.
func doubtOf(commands []Command, words, clause phrase) string {
	if len(words) == 0 || words[len(words)-1].Quoted {
		return ""
	}
	polite := clause.Drop(".|,|;|!|?|:")
	if polite = polite[min(len(words), len(polite)):]; !polite.StartsWith(politeWords) {
		polite = nil
	}
	for _, c := range commands {
		if doubt := doubtOf(slices.Concat(c.Fields...), words, clause); doubt != "" {
			return doubt
		}
		value := english.Read(c.Value)
		if short := withoutTail(c, value); len(short) < len(value) && strings.HasSuffix(words.String(), c.Value) {
			return eitherValue(c.Value, short.String())
		}
		if c.Intent != Type && c.Intent != Set && c.Intent != Create || len(value) == 0 || !strings.HasSuffix(words.String(), c.Value) || value.StartsWith("it|the same") {
			continue
		}
		bare, last := value.Drop(english.Asides), value[len(value)-1]
		switch {
		case len(bare) > 0 && len(bare) < len(value) && !last.Capitalised():
			return eitherValue(c.Value, bare.String())
		case len(polite) > 0 && (len(value) > 1 && !isDatum(last) || polite.Is("again") && c.Intent != Type && !strings.ContainsAny(last.Text, "0123456789@")):
			return eitherValue(c.Value+" "+polite.String(), c.Value)
		}
	}
	return ""
}

func eitherValue(long, short string) string {
	return fmt.Sprintf("its value could be %q or %q; put the one that you mean in quotes", long, short)
}

const (
	// partsOfApps end words that say where something is done: "from the row's menu".
	partsOfApps english.Terms = "menu|dropdown|settings|preferences|tab|button|icon|sidebar|toolbar|the top|the bottom|the left|the right|its row|his row|her row"
	// placingWords lead to them.
	placingWords english.Terms = "in|on|at|from|using|via|under"
)

// withoutTail cuts an unquoted value where the rest of it reads as more of the task: another clause, a place in the app, a remark, a time.
func withoutTail(c Command, value phrase) phrase {
	if !slices.Contains([]Intent{Type, Set, Create, Rename, Search, Replace}, c.Intent) || value.Quotation() >= 0 {
		return value
	}
	for at := 1; at < len(value); at++ {
		tail := value[at:]
		clause, joined := tail.After("and|,|, and")
		goesOn := joined && len(clause) > 1 && !clause[0].Capitalised() &&
			(startsWithVerb(clause) && clause.Has("it|them|the") || clause.StartsWith("the|its") && clause[1:].Has("to"))
		remark := strings.HasPrefix(tail[0].Text, "(") && len(tail) > 2 && english.Read(strings.Trim(tail.String(), "()")).Has(copulas+"|it's|it|i|we|you|not|just")
		timed := c.Intent == Create && (tail.StartsWith("where") || len(tail) > 1 && tail.StartsWith("on|from|at|due") && hasDigit(tail[1].Text))
		further := tail.StartsWith(furtherClauses) && len(tail) > 1 && tail[:1].IsPlain()
		if goesOn || further || remark || timed || tail.StartsWith(placingWords) && len(tail) > 2 && tail.EndsWith(partsOfApps) || tail.StartsWith("to check|to be sure|to make sure|to see if|while you're") {
			return value[:at]
		}
	}
	return value
}

// withoutHarmlessRemark drops a closing remark in brackets that only asks for something to be left as it is.
func withoutHarmlessRemark(p phrase) phrase {
	if outside, inside, found := parenthesis(p); found && len(inside) > 1 && inside.StartsWith("keep|leave|don't|do not") && !inside[0].Capitalised() {
		return outside
	}
	return p
}
