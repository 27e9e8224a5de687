package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Cards have no headings, so their parts are named by their labels, their markup and their looks.

// slot is one part of a card. Its key is the same in the other cards.
type slot struct {
	key, name         string
	pieces            []piece
	labelled, isTitle bool
}

var (
	labelledText = regexp.MustCompile(`^(\pL[\pL ]{0,24}):(?: (.+))?$`)
	emailAddress = regexp.MustCompile(`^\S+@\S+\.\S+$`)
)

// textsOf returns the pieces of a card that tell something.
func textsOf(card *page.Element) []piece {
	return joinPaths(slices.DeleteFunc(pieces(card, nil), func(p piece) bool {
		return p.control || p.Role == "image" || !strings.ContainsFunc(p.text, func(r rune) bool { return english.IsWordy(r) || r == '★' })
	}))
}

func slotsOf(card *page.Element, style labelStyle) (slots []slot) {
	all := textsOf(card)
	title, counts := titleAmong(all, card, style), map[string]int{}
	for i := 0; i < len(all); i++ {
		p := all[i]
		hints := hintsOf(p.Element, card)
		s := slot{name: lexicon.FieldIn(hints), pieces: []piece{p}}
		found := labelledText.FindStringSubmatch(p.text)
		switch hasNext := i+1 < len(all); {
		case i == title:
			s.isTitle, s.key = true, "title"
			if s.name != "name" {
				s.name = "title"
			}
		case boxLabelled(p.text, card) != "":
			s.name, s.key, s.labelled = p.text, "switch", true
		case found != nil && found[2] != "":
			s.pieces[0].text = found[2]
			s.name, s.key, s.labelled = found[1], "label "+found[1], true
		case style.isLabel(p) && (!hasNext || i+1 == title || style.isLabel(all[i+1])):
			continue // its value is empty
		case hasNext && (found != nil || p.Role == "text" && lexicon.IntroducesValue(p.text) || style.isLabel(p)):
			i++
			s.name, s.pieces[0], s.labelled = strings.TrimSuffix(p.text, ":"), all[i], true
			s.key = "label " + s.name
		case len(slots) > 0 && (isTag(hints) && slots[len(slots)-1].key == "tags 1" || i-1 != title && areLinksInARow(all[i-1], p)):
			slots[len(slots)-1].pieces = append(slots[len(slots)-1].pieces, p)
			continue
		case isTag(hints):
			s.key, s.name = "tags", cmp.Or(s.name, "tag")
		case s.name != "" && s.name != "title":
			s.key = s.name
		default:
			first, _, _ := strings.Cut(hints, " ")
			s.name = kindOf(p.text)
			s.key = cmp.Or(first, s.name) + " " + p.Role
		}
		counts[s.key]++
		s.key, s.name = fmt.Sprint(s.key, " ", counts[s.key]), capitalised(s.name)
		slots = append(slots, s)
	}
	return slots
}

// joinPaths makes one piece of links that are written as a path, such as an owner and a name with a slash between.
func joinPaths(all []piece) (joined []piece) {
	for _, p := range all {
		if n := len(joined) - 1; n >= 0 && p.Leads() && joined[n].Leads() {
			if between := joined[n].Until(p.Element); len(between) > 0 && between[len(between)-1].Shown() == "/" {
				joined[n] = piece{p.Element, joined[n].text + "/" + p.text, false}
				continue
			}
		}
		joined = append(joined, p)
	}
	return joined
}

func capitalised(word string) string {
	letters := []rune(word)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// areLinksInARow is true of a card's tags, where nothing marks them as such.
func areLinksInARow(a, b piece) bool {
	dir := func(address string) string { return address[:strings.LastIndexAny(address, "/=")+1] }
	return a.Leads() && b.Leads() && a.Up() == b.Up() && a.Hints == b.Hints && a.Box.Level(b.Box) && dir(a.Href) == dir(b.Href)
}

func isTag(hints string) bool {
	field := lexicon.FieldIn(hints)
	return field == "tag" || field == "label" || field == "" && english.Read(hints).Has("badge|chip|pill")
}

// hintsOf has those of a text's own element, and then of what wraps it alone.
func hintsOf(e, card *page.Element) string {
	hints := e.Hints
	for _, inner := range e.Within() {
		if countTexts(e) == 1 && e.Role == "link" {
			hints += " " + inner.Hints
		}
	}
	for up := e.Up(); e != card && up != nil && up != card && countTexts(up) == 1; up = up.Up() {
		hints += " " + up.Hints
	}
	if e == card {
		return ""
	}
	return strings.TrimSpace(hints)
}

// titleAmong returns the index of the piece that names a card.
func titleAmong(all []piece, card *page.Element, style labelStyle) int {
	isWords := func(p piece) bool { return kindOf(p.text) == "text" || len(all) == 1 }
	isHeading := func(p piece) bool {
		return p.Closest(func(e *page.Element) bool { return e.Role == "heading" && card.Contains(e) }) != nil
	}
	for _, test := range []func(piece) bool{
		isHeading,
		func(p piece) bool {
			field := lexicon.FieldIn(hintsOf(p.Element, card))
			return field == "title" || field == "name"
		},
		func(p piece) bool { return p.Leads() && isWords(p) },
		func(p piece) bool { return card.Role == "button" && p.Element == leftmost(all) },
		func(p piece) bool {
			return isWords(p) && lexicon.FieldIn(hintsOf(p.Element, card)) == "" && (len(all) == 1 || !labelledText.MatchString(p.text))
		},
	} {
		for at, p := range all {
			if !style.isLabel(p) && (at == 0 || !style.isLabel(all[at-1]) || isHeading(p)) && test(p) {
				return at
			}
		}
	}
	return -1
}

func leftmost(all []piece) *page.Element {
	return slices.MinFunc(all, func(a, b piece) int { return cmp.Compare(a.Box.X, b.Box.X) }).Element
}

// kindOf names a text that nothing else does by what it looks like.
func kindOf(text string) string {
	figure, isFigure := english.ReadFigure(text, "")
	switch {
	case isFigure && figure.Unit != "" && figure.Unit != "%":
		return "price"
	case isFigure:
		return "number"
	case emailAddress.MatchString(text):
		return "email"
	case strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://"):
		return "address"
	case lexicon.IsStatus(text):
		return "status"
	case len(text) < 60 && (dateLike.MatchString(text) || strings.TrimSpace(lexicon.WithoutAges(text)) == ""):
		return "date"
	}
	return "text"
}

var dateLike = regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d? \pL{3,9}\.? \d{4}|\pL{3,9}\.? \d\d?, \d{4})`)
