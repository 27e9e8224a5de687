package records

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// shape is what the cards of one list have in common. It knows them on any page, even where only one is left.
type shape struct {
	role string
	// hints are those that they all have, and around those of their list.
	hints  []string
	around string
	width  float64
	// section is the heading that they are under, if like cards under other headings are not of this list.
	section string
	// columns are in order, and names has the name of each by its slot. Both grow as more cards are seen.
	columns []Column
	names   map[string]string
}

func mayBeCard(e *page.Element) bool {
	if !e.Has("listitem", "article", "generic", "group", "link", "region", "figure", "treeitem", "button") || e.Role == "button" && e.Box.Width < 240 || e.Is(page.Inert|page.VisuallyHidden|page.LiveRegion) || len(e.Within()) > 150 || e.Box.Height == 0 {
		return false
	}
	partOfOne := e.Up() != nil && e.Up().Has("text", "heading", "link", "button") || e.Closest(func(around *page.Element) bool { return around.Role == "row" }) != nil
	return !partOfOne && !slices.ContainsFunc(e.Within(), isTable) && e.Content() != "" && !isChrome(e)
}

func runsOfCards(s *page.Snapshot) (lists []*List) {
	type siblings struct {
		parent *page.Element
		role   string
	}
	groups, order := map[siblings][]*page.Element{}, []siblings{}
	for _, e := range s.All(mayBeCard) {
		key := siblings{e.Up(), e.Role}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], e)
	}
	seen := map[*page.Element]bool{}
	for _, key := range order {
		for _, cards := range alike(groups[key]) {
			if seen[cards[0]] {
				continue
			}
			// A grid of cards may have an element for each of its lines, and a feed one for each day.
			if l := shapeOf(cards).in(s); l != nil {
				for _, r := range l.Records {
					seen[r.Elements[0]] = true
				}
				lists = append(lists, l)
			}
		}
	}
	all := slices.Clone(lists)
	return slices.DeleteFunc(lists, func(l *List) bool {
		return slices.ContainsFunc(all, func(other *List) bool { return other != l && (l.onlyWraps(other) || l.isPartOf(other)) })
	})
}

// onlyWraps reports whether each of the list's cards is just some cards of another.
func (l *List) onlyWraps(inner *List) bool {
	length := func(list *List) (n int) {
		for _, r := range list.Records {
			n += len(r.Elements[0].Content())
		}
		return n
	}
	first := inner.first()
	whole := first.Has("listitem", "article") || first.Box.Height >= 48 && 2*len(inner.cards.hints) >= len(strings.Fields(first.Hints)) && len(inner.Columns) > 1
	return whole && len(inner.Records) > len(l.Records) && l.Has(inner.first()) && l.Has(inner.Last()) && 10*length(inner) >= 8*length(l)
}

// isPartOf reports whether the list is a part of each of another's cards, as their labels are.
func (l *List) isPartOf(outer *List) bool {
	isCard := len(outer.Records) > 1 || !l.first().Has("listitem", "article") && len(l.Records) < 3 || len(l.Columns) == 1 && outer.first().Role == "article"
	return isCard && outer.Has(l.first()) && !l.Has(outer.first()) && !outer.onlyWraps(l)
}

// alike sorts some siblings into runs that are set out alike.
func alike(siblings []*page.Element) (runs [][]*page.Element) {
	const mostKinds = 8
	var models [][]string
	for _, e := range siblings {
		var keys []string
		for _, s := range slotsOf(e) {
			keys = append(keys, s.key)
		}
		at := 0
		for at < len(runs) && !isLike(runs[at][0], e, models[at], keys) {
			at++
		}
		if at == len(runs) && at < mostKinds && len(keys) > 0 {
			runs, models = append(runs, nil), append(models, keys)
		}
		if at < len(runs) {
			runs[at] = append(runs[at], e)
		}
	}
	return slices.DeleteFunc(runs, func(run []*page.Element) bool {
		first, parts := run[0], countTexts(run[0])
		named := first.Has("listitem", "article", "treeitem") || hasHint(first, "item", "card", "entry", "result", "tile", "post")
		enough := len(run) > 1 && (parts > 1 || named) || named && (parts > 2 || first.Role == "listitem") || len(run) > 2 && first.Hints != ""
		return !enough || isForm(run) || isButtonBar(run)
	})
}

