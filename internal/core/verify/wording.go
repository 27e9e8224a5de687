package verify

import (
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// The words by which English pages tell of failure and success.

func anyOf(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(alternatives, "|"))
}

var (
	// failure says that something went wrong.
	failure = anyOf(
		`\b(errors?|fail(ed|ure|s)?|invalid|incorrect|wrong|denied|forbidden|unauthori[sz]ed|unable|rejected|refused|declined|reverted)\b`,
		`\b(cannot|can ?not|(can|could|did|was|were)n?['’]t|(could|did) not)\b`,
		`\bnot (be )?(valid|allowed|saved|found|sent|delivered|synced|permitted|available)\b`,
		`\b(already (exists|taken|in use|been|registered)|is taken|no longer|try again|timed out|unavailable|offline|reconnecting|oops)\b`,
	)
	// demand asks for something. It is an error in answer to a form, and a hint while one types.
	demand = anyOf(
		`\b(required|must|missing|expired|problem|sorry|a valid|too (short|long|many|large|big|low|high))\b`,
		`\b(is|does|do)( not|n['’]t)\b`, `\bplease (enter|fill|select|choose|provide|fix|correct)\b`,
	)
	// plainError is an error even where the page does not set it apart.
	plainError = anyOf(
		`^\W*(error\b.{0,3}\s\w|an? (unexpected )?error|oops|something went wrong|(we )?(could ?n[o'’]t|unable to|failed to) |invalid )`,
		`^\W*((sav(e|ing)|upload|request|payment|sync|update|login|sign.in) failed|please (enter|fill|select|choose|provide|fix|correct) )`,
		`\b(is required|is not valid|is invalid|went wrong|can(not|['’]t) be (blank|empty)|has already been taken)\W*$`,
	)
	harmless = anyOf(
		`\b(no|0|without) (errors?|problems?|failures?)\b|\b0 failed`, `(cannot|can ?not|can['’]t) be (undone|reversed|recovered)`,
		`did ?n[o'’]t (match|find|get|receive)|no results`, `“[^”]*”|"[^"]*"`,
	)
	success  = anyOf(`\b(success\w*|saved|created|updated|added|deleted|removed|sent|done|completed?|thanks?|submitted|copied)\b`)
	negation = anyOf(`\b(not|cannot|unable|failed|error|never|already|but)\b`, `n['’]t\b`)
	nothing  = anyOf(`\b(no|none|nothing|only|if|before|until|when|last|exists?)\b`)
	progress = anyOf(`^\W*\w+ing\b.{0,24}$`, `…|\.\.\.|please wait|pending`)
	// flash is what a button says for a moment.
	flash = anyOf(`!$`, `^\W*(sent|copied|done)\W*$`)

	sentenceEnd = regexp.MustCompile(`[.!](\s|$)`)
	submitWords = anyOf(`^(save|submit|create|send|pay|post|publish|register|sign up|apply|confirm|book|order|place|update|continue|next)\b`)
)

// message is what a page says in answer to a control, which it may echo: Decline, "Invitation declined".
type message struct{ text, control string }

// echoes reports whether a word is a form of one of the control's.
func (m message) echoes(word string) bool {
	for own := range strings.FieldsSeq(english.Fold(m.control)) {
		if stem := strings.TrimSuffix(own, "e"); len(stem) > 2 && (word == own || word == stem+"ed") {
			return true
		}
	}
	return false
}

// plainlyConfirms is confirms for a short line that says nothing else, which no complaint could be taken for.
func (m message) plainlyConfirms() bool {
	return m.confirms() && len(strings.Fields(m.opening())) <= 8 && !m.says(failure) && !m.says(demand) && !nothing.MatchString(m.text)
}

// confirms reports whether it opens by saying that the thing was done.
func (m message) confirms() bool {
	opening := m.opening()
	done := success.MatchString(opening)
	for word := range strings.FieldsSeq(english.Fold(opening)) {
		done = done || strings.HasSuffix(word, "ed") && m.echoes(word) && !negation.MatchString(word)
	}
	return done && !negation.MatchString(opening)
}

func (m message) says(words *regexp.Regexp) bool {
	for _, found := range words.FindAllString(harmless.ReplaceAllString(m.text, ""), -1) {
		if !m.echoes(english.Fold(found)) {
			return true
		}
	}
	return false
}

// fails reports whether it tells of a failure, even after some good news.
func (m message) fails() bool {
	return m.says(failure) && (!m.confirms() || negation.MatchString(failure.FindString(harmless.ReplaceAllString(m.text, ""))))
}

// isErrorText counts a demand only in the opening sentence; after that it is advice.
func (m message) isErrorText() bool {
	return m.fails() || message{m.opening(), m.control}.says(demand) && !m.confirms()
}

func (m message) opening() string {
	return sentenceEnd.Split(harmless.ReplaceAllString(m.text, ""), 2)[0]
}
