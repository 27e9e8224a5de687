package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/match"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/lang/grammar"
)

// valueOf is what an element holds. For a label, that is what stands after it: "Total: 42".
func valueOf(s *page.Snapshot, m match.Match) string {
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
	if e.Is(page.Control) || m.Reading.Kind == match.Heading || m.Reading.Kind == match.Message {
		return e.Content()
	}
	after := s.Elements[slices.Index(s.Elements, e)+len(e.Within())+1:]
	for _, next := range after[:min(len(after), 3)] {
		beside := next.Box.Level(e.Box) || next.Box.Gap(e.Box) < 40
		if text := cmp.Or(next.Value, next.Content()); text != "" && beside && !next.Is(page.Concealed) && next.Role != "columnheader" {
			return text
		}
	}
	return e.Content()
}

func (h *hand) read(ctx context.Context, c grammar.Command) error {
	if c.Target.Is(match.Pronoun) && h.reading != "" && c.Value != "" {
		h.keep(c.Value, h.reading)
		return nil
	}
	var text string
	err := h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		switch strings.TrimPrefix(strings.TrimPrefix(english.Fold(c.Target.Words), "the "), "current ") {
		case "url", "page url", "page address":
			text = s.URL
		case "page title", "title of the page", "tab title":
			text = s.Title
		default:
			finder := h.finder(s)
			finder.Only = func(e *page.Element) bool { return match.HeaderOf(e) == nil }
			found, err := finder.Find(orCell(s, c.Target), match.Look)
			if err != nil {
				return run.Action{}, err
			}
			text = valueOf(s, found)
			return run.Action{Verb: run.Read, Element: found.Number, Value: text}, nil
		}
		return run.Action{Verb: run.Read, Value: text}, nil
	})
	if err != nil {
		return err
	}
	if h.reading = text; c.Value != "" {
		h.keep(c.Value, text)
	}
	if c.Value == "" || h.final() {
		h.Answer(text)
	}
	return nil
}

// orCell also reads "the Price of Teapot" as a column and a row, if the page has such a table.
func orCell(s *page.Snapshot, d match.Description) match.Description {
	var cell match.Description
	for _, r := range d.Readings {
		if r.Name != "" && len(r.Relations) == 1 && slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Role == "columnheader" }) {
			column := match.Description{Readings: []match.Reading{{Name: r.Name, Kind: match.Column}}}
			cell = cell.Or(match.Some(match.Cell).With(match.In, column).With(match.Near, r.Relations[0].Of), 0)
		}
	}
	return d.Or(cell, 0.1)
}
