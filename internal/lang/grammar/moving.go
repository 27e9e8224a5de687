package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The frames of verbs that go somewhere: to an address, a tab, or another part of the page.

var thePage = english.List("the page|this page|page|the tab|the browser|to the previous page|to the last page|a page|one page|once|it|in the browser|in history")

func plain(intent Intent) frame {
	return func(verb, rest phrase) []Command {
		if rest, times := repeated(rest); len(rest.Skip(thePage)) == 0 {
			return []Command{{Intent: intent, Times: times}}
		}
		if intent == Reload {
			return doButton(verb, rest)
		}
		return nil
	}
}

var addressLike = regexp.MustCompile(`(?i)^(https?://\S+|(localhost|\d+\.\d+\.\d+\.\d+)(:\d+)?(/\S*)?|` +
	`(www\.[a-z0-9.-]+|[a-z0-9.-]+\.(com|org|net|io|app|dev|so|co|edu|gov|ai|info|test|local|uk|de|fr|eu))(:\d+)?([/?#]\S*)?)$`)

// IsAddress reports whether a word is plainly a web address.
func IsAddress(word string) bool {
	// Most words need not be put to the pattern.
	possible := !strings.Contains(word, " ") && (!strings.Contains(word, "@") || strings.ContainsAny(word, "/?#"))
	return possible && addressLike.MatchString(word)
}

// arrival reads the "On shop.test," that a step starts with, and says where the rest begins. Without one that is 0.
func arrival(p phrase) (visit Parsed, next int) {
	opening := p.Skip("and|then|now|next|finally|,")
	place, placed := opening.After("on|at|in|using|from")
	if !placed || len(place) == 0 || !IsAddress(place[0].Text) {
		return visit, 0
	}
	// In "In shop.test, click Renew", a record has that name.
	address, rest := place[0].Text, place[1:].Skip(",|:")
	mayBeName := !strings.ContainsAny(address, ":/") && (place[0].Quoted || !opening.StartsWith("on|at"))
	if mayBeName || len(rest) > 0 && len(rest) == len(place)-1 && !startsStrongly(rest) {
		return visit, 0
	}
	return Parsed{Command: Command{Intent: Visit, Value: address, IfElsewhere: true}, Text: opening[:len(opening)-len(place)+1].String()}, len(p) - len(rest)
}

func open(verb, rest phrase) []Command {
	address := rest.Skip("the|url|address|page|site|website|link|at|:").Drop("page|in the browser|website")
	if len(address) == 1 && (IsAddress(address[0].Text) || strings.HasPrefix(address[0].Text, "/") && (len(address[0].Text) > 1 || !means(verb, "open|expand"))) {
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
			commands[i].Modifier = step.InNewTab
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

var (
	directions = english.List("up|down|left|right")
	amounts    = english.List("a bit|a little|a page|one page|further|more|some more|back|all the way|the page|on the page|page|slowly|once")
	ends       = map[string]string{"top": "top", "start": "top", "beginning": "top", "bottom": "bottom", "end": "bottom"}
)

func scroll(verb, rest phrase) []Command {
	rest, times := repeated(rest.Drop("once|once more"))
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
