package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Whether an element that is no match has anything to do with some words, and so is worth suggesting.

// alike is the likeness from which one name may be a slip for another.
const alike = 0.6

// BearsOn reports whether an element's name or icon has one of the words, in some form.
func BearsOn(words string, e *page.Element) bool {
	own := tellingWords(strings.Join(namesOf(e), " ") + " " + e.Shown())
	return slices.ContainsFunc(tellingWords(words), func(word string) bool {
		if called := lexicon.IconCalled(word); called != nil && e.Caption() == "" && called.IsDrawn(e.Shown(), e.Hints) {
			return true
		}
		return !slices.Contains(genericNouns, word) && slices.ContainsFunc(own, func(other string) bool {
			return english.Akin(word, other) || english.Synonyms(word, other) || english.Slip(word, other) || likeness(word, other) >= alike
		})
	})
}

// Resembles reports whether a record has nearly a name that the description gives. Another number makes another record.
func Resembles(record *page.Element, d Query) bool {
	return slices.ContainsFunc(d.Alternatives, func(r Alternative) bool {
		wanted := english.Fold(r.Name)
		return wanted != "" && slices.ContainsFunc(textsIn(record), func(text string) bool {
			own := english.Fold(text)
			return sharesNumbers(strings.Fields(wanted), own) && (english.Mentions(own, wanted) || english.Slip(wanted, own) || likeness(wanted, own) >= alike)
		})
	})
}
