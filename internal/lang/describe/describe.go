// Package describe is the inverse of the locator: it gives the shortest natural words that locate an element alone.
package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// Element returns words for an element, or "" if there are none. They are proved by reading them as a step's would be.
// Its position among others is the last resort, since that changes with the data.
func Element(e *page.Element, purpose locator.Purpose) string {
	return cmp.Or(ByName(e, purpose), byPosition(e, purpose))
}

// ByName is Element without that last resort.
func ByName(e *page.Element, purpose locator.Purpose) string {
	return Suiting(e, purpose, func(string) bool { return true })
}

// Suiting is ByName among the words that pass a test.
func Suiting(e *page.Element, purpose locator.Purpose, suits func(words string) bool) string {
	finder := &locator.Finder{Snapshot: e.Snapshot()}
	names, tries := namesOf(e), max(effort/len(e.Snapshot().Elements), 12)
	for _, place := range placesOf(e) {
		for _, name := range names {
			if !suits(name + place) {
				continue
			}
			if tries--; tries < 0 {
				return ""
			}
			if locates(finder, name+place, e, purpose) {
				return name + place
			}
		}
	}
	return ""
}

func byPosition(e *page.Element, purpose locator.Purpose) string {
	finder := &locator.Finder{Snapshot: e.Snapshot()}
	if mostCounted*len(e.Snapshot().Elements) > effort {
		return ""
	}
	for _, name := range namesOf(e) {
		name = strings.TrimPrefix(name, "the ")
		for n := 1; ; n++ {
			words := fmt.Sprintf("the %s %s", english.Nth(n), name)
			found := finder.All(grammar.Target(words), purpose)
			if len(found) != 1 || n > mostCounted {
				break
			}
			if locates(finder, words, e, purpose) {
				return words
			}
		}
	}
	return ""
}

// effort bounds the elements that are looked through for one description, so that a failure on a huge page is told quickly.
const effort = 200_000

// mostCounted is as far as a person would count.
const mostCounted = 30

func locates(finder *locator.Finder, words string, e *page.Element, purpose locator.Purpose) bool {
	found, err := finder.Find(grammar.Target(words), purpose)
	return err == nil && locator.IsSame(found.Element, e)
}

var nouns = map[string]string{
	"button": "button", "link": "link", "tab": "tab", "checkbox": "checkbox", "switch": "switch", "radio": "radio button", "slider": "slider",
	"textbox": "field", "searchbox": "field", "spinbutton": "field", "combobox": "dropdown", "listbox": "dropdown", "option": "option", "menuitem": "menu item",
}

// Noun is what a step calls an element of an ARIA role, or "".
func Noun(role string) string { return nouns[role] }

// namesOf lists what an element may be called, the plainest first.
func namesOf(e *page.Element) (names []string) {
	noun := nouns[e.Role]
	texts := append([]string{e.Name, e.Label, e.Text}, e.Aliases...)
	// "Issues 12" has another name tomorrow.
	if short := e.ShortName(); short != "" && locator.SelectorOf(e, "").Counted {
		texts = append([]string{short}, texts...)
	}
	if e.Is(page.Editable) || e.Role == "combobox" {
		texts = append([]string{e.Label}, texts...)
	}
	if e.Caption() == e.Content() || e.Name+e.Text == "" {
		texts = append(texts, firstText(e))
	}
	for _, text := range texts {
		if quoted := Quote(strings.TrimRight(text, " :*")); text != "" && len(text) <= longest && quoted != "" && quoted != `""` && !slices.Contains(names, quoted) {
			if names = append(names, quoted); noun != "" {
				names = append(names, "the "+quoted+" "+noun)
			}
		}
	}
	if icon := lexicon.IconDrawn(e.Shown(), e.Hints); icon != nil && e.Box.Width < 64 {
		names = append(names, "the "+icon.Name()+" icon")
	}
	if noun != "" {
		names = append(names, "the "+noun)
	} else if e.Box.Width < 64 {
		names = append(names, "the icon")
	}
	return names
}

const longest = 120

func firstText(e *page.Element) string {
	for _, part := range e.Within() {
		if part.Shown() != "" && !part.Is(page.VisuallyHidden) {
			return part.Shown()
		}
	}
	return ""
}

// placesOf lists the ways to say where an element is, after the way of not saying so.
func placesOf(e *page.Element) []string {
	places := []string{""}
	add := func(form, text string) {
		if place := fmt.Sprintf(form, Quote(text)); strings.ContainsFunc(text, english.IsWordy) && len(text) <= longest && Quote(text) != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if record := locator.RecordOf(e); record != nil {
		for _, text := range textsOf(record, e) {
			place := " next to %s"
			if record.Role == "row" {
				place = " in the %s row"
			}
			add(place, text)
		}
	}
	for _, part := range []locator.Kind{locator.Dialog, locator.Menu, locator.Sidebar, locator.Toolbar, locator.Header, locator.Footer, locator.Navigation, locator.Form, locator.Table, locator.List} {
		if e.Up().Closest(part.Holds) != nil {
			places = append(places, " in the "+string(part))
		}
	}
	for _, section := range locator.SectionsOf(e) {
		add(" under %s", section)
	}
	for _, neighbour := range neighboursOf(e) {
		add(" next to %s", neighbour.Caption())
	}
	return append(places, " at the top", " at the bottom", " on the left", " on the right")
}

// textsOf lists what a record says besides an element's own words, with names before numbers.
func textsOf(record, e *page.Element) (texts []string) {
	const most = 6
	for _, part := range record.Within() {
		if text := cmp.Or(part.Shown(), part.Value); text != "" && part != e && !part.Has("button") && !part.Is(page.VisuallyHidden|page.Volatile|page.Masked) && part.Type != "password" {
			texts = append(texts, text)
		}
	}
	numbersLast := func(text string) int {
		if text[0] <= '9' {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(texts, func(a, b string) int { return numbersLast(a) - numbersLast(b) })
	return texts[:min(len(texts), most)]
}

// neighboursOf lists the nearest things with words, those on the same line first.
func neighboursOf(e *page.Element) []*page.Element {
	const most, farthest = 5, 400
	distance := func(other *page.Element) float64 {
		if other.Box.Level(e.Box) {
			return other.Box.Gap(e.Box) / 4
		}
		return other.Box.Gap(e.Box) + 30
	}
	near := e.Snapshot().All(func(other *page.Element) bool {
		return (other.Shown() != "" || other.Is(page.Control) && other.Name+other.Label != "") && !other.Contains(e) && !e.Contains(other) &&
			!other.Is(page.VisuallyHidden|page.Inert|page.Volatile|page.Masked) && distance(other) < farthest
	})
	slices.SortStableFunc(near, func(a, b *page.Element) int { return cmp.Compare(distance(a), distance(b)) })
	return near[:min(len(near), most)]
}

// Quote puts text in quotation marks that it does not hold itself, so that a page's words are never read as a step's. It is "" if there are none.
func Quote(text string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"«", "»"}} {
		quoted := marks[0] + text + marks[1]
		if read := english.Read(quoted + " x"); len(read) == 2 && read[0].Text == text && !strings.Contains(text, "{{") {
			return quoted
		}
	}
	return ""
}
