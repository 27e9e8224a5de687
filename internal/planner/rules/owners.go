package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/lang/grammar"
)

// What a record has does not stand for the record: "the manager of Ada" is not Ada.

func (h *stepExecutor) checkOwner(a aim) error {
	if len(a.found.Reading.Relations) == 0 {
		return nil // all the words are a name: "Bank of Bergen"
	}
	for _, owned := range grammar.Owners(a.words) {
		owner, isOwn := h.within(a.record, owned.Owner)
		if isOwn && !isFor(a.target, owned.Noun) && h.isOtherThan(a, owned.Noun, owner) {
			return onlyOwner(a.words, owned)
		}
	}
	return nil
}

// checkOwnPage does the same for a record's own page, whose buttons are for that record.
func (h *stepExecutor) checkOwnPage(target *page.Element, object locator.Query) error {
	finder := h.finder(target.Snapshot())
	for _, owned := range grammar.Owners(object.Words) {
		if finder.IsPageOf(owned.Owner) && !finder.IsPageOf(object) && locator.PopupOf(target) == nil && !isFor(target, owned.Noun) && !finder.MayCallRecords(owned.Noun) {
			return onlyOwner(object.Words, owned)
		}
	}
	return nil
}

func onlyOwner(words string, owned grammar.Owned) error {
	return fmt.Errorf("looked for %q and found only the record of %s, which is not its %s; name the record that you mean by its own name, or the control to click",
		words, owned.Owner.Words, owned.Noun)
}

// isOtherThan reports whether a noun is for something that a record has, and not for the record.
func (h *stepExecutor) isOtherThan(a aim, noun string, owner locator.Match) bool {
	folded := english.Singular(english.Fold(noun))
	if list := listOf(a.record); list != nil {
		if list.NamingOf(folded) == records.Named {
			return false
		} else if labelsValue(list, folded) {
			return a.verbal || lexicon.IsRelationColumn(folded)
		}
	}
	isName := a.found.Reading.Name != "" && locator.IsTitle(a.found.Element) && a.found.Element != owner.Element
	return a.verbal && !isName && locator.IsTitle(owner.Element) && english.Read(noun).IsPlain() && !h.finder(a.record.Snapshot()).MayCallRecords(noun)
}

// labelsValue reports whether a noun heads a column. The first says what the records are, as Order does.
func labelsValue(list *records.List, noun string) bool {
	named := slices.DeleteFunc(slices.Clone(list.Columns), func(c records.Column) bool { return c.Name == "" || c.Unnamed && list.IsTable() })
	return slices.IndexFunc(named, func(c records.Column) bool { return !c.Unnamed && isNoun(c.Name, noun) }) > 0
}

// isFor reports whether a control is for just that part of its record: it says so, or stands in its cell or by its label.
func isFor(control *page.Element, noun string) bool {
	if english.Mentions(control.Caption(), noun) || isNoun(control.Column(), noun) || isNoun(control.Label, noun) {
		return true
	}
	const labelAndValue = 2
	before := page.Filter(control.Snapshot().Elements[:control.Index()], func(e *page.Element) bool { return e.Shown() != "" && !e.Contains(control) })
	return control.Column() == "" && slices.ContainsFunc(before[max(len(before)-labelAndValue, 0):], func(label *page.Element) bool {
		return isNoun(label.Shown(), noun) && before[len(before)-1].Box.Level(control.Box)
	})
}

func isNoun(label, noun string) bool {
	return english.Singular(english.Fold(label)) == english.Singular(english.Fold(noun))
}
