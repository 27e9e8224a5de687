package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

// Consent returns what to ask the user before an action, or "" if it needs no approval.
func (g *Guard) Consent(action run.Action, target *page.Element, s *page.Snapshot) string {
	if action.By == "" || g.rules.Yes || action.By == run.Memory && g.rules.Reviewed {
		return ""
	}
	d := deedOf(action, target, s)
	if d.consequence == "" || d.confirms && d.consequence == g.approved || g.covers(d, s) {
		return ""
	}
	what := action.String()
	if action.Row != "" {
		what += fmt.Sprintf(" in the row %q", action.Row)
	} else if s.Prompt != nil {
		what += fmt.Sprintf(" %q", page.Shorten(s.Prompt.Message, 100))
	}
	who := map[run.Source]string{run.Model: "The model", run.Memory: "A model's plan"}[action.By]
	return fmt.Sprintf("%s would %s on %s. That %s something, and the task did not ask for it.", who, what, hostOf(s.URL), d.consequence)
}

// Taken notes that an action goes ahead, so that the dialog which it raises needs no approval of its own.
func (g *Guard) Taken(action run.Action, target *page.Element, s *page.Snapshot) {
	if !action.Verb.Types() && action.Verb != run.Check {
		g.approved = deedOf(action, target, s).consequence
	}
}

// requests are the verbs by which a task asks for each consequence.
var requests = map[consequence]english.Terms{
	pays: english.List("pay|buy|purchase|order|reorder|checkout|check out|book|reserve|rent|donate|tip|bid|transfer|wire|withdraw|refund|subscribe|upgrade|" +
		"renew|top up|settle|send money|place|make a payment|make a donation|make a purchase|make a transfer|make a booking|issue a refund|" +
		"complete the purchase|complete the order|complete the checkout|complete checkout|complete the payment|finish the checkout|finish checkout|" +
		"confirm the order|submit the order"),
	deletes: english.List("delete|remove|destroy|erase|wipe|purge|trash|bin|discard|drop|clear|empty|revoke|deactivate|terminate|cancel|get rid of|" +
		"throw away|throw out|clean up|clean out|prune|dedupe|deduplicate|uninstall|unassign|unlink|detach|kick|take out|take off|take down|" +
		"close my account|close the account|move to trash|move to the trash|factory reset"),
	sends: english.List("send|resend|email|e-mail|mail|message|text|dm|post|publish|share|invite|reply|respond|answer|forward|tweet|retweet|comment|" +
		"tell|notify|remind|ask|contact|write|say|thank|ping|announce|broadcast|submit|report|request|apply|review|greet|let"),
}

var (
	// A verb after one of these starts a clause: the "email" of "read the latest email" asks for nothing.
	opening    = english.List("and|then|please|also|now|just|first|next|finally|afterwards|permanently|to|i|you|we|so|but|only|instead|,|;|:|-")
	pointing   = english.List("click|press|hit|tap|choose|select|use")
	inquiring  = regexp.MustCompile(`^(what|which|who|whose|where|when|why|is|are|was|were|does|did|has|how (much|many|long)|find out|check (if|whether)|(tell|show) me (what|which|who|where|when|if|whether|how (much|many)))\b`)
	sentences  = regexp.MustCompile(`[.!?]\s+|\n|(?i),?\s+(?:and\s+)?then\s+`)
	forbidding = english.List("not|don't|dont|never|without|no|avoid")
	resuming   = english.List("but|just|only|instead|;")
	remark     = regexp.MustCompile(`\b(add|leave|make|put|create|give|with) (\w+ ){0,3}(comment|reply|review|post|feedback|invitation)s?\b|\bleave (\w+ ){0,2}(message|note)\b`)
	passive    = regexp.MustCompile(`\b(?:should|must|to) be (deleted|removed|sent|posted|published|paid)\b`)
	passives   = map[string]consequence{"deleted": deletes, "removed": deletes, "sent": sends, "posted": sends, "published": sends, "paid": pays}
	// These are never what a task means unless it says so.
	grave = english.List("account|accounts|workspace|organization|organisation|repository|database|everything|all")
)

// covers reports whether the task asked for a deed.
func (g *Guard) covers(d deed, s *page.Snapshot) bool {
	asking := askingFor(d.consequence, g.rules.Task)
	if asking == "" {
		// A site's own link or code goes to its user, and carries no words of the model's.
		return d.consequence == sends && (g.handsInOwnWords(d.control) || english.Read(english.Fold(d.words)).Has(english.List("code|reset link|magic link|sign in link|login link")))
	}
	return d.consequence != deletes || (d.confirms || namesAllThatIsGrave(asking, d.words)) && !g.meansAnotherRow(d.control, s)
}

