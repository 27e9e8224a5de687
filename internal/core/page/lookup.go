package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Search lists where the whole page has some words, in the page's order, each with its number and its section.
// If no line has them as a phrase, a line counts that has each of them somewhere.
func (s *Snapshot) Search(words string, budget int) string {
	all := linesOf(s.Elements, whole)
	phrase := english.Fold(words)
	for _, wanted := range [][]string{{phrase}, strings.Fields(phrase)} {
		var out strings.Builder
		found, listed, section := 0, 0, ""
		for _, l := range all {
			if l.Role == "heading" {
				section = fmt.Sprintf(" (under %q)", Shorten(l.Caption(), 40))
			}
			folded := english.Fold(l.words())
			if len(wanted) == 0 || slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(folded, word) }) {
				continue
			}
			if found++; out.Len() < budget*charactersPerToken {
				number := fmt.Sprintf("[%d] ", l.Number)
				fmt.Fprintf(&out, "%s%s%s\n", number, Excerpt(strings.TrimPrefix(l.text, number), words, 400), section)
				listed++
			}
		}
		if found > 0 {
			return fmt.Sprintf("%d lines have %q; the first %d:\n%s", found, words, listed, &out)
		}
	}
	return fmt.Sprintf("No line of the page has %q.\n", words)
}

// RelevantLines prints the few lines of the page that bear most on a topic, under the headings of their columns and without numbers.
func (s *Snapshot) RelevantLines(topic string, most int) string {
	all := linesOf(s.Elements, 300)
	relevance := relevanceTo(topic, all)
	var best []int
	for i := range all {
		if relevance[i] > 0 {
			best = append(best, i)
		}
	}
	slices.SortStableFunc(best, func(a, b int) int { return cmp.Compare(relevance[b], relevance[a]) })
	best = best[:min(len(best), most)]
	var kept []line
	var header *line
	for i, l := range all {
		if l.Role == "row" && slices.ContainsFunc(l.Within(), func(e *Element) bool { return e.Role == "columnheader" }) {
			header = &line{l.Element, l.words()}
		} else if slices.Contains(best, i) {
			if header != nil && l.Role == "row" && l.Closest(isTable) == header.Closest(isTable) {
				kept, header = append(kept, *header), nil
			}
			kept = append(kept, line{l.Element, l.words()})
		}
	}
	return indented(kept)
}

func isTable(e *Element) bool { return e.Has("table", "grid", "treegrid") }

// Excerpt cuts a text to about so many characters around the first place where it has the words.
func Excerpt(text, words string, length int) string {
	fields := strings.Fields(text)
	wanted, _, _ := strings.Cut(english.Fold(words), " ")
	starts := func(at int) bool {
		return strings.Contains(english.Fold(fields[at]), wanted) &&
			strings.Contains(english.Fold(strings.Join(fields[at:min(at+len(words), len(fields))], " ")), english.Fold(words))
	}
	const lead = 20 // words
	for at := 0; at < len(fields) && len(text) > length; at++ {
		if starts(at) {
			if at > lead {
				text = "…" + strings.Join(fields[at-lead:], " ")
			}
			break
		}
	}
	return Shorten(text, length)
}

// Read prints the page uncut, or one element of it, in parts of so many tokens. A heading stands for its section.
func (s *Snapshot) Read(e *Element, budget int) (parts []string) {
	elements := s.Elements
	if e != nil {
		end := e.end
		for e.Role == "heading" && end < len(elements) && (elements[end].Role != "heading" || elements[end].Level > e.Level) {
			end++
		}
		elements = elements[e.index:end]
	}
	for part := range slices.Chunk([]rune(indented(linesOf(elements, whole))), budget*charactersPerToken) {
		parts = append(parts, string(part))
	}
	return parts
}

// Showing returns the element that shows the words, as text, name or value, or nil.
// They may run on over its neighbours, as they do over the cells of a row.
func (s *Snapshot) Showing(words string) *Element {
	visible := s.All(func(e *Element) bool { return !e.Is(VisuallyHidden) && e.Name+e.Text+e.Value != "" })
	for _, e := range visible {
		if english.Mentions(e.Shown(), words) {
			return e
		}
	}
	const neighbours = 12
	first, _, _ := strings.Cut(english.Fold(words), " ")
	for i, e := range visible {
		own := e.Name + " " + e.Text + " " + e.Value
		if e.IsSearch() || !strings.Contains(english.Fold(own), first) {
			continue
		}
		var after strings.Builder
		for _, next := range visible[i+1 : min(i+neighbours, len(visible))] {
			if !strings.Contains(next.parent.shownOrNothing(), next.Shown()) || next.Shown() == "" {
				after.WriteString(" " + next.Shown() + " " + next.Value)
			}
		}
		if english.Mentions(own+after.String(), words) && (english.Mentions(own, words) || !english.Mentions(after.String(), words)) {
			return e
		}
	}
	return nil
}

func (e *Element) shownOrNothing() string {
	if e == nil {
		return ""
	}
	return e.Shown()
}

// Row returns the words of the row or list item that the element is in, which tell it from its like in the others.
func (e *Element) Row() string {
	row := e.Closest(func(around *Element) bool { return around.Has("row", "listitem") && len(around.Within()) < 80 })
	if row == nil || row.Content() == e.Content() && row != e {
		return ""
	}
	return Shorten(row.Content(), 100)
}

// Surroundings returns the first words of the smallest part of the page that holds the element and some text besides.
func (e *Element) Surroundings() string {
	for around := e.parent; around != nil && len(around.Within()) < 80; around = around.parent {
		for _, other := range around.Within() {
			if other.Shown() != "" && !e.Contains(other) && !other.Is(Volatile|LiveRegion) && !other.Has("button") {
				return Shorten(other.Shown(), 60)
			}
		}
	}
	return ""
}

// Passage is what the element says, with the row or the sentence that it is part of.
func (e *Element) Passage() string {
	if around := e.Closest(func(around *Element) bool { return around.Role == "row" && len(around.Within()) < 80 }); around != nil {
		return around.Content()
	}
	if e.parent != nil && e.parent.Role == "text" {
		return e.parent.Shown()
	}
	return cmp.Or(e.Value, e.Content(), e.Name)
}

// Column returns the text of the heading of the table's column that the element is in, if it has one.
func (e *Element) Column() string {
	if heading := e.ColumnHeader(); heading != nil {
		return heading.Content()
	}
	return ""
}

// ColumnHeader returns that heading itself, or nil.
func (e *Element) ColumnHeader() *Element {
	table := e.Closest(isTable)
	if table == nil || table == e {
		return nil
	}
	x, _ := e.Box.Center()
	for _, heading := range table.Until(e) {
		if heading.Role == "columnheader" && heading.Box.X <= x && x < heading.Box.Right() {
			return heading
		}
	}
	return nil
}