// isLike goes by classes, of which some come and go with a card's state, and by the parts that two cards have.
func isLike(a, b *page.Element, partsA, partsB []string) bool {
	x, y := slices.Compact(slices.Sorted(strings.FieldsSeq(a.Hints))), slices.Compact(slices.Sorted(strings.FieldsSeq(b.Hints)))
	shared := len(common(x, y))
	styled := a.Hints == b.Hints || shared > 0 && (shared == min(len(x), len(y)) || 3*shared >= 2*max(len(x), len(y))) || shared > 0 && shared == max(len(x), len(y))-1 && shared < 3 && len(common(partsA, partsB)) > 1
	return a.Has("listitem", "article") || styled && (a.Hints == b.Hints && a.Hints != "" || 2*len(common(partsA, partsB)) > min(len(partsA), len(partsB)))
}

// isButtonBar is true of some links or words in one line.
func isButtonBar(cards []*page.Element) bool {
	first, last := cards[0], cards[len(cards)-1]
	return first.Box.Height < 50 && (len(cards) > 1 && first.Box.Level(last.Box) || hasHint(first, "button", "btn") && countTexts(first) < 2) && countTexts(first) < 3
}

// isForm is true of the labelled fields of a form, which are alike too.
func isForm(cards []*page.Element) bool {
	fields := page.Filter(cards, func(card *page.Element) bool {
		return countTexts(card) <= 3 && slices.ContainsFunc(card.Within(), func(e *page.Element) bool { return e.Is(page.Editable) || e.Role == "combobox" })
	})
	return 2*len(fields) >= len(cards) && cards[0].Role != "listitem" && (countTexts(fields[0]) < 2 || len(fields) < len(cards))
}

func common(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
}

func shapeOf(cards []*page.Element) *shape {
	first := cards[0]
	sh := &shape{role: first.Role, hints: strings.Fields(first.Hints), around: signature(first.Up()), width: first.Box.Width, names: map[string]string{}}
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
	return strings.HasPrefix(sh.around, "generic") && len(common(want, own)) == len(want) && (len(want) > 0 || e.Role != "generic" || sh.width > 0 && countTexts(e) > 1 && e.Hints == "" && len(slotsOf(e)) <= len(sh.columns))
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

func (sh *shape) in(s *page.Snapshot) *List {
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
	if len(cards) == 0 {
		return nil
	}
	if slices.ContainsFunc(cards, func(e *page.Element) bool { return e.Is(page.Floating) }) {
		slices.SortStableFunc(cards, func(a, b *page.Element) int {
			return cmp.Or(cmp.Compare(a.Box.Y, b.Box.Y), cmp.Compare(a.Box.X, b.Box.X))
		})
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
	return l
}

func (sh *shape) read(card *page.Element) Record {
	r := Record{Elements: []*page.Element{card}}
	for _, s := range slotsOf(card) {
		if _, known := sh.names[s.key]; !known {
			sh.names[s.key] = unique(s.name, sh.columns)
			sh.columns = append(sh.columns, Column{Name: sh.names[s.key], Unnamed: !s.labelled, hints: s.pieces[0].Hints})
		}
		f := fieldOf(s.pieces)
		if f.Column, f.Link = sh.names[s.key], linkIn(s.pieces[0].Element); s.isTitle {
			f.Link = cmp.Or(f.Link, linkAround(s.pieces[0].Element))
			r.Link = f.Link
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

func slotsOf(card *page.Element) (slots []slot) {
	all := slices.DeleteFunc(pieces(card, nil), func(p piece) bool {
		return p.control || p.Role == "image" || !strings.ContainsFunc(p.text, func(r rune) bool { return english.IsWordy(r) || r == '★' })
	})
	all = joinPaths(all)
	title, counts := titleAmong(all, card), map[string]int{}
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
		case found != nil && found[2] != "":
			s.pieces[0].text = found[2]
			s.name, s.key, s.labelled = found[1], "label "+found[1], true
		case hasNext && (found != nil || p.Role == "text" && lexicon.IntroducesValue(p.text) || p.Closest(func(e *page.Element) bool { return e.Role == "term" }) != nil):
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
func titleAmong(all []piece, card *page.Element) int {
	isWords := func(p piece) bool { return kindOf(p.text) == "text" || len(all) == 1 }
	for _, test := range []func(piece) bool{
		func(p piece) bool {
			return p.Closest(func(e *page.Element) bool { return e.Role == "heading" && card.Contains(e) }) != nil
		},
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
		if at := slices.IndexFunc(all, test); at >= 0 {
			return at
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
