package rules

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// valueOf is what an element holds. For a label, that is what stands after it: "Total: 42".
func valueOf(s *page.Snapshot, m locator.Match) string {
	e, name := m.Element, m.Reading.Name
	switch {
	case e.Is(page.Checkable) && e.Is(page.Checked):
		return "checked"
	case e.Is(page.Checkable):
		return "unchecked"
	case e.Is(page.Editable) || e.Type != "" && e.Role != "button" || e.IsStepped():
		return cmp.Or(e.Value, e.Chosen())
	case name == "" || !english.Mentions(e.Shown(), name) && (e.Column() != "" || !english.Synonyms(english.Fold(name), english.Fold(e.Shown()))):
		return e.Content()
	}
	if label, value, labelled := strings.Cut(e.Shown(), ":"); labelled && english.Mentions(label, name) && strings.TrimSpace(value) != "" {
		return strings.TrimSpace(value)
	}
	if shown := e.Shown(); len(shown) > len(name)+2 && strings.EqualFold(shown[:len(name)], name) {
		return strings.TrimSpace(shown[len(name):])
	}
	// A link may head its row as a label does.
	labelsRow := e.Role == "link" && m.Reading.Kind != locator.Link && english.Fold(e.Shown()) == english.Fold(name) && rowOf(e) != nil && len(page.Filter(rowOf(e).Within(), func(part *page.Element) bool { return part.Up() == rowOf(e) })) == 2
	if e.Is(page.Control) && !labelsRow || m.Reading.Kind == locator.Heading || m.Reading.Kind == locator.Message {
		return e.Content()
	}
	after := s.Elements[slices.Index(s.Elements, e)+len(e.Within())+1:]
	for _, next := range after[:min(len(after), 3)] {
		beside := next.Box.Level(e.Box) || next.Box.Gap(e.Box) < 40
		if next.IsEmptyCell() && next.Box.Level(e.Box) || isNextLabel(e, next) {
			return ""
		}
		if text := cmp.Or(next.Value, next.Content()); text != "" && beside && !next.Is(page.VisuallyHidden) && next.Role != "columnheader" {
			return text
		}
	}
	return e.Content()
}

func (h *stepExecutor) read(ctx context.Context, c grammar.Command) error {
	if c.Reply != "" {
		return h.keepReply(ctx, c)
	}
	if c.Target.Is(locator.Pronoun) && h.reading != "" && c.Value != "" {
		h.keep(c.Value, h.reading)
		return nil
	}
	// A whole table is records, however the step names it.
	if found, err := h.source(h.Page(), c); err == nil && found.Has("table", "grid", "treegrid") && found.Reading.Kind != locator.Cell {
		c.Table = &grammar.Table{List: grammar.List{Name: found.Reading.Name, Ordinal: found.Reading.Ordinal, IsTable: true}}
		return h.readTable(ctx, c)
	}
	var text string
	err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		switch strings.TrimPrefix(strings.TrimPrefix(english.Fold(c.Target.Words), "the "), "current ") {
		case "url", "page url", "page address":
			text = s.URL
		case "page title", "title of the page", "tab title":
			text = s.Title
		default:
			found, err := h.source(s, c)
			if err != nil {
				return journal.Action{}, err
			}
			if text = valueOf(s, found); c.Href {
				text, err = hrefOf(found.Element)
			}
			return journal.Action{Verb: step.Read, Element: found.Number, Value: text}, err
		}
		return journal.Action{Verb: step.Read, Value: text}, nil
	})
	if err != nil {
		return err
	}
	h.copiedBeforeReading = h.Page().Copied
	h.noteReading(c.Value, cmp.Or(c.Target.Core(), c.Target.Words), text)
	return nil
}

// noteReading keeps a value under its variable, if it has one, and gives it to the user if no later step is to have it.
func (h *stepExecutor) noteReading(variable, label, text string) {
	if h.reading = text; variable != "" {
		h.keep(variable, text)
	}
	if l := h.innermost(); l != nil && !h.isUsed(variable) {
		l.read = append(l.read, records.Field{Column: cmp.Or(variable, label), Text: text})
	}
	if variable == "" || h.final() {
		h.Answer(text)
	}
}

// source finds the element to read. A question is answered only by a field, a cell or what stands beside a label.
func (h *stepExecutor) source(s *page.Snapshot, c grammar.Command) (locator.Match, error) {
	const longestAnswer = 100
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool {
		return locator.HeaderOf(e) == nil && (e.Role != "generic" || e.Content() != "")
	}
	found, err := finder.Find(c.Target, locator.Look)
	// "Tell me its accuracy" is not answered by the word Accuracy.
	if name := found.Reading.Name; err == nil && found.Reading.Kind == "" && !found.Reading.Quoted && name != "" && english.Read(name).IsPlain() && english.Fold(valueOf(s, found)) == english.Fold(name) {
		return locator.Match{}, &locator.Missing{Words: c.Target.Words, What: "value"}
	}
	if err != nil || !c.Exact || found.Is(page.Editable|page.Checkable) || found.Type != "" && found.Role != "button" || found.Column() != "" && !english.Mentions(found.Content(), found.Reading.Name) && found.Reading.Name != "" {
		return found, err
	}
	if value := valueOf(s, found); value == found.Content() || value == "" || found.Role == "heading" || len(value) > longestAnswer {
		return locator.Match{}, &locator.Missing{Words: c.Target.Words, What: "labelled value or cell"}
	}
	return found, nil
}

// isNextLabel reports whether the text under a label is another label, which means that this one has no value.
func isNextLabel(label, next *page.Element) bool {
	if next.Box.Level(label.Box) || next.Shown() == "" || math.Abs(next.Box.X-label.Box.X) > 2 || label.Role == "heading" {
		return false
	}
	if strings.HasSuffix(label.Shown(), ":") {
		return strings.HasSuffix(next.Shown(), ":") || strings.Contains(next.Shown(), ": ")
	}
	all, at := label.Snapshot().Elements, next.Index()+len(next.Within())+1
	return at < len(all) && all[at].Up() == next.Up() && all[at].Shown() != "" && !all[at].Is(page.Control) && all[at].Box.X > next.Box.X+12 && next.Box.Height == label.Box.Height
}
