package grammar

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// The frames of verbs that point at something: clicking, pressing, dragging.

const (
	purposes    english.Terms = "to|in order to|so that|so as to"
	contrasting english.Terms = "instead of|rather than"
	manner      english.Terms = "at once|once|once more|right away|straight away|right now|now|first|quickly|slowly|carefully|instead|" +
		"without changing anything|without making changes|without making any changes"
)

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
		if why := p[len(short)+1:]; intent == Click && p[:1].Is(article) && why[:1].Is(inflected(buttonVerbs)) && !lexicon.IsDestructive(why[0].Word) {
			target = target.Or(name(why[:1]), 0.3)
		}
	}
	if contrast := p.Splits(contrasting); len(contrast) > 0 {
		target = name(p).Or(describe(contrast[0].Left), 0.01)
	}
	// The page has "Sign at once" or "Sign". The doubt gives the whole name time to turn up.
	if short := p.Drop(manner); len(short) < len(p) {
		target = target.Or(describe(short), 0.3)
	}
	// "The link to Budget"
	if thing, found := p.Skip(article).After("link to"); found && len(thing) > 0 {
		link := describe(thing)
		for i := range link.Alternatives {
			link.Alternatives[i].Kind = locator.Link
		}
		target = name(p).Or(link, 0.01)
	}
	if target.Empty() {
		return nil
	}
	return []Command{{Intent: intent, Target: target, Each: several(p)}}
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
	return p, 1
}

func click(verb, rest phrase) []Command {
	for _, s := range rest.Splits("while holding|holding|while pressing|with") {
		if held := s.Right.Skip("down|the").Drop("key|held|down|pressed"); len(held) == 1 && heldKeys[held[0].Word] != "" && (len(held) < len(s.Right) || !s.Term.Is("with")) {
			return clickHolding(held, s.Left)
		}
	}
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

var heldKeys = map[string]step.Modifier{
	"shift": step.WithShift, "alt": step.WithAlt,
	"ctrl": step.WithControl, "control": step.WithControl, "cmd": step.WithControl, "command": step.WithControl,
}

func heldClicks() string {
	var verbs []string
	for _, key := range slices.Sorted(maps.Keys(heldKeys)) {
		verbs = append(verbs, key+"-click", key+"+click", key+" click")
	}
	return strings.Join(verbs, "|")
}

// clickHolding reads the key out of its verb: "shift-click".
func clickHolding(verb, rest phrase) []Command {
	key, _, _ := strings.Cut(english.Fold(verb[0].Text), " ")
	commands := at(Click, rest.Skip("on"))
	for i := range commands {
		commands[i].Modifier = heldKeys[key]
	}
	return commands
}

func press(verb, rest phrase) []Command {
	rest, _ = withoutPurposeOfKey(rest)
	words, times := repeated(rest)
	words = words.Drop(manner + "|on the keyboard|on your keyboard")
	var field locator.Query
	for _, s := range words.Splits("in|on|inside") {
		if _, isKey := key(s.Left); isKey {
			words, field = s.Left, describe(s.Right)
			break
		}
	}
	chord, isKey := key(words)
	if !isKey || words.Is("the x") {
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

// several expands "the first two rows" into one description for each.
func several(p phrase) (each []locator.Query) {
	rest, first := p.Skip(article).After("first|top")
	if !first || len(rest) < 2 {
		return nil
	}
	n, _ := english.Count(rest[0].Word)
	for i := 1; i <= n && n <= 50; i++ {
		each = append(each, describe(slices.Concat(english.Read("the "+strconv.Itoa(i)+"th"), rest[1:])))
	}
	return each
}

// pageNumber reads "the second page", "the last page" and "the next month" as pagers name them.
func pageNumber(p phrase) locator.Query {
	p = p.Skip(article)
	if len(p) == 2 && p.StartsWith("next|previous") && p.EndsWith("page|month|step|slide") {
		return name(p).Or(name(p[:1]), 0.05)
	}
	if len(p) < 2 || p[1].Word != "page" || len(p) > 2 && p[2].Word != "of" {
		return locator.Query{}
	}
	switch n := english.Ordinal(p[0].Word); {
	case n > 0:
		return locator.Named("page "+strconv.Itoa(n), "go to page "+strconv.Itoa(n), strconv.Itoa(n))
	case n < 0:
		return locator.Named("last page", "go to last page", "last")
	}
	return name(p[:2])
}
