package task

import (
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
)

// marker is a word such as "password", with the rest of its step.
type marker struct{ before, word, after english.Phrase }

// clause returns what precedes the word since the last punctuation mark.
func (m marker) clause() english.Phrase {
	if splits := m.before.Splits(english.List(",|;|:|(|.")); len(splits) > 0 {
		return splits[len(splits)-1].Right
	}
	return m.before
}

// valuesAfter reads what directly follows. An ordinary word counts only where the sentence leaves no doubt.
func (m marker) valuesAfter() english.Phrase {
	const longestOwner = 4 // words, as in "the password for the admin account is …"
	after := m.after
	for n := 2; after.StartsWith(english.List("for|of")) && n <= longestOwner && n < len(after); n++ {
		if after[n:].StartsWith(stating) || after[n].Word == "to" {
			after = after[n:]
		}
	}
	_, isDefinite := m.before.Before(english.List("the"))
	if after.StartsWith(english.List("to")) && m.clause().StartsWith(sending) || after.StartsWith(english.List("of")) && isDefinite && !m.isGiven() {
		return nil // whom it goes to, or whose it is
	}
	rest := after.Skip(linking)
	stated := rest.StartsWith(stating) || after.StartsWith(english.List("to|from"))
	if rest = rest.Skip(stating); len(rest) == 0 || len(rest[0].Text) < 4 || !m.takes(rest, stated) {
		return nil
	}
	if after.StartsWith(english.List("from")) && len(rest) > 2 && rest[1].Word == "to" {
		return english.Phrase{rest[0], rest[2]}
	}
	return rest[:1]
}

func (m marker) isGiven() bool {
	before := m.before.Drop(owning)
	_, given := before.Before(giving)
	return given || len(before) == 0
}

// takes reports whether the first of some words is the secret, and not the name of a token or more of the sentence.
func (m marker) takes(words english.Phrase, stated bool) bool {
	text := words[0].Text
	standsOut, hasDigit := words[0].Quoted || isOdd(text), strings.ContainsFunc(text, unicode.IsDigit)
	switch {
	case m.word.Is(passwordWords):
		return standsOut || (stated || m.isGiven()) && !words.StartsWith(ordinary) && !m.clause().Has(discussing)
	case stated:
		return standsOut
	case m.word.StartsWith(english.List("pin|cvv|cvc")):
		return hasDigit && !strings.Contains(text, " ")
	}
	return standsOut && (m.isGiven() || hasDigit && strings.ContainsFunc(text, unicode.IsLetter))
}

// valueFurtherOn reads "the password that I use here is hunter2" and "if it asks for a password, use hunter2".
func (m marker) valueFurtherOn() english.Phrase {
	const reach = 8
	for at := 0; at < min(len(m.after), reach) && m.word.Is(passwordWords) && !m.after.StartsWith(ordinaryCompound); at++ {
		if m.after[at:].StartsWith(english.List("and|then|;|.")) {
			break
		}
		rest, found := m.after[at:].After(english.List("is|use|type|enter|try"))
		if found && len(rest) > 0 && isKeyLike(rest[0]) && !rest[1:].StartsWith(english.List("into|in|as")) {
			return rest[:1]
		}
	}
	return nil
}

var ordinaryCompound = english.List("reset|recovery|page|form|link|policy|manager|dialog|screen|section|tab|settings")

// valueBefore reads "use hunter2 as the password" and "hunter2 is my password".
func (m marker) valueBefore() english.Phrase {
	before := m.before.Drop(owning)
	rest := before.Drop(english.List("into|in|as|for|for both|is"))
	if len(rest) == 0 || len(rest) == len(before) || m.after.StartsWith(ordinaryCompound) || m.after.StartsWith(aboutSecrets) {
		return nil
	}
	value := rest[len(rest)-1:]
	if _, isEntered := rest[:len(rest)-1].Before(giving); value[0].Quoted || isOdd(value[0].Text) && len(value[0].Text) > 1 || isEntered && !value.Is(ordinary) && before[len(rest)].Word != "is" {
		return value
	}
	return nil
}
