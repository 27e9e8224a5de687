// Package lexicon holds the words by which pages say what a control does and what came of it.
// Each file has one concept, and answers questions about it. A question takes text as the page shows it.
//
// A word may make errand more careful, never less. So a list that excuses a control from a check
// yields to the lists in risk.go: "Next" only turns a page, but "Pay next invoice" pays.
//
// The words in which people write tasks belong to the grammar.
package lexicon

import (
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// pattern is a regular expression that is compiled at first use, so that errand starts quickly.
type pattern func() *regexp.Regexp

// anyOf matches any of the alternatives, in either case.
func anyOf(alternatives ...string) pattern {
	return english.Pattern(`(?i)` + strings.Join(alternatives, "|"))
}

func (p pattern) matches(text string) bool { return p().MatchString(text) }

// wordsOf returns the words of a text without case, accents or punctuation, as the lists spell them.
func wordsOf(text string) english.Phrase { return english.Read(english.Fold(text)) }
