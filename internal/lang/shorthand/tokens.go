package shorthand

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// token is a word, or all that stands in a pair of quotation marks.
type token struct {
	text       string
	quoted     bool
	start, end int
}

// There are no escapes, which a shell would make hard to write. A value that has one kind of mark goes in another kind.
var tokenPattern = regexp.MustCompile(`(?:"([^"]*)"|'([^']*)'|“([^”]*)”)(?:\s+|\.?\s*$)|\S+`)

func split(sentence string) (tokens []token) {
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(sentence, -1) {
		t := token{text: strings.TrimSpace(sentence[at[0]:at[1]]), start: at[0]}
		t.end = t.start + len(t.text)
		for group := 2; group < len(at); group += 2 {
			if at[group] >= 0 {
				t.text, t.quoted = sentence[at[group]:at[group+1]], true
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// span is the sentence from the first of the tokens to the last, as it was written.
func span(sentence string, tokens []token) string {
	return sentence[tokens[0].start:tokens[len(tokens)-1].end]
}

// is takes words in lower case, with | between them.
func (t token) is(words string) bool {
	return !t.quoted && slices.Contains(strings.Split(words, "|"), strings.ToLower(t.text))
}

var elementPattern = regexp.MustCompile(`^\[(\d{1,9})\]\.?$`)

// element is 0 unless the token is an element's number.
func (t token) element() (n int) {
	if found := elementPattern.FindStringSubmatch(t.text); found != nil && !t.quoted {
		n, _ = strconv.Atoi(found[1])
	}
	return n
}

// mayEndClause reports whether what follows the token may be another action, or the token more than part of a value.
func (t token) mayEndClause() bool {
	return t.quoted || t.is("and|then") || strings.TrimRight(t.text, ".,;") != t.text || strings.TrimLeft(t.text, `"'“`) != t.text
}
