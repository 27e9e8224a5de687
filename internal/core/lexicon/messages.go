package lexicon

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
)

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
	// harmless has the words of an error, and is none.
	harmless = anyOf(
		`\b(no|0|without) (errors?|problems?|failures?)\b|\b0 failed`, `(cannot|can ?not|can['’]t) be (undone|reversed|recovered)`,
		`did ?n[o'’]t (match|find|get|receive)|no results`, `“[^”]*”|"[^"]*"`,
	)
	success  = anyOf(`\b(success\w*|saved|created|updated|added|deleted|removed|sent|done|completed?|thanks?|submitted|copied)\b`)
	negation = anyOf(`\b(not|cannot|unable|failed|error|never|already|but)\b`, `n['’]t\b`)
	nothing  = anyOf(`\b(no|none|nothing|only|if|before|until|when|last|exists?)\b`)
	progress = anyOf(`^\W*\w+ing\b.{0,24}$`, `…|\.\.\.|please wait|pending`)
	// flash is what a button says for a moment.
	flash    = anyOf(`!$`, `^\W*(sent|copied|done)\W*$`)
	notFound = anyOf(`\b(not|no|n['’]t) (yet )?(exists?|found|such|available)\b`)
	unchosen = anyOf(`^\W*(no \w+|nothing) (was |were )?selected`)

	sentenceEnd = anyOf(`[.!](\s|$)`)
)

// Message is what a page says in answer to a control, which it may echo: Decline, "Invitation declined".
type Message struct{ Text, Control string }

// echoes reports whether a word is a form of one of the control's.
func (m Message) echoes(word string) bool {
	for own := range strings.FieldsSeq(english.Fold(m.Control)) {
		if stem := strings.TrimSuffix(own, "e"); len(stem) > 2 && (word == own || word == stem+"ed") {
			return true
		}
	}
	return false
}

// PlainlyConfirms is Confirms for a short line that says nothing else, which no complaint could be taken for.
func (m Message) PlainlyConfirms() bool {
	return m.Confirms() && len(strings.Fields(m.opening())) <= 8 && !m.says(failure) && !m.says(demand) && !nothing.matches(m.Text)
}

// Confirms reports whether it opens by saying that the thing was done.
func (m Message) Confirms() bool {
	opening := m.opening()
	done := success.matches(opening)
	for word := range strings.FieldsSeq(english.Fold(opening)) {
		done = done || strings.HasSuffix(word, "ed") && m.echoes(word) && !negation.matches(word)
	}
	return done && !negation.matches(opening)
}

func (m Message) says(words pattern) bool {
	for _, found := range words().FindAllString(harmless().ReplaceAllString(m.Text, ""), -1) {
		if !m.echoes(english.Fold(found)) {
			return true
		}
	}
	return false
}

// Fails reports whether it tells of a failure, even after some good news.
func (m Message) Fails() bool {
	return m.says(failure) && (!m.Confirms() || negation.matches(failure().FindString(harmless().ReplaceAllString(m.Text, ""))))
}

// IsError reports whether it fails or demands something. A demand after the opening sentence is only advice.
func (m Message) IsError() bool {
	return m.Fails() || Message{m.opening(), m.Control}.says(demand) && !m.Confirms()
}

func (m Message) opening() string {
	return sentenceEnd().Split(harmless().ReplaceAllString(m.Text, ""), 2)[0]
}

// IsPlainError reports whether a text is an error even where the page does not set it apart.
func IsPlainError(text string) bool { return plainError.matches(text) }

// OnlySoundsAlarming reports whether a text has a phrase such as "0 errors" or "cannot be undone", or a quotation.
func OnlySoundsAlarming(text string) bool { return harmless.matches(text) }

// IsProgress reports whether a text says that something is still under way.
func IsProgress(text string) bool { return progress.matches(text) }

// IsFlash reports whether a text is what a button says for a moment, such as "Copied!".
func IsFlash(text string) bool { return flash.matches(text) }

// SaysNotFound reports whether a text says that something does not exist.
func SaysNotFound(text string) bool { return notFound.matches(text) }

// SaysNothingSelected reports whether a text says that nothing was selected.
func SaysNothingSelected(text string) bool { return unchosen.matches(text) }

var noResults = anyOf(`\b(no|0|zero) (\w+ ){0,2}(results?|matches|hits|found|match(ed|ing)?)\b`, `\bnothing (was )?(found|match)`, `\b(did not|didn't|could not|couldn't) (match|find) any`)

// SaysNoResults reports whether a text says that a search found nothing.
func SaysNoResults(text string) bool { return noResults.matches(text) }
