package locator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

const listed = 4

// Missing says that nothing on the page fits a description.
type Missing struct {
	Words string
	// What is the sort of thing that was looked for.
	What    string
	Nearest []*page.Element
}

func (m *Missing) Error() string {
	message := m.Brief().Error()
	if len(m.Nearest) > 0 {
		message += "; the nearest are " + list(m.Nearest[:min(len(m.Nearest), listed)], (*page.Element).String)
	}
	return message + `; use the words that the page shows ("errand snapshot URL" lists them)`
}

// brief is an error without its advice, for where whole steps are suggested.
type brief struct {
	text  string
	cause error
}

func (b brief) Error() string { return b.text }
func (b brief) Unwrap() error { return b.cause }

// Brief is the error without its advice.
func (m *Missing) Brief() error {
	return brief{fmt.Sprintf("found no %s for %s", m.What, quote(m.Words)), m}
}

// Ambiguous says that several elements fit a description equally well.
type Ambiguous struct {
	Words      string
	Candidates []*page.Element
}

func (a *Ambiguous) Error() string {
	return fmt.Sprintf(`%s: %s; say which, as in "the first …" or "… next to …"`, a.Brief(), list(a.Candidates, situate))
}

// Brief is the error without its advice.
func (a *Ambiguous) Brief() error {
	return brief{fmt.Sprintf("%s is ambiguous, as %d elements fit equally well", quote(a.Words), len(a.Candidates)), a}
}

func quote(words string) string {
	if read := english.Read(words); read.IsQuotation() {
		words = read[0].Text
	}
	return `"` + words + `"`
}

func list(candidates []*page.Element, describe func(*page.Element) string) string {
	var names []string
	for _, e := range candidates[:min(len(candidates), listed)] {
		names = append(names, describe(e))
	}
	if len(candidates) > listed {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// situate names an element with the words around it.
func situate(e *page.Element) string {
	if group := e.Up().Closest(func(around *page.Element) bool {
		return around.Has("group", "region", "dialog", "form") && around.Name != ""
	}); group != nil && e.Closest(isRow) == nil {
		return fmt.Sprintf("%s in %q", e, page.Shorten(group.Name, 40))
	}
	for around := e.Up(); around != nil; around = around.Up() {
		for _, other := range append([]*page.Element{around}, around.Within()...) {
			if words := cmp.Or(other.Shown(), other.Name); words != "" && words != e.Caption() && !e.Contains(other) {
				return fmt.Sprintf("%s by %q", e, page.Shorten(words, 40))
			}
		}
	}
	return e.String()
}

func (p *Finder) missing(d Query, purpose Purpose) *Missing {
	what := map[Purpose]string{Write: "field", Set: "field", Toggle: "checkbox or switch", Pick: "option"}[purpose]
	return &Missing{Words: d.Words, What: cmp.Or(what, "element"), Nearest: p.nearest(d, purpose)}
}

// nearest lists the elements that come closest to a description, by their own words and by those of their record.
func (p *Finder) nearest(d Query, purpose Purpose) []*page.Element {
	const mostTried = 2000
	var places []string
	for _, r := range d.Alternatives {
		for _, relation := range r.Relations {
			if place := p.fold(relation.Of.Core()); place != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	likest := func(texts []string, e *page.Element) (best float64) {
		for _, text := range texts {
			best = max(best, likeness(text, p.fold(e.Caption())))
		}
		return best
	}
	names := []string{p.fold(cmp.Or(d.Core(), d.Words)), p.fold(d.Words)}
	var near []Match
	byRecord := map[*page.Element]float64{nil: 0}
	for _, e := range p.Snapshot.Elements {
		// A row is offered by the one of its texts that comes closest.
		isWholeRow := func(e *page.Element) bool { return e == nil || e.Shown() == "" && isRecord(e) }
		usable := isControl(e) && !isWholeRow(e) && purpose.suits(e) >= 0.9 && (purpose != Click || !e.IsSearch()) ||
			(purpose == Click || purpose == Look) && e.Shown() != "" && isWholeRow(e.Closest(isControl)) && isData(e)
		if !usable || p.Only != nil && !p.Only(e) || e.Caption() == "" && e.Hints == "" && !isField(e) || len(near) > mostTried {
			continue
		}
		record := RecordOf(e)
		if _, known := byRecord[record]; !known && places != nil {
			for _, part := range record.Within() {
				byRecord[record] = max(byRecord[record], likest(places, part))
			}
		}
		near = append(near, Match{Element: e, Score: max(likest(names, e), 0.8*likest(places, e)) + byRecord[record]})
	}
	slices.SortStableFunc(near, func(a, b Match) int { return cmp.Compare(b.rank(), a.rank()) })
	return elements(near[:min(len(near), 3*listed)])
}

// likeness is from 0 to 1, by the pairs of letters that two folded names share.
func likeness(a, b string) float64 {
	x, y := pairs(a), pairs(b)
	shared := len(slices.DeleteFunc(slices.Clone(x), func(pair string) bool { return !slices.Contains(y, pair) }))
	return 2 * float64(shared) / float64(len(x)+len(y)+1)
}

// pairs lists the neighbouring letters of a name, of which like names share many.
func pairs(text string) []string {
	var list []string
	for runes := []rune(page.Shorten(text, 80)); len(runes) > 1; runes = runes[1:] {
		list = append(list, string(runes[:2]))
	}
	return list
}
