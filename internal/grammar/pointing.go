package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/match"
	"github.com/errand/errand/internal/run"
)

// The frames of verbs that point at something: clicking, opening, dragging, scrolling.

var purposes = english.List("to|in order to|so that|so as to")

// withoutPurpose drops "to save it" from the end of a clause.
func withoutPurpose(p phrase) (phrase, bool) {
	for _, s := range p.Splits(purposes) {
		if len(s.Term) > 1 || !s.Right[0].Capitalised() && (startsWithVerb(s.Right) || s.Right.Has("it|the|a|them")) {
			return s.Left, true
		}
	}
	return p, false
}

func targeted(intent Intent) frame {
	return func(_, rest phrase) []Command { return at(intent, rest) }
}

func at(intent Intent, p phrase) []Command {
	p = p.Skip("both|where it says")
	target := describe(p).Or(pageNumber(p), 0.01)
	if short, cut := withoutPurpose(p); cut {
		target = target.Or(describe(short), 0.01)
		// "The star to watch this page" may well be called Watch.
		if why := p[len(short)+1:]; intent == Click && p[:1].Is(article) && why[:1].Is(inflected(buttonVerbs)) && !english.Destructive(why[0].Word) {
			target = target.Or(name(why[:1]), 0.3)
		}
	}
	if target.Empty() {
		return nil
	}
	return []Command{{Intent: intent, Target: target, Each: several(p)}}
}

var thePage = english.List("the page|this page|page|the tab|the browser|to the previous page|to the last page|a page|one page|once|it|in the browser|in history")

func plain(intent Intent) frame {
	return func(verb, rest phrase) []Command {
		if len(rest.Skip(thePage)) == 0 {
			return []Command{{Intent: intent}}
		}
		if intent == Reload {
			return doButton(verb, rest)
		}
		return nil
	}
}

// repeated takes "twice" or "3 times" off the end.
func repeated(p phrase) (phrase, int) {
	if rest, twice := p.Before("twice"); twice {
		return rest, 2
	}
	if rest, counted := p.Before("times|more times"); counted && len(rest) > 0 {
		if n, ok := english.Count(rest[len(rest)-1].Word); ok && n > 0 && n <= 100 {
			return rest[:len(rest)-1], n
		}
	}
	return p.Drop("once|once more"), 1
}

func click(verb, rest phrase) []Command {
	rest, times := repeated(rest)
	browserButton := english.List("the browser's back button|the browser back button|back in the browser")
	switch {
	case rest.Is(browserButton):
		return []Command{{Intent: Back}}
	case rest.Is("outside|away|elsewhere|outside it|outside of it|anywhere else"):
		return []Command{{Intent: Close, Optional: true}}
	case means(verb, "use") && rest.Has("as|for"):
		return typeIn(verb, rest)
	}
	commands := slices.Concat(caretAt(rest), at(Click, rest.Skip("in|into|inside|on")))
	for i := range commands {
		commands[i].Times = times
		if means(verb, "use") {
			commands[i].Value, commands[i].Quoted = value(rest)
		}
	}
	return commands
}

func press(verb, rest phrase) []Command {
	rest, _ = withoutPurposeOfKey(rest)
	words, times := repeated(rest)
	words = words.Drop("on the keyboard|on your keyboard")
	var field match.Description
	for _, s := range words.Splits("in|on|inside") {
		if _, isKey := key(s.Left); isKey {
			words, field = s.Left, describe(s.Right)
			break
		}
	}
	chord, isKey := key(words)
	if !isKey {
		return click(verb, rest)
	}
	commands := []Command{{Intent: Press, Value: chord, Target: field, Times: times}}
	// Pages have buttons called Delete and Home, and hardly any called Escape.
	if !words.Has("key") && slices.Contains([]string{"Delete", "Home", "End", "Insert", "ArrowUp", "ArrowDown"}, chord) || len(chord) == 1 {
		for _, c := range click(verb, rest) {
			c.Exact = true
			commands = append(commands, c)
		}
	}
	return commands
}

func key(p phrase) (string, bool) {
	return english.Key(p.Skip("the|key").Drop("key|keys|shortcut").Literal())
}

