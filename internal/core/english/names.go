package english

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces a name to its words: no case, accents or punctuation. A name that is all symbols keeps them.
func Fold(name string) string {
	var folded strings.Builder
	folded.Grow(len(name))
	gap := false
	write := func(r rune) {
		if gap && folded.Len() > 0 {
			folded.WriteByte(' ')
		}
		folded.WriteRune(r)
		gap = false
	}
	previous := ' '
	for _, r := range norm.NFKD.String(name) {
		switch {
		case IsWordy(r):
			write(unicode.ToLower(r))
		case r == '&':
			gap = true
			write('a')
			folded.WriteString("nd")
			gap = true
		case (r == '+' || r == '#') && (previous == 'C' || previous == 'c' || previous == '+'):
			write(r) // C, C++ and C# are three names
		case unicode.IsMark(r):
			if r > 0x36f && r < 0xfe00 { // in most scripts a mark makes another letter
				write(r)
			}
		case r != '\'' && r != '’':
			gap = true
		}
		previous = r
	}
	if folded.Len() == 0 {
		return strings.Join(strings.Fields(name), " ")
	}
	return folded.String()
}

// IsWordy reports whether a character can be part of a word.
func IsWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Mentions reports whether the text holds the words of the phrase, whole and in order.
func Mentions(text, phrase string) bool {
	folded := Fold(phrase)
	if folded == "" {
		return false
	}
	if !hasWordEdges(folded) {
		return strings.Contains(text, strings.TrimSpace(phrase)) || strings.Contains(Fold(text), folded)
	}
	return strings.Contains(" "+Fold(text)+" ", " "+folded+" ")
}

// hasWordEdges is false of symbols, and of scripts that are written without spaces.
func hasWordEdges(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < 0xe00 && IsWordy(r) })
}

// Singular undoes a regular plural, and "people".
func Singular(word string) string {
	switch {
	case word == "people":
		return "person"
	case len(word) < 4 || strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") || word == "news":
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "xes") || strings.HasSuffix(word, "ches") || strings.HasSuffix(word, "shes") || strings.HasSuffix(word, "sses"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// Slip reports whether one word is the other with a slip of the fingers: two letters swapped,
// one doubled or dropped, or in a long word one wrong. Short words and numbers are never slips.
func Slip(a, b string) bool {
	x, y := []rune(a), []rune(b)
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) < 4 || len(x)-len(y) > 1 || x[0] != y[0] || a == b || strings.ContainsFunc(a+b, unicode.IsDigit) {
		return false
	}
	at := 0
	for at < len(y) && x[at] == y[at] {
		at++
	}
	if len(x) > len(y) {
		// A letter more at the end makes another word more often than a slip.
		return slices.Equal(x[at+1:], y[at:]) && (at < len(y) || x[at] == x[at-1] || len(x) > 6)
	}
	swapped := at+1 < len(x) && x[at] == y[at+1] && x[at+1] == y[at] && slices.Equal(x[at+2:], y[at+2:])
	return swapped || len(x) >= 7 && slices.Equal(x[at+1:], y[at+1:])
}

// Each line holds names that interfaces use for one thing, folded.
var synonyms = index(
	"sign in|log in|login|signin|log on", "sign out|log out|logout|signout|log off",
	"sign up|register|signup|create account", "settings|preferences|gear|cog", "delete|remove|trash|bin|trash can",
	"new|create|add|plus|+", "edit|pencil|modify", "close|x|×|✕|✖|dismiss|cross", "search|find|magnifying glass|magnifier",
	"user menu|account menu|profile menu|avatar menu|avatar|profile picture|profile icon|user icon",
	"next|right arrow|next page|go to next page|›|»|→|>", "previous|left arrow|prev|previous page|go to previous page|‹|«|←|<", "ok|okay",
	"more|more options|more actions|three dots|ellipsis|kebab|…|...|⋯|⋮", "menu|hamburger|burger|main menu|☰",
	"notifications|bell", "cart|basket|shopping cart|bag", "refresh|reload", "help|?|question mark",
	"email|e mail|email address|mail", "phone|telephone|phone number|mobile|tel", "username|user name|user|user id",
	"postcode|postal code|zip|zip code|post code", "surname|last name|family name", "first name|given name|forename",
	"quantity|qty", "colour|color", "favourite|favorite", "organisation|organization", "repo|repository", "repos|repositories",
)

func index(lines ...string) map[string]int {
	groups := map[string]int{}
	for n, line := range lines {
		for name := range strings.SplitSeq(line, "|") {
			groups[name] = n + 1
		}
	}
	return groups
}

// Synonyms reports whether two folded names mean the same, whole or but for their first words: "new issue", "create issue".
func Synonyms(a, b string) bool {
	if group := synonyms[a]; group != 0 {
		return group == synonyms[b]
	}
	firstA, restA, _ := strings.Cut(a, " ")
	firstB, restB, _ := strings.Cut(b, " ")
	same := func(x, y string) bool { return x == y || synonyms[x] != 0 && synonyms[x] == synonyms[y] }
	return same(firstA, firstB) && same(restA, restB)
}

// Plural is the inverse of Singular, or "" for no word.
func Plural(word string) string {
	switch {
	case word == "":
		return ""
	case word == "person":
		return "people"
	case strings.HasSuffix(word, "y") && !strings.ContainsAny(word[max(len(word)-2, 0):], "aeou"):
		return word[:len(word)-1] + "ies"
	case strings.HasSuffix(word, "s") || strings.HasSuffix(word, "x") || strings.HasSuffix(word, "ch") || strings.HasSuffix(word, "sh"):
		return word + "es"
	}
	return word + "s"
}
