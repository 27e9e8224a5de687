package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// When not finding something does not show that it is absent.

// doubtAbsence says why a denial may be false although nothing on the page refutes it, or returns nil.
func (h *stepExecutor) doubtAbsence(s *page.Snapshot, claim grammar.Claim) error {
	// Words that the page had before the last action are a text of its own, and no description.
	if before := h.Last().Before; claim.General && (before == nil || showing(before.Elements, claim.Value) == nil) {
		return fmt.Errorf("a page can have %s without showing those words, so errand cannot tell that there are none; put the words that must be absent in quotes", cmp.Or(claim.Value, claim.Target.Words))
	}
	if record := recordWithEachWord(s, claim); record != nil {
		return fmt.Errorf("the row %s may be what is meant; put the words that must be absent in quotes, or name a column, as in: there are no rows where Status is Closed", quoted(record.Content()))
	}
	if near := h.nearMiss(s, claim); near != "" && !claim.WholeWords {
		return doubtOf(near, claim)
	}
	if rest := h.restOfList(s, claim); rest != "" {
		return fmt.Errorf("%s, so this page cannot show that %q is not in it; search for it first, or name its column to have every page read, as in: there are no rows where Name is %[2]q", rest, deniedName(claim))
	}
	return nil
}

// recordWithEachWord returns a record that the unquoted words of a denial fit together with its list's headings, as in "no Suspended customer".
func recordWithEachWord(s *page.Snapshot, claim grammar.Claim) *page.Element {
	words := slices.DeleteFunc(english.Read(claim.Value), func(t english.Token) bool { return english.Phrase{t}.Is("a|an|the|with|of|in|is|as|for") })
	if claim.Test != step.Shown || len(words) < 2 {
		return nil
	}
	for _, list := range records.Lists(s) {
		headings := strings.Join(list.Titles(), " ")
		for _, column := range list.Columns {
			headings += " " + column.Name
		}
		values := slices.DeleteFunc(slices.Clone(words), func(t english.Token) bool {
			return english.Mentions(headings, t.Text) || english.Mentions(headings, english.Plural(t.Text))
		})
		if len(values) == 0 || len(values) == len(words) {
			continue
		}
		for _, r := range list.Records {
			if slices.ContainsFunc(r.Fields, func(f records.Field) bool { return !f.Controls && english.SameText(f.Text, values.String()) }) {
				return r.Elements[0]
			}
		}
	}
	return nil
}

func doubtOf(near string, claim grammar.Claim) error {
	return fmt.Errorf("found %s, which may or may not count; to mean only the whole word as it is written, say: the word %q", quoted(near), claim.Value)
}

// nearly returns what a text has that may be meant by some words: a longer word, or the same ones with other punctuation.
func nearly(text, words string) string {
	if holder := english.Holder(text, words); holder != "" {
		return holder
	} else if _, isNumber := english.ReadFigure(words, ""); !isNumber && english.Resembles(text, words) {
		return text
	}
	return ""
}

// nearMiss tests a claim about some words again, and returns what would nearly bear it out, or "".
func (h *stepExecutor) nearMiss(s *page.Snapshot, claim grammar.Claim) (near string) {
	isName := claim.Test == step.Shown && claim.Not && !english.Read(claim.Value).IsPlain()
	if !isName && claim.Test != step.Contains && claim.Test != step.FileContains && (claim.Test != step.InTitle || claim.Edge == step.Whole) {
		return ""
	}
	element, found, _ := h.test(s, claim, func(text, words string) bool {
		part := nearly(text, words)
		near = cmp.Or(part, near)
		return part != ""
	})
	if element == nil && found != yes {
		return ""
	}
	return near
}

func deniedName(claim grammar.Claim) string {
	if claim.Test == step.Shown {
		return cmp.Or(claim.Target.Core(), claim.Value, claim.Target.Words)
	}
	return claim.Value
}

