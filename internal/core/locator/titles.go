package locator

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// IsTitle reports whether an element has the name of its record, and not one of that record's values.
func IsTitle(e *page.Element) bool {
	record := RecordOf(e)
	return record != nil && (e == record || e.Closest(Heading.is) != nil || english.Read(english.Fold(e.Column())).EndsWith("name|title|subject|summary") ||
		!slices.ContainsFunc(record.Until(e), func(earlier *page.Element) bool {
			return earlier.Shown() != "" && !earlier.Contains(e) && !IsAction(earlier)
		}))
}

// MayCallRecords reports whether the page bears out a noun as a word for its records. A column's heading does not.
func (p *Finder) MayCallRecords(noun string) bool {
	words := english.Read(p.fold(noun))
	if len(words) == 0 {
		return false
	}
	head := english.Singular(words[len(words)-1].Word)
	heads := func(header *page.Element) bool { return singulars([]string{header.Content()})[head] }
	return p.subjects()[head] || p.isTopic(head) && !slices.ContainsFunc(p.headers(), heads)
}
