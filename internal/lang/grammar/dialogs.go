package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// The frames of verbs that answer or close what is on top of the page.

var (
	promptNouns = english.List("prompt|prompt dialog|prompt box|browser prompt")
	overlays    = english.List("guide|tour|tutorial|tip|tooltip|wizard|splash screen|welcome screen|intro|announcement|lightbox|palette")
	dialogNouns = english.List("it|that|dialog|alert|confirm|confirmation|prompt|popup|pop-up|box|message|browser|modal|question|warning|deletion|action|removal|in|when asked|the")
)

func answer(verb, rest phrase) []Command {
	if commands := permit(verb, rest); commands != nil && rest.Has("browser|browser's|permission") && means(verb, "accept|dismiss|decline|reject") {
		return commands
	}
	intent := Accept
	if means(verb, "dismiss|cancel|decline|reject") {
		intent = Dismiss
	}
	if means(verb, "answer|respond to|reply to|accept") {
		for _, s := range rest.Splits("with") {
			if text, ok := value(s.Right); ok && len(s.Left.Skip(dialogNouns)) == 0 {
				return []Command{{Intent: Accept, Value: text}}
			}
		}
		if at := rest.Quotation(); at == 0 && len(rest[1:].Skip("to|at").Skip(dialogNouns)) == 0 && !means(verb, "accept") {
			return []Command{{Intent: Accept, Value: rest[0].Text}}
		}
	}
	if button, found := rest.Skip(dialogNouns).After("with|using|via"); found && len(button) > 0 {
		return at(Click, button)
	}
	if word := rest.Drop(dialogNouns).Drop("to"); word.Is("yes|ok|no") {
		if word[0].Word == "no" {
			intent = Dismiss
		}
		return []Command{{Intent: intent, Target: name(word)}}
	}
	if len(rest.Skip(dialogNouns)) > 0 {
		return nil
	}
	return []Command{{Intent: intent, Target: name(verb[:1])}}
}

func closeIt(verb, rest phrase) []Command {
	thing := rest.Skip(article).Skip("current|new|open").Drop(asides)
	switch {
	case thing.Is("browser|web browser|browser window|chrome|chromium|session|browser session"), len(rest) == 0 && means(verb, "quit|exit"):
		return []Command{{Intent: CloseBrowser}}
	case thing.Is("tab|browser tab|window"):
		return []Command{{Intent: CloseTab}}
	case means(verb, "collapse|hide"):
		return at(Click, rest)
	case len(rest) == 0 || rest.Is("it") || thing.IsPlain() && thing.EndsWith(overlays):
		return []Command{{Intent: Close}}
	}
	if target := nounPhrase(rest, true); slices.ContainsFunc(target.Alternatives, func(r locator.Alternative) bool {
		return slices.Contains([]locator.Kind{locator.Dialog, locator.Menu, locator.Dropdown, locator.Message, locator.Section, locator.Sidebar, locator.List}, r.Kind)
	}) {
		return []Command{{Intent: Close, Target: target}}
	}
	return nil
}
