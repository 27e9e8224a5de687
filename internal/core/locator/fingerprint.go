package locator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// Fingerprint remembers an element by what it means, so that a plan can find it again on a page that has changed.
// It would rather find nothing than a neighbour.
type Fingerprint struct {
	Role string `json:"role" yaml:"role"`
	Name string `json:"name,omitempty" yaml:"name,omitempty"`
	// IgnoreNumbers says that the numbers in Name are counts, and may change.
	IgnoreNumbers bool   `json:"counted,omitempty" yaml:"counted,omitempty"`
	Label         string `json:"label,omitempty" yaml:"label,omitempty"`
	TestID        string `json:"test_id,omitempty" yaml:"test_id,omitempty"`
	// Icon holds the rarest words of the id, class and icon of an element that has no name.
	Icon string `json:"icon,omitempty" yaml:"icon,omitempty"`

	// Area is the role of the dialog or landmark around it, and Section the name of its form or heading.
	Area    string `json:"area,omitempty" yaml:"area,omitempty"`
	Section string `json:"section,omitempty" yaml:"section,omitempty"`
	// Row is the text that tells its row or card from the others, and After its label, or the text before it where nothing else tells it apart.
	Row   string `json:"row,omitempty" yaml:"row,omitempty"`
	After string `json:"after,omitempty" yaml:"after,omitempty"`
	// HasText holds more that its row must say: what the step names, and what it takes to tell the row apart.
	HasText []string `json:"also,omitempty" yaml:"also,omitempty"`
	// Column is where in its row that text is: under a heading, or else "first" or "later". Elsewhere the same words may mean another thing, such as the manager.
	Column string `json:"column,omitempty" yaml:"column,omitempty"`
	// Under is the heading of the element's own column.
	Under string `json:"under,omitempty" yaml:"under,omitempty"`
	// Strict says that others had the same name, so that the surroundings must agree in full.
	Strict bool `json:"twinned,omitempty" yaml:"twinned,omitempty"`
	// Exclude lists look-alikes that were there already, and so cannot be it under a new name.
	Exclude []string `json:"not,omitempty" yaml:"not,omitempty"`

	// Nth is its place among those that fit the rest, from the end if negative. With Of, there must be that many.
	Nth int `json:"nth,omitempty" yaml:"nth,omitempty"`
	Of  int `json:"of,omitempty" yaml:"of,omitempty"`
}

// ResultRole is the role of whatever opens an entry of the page's main list.
const ResultRole = string(Result)

// FingerprintOf describes an element, and proves on its own page that no other fits. Step is what the user said, whose words make the best marks.
func FingerprintOf(e *page.Element, step string) (Fingerprint, bool) {
	s, f := e.Snapshot(), ownMarks(e)
	if sections := SectionsOf(e); len(sections) > 0 {
		f.Section = sections[0]
	}
	twins := f.named(s)
	f.Strict, f.IgnoreNumbers, f.Exclude = len(twins) > 1, len(twins) == 1 && hasCounts(e, step), lookAlikes(e)
	if f.IgnoreNumbers {
		for _, other := range page.Filter(f.named(s), func(other *page.Element) bool { return other != e }) {
			f.Exclude = append(f.Exclude, nameOf(other))
		}
	}
	proven := func() bool { found, _ := f.Find(s); return found == e }
	keys := rowKeys(e, twins, step)
	for i, key := range keys {
		if i == 0 {
			f.Row, f.Column, f.Under = key, columnsOf(key, (&rows{like: twins}).of(e))[0], headingOver(e)
		} else if english.Mentions(step, key) || !proven() {
			f.HasText = append(f.HasText, key)
		}
	}
	// Where the step names the label and not the value, the same value under another label is another thing.
	if label := labelOfValue(e); english.Mentions(step, label) && !english.Mentions(step, f.Name) {
		f.After = label
	}
	if proven() {
		return f, true
	}
	if f.After = textBefore(e); proven() {
		return f, true
	}
	f.After = ""
	fitting := f.fitting(s)
	if f.Nth, f.Of = slices.Index(fitting, e)+1, len(fitting); f.Nth == f.Of && EditorOf(e) != nil {
		f.Nth, f.Of = -1, 0 // the end of a document is where one goes on
	}
	return f, proven()
}

func ownMarks(e *page.Element) Fingerprint {
	f := Fingerprint{Role: e.Role, Name: nameOf(e), TestID: e.TestID, Area: areaOf(e)}
	if holdsValue(e) && e.Label != f.Name {
		f.Label = e.Label
	}
	if f.Name+f.Label == "" && !isRecord(e) {
		f.Icon = rarestHints(e)
	}
	return f
}

// sketch gives the Row and IgnoreNumbers that FingerprintOf would, without the cost of proving that they find the element.
func sketch(e *page.Element, step string) (row string, counted bool) {
	twins := ownMarks(e).named(e.Snapshot())
	return firstOf(rowKeys(e, twins, step)), len(twins) == 1 && hasCounts(e, step)
}

// NthFingerprintOf describes an element as "the nth", whichever that will be, if it is the nth result or the nth of its name.
func NthFingerprintOf(e *page.Element, nth int) (Fingerprint, bool) {
	for _, f := range []Fingerprint{{Role: ResultRole, Nth: nth}, {Role: e.Role, Name: nameOf(e), Area: areaOf(e), Nth: nth}} {
		if found, _ := f.Find(e.Snapshot()); found == e && (f.Role == ResultRole || len(f.named(e.Snapshot())) > 1) {
			return f, true
		}
	}
	return Fingerprint{}, false
}

