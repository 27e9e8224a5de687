package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Unquoted words that describe a value, or say what is to become of it, and so are not to be typed.

const (
	dates   english.Terms = "today's date|todays date|the current date|tomorrow's date|yesterday's date"
	noValue english.Terms = "empty|blank|nothing|no value|empty string|the empty string"
	// furtherClauses start words that may as well be more of the task as more of a value.
	furtherClauses english.Terms = "but|without|unless|if|only if|only when|so that|because|except|in order to|as long as|provided that|in case|otherwise|" +
		"when you|when it|when it's|when done|once you|once it|once it's|and don't|and do not|, don't|, do not|, but"
)

// dayOf returns the day whose date a phrase starts with.
func dayOf(p phrase) (day string, found bool) {
	if !p.StartsWith(dates) {
		return "", false
	}
	if p.StartsWith("the") {
		return "today", true
	}
	return strings.TrimRight(p[0].Word, "'s"), true
}

// markDates tells the commands whose value was written "today's date" from those that have the word "today".
func markDates(commands []Command, clause phrase) {
	for i, c := range commands {
		for at := range clause {
			if day, found := dayOf(clause[at:]); found && day == c.Value {
				commands[i].Dated = true
			}
		}
		for _, field := range c.Fields {
			markDates(field, clause)
		}
	}
}

// withoutSaving drops "but don't save" from a clause that only fills in a field. One that would save by itself keeps the words, and is refused.
func withoutSaving(words phrase) (phrase, bool) {
	rest, found := words.Drop("it|yet|the form|the change|the changes|anything").
		Before("but don't save|but do not save|and don't save|and do not save|without saving|but don't submit|but do not submit|and don't submit|and do not submit|without submitting")
	if rest = rest.Drop(","); !found || len(rest) == 0 {
		return words, false
	}
	commands, _ := ownReadings(rest)
	if len(commands) == 0 || !slices.Contains([]Intent{Type, Set, Choose, Append, Clear, Replace}, commands[0].Intent) {
		return words, false
	}
	return rest, true
}
