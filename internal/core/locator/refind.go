package locator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Find returns the element if it is still the same thing: same role and name, in the same surroundings.
// The error is a *Missing or a *Ambiguous.
func (f Fingerprint) Find(s *page.Snapshot) (*page.Element, error) {
	found := f.fitting(s)
	if f.Nth != 0 {
		at := f.Nth - 1
		if f.Nth < 0 {
			at = len(found) + f.Nth
		}
		if at >= 0 && at < len(found) && (f.Of == 0 || f.Of == len(found)) {
			return found[at], nil
		}
		found = nil
	}
	switch len(found) {
	case 0:
		return nil, &Missing{Words: f.String(), What: "element"}
	case 1:
		return found[0], nil
	}
	return nil, &Ambiguous{Words: f.String(), Candidates: found}
}

// crowd is more like elements than their sections could tell apart, and each one's is slow to find.
const crowd = 500

func (f Fingerprint) fitting(s *page.Snapshot) []*page.Element {
	if f.Role == ResultRole {
		return (&Finder{Snapshot: s}).Results(nil)
	}
	found := f.around(f.named(s))
	if f.Strict && f.TestID != "" && f.Row+f.After == "" {
		found = page.Filter(found, func(e *page.Element) bool { return e.TestID == f.TestID || e.TestID == "" })
	}
	for _, better := range []func(*page.Element) bool{
		func(e *page.Element) bool { return f.TestID != "" && e.TestID == f.TestID },
		func(e *page.Element) bool { return f.Section == "" || sameWords(firstOf(SectionsOf(e)), f.Section) },
		func(e *page.Element) bool { return areaOf(e) == f.Area },
		func(e *page.Element) bool { return f.Label == "" || e.Label == f.Label },
		func(e *page.Element) bool { return nameOf(e) == f.Name },
	} {
		if len(found) < 2 || len(found) > crowd {
			break
		}
		if kept := page.Filter(found, better); len(kept) > 0 {
			found = kept
		}
	}
	return found
}

// named lists the elements of the same role and name, wherever they are.
func (f Fingerprint) named(s *page.Snapshot) []*page.Element {
	folded, icon := english.Fold(f.Name), strings.Fields(f.Icon)
	return s.All(func(e *page.Element) bool {
		if e.Role != f.Role || e.Is(page.Inert) || e.Is(page.VisuallyHidden) && !e.Is(page.Control) {
			return false
		}
		switch name := nameOf(e); {
		case f.Name == "":
			return name == "" && (f.Icon == "" || slices.ContainsFunc(strings.Fields(e.Hints), func(word string) bool { return slices.Contains(icon, word) }))
		case name == f.Name, f.Label != "" && f.Label == e.Label && e.Is(page.HasPopup) && !lexicon.IsPlaceholder(f.Label):
			return true
		case f.IgnoreNumbers:
			return withoutNumbers(name) == withoutNumbers(f.Name) && !slices.Contains(f.Exclude, name)
		default:
			return (english.Fold(name) == folded || english.Fold(withoutBracketedCount(name)) == folded) && !slices.Contains(f.Exclude, name) && (!strings.Contains(name, "@") || strings.EqualFold(name, f.Name))
		}
	})
}

// around keeps those of some like elements whose surroundings agree.
func (f Fingerprint) around(like []*page.Element) []*page.Element {
	finder := rows{like: like}
	return page.Filter(like, func(e *page.Element) bool {
		area := areaOf(e)
		if area != f.Area && (f.Strict || area == dialog || f.Area == dialog) || f.After != "" && !sameWords(textBefore(e), f.After) {
			return false
		}
		// A row is itself, whichever group it is sorted into.
		if f.Row != "" {
			row := finder.of(e)
			return row != nil && slices.ContainsFunc(columnsOf(f.Row, row), func(column string) bool { return column == f.Column || f.Column == "" }) &&
				!slices.ContainsFunc(f.HasText, func(text string) bool { return columnsOf(text, row) == nil }) && !isBeside(e, f.Under)
		}
		return f.Section == "" || len(like) > crowd || f.isUnderSection(e) || f.TestID != "" && f.TestID == e.TestID && !f.Strict && !f.SectionStands(e.Snapshot())
	})
}

func (f Fingerprint) isUnderSection(e *page.Element) bool {
	sections := SectionsOf(e)
	if len(sections) == 0 {
		return !f.Strict && !f.SectionStands(e.Snapshot())
	}
	return slices.ContainsFunc(sections, func(name string) bool { return sameWords(name, f.Section) })
}

// SectionStands reports whether the page still has the part that the element was in.
func (f Fingerprint) SectionStands(s *page.Snapshot) bool {
	return f.Section != "" && slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		name := sectionName(e)
		return name != "" && !e.Is(page.Inert) && sameWords(name, f.Section)
	})
}

var (
	digits         = regexp.MustCompile(`\d[\d.,]*[kK+]?`)
	bracketedCount = regexp.MustCompile(`\(\d{1,3}[kK+]?\)`)
)

func withoutBracketedCount(name string) string {
	if !strings.Contains(name, "(") {
		return name
	}
	return bracketedCount.ReplaceAllString(name, "")
}

func withoutNumbers(name string) string {
	words := strings.Fields(english.Fold(digits.ReplaceAllString(name, " ")))
	for i, word := range words {
		words[i] = english.Singular(word)
	}
	return strings.Join(words, " ")
}

func sameWords(a, b string) bool {
	return english.Fold(withoutBracketedCount(a)) == english.Fold(withoutBracketedCount(b))
}
