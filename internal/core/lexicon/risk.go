package lexicon

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Consequence is what an action does that cannot be taken back. It is empty if there is nothing of the kind.
type Consequence string

// Each consequence is a verb, as a question to the user has it.
const (
	Pays    Consequence = "pays"
	Deletes Consequence = "deletes"
	Sends   Consequence = "sends"
)

var (
	payVerbs = english.List(translated("pay|buy|purchase|transfer", func(l language) string { return l.pay }))
	// Many of these only lead to the page that takes the money.
	purchases = english.List("donate|checkout|check out|place order|place bid|order now|book now|book and pay|bid|wire|withdraw|refund|" +
		"upgrade|renew|start subscription|subscribe for|send money|send payment|make payment|submit payment|submit order|complete order|complete purchase|" +
		"complete payment|confirm order|confirm purchase|confirm payment|confirm booking|confirm transfer|" +
		"complete booking|complete checkout|finish order|pre order|preorder|charge card|top up|add funds")
	deleteVerbs = english.List(translated("delete|remove|destroy|erase|wipe|purge|revoke|deactivate|terminate|drop table|drop database|"+
		"move to trash|move to bin|move to recycle bin|empty trash|empty bin|empty folder|empty recycle bin|close account|"+
		"cancel account|cancel subscription|cancel plan|cancel membership|cancel order|cancel booking|cancel reservation|"+
		"factory reset|reset all data|clear data|clear all data|clear history|clear all history|discard draft|discard forever|discard permanently",
		func(l language) string { return l.delete }))
	sendVerbs = english.List(translated("send|resend|post|publish|share|invite|reply|forward|tweet|retweet|comment|add comment|broadcast|"+
		"submit comment|submit reply|submit post|close with comment|email to|email invoice|email receipt", func(l language) string { return l.send }))

	// commands start the name of a control that has a consequence. Of two that fit, the earlier wins.
	commands = []struct {
		Consequence
		words english.Terms
	}{
		{Pays, english.Either(payVerbs, purchases)},
		{Deletes, english.Either(deleteVerbs, "trash|deletion|removal")},
		{Sends, sendVerbs},
	}
	// The last of these lose something or nothing, depending on what they are done to.
	destructive = english.Either(payVerbs, deleteVerbs, "discard|reset|cancel|unsubscribe|ban|drop|truncate")

	amount = anyOf(`\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?(\p{Sc}|(dollars?|euros?|pounds?|usd|eur|gbp)\b)`)
	// "Save and send" has two clauses.
	clauses = anyOf(`[,&]\s|\b(and|then) `)
)

const (
	filler      english.Terms = yes + "|i understand|permanently|really|now|also|please|jetzt|then|bulk|force|quick|schedule|i want to|1 click|one click"
	determiners english.Terms = "a|an|the|my|your|this"
	// "Purchase history" names a page, and "Remove price filter" loses nothing.
	topics     english.Terms = "history|orders|date|details|settings|options|status|method|methods|address|title|code|filter|filters|sort|formatting|search"
	restorable english.Terms = "filter|filters|sort|sorting|formatting|search|label|tag|highlight|selection"
	// These pay if they come with a price.
	priced english.Terms = "subscribe|rent|send|order|book|get|start|join|tip|give|unlock|charge"
	bins   english.Terms = "trash|trash can|trashcan|bin|recycle bin|rubbish|wastebasket|deleted|deleted items|delete|remove|🗑|🗑️"
)

// IsDestructive reports whether a name has a word, anywhere in it, for losing data or money.
// It is wider than ConsequenceOf, and is for keeping errand from guessing at such a control.
func IsDestructive(name string) bool { return wordsOf(name).Has(destructive) }

// ConsequenceOf returns what pressing a control of this name does.
func ConsequenceOf(name string) Consequence {
	for _, clause := range clauses().Split(name, -1) {
		words := slices.DeleteFunc(wordsOf(clause), func(t english.Token) bool { return english.Phrase{t}.Is(determiners) })
		if words.StartsWith(priced) && amount.matches(name) {
			return Pays
		}
		if found := cmp.Or(commandIn(words), commandIn(words.Skip(filler)), commandIn(words.Skip("yes|ok|okay"))); found != "" {
			return found
		}
	}
	return ""
}

func commandIn(words english.Phrase) Consequence {
	if words.EndsWith(restorable) && words[0].Word == "remove" {
		return ""
	}
	for _, command := range commands {
		rest, starts := words.After(command.words)
		// German puts the verb last.
		ends := len(words) == 2 && words[1:].Is(command.words) && strings.HasSuffix(words[1].Word, "en")
		if starts && (command.Consequence == Deletes || !rest.Is(topics)) || ends {
			return command.Consequence
		}
	}
	return ""
}

// ConsequenceIn returns the first of the given consequences that a question mentions anywhere.
func ConsequenceIn(question string, among ...Consequence) Consequence {
	words := wordsOf(question)
	for _, command := range commands {
		if slices.Contains(among, command.Consequence) && words.Has(command.words) {
			return command.Consequence
		}
	}
	return ""
}

// ConsequenceOfAddress finds a verb that stands alone, as in /items/7/delete and ?action=delete.
func ConsequenceOfAddress(u *url.URL) Consequence {
	parts := strings.Split(u.Path, "/")
	for _, name := range []string{"action", "do", "op", "cmd", "_method"} {
		parts = append(parts, u.Query().Get(name))
	}
	for _, part := range parts {
		switch words := wordsOf(part); {
		case len(words) > 2:
		case words.StartsWith("delete|destroy|remove|purge"):
			return Deletes
		case words.Is("pay|buy|transfer"):
			return Pays
		case words.StartsWith("send"):
			return Sends
		}
	}
	return ""
}

// ConsequenceOfIcon returns what a control without words does, from its class names and the like.
func ConsequenceOfIcon(hints string) Consequence {
	switch words := english.Read(hints); {
	case words.Has("send|paper plane|paperplane|paper airplane"):
		return Sends
	case words.Has("trash|delete|remove"):
		return Deletes
	}
	return ""
}

// IsTitle tells "Remove old logo from the footer", which names an issue, from "Yes, delete this project and its files".
func IsTitle(name string) bool {
	const longestCommand = 4 // words
	words := wordsOf(name).Skip(filler)
	return len(words) > longestCommand && !words[1:].StartsWith("this|these|my|your|selected")
}

// IsBin reports whether the words are those of a place to throw things away: "Trash", "Drop here to delete".
func IsBin(words english.Phrase) bool {
	const longest = 6 // words
	return words.Is(bins) || len(words) <= longest && words.StartsWith("drop|drag|move to|release") && words.EndsWith(bins)
}

// ReplaceAmounts puts a word in the place of each amount of money.
func ReplaceAmounts(text, word string) string { return amount().ReplaceAllLiteralString(text, word) }
