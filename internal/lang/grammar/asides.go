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
