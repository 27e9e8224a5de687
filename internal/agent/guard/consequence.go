package guard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// consequence is what an action does that cannot be taken back.
type consequence string

const (
	pays    consequence = "pays"
	deletes consequence = "deletes"
	sends   consequence = "sends"
)

// commands start the name of a control that has a consequence. Of two that fit, the earlier kind wins.
var commands = []struct {
	consequence
	words english.Terms
}{
	{pays, english.List("pay|buy|purchase|donate|checkout|check out|place order|place bid|order now|book now|book and pay|bid|transfer|wire|withdraw|refund|" +
		"upgrade|renew|start subscription|subscribe for|send money|send payment|make payment|submit payment|submit order|complete order|complete purchase|" +
		"complete payment|confirm order|confirm purchase|confirm payment|confirm booking|confirm transfer|" +
		"complete booking|complete checkout|finish order|pre order|preorder|charge card|top up|add funds|" +
		"kaufen|bezahlen|zahlungspflichtig|payer|acheter|pagar|comprar|paga|acquista")},
	{deletes, english.List("delete|remove|destroy|erase|wipe|purge|trash|revoke|deactivate|terminate|drop table|drop database|move to trash|move to bin|" +
		"empty trash|empty bin|close account|cancel account|cancel subscription|cancel plan|cancel membership|cancel order|cancel booking|" +
		"cancel reservation|factory reset|clear data|clear all data|reset all data|deletion|removal|" +
		"clear history|clear all history|empty folder|empty recycle bin|discard draft|discard forever|discard permanently|move to recycle bin|loschen|entfernen|supprimer|eliminar|borrar|excluir|elimina")},
	{sends, english.List("send|resend|post|publish|share|invite|reply|forward|tweet|retweet|comment|add comment|broadcast|" +
		"submit comment|submit reply|submit post|close with comment|email to|email invoice|email receipt|" +
		"senden|absenden|envoyer|enviar|invia")},
}

var (
	filler    = english.List("yes|ok|i understand|permanently|really|now|also|please|jetzt|then|confirm|bulk|force|quick|schedule|i want to|1 click|one click")
	smallWord = english.List("a|an|the|my|your|this")
	// "Purchase history" names a page, and "Remove price filter" loses nothing.
	inert      = english.List("history|orders|date|details|settings|options|status|method|methods|address|title|code|filter|filters|sort|formatting|search")
	restorable = english.List("filter|filters|sort|sorting|formatting|search|label|tag|highlight|selection")
	// These pay if they come with a price.
	pricing   = english.List("subscribe|rent|send|order|book|get|start|join|tip|give|unlock|charge")
	agreeing  = english.List("yes|ok|confirm|continue|proceed|i understand|im sure|do it|accept")
	trashIcon = english.List("trash|delete|remove")
	sendIcon  = english.List("send|paper plane|paperplane|paper airplane")
	// "Save and send" has two clauses.
	clauses = regexp.MustCompile(`(?i)[,&]\s|\b(and|then) `)
)

// consequenceIn reads the words of a control.
func consequenceIn(name string) consequence {
	for _, clause := range clauses.Split(name, -1) {
		words := slices.DeleteFunc(english.Read(english.Fold(clause)), func(t english.Token) bool { return english.Phrase{t}.Is(smallWord) })
		if amount.MatchString(name) && words.StartsWith(pricing) {
			return pays
		}
		if found := cmp.Or(commandIn(words), commandIn(words.Skip(filler)), commandIn(words.Skip("yes|ok"))); found != "" {
			return found
		}
	}
	return ""
}

func commandIn(words english.Phrase) consequence {
	if _, undoable := words.Before(restorable); undoable && words[0].Word == "remove" {
		return ""
	}
	for _, command := range commands {
		rest, starts := words.After(command.words)
		if starts && (command.consequence == deletes || !rest.Is(inert)) || len(words) == 2 && isForeign(words[1:], command.words) {
			return command.consequence
		}
	}
	return ""
}

// isForeign reports whether a word is a command in German, which puts the verb last.
func isForeign(word english.Phrase, command english.Terms) bool {
	return word.Is(command) && strings.HasSuffix(word[0].Word, "en")
}

// consequenceAnywhere reads a question, or the parts of an address.
func consequenceAnywhere(text string, among ...consequence) consequence {
	words := english.Read(english.Fold(text))
	for _, command := range commands {
		if slices.Contains(among, command.consequence) && words.Has(command.words) {
			return command.consequence
		}
	}
	return ""
}