func withoutPurposeOfKey(p phrase) (phrase, bool) {
	for _, s := range p.Splits(purposes) {
		if _, isKey := key(s.Left); isKey {
			return s.Left, true
		}
	}
	return p, false
}

var addressLike = lazy.Regexp(`(?i)^(https?://\S+|(localhost|\d+\.\d+\.\d+\.\d+)(:\d+)?(/\S*)?|` +
	`(www\.[a-z0-9.-]+|[a-z0-9.-]+\.(com|org|net|io|app|dev|so|co|edu|gov|ai|info|test|local|uk|de|fr|eu))(:\d+)?([/?#]\S*)?)$`)

// IsAddress reports whether a word is plainly a web address.
func IsAddress(word string) bool { return addressLike.MatchString(word) }

func open(verb, rest phrase) []Command {
	address := rest.Skip("the|url|address|page|site|website|link|at|:").Drop("page|in the browser|website")
	if len(address) == 1 && (IsAddress(address[0].Text) || strings.HasPrefix(address[0].Text, "/") && len(address[0].Text) > 1) {
		return []Command{{Intent: Visit, Value: address[0].Text}}
	}
	if rest.Skip(article).Is("browser|web browser|new browser|chrome|chromium|app|site|website|application|browser window") {
		return []Command{{Intent: Nothing}}
	}
	if means(verb, "go back to|return to") && rest.Skip(article).Is("previous page|last page") {
		return []Command{{Intent: Back}}
	}
	if link, apart := rest.Before("in a new tab|in another tab|in a new window"); apart {
		commands := at(Open, link)
		for i := range commands {
			commands[i].Side = run.NewTab
		}
		return commands
	}
	commands := slices.Concat(at(Open, rest), switchTab(rest))
	if side := rest.Skip(article).Drop("of the page"); side.Is("top|bottom") {
		commands = []Command{{Intent: Scroll, Side: side[0].Word}}
	}
	return commands
}

// switchTab reads a tab of the browser; whether "the Issues tab" is one is for the page to say.
func switchTab(p phrase) []Command {
	tab := english.List("tab|window|browser tab|popup|pop-up|popup window")
	p = p.Skip(article).Drop(asides)
	which, found := p.Before(tab)
	if after, leads := p.After(tab); leads && len(after) > 0 {
		which, found = after.Skip(naming), true
	}
	if !found {
		return nil
	}
	c := Command{Intent: SwitchTab}
	n, counted := english.Count(which.String())
	switch {
	case len(which) == 0 || which.Is("new|newest|latest|newly opened"):
		c.Times = -1
	case which.Is("original|main|initial"):
		c.Times = 1
	case which.Is("previous|next|other"):
		c.Side = which[0].Word
	case counted:
		c.Times = n
	case len(which) == 1 && english.Ordinal(which[0].Word) != 0:
		c.Times = english.Ordinal(which[0].Word)
	default:
		c.Value = which.Literal()
	}
	return []Command{c}
}

func drag(_, rest phrase) (commands []Command) {
	rest = rest.Drop("by dragging|by dragging it|by dragging it there|by drag and drop|using drag and drop|with the mouse")
	for _, s := range rest.Splits("to|onto|into|on|on to|over|over to|in|before|after|above|below|under|and drop it on|and drop it in|and drop it into|and drop it onto") {
		place, side := s.Right, map[string]string{"before": "before", "above": "before", "after": "after", "below": "after", "under": "after"}[s.Term[0].Word]
		if rest, edge := place.After("the top of|the start of"); edge {
			place, side = rest, "before"
		} else if rest, edge := place.After("the bottom of|the end of"); edge {
			place, side = rest, "after"
		}
		if c := (Command{Intent: Drag, Target: describe(s.Left.Drop(asides)), Destination: nounPhrase(place, true), Side: side}); !c.Target.Empty() && !c.Destination.Empty() {
			commands = append(commands, c)
		}
	}
	return commands
}

