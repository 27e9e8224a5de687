package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

var itself = english.List("it|them|this|that|changes|the changes|my changes|your changes|the change|the form|form|the page|everything")

// doButton reads a verb as the name of its button: "save", "delete the Budget row".
func doButton(verb, rest phrase) []Command {
	word := verb.String()
	for _, base := range strings.Split(buttonVerbs+"|refresh|reload", "|") {
		if verb.Is(inflected(base)) {
			word = base
		}
	}
	button := locator.Query{Words: strings.TrimSpace(word + " " + rest.String()), Alternatives: []locator.Alternative{{Name: word}}}
	intent := Do
	if word == "submit" || word == "save" {
		intent = Submit
	}
	object := rest.Skip(article)
	whole := name(slices.Concat(english.Read(word), object))
	if len(object) == 0 || rest.Is(itself) {
		return []Command{{Intent: intent, Target: button.Or(whole, 0)}}
	}
	if rest.Has("that|which|so|because|named|called|titled") || len(rest) > 10 {
		return nil
	}
	target := locator.Query{Words: button.Words}.Or(whole, 0)
	if _, placed := rest.After(prepositions); placed {
		target = target.Or(narrow(button, rest), 0)
	} else if rest[0].Word == "a" || rest[0].Word == "an" {
		return []Command{{Intent: Do, Target: target, Exact: true}}
	} else if len(object) == 1 && len(rest) == 2 && !object[0].Quoted && !object[0].Capitalised() {
		target = target.Or(button, 0.01) // "the issue" is the one that is open
	} else {
		target = target.Or(button.With(locator.Near, nounPhrase(rest, true)), 0).Or(aroundObject(word, rest), 0)
		intent = Do
	}
	return []Command{{Intent: intent, Target: target}}
}

// buttonVerbs name the button that does them.
const buttonVerbs = "save|submit|send|apply|publish|post|delete|remove|archive|restore|cancel|continue|proceed|next|finish|" +
	"edit|share|star|like|subscribe|unsubscribe|approve|reject|accept|decline|download|export|import|duplicate|undo|redo|retry|skip|" +
	"sign out|log out|logout|sign up|register|checkout|check out|confirm|update|preview|reply|reset|discard|create|add|close|reopen|" +
	"watch|unwatch|unstar|fork|pin|unpin|lock|unlock|merge|invite|run|sync|revert|bookmark|mute|resolve|book|reserve|buy|pay|play|stop|generate|commit|" +
	"trash|clone|unarchive|unpublish|snooze|suspend|unblock|upvote|restart|deploy|install|uninstall|disconnect|resend|revoke"

// aroundObject reads a button's name that has the object in its midst: "add the Mug to my cart" is the Mug's "Add to cart".
func aroundObject(verb string, rest phrase) (button locator.Query) {
	for _, s := range rest.Splits("to|as|from") {
		goal := s.Right.Skip(article).Literal()
		named := locator.Query{Alternatives: []locator.Alternative{{Name: verb + " " + s.Term[0].Word + " " + goal}, {Name: verb + " " + goal, Doubt: 0.01}}}
		if thing := s.Left; thing.Is(thisThing) || len(thing) == 2 && thing.StartsWith("the|this") && isNoun(thing[1:]) && thing.IsPlain() {
			button = button.Or(named, 0)
		} else {
			button = button.Or(named.With(locator.Near, nounPhrase(thing, true)), 0)
		}
	}
	return button
}
