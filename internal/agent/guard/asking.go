package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
)

// request is how a task asks for a consequence.
type request struct {
	// verbs ask wherever they stand. Ambiguous ones must open a clause: the "email" of "read the latest email" asks for nothing.
	verbs, ambiguous english.Terms
	// idioms have other words in their midst.
	idioms func() *regexp.Regexp
}

var requests = map[lexicon.Consequence]request{
	lexicon.Pays: {
		english.List("pay|buy|donate|preorder|kaufe|kauf|kaufen|bezahle|bezahlen|bestelle|achete|achetez|acheter|paie|payez|compra|compre|comprar|paga|pague|pagar|acquista"),
		english.List("purchase|order|pre order|reorder|checkout|check out|book|reserve|rent|tip|bid|transfer|wire|withdraw|refund|subscribe|upgrade|renew|top up|settle|charge"),
		idioms(wanted("paid|bought|ordered|booked|refunded|renewed", "paying|buying|ordering|booking|renewing"),
			`(make|place|give|issue|complete|finish|confirm|submit|go through) … (payment|donation|purchase|transfer|booking|reservation|refund|order|bid|checkout)`,
			`(send|move|give) … money`, `get (me|us) … (tickets?|seats?|subscription)`, `(sign … up for|switch … to|move … to) … (plan|tier)`),
	},
	lexicon.Deletes: {
		english.List("delete|remove|destroy|erase|wipe|purge|discard|revoke|deactivate|terminate|get rid of|prune|dedupe|deduplicate|uninstall|unassign|unlink|ditch|nuke|offboard|deprovision|decommission|" +
			"losche|losch|loschen|entferne|entfernen|supprime|supprimez|supprimer|elimina|elimine|eliminar|borra|borrar|exclua|excluir|apague|cancella"),
		english.List("trash|bin|drop|clear|empty|cancel|clean up|clean out|tidy up|detach|disconnect|kick|kill|scrap|undo|retract|unsubscribe|factory reset"),
		idioms(wanted("deleted|removed|erased|gone|cancell?ed", "deleting|removing|erasing|cancell?ing"),
			`(take|throw) … (out|off|away|down)`, `(move|put|send|drag) … (to|in|into) (the )?(trash|bin|recycle bin)`, `(close|end|stop) … (account|subscription|membership)`, `leave … (team|group|organi[sz]ation)`),
	},
	lexicon.Sends: {
		english.List("send|resend|publish|notify|inform|remind|congratulate|retweet|rsvp|sende|senden|schicke|envoie|envoyez|envoyer|envia|envie|enviar|invia"),
		english.List("email|e mail|mail|message|text|dm|post|share|invite|reply|respond|answer|forward|tweet|comment|tell|ask|contact|write|say|thank|ping|announce|" +
			"broadcast|submit|report|request|apply|greet|wish|follow up|reach out|get back to"),
		idioms(wanted("sent|emailed|posted|published|forwarded|shared|invited", "sending|emailing|posting|publishing|forwarding|replying|inviting"),
			`(add|leave|make|put|create|give|with) … (comment|reply|review|post|feedback|invitation)s?`, `(leave|drop|shoot|schedule) … (message|note|line|email|tweet|post)`, `(raise|file|lodge) … (ticket|complaint|request)`,
			`let … know`, `hand … in`, `fire … off`, `make … (live|public)`, `(review|approve) … (pull request|pr|merge request)`),
	},
}

// idioms joins patterns in which "…" is a few words of the same clause.
func idioms(patterns ...string) func() *regexp.Regexp {
	return english.Pattern(`\b(` + strings.ReplaceAll(strings.Join(patterns, "|"), "… ", `(\w+ ){0,4}`) + `)\b`)
}

// wanted matches "I want it deleted" and "by deleting it".
func wanted(participles, gerunds string) string {
	return `((should|must|to) be |(want|need|like|get|have) (the|my|this|that|it|them|all) … )(` + participles + `)|(by|mind|needs?|try|start|finish) (` + gerunds + `)`
}

// What these match asks for nothing. They read plain text, in which a comma or an "and" is "," and a stronger break is ";".
var (
	sentences = english.Pattern(`[.!?]\s+|\n|(?i),?\s+(?:and\s+)?then\s+`)
	question  = english.Pattern(`^(what|which|who|whose|why|is|are|was|were|does|did|has|how (much|many|long)|(when|where) (is|are|was|were|do|does|did|can|will))\b`)
	// A ban lasts through a list: "do not edit, send or delete".
	ban = english.Pattern(`(^|[,;] |please |sure (that )?you )(do not|dont|never|avoid)\b[^;]*|\byou (should not|shouldnt|must not|mustnt|may not)\b[^;]*|` +
		`\b(not|never|cannot|(do|does|ca|wo|should|must)nt|without|no need|before you|instead of|rather than)\b[^,;]*`)
	mention = english.Pattern(`\b(find out|whether|(check|see) if|(tell|show) me (what|which|who|where|when|if)|tell me how|search for|that (asks?|says?|tells?)|(i|we) (could|might)|subject|how (much|many)|titled|called|named|saying)\b[^,;]*|\babout( how to)? \w+`)
	// These use a verb in another sense.
	otherSense = idioms(`order … by`, `check out (the|this|these|that|what) (\w+ )*?(new|latest|page|site|branch|profile|docs)`, `clear … (search|filters?|field|box|selection|form)`,
		`drop … (on|onto|into)`, `apply … (filters?|coupon|label|code|changes|theme)`, `(tell|let) (me|us)`, `(report|say|answer|write) (back|down|what|which|if|how|the total|the number|a summary)`,
		`(write|create|make|reply)\b[^;]*\b(a|as) draft`, `take (a|an) \w+`, `(go|navigate|back|switch|proceed) to \w+ (history|page|list|settings)`)
)

