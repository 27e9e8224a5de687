package records

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Pager is what a page says about how a list goes on. Any part may be missing.
type Pager struct {
	// Next turns the page, and More makes the list longer. Back leads to the first page, or at least towards it.
	Next, More, Back *page.Element
	// Unknown is a control of a pager that errand cannot work.
	Unknown *page.Element
	// Present says that the list has pages, even if this is the last.
	Present bool
	// Total is the number of records that the page states, or 0. Paged says that it stands with their range: "1–10 of 45".
	Total int
	Paged bool
	// Vague says that the page only calls it a total, which may as well be one of money.
	Vague bool
	// Page and Pages are those of "Page 2 of 5".
	Page, Pages     int
	IsFirst, IsLast bool
}

const count = `(\d{1,3}(?:[,.\x{a0}\x{202f}]\d{3})+|\d+)`

var (
	rangeText = regexp.MustCompile(`(?i)` + count + `\s*(?:-|–|—|to|bis|à|a)\s*` + count + `\s*(?:\pL+ )?(?:of|out of|/|von|sur|de)\s*` + count + `(\+|k\b)?`)
	shownText = regexp.MustCompile(`(?i)^(?:showing|displaying|loaded) ` + count + ` (?:of|out of) ` + count + `\b(\+)?`)
	pageText  = regexp.MustCompile(`(?i)\b(?:page|seite|página|pagina) ` + count + ` ?(?:of|/|von|sur|de|di) ?` + count + `\b`)
	totalText = regexp.MustCompile(`(?i)^(?:total(?: found)?:? ` + count + `(?: (\pL+))?|(?:found )?` + count + ` (?:total |matching )?(\pL+)(?: found| in total| total)?)\.?$`)
)

func number(text string) int {
	n, _ := strconv.Atoi(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), ""))
	return n
}

// Pager reads the controls and the figures around a list. Noun is what its records are called, if that is known.
func (l *List) Pager(noun string) (p Pager) {
	around := l.ownSection(l.surroundings())
	for _, e := range around {
		if text := e.Content(); len(e.Within()) < 12 && len(text) < 90 && strings.ContainsAny(text, "0123456789") && !e.Is(page.VisuallyHidden) && e.Closest(isControl) == nil {
			p.readFigures(text, noun, slices.ContainsFunc(e.Within(), isControl))
		}
	}
	controls := page.Filter(around, isControl)
	numbers, current := pageNumbers(around)
	p.Page = cmp.Or(p.Page, current)
	hasPages := p.Paged || p.Pages > 0 || len(numbers) > 1
	find := func(tests ...func(*page.Element) bool) (found *page.Element, exists bool) {
		for _, test := range tests {
			if all := page.Filter(controls, test); len(all) > 0 {
				return cmp.Or(page.Filter(all, isEnabled)...), true
			}
		}
		return nil, false
	}
	worded := func(says func(string) bool) func(*page.Element) bool {
		return func(e *page.Element) bool {
			// The Next of a form in several steps would send it.
			sends := e.Is(page.Submits) && !inPager(e) && !hasPages && !english.Mentions(e.Caption(), "page")
			return !sends && slices.ContainsFunc(append([]string{e.Caption(), e.Shown()}, e.Aliases...), says)
		}
	}
	drawn := func(glyphs string, hints ...string) func(*page.Element) bool {
		return func(e *page.Element) bool {
			wordless := !strings.ContainsFunc(e.Caption(), english.IsWordy)
			return wordless && (inPager(e) || hasPages) && (slices.Contains(strings.Fields(glyphs), e.Caption()) || hasHint(e, hints...) && !hasHint(e, "last", "first", "double", "chevrons"))
		}
	}
	numbered := func(n int) func(*page.Element) bool {
		return func(e *page.Element) bool { return p.Page > 0 && n > 0 && n != p.Page && numbers[n] == e }
	}
	is := func(link *page.Element) func(*page.Element) bool {
		return func(e *page.Element) bool { return e == link }
	}
	var links pageLinks
	if len(numbers) == 0 {
		links = linksByAddress(l.Container.Snapshot(), controls)
	}
	var hasNext, hasBack bool
	p.Next, hasNext = find(worded(lexicon.IsNextPage), drawn("› > → ❯ ▶ ⟩", "next", "right", "forward"), numbered(p.Page+1), is(links.next), drawn("» >>"))
	if p.Page+1 > p.Pages && p.Next != nil && len(numbers) > 1 && numbers[p.Page+1] == nil && p.Page > 0 && p.Next.Caption() == "»" {
		p.Next = nil
	}
	p.Back, hasBack = find(numbered(1), worded(lexicon.IsFirstPage), worded(lexicon.IsPreviousPage), drawn("‹ < ← ❮ ◀ ⟨ « <<", "prev", "previous", "left", "before"), is(links.back))
	p.More, _ = find(func(e *page.Element) bool {
		return (l.Last().Precedes(e) || l.Last().Box.Y < e.Box.Y) && worded(lexicon.LoadsMore)(e)
	})
	if p.Present = hasPages || hasNext || hasBack; !p.Present && p.More == nil && p.Total == 0 {
		p.Unknown, _ = find(is(links.later), l.mayTurnPages)
	}
	p.IsFirst, p.IsLast = p.IsFirst || p.Page == 1, p.IsLast || p.Pages > 0 && p.Page == p.Pages
	return p
}

func inPager(e *page.Element) bool {
	return e.Closest(func(up *page.Element) bool { return len(up.Within()) < 80 && lexicon.IsPager(up.Name+" "+up.Hints) }) != nil
}

// mayTurnPages is true of a dropdown of pages, and of a button in what the markup calls a pager.
func (l *List) mayTurnPages(e *page.Element) bool {
	if e.Role == "combobox" {
		return len(e.Options) > 1 && number(e.Options[0]) == 1 && number(e.Options[1]) == 2 && (inPager(e) || english.Mentions(e.Caption()+" "+e.Options[0], "page"))
	}
	pager := e.Closest(func(up *page.Element) bool {
		return english.Read(english.Fold(up.Name + " " + up.Hints)).Has("pagination|paginator|pager")
	})
	return pager != nil && !pager.Contains(l.Last()) && e.Has("link", "button") && !e.Is(page.Submits|page.HasPopup) && !isCurrent(e) &&
		!strings.ContainsFunc(e.Caption(), unicode.IsDigit) && !lexicon.IsRowAction(e.Caption()) && !english.Read(english.Fold(e.Caption())).Has("all|go|export|refresh|top")
}

func (p *Pager) readFigures(text, noun string, hasControls bool) {
	if found := pageText.FindStringSubmatch(text); found != nil {
		p.Page, p.Pages = number(found[1]), number(found[2])
	}
	if found := rangeText.FindStringSubmatch(text); found != nil && found[4] == "" {
		if from, to, total := number(found[1]), number(found[2]), number(found[3]); from <= to && to <= total {
			p.Total, p.Paged, p.Vague, p.IsFirst, p.IsLast = total, true, false, from <= 1, to == total
		}
	} else if found := shownText.FindStringSubmatch(text); found != nil && found[3] == "" && !p.Paged {
		p.Total, p.Paged, p.Vague = number(found[2]), true, false
	} else if found := totalText.FindStringSubmatch(text); found != nil && p.Total == 0 && !hasControls {
		things := english.Singular(strings.ToLower(found[2] + found[4]))
		if things == "" || things == noun || english.Read(things).Is("row|record|result|item|entry") {
			p.Total, p.Vague = number(found[1]+found[3]), things == ""
		}
	}
}
