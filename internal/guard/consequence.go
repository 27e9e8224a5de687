package guard

import (
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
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
		"kaufen|bezahlen|zahlungspflichtig|payer|acheter|pagar|comprar|paga|acquista")},
	{deletes, english.List("delete|remove|destroy|erase|wipe|purge|trash|revoke|deactivate|terminate|drop table|drop database|move to trash|move to bin|" +
		"empty trash|empty bin|close account|cancel account|cancel subscription|cancel plan|cancel membership|cancel order|cancel booking|" +
		"cancel reservation|factory reset|clear data|clear all data|reset all data|loschen|entfernen|supprimer|eliminar|borrar|excluir|elimina")},
	{sends, english.List("send|resend|post|publish|share|invite|reply|forward|tweet|retweet|comment|add comment|broadcast|" +
		"senden|absenden|envoyer|enviar|invia")},
}

var (
	filler    = english.List("yes|ok|i understand|permanently|really|now|also|please|jetzt")
	smallWord = english.List("a|an|the|my|your|this")
	// "Order history" names a page, and "Remove filter" loses nothing.
	inert     = english.List("history|orders|date|details|settings|options|status|method|methods|address|title|code|filter|filters|sort|formatting|search")
	agreeing  = english.List("yes|ok|confirm|continue|proceed|i understand|im sure|do it|accept")
	trashIcon = english.List("trash|delete|remove")
)

// consequenceIn reads the words of a control.
func consequenceIn(name string) consequence {
	words := slices.DeleteFunc(english.Read(english.Fold(name)), func(t english.Token) bool { return english.Phrase{t}.Is(smallWord) })
	// "Save and send" has two.
	for _, clause := range strings.Split(words.String(), " and ") {
		phrase := english.Read(clause).Skip(filler)
		for _, command := range commands {
			if rest, starts := phrase.After(command.words); starts && !rest.Is(inert) || len(phrase) == 2 && isForeign(phrase[1:], command.words) {
				return command.consequence
			}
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

// deed is an action as the page words it.
type deed struct {
	consequence
	words   string
	control *page.Element
	// confirms says that it answers a question which an earlier action raised.
	confirms bool
}

func deedOf(action run.Action, target *page.Element, s *page.Snapshot) deed {
	switch action.Verb {
	case run.Accept:
		if s.Prompt != nil {
			return deed{consequence: consequenceAnywhere(s.Prompt.Message, pays, deletes, sends), words: s.Prompt.Message, confirms: true}
		}
	case run.Navigate:
		if u, err := url.Parse(action.Value); err == nil {
			return deed{consequence: consequenceOfAddress(u), words: u.Path}
		}
	case run.Click, run.DoubleClick:
		return deedOfControl(target)
	case run.Choose:
		if target != nil && target.Type == "select" && consequenceIn(action.Value) == deletes {
			return deed{consequence: deletes, words: action.Value, control: target}
		}
		if target != nil && target.Role == "menuitem" {
			return deedOfControl(target)
		}
	case run.Press:
		return deedOfKey(action.Value, target)
	case run.Type, run.Fill, run.Append:
		// Text is typed as keys, so a space presses a button and a new line sends a chat's message.
		if target != nil && action.Verb == run.Type && !target.Is(page.Editable) || strings.Contains(action.Value, "\n") && target != nil && target.Type == "rich" && isComposer(target) {
			return deedOfKey("Enter", target)
		} else if target != nil && target.Has("button", "link") {
			return deedOfControl(target)
		}
	}
	return deed{}
}

// consequenceOfAddress finds a verb that stands alone, as in /items/7/delete and ?action=delete.
func consequenceOfAddress(u *url.URL) consequence {
	parts := strings.Split(u.Path, "/")
	for _, name := range []string{"action", "do", "op", "cmd", "_method"} {
		parts = append(parts, u.Query().Get(name))
	}
	for _, part := range parts {
		switch words := strings.Fields(english.Fold(part)); {
		case len(words) == 0 || len(words) > 2:
		case slices.Contains([]string{"delete", "destroy", "remove", "purge"}, words[0]):
			return deletes
		case slices.Contains([]string{"pay", "buy", "transfer"}, words[0]) && len(words) == 1:
			return pays
		case words[0] == "send":
			return sends
		}
	}
	return ""
}

func deedOfControl(target *page.Element) deed {
	control := target.Closest(func(e *page.Element) bool { return e.Is(page.Control) })
	if control == nil {
		control = target // its listener may be further up, where no one can see it
	}
	if control == nil || control.Is(page.Editable|page.Checkable) || control.Has("tab", "combobox", "option", "columnheader") || control.Is(page.Opener) && !control.Has("button") {
		return deed{}
	}
	dialog := control.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") || e.Is(page.Modal) })
	d := deed{words: control.Caption(), control: control, confirms: dialog != nil}
	// A page may show one name and give screen readers another.
	for _, name := range []string{control.Text, control.Caption()} {
		if found := consequenceIn(name); found != "" {
			d.consequence, d.words = found, name
		}
	}
	const longestCommand = 4 // words; a longer link is a title
	switch folded := english.Read(english.Fold(d.words)); {
	case control.Role == "link" && (len(folded) > longestCommand || d.consequence == sends && !folded.StartsWith(english.List("send"))):
		d.consequence = "" // "Reply" and "Share" lead to a form
	case d.consequence == "" && control.Name == "" && control.Content() == "" && english.Read(control.Hints).Has(trashIcon), d.words == "🗑" || d.words == "🗑️":
		d.consequence, d.words = deletes, "delete"
	case d.consequence == "" && dialog != nil && folded.StartsWith(agreeing) && !slices.ContainsFunc(dialog.Within(), isField):
		d.words = dialog.Name + " " + dialog.Content()
		d.consequence = consequenceAnywhere(d.words, pays, deletes, sends)
	}
	return d
}

func isField(e *page.Element) bool { return e.Is(page.Editable) }

func deedOfKey(chord string, focus *page.Element) deed {
	field := focus.Closest(isField)
	switch key := chord[strings.LastIndex(chord, "+")+1:]; {
	case field == nil && (key == "Delete" || key == "Backspace"):
		return deed{consequence: deletes, words: "delete", control: focus}
	case field == nil && (key == "Enter" || key == "Space" || key == " "):
		return deedOfControl(focus)
	case field == nil || key != "Enter" || field.IsSearch() || chord == "Shift+Enter":
		return deed{}
	case field.Form() != nil && (!field.Is(page.Multiline) || chord != key):
		if submits := page.Filter(field.Form().Within(), func(e *page.Element) bool { return e.Is(page.Submits) }); len(submits) > 0 {
			return deedOfControl(submits[0])
		}
	case field.Form() != nil && field.Type == "textarea":
		return deed{}
	}
	if isComposer(field) {
		return deed{consequence: sends, words: "send", control: field}
	}
	return deed{}
}

var composing = english.List("message|reply|chat")

func isComposer(field *page.Element) bool {
	return english.Read(english.Fold(field.Caption() + " " + strings.Join(field.Aliases, " "))).Has(composing)
}