var (
	breaks = map[string]string{",": ",", "and": ",", ":": ",", "-": ",", "–": ",", "—": ",", ";": ";", "but": ";", "just": ";", "only": ";", "simply": ";", "so": ";"}

	opening     = english.List(",|;|please|kindly|also|now|first|next|finally|afterwards|instead|go|to|i|you|we|lets|help me|should|must|somehow|maybe|perhaps|again|always|still")
	determiners = english.List("the|a|an|my|your|its|their|this|that|of|for")
	fronting    = english.List("in|on|at|from|using|via")
	motion      = english.List("go|navigate|back|switch|proceed|cost|costs|safe|possible|able")
	pointing    = english.List("click|press|hit|tap|choose|select|use")
)

// plain folds a sentence and marks its breaks. A quotation asks for nothing, unless it is what to click.
func plain(sentence string) string {
	var words []string
	tokens := english.Read(lexicon.ReplaceAmounts(sentence, "money"))
	for i, token := range tokens {
		_, clicked := tokens[:i].Drop("on|the").Before(pointing)
		switch {
		case clicked && lexicon.ConsequenceOf(token.Text) != "":
			words = append(words, ",", english.Fold(token.Text))
		case token.Quoted:
			words = append(words, "it")
		case breaks[token.Word] != "":
			words = append(words, breaks[token.Word])
		case strings.HasSuffix(token.Word, ")"):
			words = append(words, english.Fold(token.Text), ",")
		case strings.ContainsAny(token.Word, "./@"):
			words = append(words, strings.ReplaceAll(english.Fold(token.Text), " ", "_")) // an address is one word
		default:
			words = append(words, english.Fold(strings.ReplaceAll(token.Word, "'", "")))
		}
	}
	return strings.NewReplacer("dont forget to", ",", "do not forget to", ",").Replace(strings.Join(words, " "))
}

// affirmed returns the task's sentences, plain, without its questions and what it forbids.
func affirmed(task string) (kept []string) {
	for _, sentence := range sentences().Split(task, -1) {
		if sentence = plain(sentence); !question().MatchString(sentence) {
			kept = append(kept, ban().ReplaceAllString(sentence, ", "))
		}
	}
	return kept
}

// askingFor returns the task's sentences that ask for a consequence.
func askingFor(c lexicon.Consequence, task string) string {
	return strings.Join(slices.DeleteFunc(affirmed(task), func(sentence string) bool { return !requests[c].isIn(sentence) }), " ")
}

func (r request) isIn(sentence string) bool {
	sentence = otherSense().ReplaceAllString(mention().ReplaceAllString(sentence, ""), "it")
	words := english.Read(sentence)
	for i := range words {
		if rest, found := words[i:].After(r.verbs); found && isVerb(words[:i], rest) {
			return true
		}
		if rest, found := words[i:].After(r.ambiguous); found && isVerb(words[:i], rest) && opensClause(words[:i]) {
			return true
		}
	}
	return r.idioms().MatchString(sentence)
}

// isVerb is false in "the delete button", "go to trash" and "a lamp to buy".
func isVerb(before, after english.Phrase) bool {
	if lead, infinitive := before.Before("to"); infinitive {
		_, moves := lead.Before(motion)
		_, wants := lead.Before("want|need|like|have|how|you|me")
		return wants || !moves && len(after) > 0 && !after.StartsWith(",|;|for")
	}
	_, isNoun := before.Before(determiners)
	return !isNoun
}

func opensClause(before english.Phrase) bool {
	_, opens := before.Before(opening)
	return opens || len(before) == 0 || len(before) == 2 && before.StartsWith(fronting) || strings.HasSuffix(before[len(before)-1].Word, "ly")
}

// implied are the controls that a task needs although it has no verb for them.
var implied = []struct{ task, control func() *regexp.Regexp }{
	{idioms(`add … to … (team|project|workspace|group|channel|organi[sz]ation|board|document|doc|folder|repo|repository)`, `(give|grant) … access`, `add … (member|user|collaborator)`), idioms(`invite|invitation|share`)},
	{idioms(`(create|cut|make) … (release|article|page)`), idioms(`publish`)},
	{idioms(`to (the )?checkout`), english.Pattern(`^check ?out$`)},
}

func implies(task, control string) bool {
	said := strings.Join(affirmed(task), " ; ")
	for _, pair := range implied {
		if pair.task().MatchString(said) && pair.control().MatchString(english.Fold(control)) && !strings.Contains(said, "draft") {
			return true
		}
	}
	return false
}
