package locator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// isPosition matches a test id that names a place in the layout, where another state of the page puts another control.
var isPosition = regexp.MustCompile(`^((primary|secondary|main|default|action|actions|cta|button|btn|link|toggle|item|menu|option|row|status|state|\d+) ?)+$`)

// ByTestID finds an element that Find no longer does, by the rest of its fingerprint. It returns nil unless just one fits.
func (f Fingerprint) ByTestID(s *page.Snapshot) *page.Element {
	if f.TestID == "" || f.Nth != 0 || isPosition.MatchString(english.Fold(f.TestID)) {
		return nil
	}
	like := s.All(func(e *page.Element) bool { return e.TestID == f.TestID && !e.Is(page.Inert) })
	// Where the name is data, as in a list of links, all share one test id, and another name is another thing.
	if found := f.around(like); len(found) == 1 && f.MayBe(found[0]) && (f.Row != "" || found[0].Row() == "" && !found[0].Has("link", "option")) {
		return found[0]
	}
	return nil
}

// ByRules finds an element that has been reworded or has another role, as the rules would from its old name.
func (f Fingerprint) ByRules(s *page.Snapshot) *page.Element {
	if f.Name == "" || f.Nth != 0 {
		return nil
	}
	finder := Finder{Snapshot: s, Only: func(e *page.Element) bool { return f.MayBe(e) && !e.Is(page.Inert) && f.IsRewording(e) }}
	var like []*page.Element
	for _, found := range finder.All(exactlyNamed(f.Name), Look) {
		like = append(like, found.Element)
	}
	if found := f.around(like); len(found) == 1 {
		return found[0]
	}
	return nil
}

// MayBe reports whether an element could be this one under a new name: not a known neighbour, nor its own opposite.
func (f Fingerprint) MayBe(e *page.Element) bool {
	name := nameOf(e)
	return sameFamily(f.Role, e) && !slices.Contains(f.Exclude, name) && !opposes(english.Fold(f.Name), english.Fold(name))
}

// IsRewording reports whether an element's name says no more than this one's did: "Save changes" for "Save", but not "Save draft".
func (f Fingerprint) IsRewording(e *page.Element) bool {
	name := nameOf(e)
	if f.TestID != "" && e.TestID == f.TestID || english.Synonyms(english.Fold(f.Name), english.Fold(name)) || slices.Contains(e.Aliases, f.Name) {
		return true
	}
	known := english.Keywords(strings.Join([]string{f.Name, f.Section, f.Row, e.Snapshot().Title, "change edit now new required optional address"}, " "))
	return !slices.ContainsFunc(english.Keywords(withoutBracketedCount(name)), func(word string) bool {
		return !slices.ContainsFunc(known, func(old string) bool { return old == word || english.Slip(old, word) })
	})
}

// Surrounds reports whether an element is where this one was.
func (f Fingerprint) Surrounds(e *page.Element) bool { return len(f.around([]*page.Element{e})) == 1 }

var families = [][]string{
	{"button", "link", "menuitem", "tab", "generic"},
	{"textbox", "searchbox", "combobox", "spinbutton"},
	{"checkbox", "switch", "menuitemcheckbox"},
	{"option", "menuitemradio", "radio"},
}

func sameFamily(role string, e *page.Element) bool {
	return role == e.Role || e.Is(page.Control) && slices.ContainsFunc(families, func(family []string) bool {
		return slices.Contains(family, role) && slices.Contains(family, e.Role)
	})
}

const opposites english.Terms = "open close|reopen close|start stop|show hide|add remove|enable disable|on off|accept reject|approve reject|" +
	"accept decline|allow deny|allow block|join leave|play pause|resume pause|archive restore|expand collapse|in out|yes no|next previous|next back|up down"

// opposes reports whether one name undoes the other, or says that it has been done: Follow, Unfollow, Following.
func opposes(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	for x := range strings.FieldsSeq(a) {
		for y := range strings.FieldsSeq(b) {
			if english.Read(x+" "+y).Is(opposites) || english.Read(y+" "+x).Is(opposites) || isFormOf(x, y) || isFormOf(y, x) {
				return true
			}
		}
	}
	return lexicon.IsDestructive(a) != lexicon.IsDestructive(b)
}

func isFormOf(word, verb string) bool {
	stem := strings.TrimSuffix(verb, "e")
	return len(verb) > 2 && word != verb && (slices.Contains([]string{"un" + verb, "dis" + verb, "de" + verb}, word) ||
		strings.HasPrefix(word, stem) && len(word) <= len(stem)+4 && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")))
}