// askingFor returns the task's sentences that ask for a consequence.
func askingFor(c consequence, task string) (asking string) {
	for _, sentence := range sentences.Split(task, -1) {
		if words := affirmed(english.Read(strings.TrimRight(sentence, "?!"))); !inquiring.MatchString(english.Fold(sentence)) && asks(c, words) {
			asking += " " + words.String()
		}
	}
	return asking
}

// affirmed leaves out what a sentence forbids.
func affirmed(sentence english.Phrase) (kept english.Phrase) {
	forbidden := false
	for i, token := range sentence {
		if word := sentence[i : i+1]; word.Is(forbidding) && (token.Word != "no" && token.Word != "without" || i == 0) {
			forbidden = true
		} else if forbidden = forbidden && !word.Is(resuming); !forbidden {
			kept = append(kept, token)
		}
	}
	return kept
}

func asks(c consequence, words english.Phrase) bool {
	plain := english.Fold(slices.DeleteFunc(slices.Clone(words), func(t english.Token) bool { return t.Quoted }).String())
	if found := passive.FindStringSubmatch(plain); found != nil && passives[found[1]] == c || c == sends && remark.MatchString(plain) {
		return true
	}
	for i := range words {
		if i > 0 && !words[i-1:i].Is(opening) && !strings.ContainsAny(words[i-1].Word, ")") {
			continue
		}
		if rest, found := words[i:].After(requests[c]); found && !isForTheUser(words[i], rest) && (c != pays || words[i].Word != "place" || rest.Has(english.List("order|bid"))) {
			return true
		}
		if rest, found := words[i:].After(pointing); found && consequenceIn(rest.Skip(english.List("on|the")).Literal()) == c {
			return true
		}
	}
	return false
}

// isForTheUser tells "tell me the total" from "tell Ada".
func isForTheUser(verb english.Token, rest english.Phrase) bool {
	return slices.Contains([]string{"tell", "let", "report", "say", "answer", "write"}, verb.Word) &&
		(len(rest) == 0 || rest.StartsWith(english.List("me|us|back|down|what|which|whether|if|how|the total|the number|a summary")))
}

func namesAllThatIsGrave(asking, command string) bool {
	said := english.Read(english.Fold(asking))
	return !slices.ContainsFunc(english.Read(english.Fold(command)), func(t english.Token) bool {
		switch {
		case !(english.Phrase{t}).Is(grave):
			return false
		case t.Word == "all" || t.Word == "everything":
			return !said.Has(english.List("all|everything|every|each|empty|clear|wipe"))
		case strings.HasPrefix(t.Word, "account") && said.Has(english.List("user|member|customer|profile")):
			return false
		}
		return !slices.ContainsFunc(said, func(own english.Token) bool {
			return len(own.Word) >= 3 && strings.HasPrefix(t.Word, own.Word[:min(len(own.Word), 6)]) || own.Word == "db"
		})
	})
}

// meansAnotherRow reports whether the task names something that only other rows with the same control show.
func (g *Guard) meansAnotherRow(control *page.Element, s *page.Snapshot) bool {
	if control == nil || control.Row() == "" || english.Read(english.Fold(g.rules.Task)).Has(english.List("all|every|each|except|other|others|but|before|after|below|above|under")) {
		return false
	}
	var names []string
	for i, token := range english.Read(g.rules.Task) {
		if token.Quoted || i > 0 && token.Capitalised() || strings.ContainsAny(token.Text, "0123456789@") && len(token.Text) > 2 {
			names = append(names, token.Text)
		}
	}
	isNamed := func(e *page.Element) bool {
		row := e.Closest(func(around *page.Element) bool { return around.Has("row", "listitem") })
		return row != nil && slices.ContainsFunc(names, func(name string) bool { return consequenceIn(name) == "" && english.Mentions(row.Content(), name) })
	}
	return !isNamed(control) && slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Role == control.Role && e.Is(page.Control) && consequenceIn(e.Caption()) == deletes && isNamed(e)
	})
}

// handsInOwnWords reports whether a control sends a form that holds nothing but what the task gave, as "Send" on a contact form may.
func (g *Guard) handsInOwnWords(control *page.Element) bool {
	form := control.Closest(func(e *page.Element) bool { return e.Has("form", "dialog") })
	task := english.Read(english.Fold(g.rules.Task))
	if form == nil || task.Has(forbidding) || task.Has(english.List("draft|drafts")) {
		return false
	}
	filled := page.Filter(form.Within(), func(e *page.Element) bool { return isField(e) && e.Value != "" })
	return len(filled) > 0 && !slices.ContainsFunc(filled, func(e *page.Element) bool { return !english.Mentions(g.rules.Task, e.Value) })
}
