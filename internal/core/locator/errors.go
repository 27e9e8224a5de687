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
	message := fmt.Sprintf("found no %s for %s", m.What, quote(m.Words))
	if len(m.Nearest) > 0 {
		message += "; the nearest are " + list(m.Nearest, (*page.Element).String)
	}
	return message + `; use the words that the page shows ("errand snapshot URL" lists them)`
}

// Ambiguous says that several elements fit a description equally well.
type Ambiguous struct {
	Words      string
	Candidates []*page.Element
}

func (a *Ambiguous) Error() string {
	return fmt.Sprintf(`%s is ambiguous, as %d elements fit equally well: %s; say which, as in "the first …" or "… next to …"`,
		quote(a.Words), len(a.Candidates), list(a.Candidates, situate))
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
	wanted := pairs(p.fold(cmp.Or(d.Core(), d.Words)))
	var near []Match
	seen := map[string]bool{}
	for _, e := range p.Snapshot.Elements {
		if !isControl(e) || purpose.suits(e) < 0.9 || p.Only != nil && !p.Only(e) || e.Caption() == "" || seen[e.String()] || len(seen) > 2000 {
			continue
		}
		seen[e.String()] = true
		own := pairs(p.fold(e.Caption()))
		shared := len(slices.DeleteFunc(slices.Clone(own), func(pair string) bool { return !slices.Contains(wanted, pair) }))
		near = append(near, Match{Element: e, Score: float64(shared) / float64(len(own)+len(wanted)+1)})
	}
	slices.SortStableFunc(near, func(a, b Match) int { return cmp.Compare(b.rank(), a.rank()) })
	return &Missing{Words: d.Words, What: cmp.Or(what, "element"), Nearest: elements(near[:min(len(near), listed)])}
}

// pairs lists the neighbouring letters of a name, of which like names share many.
func pairs(text string) []string {
	var list []string
	for runes := []rune(page.Shorten(text, 80)); len(runes) > 1; runes = runes[1:] {
		list = append(list, string(runes[:2]))
	}
	return list
}
