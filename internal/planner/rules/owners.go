package rules

import (
	"fmt"
	"slices"
	"strings"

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
		if (finder.IsPageOf(owned.Owner) || owned.Owner.Is(locator.Pronoun)) && !finder.IsPageOf(object) && locator.PopupOf(target) == nil && !isFor(target, owned.Noun) && !finder.MayCallRecords(owned.Noun) {
			return onlyOwner(object.Words, owned)
		}
	}
	return nil
}

func onlyOwner(words string, owned grammar.Owned) error {
	record := "the record of " + owned.Owner.Words
	if owned.Owner.Is(locator.Pronoun) {
		record = "the record itself"
	}
	return fmt.Errorf("looked for %q and found only %s, which is not its %s; name the record that you mean by its own name, or the control to click", words, record, owned.Noun)
}

// checkImplied is for a verb and a bare noun, which find the record that the task is at: "delete its manager".
func (h *stepExecutor) checkImplied(target *page.Element, c grammar.Command) error {
	rest := english.Read(strings.TrimPrefix(c.Target.Words, c.Phrase))
	noun, isOwned := rest.After("its|his|her|their")
	if !isOwned {
		noun = rest.Skip("the")
	}
	if len(noun) != 1 || !noun.IsPlain() || isFor(target, noun.String()) || locator.PopupOf(target) != nil && !locator.IsInList(target) {
		return nil
	}
	owned := grammar.Owners("its " + noun.String())
	if len(owned) > 0 && (labelsValue(locator.RecordOf(target), noun.String()) || isOwned && !h.finder(target.Snapshot()).MayCallRecords(noun.String())) {
		return onlyOwner(rest.String(), owned[0])
	}
	return nil
}

// isOtherThan reports whether a noun is for something that a record has, and not for the record.
func (h *stepExecutor) isOtherThan(a aim, noun string, owner locator.Match) bool {
	if labelsValue(a.record, noun) {
		return a.verbal || lexicon.IsRelationColumn(english.Singular(english.Fold(noun)))
	}
	isName := a.found.Reading.Name != "" && locator.IsTitle(a.found.Element) && a.found.Element != owner.Element
	isWhole := owner.Reading.Kind == locator.Pronoun || locator.IsTitle(owner.Element)
	return a.verbal && !isName && isWhole && english.Read(noun).IsPlain() && !callsRecords(a.record, noun) && !h.finder(a.record.Snapshot()).MayCallRecords(noun)
}

func callsRecords(record *page.Element, noun string) bool {
	list := listOf(record)
	return list != nil && list.NamingOf(english.Singular(english.Fold(noun))) == records.Named
}

// labelsValue reports whether a noun heads one of a row's cells, or is a label that a card shares with those beside it.
func labelsValue(record *page.Element, noun string) bool {
	if record == nil || callsRecords(record, noun) {
		return false
	}
	if record.Role == "row" {
		return slices.ContainsFunc(record.Within(), func(e *page.Element) bool { return isNoun(e.Column(), noun) })
	}
	lacksLabel := func(card *page.Element) bool {
		return !slices.ContainsFunc(card.Within(), func(e *page.Element) bool { return isNoun(e.Shown(), noun) && !isControl(e) && !locator.IsTitle(e) })
	}
	cards := record.Snapshot().All(func(e *page.Element) bool { return e.Up() == record.Up() && locator.RecordOf(e) == e })
	return len(cards) > 1 && !slices.ContainsFunc(cards, lacksLabel)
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