// restOfList says how the list that a denial is about goes on beyond this page, or returns "".
func (h *stepExecutor) restOfList(s *page.Snapshot, claim grammar.Claim) string {
	lists, isOfList := h.listsDenied(s, claim)
	for _, list := range lists {
		if rest := h.restOf(list, claim); rest != "" {
			return rest
		}
	}
	// A list may be too short or too plain to be read as records.
	if isOfList && lists == nil && h.query == "" {
		if more := nextPage(h.finder(s)); more != nil {
			return "the list goes on behind " + more.String()
		}
	}
	return ""
}

// listsDenied returns the lists of which a denial says that they lack something, and whether it is about a list at all.
func (h *stepExecutor) listsDenied(s *page.Snapshot, claim grammar.Claim) (lists []*records.List, isOfList bool) {
	isList := func(kind locator.Kind) bool { return kind == locator.Table || kind == locator.List }
	switch {
	case claim.Test == step.Shown:
		isOfList = claim.OfRecord
		for _, r := range claim.Target.Alternatives {
			if slices.Contains(controlKinds, r.Kind) && r.Doubt < 0.1 || r.Markup.Given() {
				return nil, false
			}
			isOfList = isOfList || r.Name != "" && slices.ContainsFunc(r.Relations, func(relation locator.Relation) bool {
				return slices.ContainsFunc(relation.Of.Alternatives, func(of locator.Alternative) bool { return isList(of.Kind) })
			})
		}
	case claim.Test != step.Contains:
	case claim.Target.Empty():
		isOfList = claim.OfRecord
	default:
		for _, subject := range h.finder(s).All(claim.Target, locator.Look) {
			if subject.Has("listbox", "combobox", "menu") || subject.Reading.Kind == locator.Row || subject.Reading.Markup.Given() {
				continue
			}
			place := subject.Element
			if subject.Role == "heading" && subject.Reading.Kind != locator.Heading && subject.Reading.Name != "" {
				place = cmp.Or(subject.Up(), place)
			}
			isOfList = isOfList || isList(subject.Reading.Kind)
			for _, list := range records.Lists(s) {
				isNamed := subject.Reading.Kind == "" && !list.Has(place) && !subject.Is(page.Editable) && list.IsAbout(subject.Reading.Name)
				if place.Contains(list.Last()) && subject.Reading.Kind != locator.Page || isNamed || isList(subject.Reading.Kind) && subject.Reading.Name == "" && len(subject.Reading.Relations) == 0 || isSomeList(subject.Reading) {
					lists = append(lists, list)
				}
			}
		}
		return lists, isOfList
	}
	if isOfList {
		lists = records.Lists(s)
	}
	return lists, isOfList
}

// restOf says where a list has the records that it does not show, or returns "".
func (h *stepExecutor) restOf(list *records.List, claim grammar.Claim) string {
	pager, shown := list.Pager(""), len(list.Records)
	// "23 customers" is the list's total only if its records are called so.
	for _, word := range strings.Fields(english.Fold(strings.Join(append(list.Titles(), claim.Target.Words), " "))) {
		if pager.Total == 0 && !strings.ContainsAny(word, "0123456789") {
			pager = list.Pager(english.Singular(word))
		}
	}
	// A search in the page may leave the total as it was.
	isStated := pager.Total > 0 && !pager.Vague && (pager.Paged || h.query == "" || pager.Total <= shown)
	switch {
	case isStated && pager.Total <= shown:
	case pager.Back != nil && !pager.IsFirst:
		return "the list has earlier pages behind " + pager.Back.String()
	case shown == 0:
	case pager.More != nil, pager.Next != nil && !pager.IsLast, pager.Unknown != nil:
		return "the list goes on behind " + cmp.Or(pager.More, pager.Next, pager.Unknown).String()
	case isStated:
		return fmt.Sprintf("the list has %d records and shows %d", pager.Total, shown)
	case pager.Pages > 1:
		return fmt.Sprintf("the list has %d pages", pager.Pages)
	}
	return ""
}
