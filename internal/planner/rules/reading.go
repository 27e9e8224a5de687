package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// valueOf is what an element holds. For a label, that is what stands after it: "Total: 42".
func valueOf(s *page.Snapshot, m locator.Match) string {
	e, name := m.Element, m.Reading.Name
	switch {
	case e.Is(page.Checkable):
		return map[bool]string{true: "checked", false: "unchecked"}[e.Is(page.Checked)]
	case e.Is(page.Editable) || e.Type != "" && e.Role != "button" || e.IsStepped():
		return cmp.Or(e.Value, e.Chosen())
	case name == "" || !english.Mentions(e.Shown(), name):
		return e.Content()
	}
	if label, value, labelled := strings.Cut(e.Shown(), ":"); labelled && english.Mentions(label, name) && strings.TrimSpace(value) != "" {
		return strings.TrimSpace(value)
	}
	if shown := e.Shown(); len(shown) > len(name)+2 && strings.EqualFold(shown[:len(name)], name) {
		return strings.TrimSpace(shown[len(name):])
	}
	if e.Is(page.Control) || m.Reading.Kind == locator.Heading || m.Reading.Kind == locator.Message {
		return e.Content()
	}
	after := s.Elements[slices.Index(s.Elements, e)+len(e.Within())+1:]
	for _, next := range after[:min(len(after), 3)] {
		beside := next.Box.Level(e.Box) || next.Box.Gap(e.Box) < 40
		if text := cmp.Or(next.Value, next.Content()); text != "" && beside && !next.Is(page.VisuallyHidden) && next.Role != "columnheader" {
			return text
		}
	}
	return e.Content()
}

func (h *stepExecutor) read(ctx context.Context, c grammar.Command) error {
	if c.Target.Is(locator.Pronoun) && h.reading != "" && c.Value != "" {
		h.keep(c.Value, h.reading)
		return nil
	}
	var text string
	err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		switch strings.TrimPrefix(strings.TrimPrefix(english.Fold(c.Target.Words), "the "), "current ") {
		case "url", "page url", "page address":
			text = s.URL
		case "page title", "title of the page", "tab title":
			text = s.Title
		default:
			finder := h.finder(s)
			finder.Only = func(e *page.Element) bool { return locator.HeaderOf(e) == nil }
			found, err := finder.Find(orCell(s, c.Target), locator.Look)
			if err != nil {
				return journal.Action{}, err
			}
			text = valueOf(s, found)
			return journal.Action{Verb: step.Read, Element: found.Number, Value: text}, nil
		}
		return journal.Action{Verb: step.Read, Value: text}, nil
	})
	if err != nil {
		return err
	}
	if h.reading, h.copiedBeforeReading = text, h.Page().Copied; c.Value != "" {
		h.keep(c.Value, text)
	}
	if c.Value == "" || h.final() {
		h.Answer(text)
	}
	return nil
}

// orCell also reads "the Price of Teapot" as a column and a row, if the page has such a table.
func orCell(s *page.Snapshot, d locator.Query) locator.Query {
	var cell locator.Query
	for _, r := range d.Alternatives {
		if r.Name != "" && len(r.Relations) == 1 && slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Role == "columnheader" }) {
			column := locator.Query{Alternatives: []locator.Alternative{{Name: r.Name, Kind: locator.Column}}}
			cell = cell.Or(locator.Some(locator.Cell).With(locator.In, column).With(locator.Near, r.Relations[0].Of), 0)
		}
	}
	return d.Or(cell, 0.1)
}