// Rewrite returns the fingerprint with other words in its name and its surroundings.
func (f Fingerprint) Rewrite(name, around func(string) string) Fingerprint {
	f.Name, f.Section, f.Row, f.After = name(f.Name), around(f.Section), around(f.Row), around(f.After)
	f.HasText = slices.Clone(f.HasText)
	for i := range f.HasText {
		f.HasText[i] = around(f.HasText[i])
	}
	return f
}

// String names the element for a message: button "Edit" in the row "Budget".
func (f Fingerprint) String() string {
	text := strings.Replace(f.Role, "generic", "element", 1)
	if name := cmp.Or(f.Name, f.Label); name != "" {
		text += fmt.Sprintf(" %q", page.Shorten(name, 60))
	} else if f.Icon != "" {
		text += " <" + f.Icon + ">"
	}
	if f.Under != "" {
		text += fmt.Sprintf(" under %q", page.Shorten(f.Under, 60))
	}
	switch {
	case f.Row != "":
		text += fmt.Sprintf(" in the row %q", page.Shorten(strings.Join(append([]string{f.Row}, f.HasText...), ", "), 60))
	case f.After != "":
		text += fmt.Sprintf(" after %q", page.Shorten(f.After, 60))
	case f.Section != "":
		text += fmt.Sprintf(" under %q", page.Shorten(f.Section, 60))
	}
	if f.Nth != 0 {
		text += fmt.Sprintf(" (number %d)", f.Nth)
	}
	return text
}

func holdsValue(e *page.Element) bool {
	return e.Is(page.Editable|page.Checkable) || e.Has("combobox", "slider", "listbox", "radiogroup") || e.Is(page.HasPopup) && e.Label != ""
}

// nameOf is what an element is called, less the value that it shows today.
func nameOf(e *page.Element) string {
	switch {
	case isRecord(e) && len(e.Within()) > 0 && !e.Has("treeitem"):
		return ""
	case e.Role == "paragraph" && e.Shown() == "":
		return "" // an empty line's placeholder comes and goes with the caret
	case e.Role == "combobox" && e.Text != "" && e.Name+e.Label != "":
		return cmp.Or(strings.TrimSpace(strings.Replace(e.Name, e.Text, "", 1)), e.Label, e.Name)
	case e.Type == "rich" && e.Name == "":
		return e.Label
	case holdsValue(e):
		return page.Shorten(cmp.Or(e.Name, e.Label, e.Text, firstOf(e.Aliases)), longest)
	case e.Is(page.Control):
		return page.Shorten(cmp.Or(e.Name, e.Text, firstOf(e.Aliases), e.Content()), longest)
	}
	return page.Shorten(cmp.Or(e.Name, e.Text), longest)
}

const longest = 120

func firstOf(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[0]
}

var commonHints = strings.Fields("button btn icon svg link item input field root css small large active selected hover focus focused visible")

func rarestHints(e *page.Element) string {
	holders := map[string]int{}
	for _, other := range e.Snapshot().Elements {
		if other.Role == e.Role && other.Hints != "" && nameOf(other) == "" {
			for word := range strings.FieldsSeq(other.Hints) {
				holders[word]++
			}
		}
	}
	words := slices.DeleteFunc(strings.Fields(e.Hints), func(word string) bool { return slices.Contains(commonHints, word) })
	slices.SortStableFunc(words, func(a, b string) int { return holders[a] - holders[b] })
	fewest := holders[firstOf(words)]
	words = slices.DeleteFunc(words, func(word string) bool { return holders[word] > fewest })
	return strings.Join(words[:min(len(words), 4)], " ")
}

var counting = regexp.MustCompile(`\(\d{1,3}[kK+]?\)|^\d[\d.,]*[kK+]? \pL|\d \pL+s\b|\d (item|result|selected)\b|[^s]s \d[\d.,]*[kK+]?$`)

// hasCounts tells "Issues 12" from "Order 1042", whose number says which one it is.
func hasCounts(e *page.Element, step string) bool {
	name := nameOf(e)
	numbers := digits.FindAllString(name, -1)
	badged := slices.Contains(e.Aliases, strings.TrimSpace(digits.ReplaceAllString(name, "")))
	if !badged && !counting.MatchString(name) || len(numbers) == 0 || withoutNumbers(name) == "" || strings.ContainsAny(name, "#$€£¥%") || slices.ContainsFunc(numbers, func(n string) bool { return english.Mentions(step, n) }) {
		return false
	}
	return (e.Role == "button" || e.Row() == "") && !slices.ContainsFunc(e.Snapshot().Elements, func(other *page.Element) bool {
		return other != e && other.Role == e.Role && digits.MatchString(other.Name) && withoutNumbers(nameOf(other)) == withoutNumbers(name)
	})
}

// lookAlikes are the other names that the rules could take for this one.
func lookAlikes(e *page.Element) (names []string) {
	const most = 5
	own := nameOf(e)
	finder := Finder{Snapshot: e.Snapshot(), Only: func(other *page.Element) bool {
		return sameFamily(e.Role, other) && nameOf(other) != own && !slices.Contains(names, nameOf(other))
	}}
	for own != "" && len(names) < most {
		found := finder.All(exactlyNamed(own), Look)
		if len(found) == 0 {
			break
		}
		names = append(names, nameOf(found[0].Element))
	}
	return names
}

func exactlyNamed(name string) Query {
	return Query{Words: name, Alternatives: []Alternative{{Name: name}}}
}
