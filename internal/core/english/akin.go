package english

import "strings"

// Each line holds words that people and pages use for much the same thing. They are further apart than synonyms.
var akin = index(
	"edit|change|alter|modify|amend|update", "delete|remove|drop|trash|erase", "new|create|add|insert", "run|execute|start|launch|trigger",
	"download|export", "view|show|open|see|display|inspect|detail", "keep|continue", "clear|reset", "duplicate|copy|clone", "cancel|discard",
	"setting|preference|configuration|configure", "previous|prev", "hide|collapse", "refresh|reload",
)

// Akin reports whether two folded words are forms of one word, or say much the same.
func Akin(a, b string) bool {
	group := akin[Singular(a)]
	return Stem(a) == Stem(b) || group != 0 && group == akin[Singular(b)]
}

// Stem is what the regular forms of a folded word share: "edit", "edits" and "editing". It need not be a word.
func Stem(word string) string {
	const shortest = 3
	word = Singular(word)
	for _, ending := range []string{"ing", "ed", "e"} {
		if stem, cut := strings.CutSuffix(word, ending); cut && len(stem) >= shortest {
			return stem
		}
	}
	return word
}
