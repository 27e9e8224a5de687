package transcript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/rules"
)

// CanSay reports false for pointing at something that no step would check or read.
func (w *Writer) CanSay(input demonstration.Input) bool {
	return !input.Verb.Is(step.Checking) || w.pointedAt(input).Text != ""
}

// pointedAt words what the person pointed at with the bar. Its Text is "" if no step would check or read that.
func (w *Writer) pointedAt(a demonstration.Input) Step {
	s, known := w.pointed[a.Before]
	if known {
		return s
	}
	s.Input = a
	if e := a.Part; e != nil && (a.Target.Is(page.Editable|page.Checkable) || a.Target.Role == "combobox") && e.Closest(isEditor) == nil {
		s.Part = a.Target
	}
	switch s.Target = s.Part; {
	case s.Part == nil:
	case a.Table:
		s.Text, s.List = tableAround(s.Part)
	case a.Verb == step.Read:
		s.Text, s.Reading, s.variable = readingOf(s.Part)
	default:
		s.Text, s.Reading, s.Claim = checkOf(s.Part, strings.Join(strings.Fields(a.Value), " "))
	}
	if w.pointed == nil {
		w.pointed = map[*page.Snapshot]Step{}
	}
	w.pointed[a.Before] = s
	return s
}

func isEditor(e *page.Element) bool { return e.Type == "rich" }

// contentOf is what an element holds or shows. A password is neither checked nor read.
func contentOf(e *page.Element) string {
	switch {
	case e.Type == "password" || e.Is(page.Masked):
		return ""
	case e.Is(page.Editable) || e.Role == "combobox":
		return cmp.Or(e.Value, e.Chosen(), e.Text)
	}
	return cmp.Or(e.Shown(), e.Content())
}

// checkOf checks a field's value, and otherwise some words: those that are selected, or else the element's first.
func checkOf(e *page.Element, selected string) (text, shown string, _ *step.Assertion) {
	const mostWords = 12
	shown = contentOf(e)
	var claims []string
	switch name := describe.Element(e, locator.Look); {
	case e.Is(page.Checkable):
		if shown = "unchecked"; e.Is(page.Checked) {
			shown = "checked"
		}
		claims = []string{name + " is " + shown}
	case e.Is(page.Editable) && e.Value == "":
		claims = []string{name + " is empty"}
	case shown == "":
	case e.Is(page.Editable) || e.Role == "combobox":
		claims = []string{name + " is " + describe.Quote(shown), name + " contains " + describe.Quote(shown)}
	default:
		if words := strings.Fields(shown); selected != "" && strings.Contains(shown, selected) {
			shown = selected
		} else if len(words) > mostWords {
			shown = strings.Join(words[:mostWords], " ")
		}
		// A cell's words may well be in other rows too, and a number anywhere.
		if e.Column() != "" || !strings.ContainsFunc(shown, unicode.IsLetter) {
			if words, _ := labelOf(e); words != "" {
				claims = append(claims, words+" is "+describe.Quote(shown))
			}
		}
		claims = append(claims, "the page shows "+describe.Quote(shown))
	}
	for _, claim := range claims {
		if check, err := rules.Preview("Verify that "+claim, e.Snapshot()); err == nil {
			return "Verify that " + claim, shown, check.Claim
		}
	}
	return "", "", nil
}

func readingOf(e *page.Element) (text, value, variable string) {
	words, label := labelOf(e)
	if words == "" {
		return "", "", ""
	}
	read, _ := rules.Preview("Read "+words, e.Snapshot()) // labelOf has tried it
	return "Read " + words, read.Value, nameFrom(label, "value")
}

// labelOf returns words that lead to an element's value and do not hold it, since on another day it is another. They are "" if there are none.
func labelOf(e *page.Element) (words, label string) {
	value, s := contentOf(e), e.Snapshot()
	if value == "" {
		return "", ""
	}
	type candidate struct{ words, label, value string }
	var candidates []candidate
	named := func(label, value string) {
		if label = strings.TrimRight(label, " :"); describe.Quote(label) != "" && strings.ContainsFunc(label, unicode.IsLetter) {
			candidates = append(candidates, candidate{describe.Quote(label), label, value})
		}
	}
	if e.Is(page.Editable) || e.Role == "combobox" {
		candidates = append(candidates, candidate{describe.Element(e, locator.Look), e.FieldName(), value})
	}
	if row, column := locator.RecordOf(e), e.Column(); row != nil && column != "" {
		for _, other := range row.Within() {
			if name := other.Shown(); strings.ContainsFunc(name, unicode.IsLetter) && other.Column() != column && other.Role != "button" {
				candidates = append(candidates, candidate{fmt.Sprintf("the %s of %s", describe.Quote(column), describe.Quote(name)), column, value})
			}
		}
	}
	if label, rest, labelled := strings.Cut(value, ": "); labelled {
		named(label, rest)
	}
	for _, before := range slices.Backward(s.Elements[max(e.Index()-3, 0):e.Index()]) {
		if !before.Contains(e) && before.Role != "heading" && e.Column() == "" {
			named(before.Shown(), value)
		}
	}
	// "Order number 1042" begins with its label.
	if at := strings.IndexFunc(value, unicode.IsDigit); at > 0 {
		if space := strings.LastIndex(value[:at], " "); space > 0 {
			named(value[:space], value[space+1:])
		}
	}
	if e.Role == "heading" {
		candidates = append(candidates, candidate{"the heading", "heading", value}, candidate{"the first heading", "heading", value})
	} else if e.Is(page.LiveRegion) {
		candidates = append(candidates, candidate{"the message", "message", value})
	}
	for _, before := range slices.Backward(s.Elements[max(e.Index()-2, 0):e.Index()]) {
		if before.Role == "heading" {
			candidates = append(candidates, candidate{"the text under " + describe.Quote(before.Shown()), before.Shown(), value})
			named(before.Shown(), value)
		}
	}
	for _, c := range candidates {
		read, err := rules.Preview("Read "+c.words, s)
		if found := s.Element(read.Element); err == nil && read.Verb == step.Read && read.Value == c.value && found != nil && isBeside(found, e) {
			return c.words, c.label
		}
	}
	return "", ""
}

// isBeside tells the element that was read, or its label, from another with the same value.
func isBeside(found, e *page.Element) bool {
	const reach = 4
	return found.Contains(e) || e.Contains(found) || found.Precedes(e) && e.Index()-found.Index() <= reach && found.Column() == ""
}

func tableAround(e *page.Element) (string, *records.List) {
	lists := records.Lists(e.Snapshot())
	at := slices.IndexFunc(lists, func(l *records.List) bool { return l.Has(e) || l.Headed && l.Container.Contains(e) })
	if at < 0 {
		return "", nil
	}
	noun := "list"
	if lists[at].Headed {
		noun = "table"
	}
	names := []string{""}
	for _, title := range lists[at].Titles() {
		names = append(names, describe.Quote(title)+" ")
	}
	for _, name := range append(names, "first ", "second ", "third ", "fourth ", "fifth ", "last ") {
		text := "Read the " + name + noun
		readings, _ := grammar.Parse(text)
		if len(readings) == 0 || grammar.Plainest(readings).Table == nil {
			continue
		}
		said := grammar.Plainest(readings).Table
		found, err := records.Find(e.Snapshot(), records.Query{Name: said.Name, Noun: said.Noun, Ordinal: said.Ordinal, Table: said.IsTable})
		if err == nil && found.Container == lists[at].Container && (found.Headed || found.Has(e)) {
			return text, found
		}
	}
	return "", nil
}
