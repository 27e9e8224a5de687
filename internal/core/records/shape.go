package records

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// shape is what the cards of one list have in common. It knows them on any page, even where only one is left.
type shape struct {
	role string
	// hints are those that they all have, and around those of their list.
	hints  []string
	around string
	width  float64
	labels labelStyle
	// section is the heading that they are under, if like cards under other headings are not of this list.
	section string
	// columns are in order, and names has the name of each by its slot. Both grow as more cards are seen.
	columns []Column
	names   map[string]string
}

func shapeOf(cards []*page.Element) *shape {
	first := cards[0]
	sh := &shape{role: first.Role, hints: strings.Fields(first.Hints), around: signature(first.Up()), width: first.Box.Width, labels: labelStyleOf(cards), names: map[string]string{}}
	for _, card := range cards {
		sh.hints = common(sh.hints, strings.Fields(card.Hints))
	}
	if slices.ContainsFunc(cards, func(card *page.Element) bool { return !sh.isAsWide(card) }) {
		sh.width = 0
	}
	return sh
}

func signature(e *page.Element) string {
	if e == nil {
		return ""
	}
	return e.Role + " " + e.Hints
}

func (sh *shape) isAsWide(e *page.Element) bool {
	return sh.width == 0 || math.Abs(e.Box.Width-sh.width) <= 0.15*sh.width
}

// looksLike allows for classes that come and go with a card's state.
func (sh *shape) looksLike(e *page.Element) bool {
	if e.Role != sh.role || !sh.isAsWide(e) {
		return false
	}
	shared := len(common(sh.hints, strings.Fields(e.Hints)))
	return 3*shared >= 2*len(sh.hints) && mayBeCard(e) && (sh.section == "" || sh.section == sectionOf(e, sh))
}

// isAlone is true of a card that is the only one in its list. A snapshot leaves out the element around it, whose hints it then has.
func (sh *shape) isAlone(e *page.Element) bool {
	_, around, _ := strings.Cut(sh.around, " ")
	own, want := strings.Fields(e.Hints), append(strings.Fields(around), sh.hints...)
	return strings.HasPrefix(sh.around, "generic") && len(common(want, own)) == len(want) && (len(want) > 0 || e.Role != "generic" || sh.width > 0 && countTexts(e) > 1 && e.Hints == "" && len(slotsOf(e, sh.labels)) <= len(sh.columns))
}

// cardsIn returns the elements that have the shape, in the order in which they are seen.
func (sh *shape) cardsIn(s *page.Snapshot) []*page.Element {
	like := s.All(sh.looksLike)
	cards := page.Filter(like, func(e *page.Element) bool { return signature(e.Up()) == sh.around })
	lone := page.Filter(like, func(e *page.Element) bool { return sh.isAlone(e) && !slices.ContainsFunc(cards, e.Contains) })
	if len(cards) == 0 && len(lone) == 1 {
		cards = lone
	} else if last := len(cards) - 1; last > 0 && len(sh.hints) > 0 && cards[last].Up() != nil {
		// The last line of a grid may have one card.
		cards = append(cards, page.Filter(lone, func(e *page.Element) bool {
			return e.Up() == cards[last].Up().Up() && cards[last].Precedes(e) && !slices.ContainsFunc(e.Within(), sh.looksLike) && e.Box.Height < 2*cards[last].Box.Height
		})...)
	}
	// A plain element around them says nothing, so there the cards must be alike in what they show.
	if len(sh.hints) == 0 && sh.role == "generic" {
		cards = page.Filter(cards, func(e *page.Element) bool {
			return !slices.ContainsFunc(cards, func(inner *page.Element) bool { return inner != e && e.Contains(inner) }) && countTexts(e) > 1
		})
	}
	for i := 1; i < len(cards); i++ {
		if cards[i-1].Contains(cards[i]) {
			cards, i = slices.Delete(cards, i, i+1), i-1
		}
	}
	if slices.ContainsFunc(cards, func(e *page.Element) bool { return e.Is(page.Floating) }) {
		slices.SortStableFunc(cards, func(a, b *page.Element) int {
			return cmp.Or(cmp.Compare(a.Box.Y, b.Box.Y), cmp.Compare(a.Box.X, b.Box.X))
		})
	}
	return cards
}

// in reads the list that has the shape, or returns nil.
func (sh *shape) in(s *page.Snapshot) *List {
	cards := sh.cardsIn(s)
	if len(cards) == 0 {
		return nil
	}
	l := &List{Container: cmp.Or(cards[0].Closest(func(e *page.Element) bool { return e != cards[0] && e.Contains(cards[len(cards)-1]) }), cards[0])}
	l.cards = new(*sh)
	l.cards.columns, l.cards.names = slices.Clone(sh.columns), maps.Clone(sh.names)
	for _, card := range cards {
		if r := l.cards.read(card); len(r.Fields) > 0 && !onlyLoadsMore(card) {
			l.Records = append(l.Records, r)
		}
	}
	if l.Columns = l.cards.columns; len(l.Records) == 0 {
		return nil
	}
	l.readSwitches()
	return l
}

func (sh *shape) read(card *page.Element) Record {
	r := Record{Elements: []*page.Element{card}}
	for _, s := range slotsOf(card, sh.labels) {
		if _, known := sh.names[s.key]; !known {
			sh.names[s.key] = unique(s.name, sh.columns)
			sh.columns = append(sh.columns, Column{Name: sh.names[s.key], Unnamed: !s.labelled, hints: s.pieces[0].Hints})
		}
		f := fieldOf(s.pieces)
		if f.Column, f.Link = sh.names[s.key], linkIn(s.pieces[0].Element); s.isTitle {
			f.Link = cmp.Or(f.Link, linkAround(s.pieces[0].Element))
			r.Link = f.Link
		} else {
			f.box = boxLabelled(f.Text, card)
		}
		r.Fields = append(r.Fields, f)
	}
	r.Link = cmp.Or(r.Link, linkIn(card))
	return r
}

func linkAround(e *page.Element) string {
	if link := e.Closest((*page.Element).Leads); link != nil {
		return link.Href
	}
	return ""
}

// sectionOf returns the heading over a card, without the count that it may have.
func sectionOf(card *page.Element, sh *shape) string {
	for _, e := range slices.Backward(card.Snapshot().Elements[:card.Index()]) {
		if e.Role == "heading" && e.Closest(func(up *page.Element) bool {
			return up.Role == sh.role && signature(up.Up()) == sh.around && !up.Contains(card)
		}) == nil {
			return strings.Trim(e.Shown(), " ()0123456789")
		}
	}
	return ""
}

// sections returns a list for each heading that some of the cards are under, if there are several.
func (l *List) sections() (lists []*List) {
	var headings []string
	for i, r := range l.Records {
		if card := r.Elements[0]; i == 0 || card.Up() != l.Records[i-1].Elements[0].Up() {
			headings = append(headings, sectionOf(card, l.cards))
		}
	}
	headings = slices.Compact(headings)
	for i := 0; i < len(headings) && len(headings) > 1 && len(headings) < 20; i++ {
		part := *l.cards
		part.section, part.columns, part.names = headings[i], nil, map[string]string{}
		if section := part.in(l.Container.Snapshot()); section != nil && headings[i] != "" {
			lists = append(lists, section)
		}
	}
	return lists
}