var (
	directions = english.List("up|down|left|right")
	amounts    = english.List("a bit|a little|a page|one page|further|more|some more|back|all the way|the page|on the page|page|slowly|once")
	ends       = map[string]string{"top": "top", "start": "top", "beginning": "top", "bottom": "bottom", "end": "bottom"}
)

func scroll(verb, rest phrase) []Command {
	rest, times := repeated(rest)
	c := Command{Intent: Scroll, Side: "down", Times: times}
	allTheWay := rest.Has("all the way")
	rest = rest.Skip(amounts)
	if after, found := rest.Skip("to the").After(directions); found {
		c.Side, rest = rest[len(rest)-len(after)-1].Word, after.Skip(amounts)
	} else if !means(verb, "scroll") {
		return nil
	}
	within, goal := rest, phrase(nil)
	if s := append(english.Read("it"), rest...).Splits("to|until|till|until you see|until i see|until you reach|until you find"); len(s) > 0 {
		within, goal = s[0].Left[1:], s[0].Right
	}
	if before, found := within.Drop(amounts).Before(directions); found {
		c.Side, within = within[len(before)].Word, before.Drop(amounts)
	}
	if thing, found := within.Before("into view"); found {
		return at(ScrollTo, thing)
	}
	edge := goal.Skip("the|very")
	switch {
	case len(edge) > 0 && ends[edge[0].Word] != "" && (len(edge) == 1 || edge[1].Word == "of"):
		if c.Side = ends[edge[0].Word]; len(edge) > 2 {
			within = edge[2:]
		}
	case len(goal) > 0:
		return at(ScrollTo, goal.Drop("is visible|appears|is shown|is in view|comes into view"))
	case allTheWay:
		c.Side = map[string]string{"up": "top", "down": "bottom", "left": "left", "right": "right"}[c.Side]
	}
	if within = within.Skip("in|inside|within|through|on"); len(within) > 0 && !within.Is(thePage) {
		c.Target = nounPhrase(within, true)
	}
	return []Command{c}
}

var itself = english.List("it|them|this|that|changes|the changes|my changes|your changes|the change|the form|form|the page|everything")

// doButton reads a verb as the name of its button: "save", "delete the Budget row".
func doButton(verb, rest phrase) []Command {
	word := verb.String()
	for _, base := range strings.Split(buttonVerbs+"|refresh|reload", "|") {
		if verb.Is(inflected(base)) {
			word = base
		}
	}
	button := match.Description{Words: strings.TrimSpace(word + " " + rest.String()), Readings: []match.Reading{{Name: word}}}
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
	target := match.Description{Words: button.Words}.Or(whole, 0)
	if _, placed := rest.After(prepositions); placed {
		target = target.Or(narrow(button, rest), 0)
	} else if rest[0].Word == "a" || rest[0].Word == "an" {
		return []Command{{Intent: Do, Target: target, Exact: true}}
	} else if len(object) == 1 && len(rest) == 2 && !object[0].Quoted && !object[0].Capitalised() {
		target = target.Or(button, 0.01) // "the issue" is the one that is open
	} else {
		target = target.Or(button.With(match.Near, nounPhrase(rest, true)), 0)
		intent = Do
	}
	return []Command{{Intent: intent, Target: target}}
}

var (
	promptNouns = english.List("prompt|prompt dialog|prompt box|browser prompt")
	dialogNouns = english.List("it|that|dialog|alert|confirm|confirmation|prompt|popup|pop-up|box|message|browser|modal|question|warning|deletion|action|removal|in|when asked|the")
)

func answer(verb, rest phrase) []Command {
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
	case len(rest) == 0 || rest.Is("it"):
		return []Command{{Intent: Close}}
	}
	if target := nounPhrase(rest, true); slices.ContainsFunc(target.Readings, func(r match.Reading) bool {
		return slices.Contains([]match.Kind{match.Dialog, match.Menu, match.Dropdown, match.Message, match.Section, match.Sidebar, match.List}, r.Kind)
	}) {
		return []Command{{Intent: Close, Target: target}}
	}
	return nil
}

func screenshot(_, rest phrase) []Command {
	if _, found := rest.Skip(article).After("screenshot|screen shot"); found {
		return []Command{{Intent: Nothing}}
	}
	return nil
}
