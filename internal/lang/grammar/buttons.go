package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
)

var itself = english.List("it|them|this|that|changes|the changes|my changes|your changes|the change|the form|form|the page|everything")

// doButton reads a verb as the name of its button: "save", "delete the Budget row".
func doButton(verb, rest phrase) []Command {
	word := verb.String()
	for _, base := range strings.Split(buttonVerbs+"|refresh|reload|pause", "|") {
		if verb.Is(inflected(base)) {
			word = base
		}
	}
	button := locator.Query{Words: strings.TrimSpace(word + " " + rest.String()), Alternatives: []locator.Alternative{{Name: word, Action: len(rest) > 0}}}
	c := Command{Intent: Do, Phrase: word}
	if word == "submit" || word == "save" {
		c.Intent = Submit
	}
	object := rest.Skip(article)
	whole := name(slices.Concat(english.Read(word), object))
	if len(object) == 0 || rest.Is(itself) {
		if c.Target = button.Or(whole, 0); c.Intent == Do && rest.Is(thisThing) {
			c.Object = locator.Some(locator.Pronoun)
			c.Target = button.With(locator.Near, c.Object).Or(c.Target, 0.01)
		}
		return []Command{c}
	}
	if rest.Has("which|so|because") || rest[1:].Has("that") || len(rest) > 10 {
		return nil
	}
	c.Target = locator.Query{Words: button.Words}.Or(whole, 0).Or(paraphrase(slices.Concat(english.Read(word), spaced(rest))), 0)
	_, placed := rest.After(prepositions)
	switch {
	case placed:
		c.Target = c.Target.Or(narrow(button, rest), 0)
	case object.StartsWith("selected|ticked|checked") && len(object) <= 2 && object.IsPlain() && word != "duplicate":
		c.Target = c.Target.Or(locator.Named(word+" selected", word), 0.02)
	case rest[0].Word == "a" || rest[0].Word == "an":
		if rest.Has("named|called|titled") {
			return nil
		}
		c.Intent, c.Exact = Do, true
	case len(object) == 1 && len(rest) == 2 && !isDatum(object[0]) && !object[0].Quoted && !rest.StartsWith("that") && !object.Is("result|match"):
		// "The issue" is the one that is open. For what cannot be taken back, the page must say that it is one.
		if lexicon.IsDestructive(word) && word != "cancel" && word != "discard" && word != "reset" || slices.Contains([]string{"archive", "trash", "close", "approve", "reject"}, word) {
			button.Alternatives[0].Noun = strings.ToLower(rest.String())
			c.Target = c.Target.Or(button, 0.01)
		} else {
			c.Target = c.Target.Or(name(english.Read(word)), 0.01).Or(button, 0.14)
		}
	case word == "create" && rest.Has("named|called|titled"), word == "add" && rest.Has("named|called|titled"):
		return nil
	default:
		c.Intent, c.Object = Do, nounPhrase(rest, true)
		c.Target = c.Target.Or(button.With(locator.For, c.Object), 0).Or(aroundObject(word, rest), 0).Or(inPartOfPage(word, rest), 0.01)
		if len(object) == 1 && rest.StartsWith("that") {
			button.Alternatives = []locator.Alternative{{Name: word, Action: true, Noun: object[0].Word}}
			c.Target = c.Target.Or(button, 0.02)
		}
	}
	return []Command{c}
}

// byParaphrase reads a few words that can only be what a control says: "move the cell up", "go home".
func byParaphrase(verb, rest phrase) []Command {
	switch {
	case means(verb, "go") && rest.Is("home"):
		return at(Open, rest)
	case means(verb, "move|insert") && len(rest) <= 4 && rest.EndsWith("up|down|above|below|left|right"):
		return []Command{{Intent: Do, Target: paraphrase(slices.Concat(verb, rest)), Phrase: verb[0].Word}}
	}
	return nil
}

// rename reads "rename Budget to Forecast".
func rename(_, rest phrase) (commands []Command) {
	for _, s := range rest.Splits("to|as") {
		if text, ok := value(s.Right); ok {
			commands = append(commands, Command{Intent: Rename, Object: nounPhrase(s.Left, true), Value: text, Quoted: true})
		}
	}
	return commands
}

// buttonVerbs name the button that does them.
const buttonVerbs = "save|submit|send|apply|publish|post|delete|remove|archive|restore|cancel|continue|proceed|next|finish|" +
	"edit|share|star|like|subscribe|unsubscribe|approve|reject|accept|decline|export|import|duplicate|undo|redo|retry|skip|" +
	"sign out|log out|logout|sign up|register|checkout|check out|confirm|update|preview|reply|reset|discard|create|add|close|reopen|" +
	"watch|unwatch|unstar|fork|pin|unpin|lock|unlock|merge|invite|run|sync|revert|bookmark|mute|resolve|book|reserve|buy|pay|play|stop|generate|commit|" +
	"trash|clone|unarchive|unpublish|snooze|suspend|unblock|upvote|restart|deploy|install|uninstall|disconnect|resend|revoke|" +
	"alter|modify|drop|explain|execute|rerun|resume|trigger|flag|unlink|shut down|zoom"

// inPartOfPage reads a button's whole name before its place: "refresh the list in the sidebar" is the sidebar's "Refresh list".
func inPartOfPage(verb string, rest phrase) (button locator.Query) {
	for _, s := range rest.Splits("in|on|at") {
		if s.Left.IsPlain() && s.Right.IsPlain() && s.Right.EndsWith(partsOfApps) {
			button = button.Or(narrow(name(slices.Concat(english.Read(verb), spaced(s.Left))), slices.Concat(s.Term, s.Right)), 0)
		}
	}
	return button
}

// aroundObject reads a button's name that has the object in its midst: "add the Mug to my cart" is the Mug's "Add to cart".
func aroundObject(verb string, rest phrase) (button locator.Query) {
	for _, s := range rest.Splits("to|as|from") {
		goal := s.Right.Skip(article).Literal()
		named := locator.Query{Alternatives: []locator.Alternative{{Name: verb + " " + s.Term[0].Word + " " + goal}, {Name: verb + " " + goal, Doubt: 0.01}}}
		if thing := s.Left; thing.Is(thisThing) || len(thing) == 2 && thing.StartsWith("the|this") && isNoun(thing[1:]) && thing.IsPlain() {
			button = button.Or(named, 0)
		} else {
			button = button.Or(named.With(locator.For, nounPhrase(thing, true)), 0)
		}
	}
	return button
}
