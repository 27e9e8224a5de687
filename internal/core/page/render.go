package page

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// DefaultBudget is how many tokens a printed snapshot may take.
const DefaultBudget = 4000

const charactersPerToken = 4

// Render prints the snapshot as an outline of at most about so many tokens, or with 0 in full.
// The budget goes to what is on top and in view, then to what bears on the topic, then to what is nearest.
func (s *Snapshot) Render(budget int, topic string) string {
	return s.render(s.Elements, budget, topic)
}

// RenderFront is Render without what an open dialog or panel shuts out, but for the page's messages. It reports whether there was any of that.
func (s *Snapshot) RenderFront(budget int, topic string) (text string, partial bool) {
	kept := make([]bool, len(s.Elements))
	for _, e := range slices.Backward(s.Elements) {
		if kept[e.index] = kept[e.index] || !e.Is(Inert) || e.Is(LiveRegion); kept[e.index] && e.parent != nil {
			kept[e.parent.index] = true
		}
	}
	// A row is printed as one line, so it is kept whole.
	for _, e := range s.Elements {
		if row := e.Closest(func(around *Element) bool { return around.Role == "row" }); row != nil && kept[row.index] {
			kept[e.index] = true
		}
	}
	front := s.All(func(e *Element) bool { return kept[e.index] })
	behind := len(linesOf(s.All(func(e *Element) bool { return !kept[e.index] }), whole))
	if behind == 0 || !slices.ContainsFunc(front, func(e *Element) bool { return !e.Is(Inert) }) {
		return s.Render(budget, topic), false
	}
	return s.render(front, budget, topic) + fmt.Sprintf("… and %d lines of the page behind, which cannot be used now\n", behind), true
}

func (s *Snapshot) render(elements []*Element, budget int, topic string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n", Shorten(s.Title, 200), Shorten(s.URL, 400))
	if s.Prompt != nil {
		fmt.Fprintf(&out, "%s dialog: %q\n", s.Prompt.Kind, s.Prompt.Message)
	}
	if budget == 0 {
		return out.String() + indented(linesOf(elements, whole))
	}
	room := budget * charactersPerToken
	all := linesOf(elements, max(room/10, 200))
	if text := indented(all); len(text) <= room-out.Len() {
		return out.String() + text
	}
	kept := s.within(room-out.Len()-room/16-len(omission(all, nil, 0)), all, topic)
	return out.String() + indented(kept) + omission(all, kept, room/16)
}

// within picks the lines that matter most and fit in so many characters.
func (s *Snapshot) within(room int, all []line, topic string) []line {
	view := Box{Width: s.Viewport.Width, Height: s.Viewport.Height}
	relevance := relevanceTo(topic, all)
	distances := make(map[*Element]float64, len(all))
	for i, l := range all {
		distance := l.Box.Gap(view)
		if l.Is(Inert | Clipped) {
			distance += view.Height
		}
		switch {
		case distance == 0 && l.Is(LiveRegion|ErrorStyled|Focused):
			distance = -1
		case distance > 0 && relevance[i] > 0 && !l.Is(Inert):
			distance = 1 / (1 + relevance[i])
		}
		distances[l.Element] = distance
	}
	kept := slices.Clone(all)
	slices.SortStableFunc(kept, func(a, b line) int { return cmp.Compare(distances[a.Element], distances[b.Element]) })
	for i, l := range kept {
		const indent = 6
		if room -= len(l.text) + indent; room < 0 {
			kept = kept[:i]
			break
		}
	}
	slices.SortFunc(kept, func(a, b line) int { return a.index - b.index })
	return kept
}

// relevanceTo scores each line by the topic's words in it. The rarer a word is on the page, the more it tells.
func relevanceTo(topic string, all []line) []float64 {
	scores := make([]float64, len(all))
	holders := map[string][]int{}
	for _, word := range keywordsOf(topic) {
		holders[word] = nil
	}
	for i := 0; i < len(all) && len(holders) > 0; i++ {
		for _, word := range keywordsOf(all[i].words()) {
			if lines, wanted := holders[word]; wanted {
				holders[word] = append(lines, i)
			}
		}
	}
	const common = 40
	for _, lines := range holders {
		for i := 0; i < len(lines) && len(lines) <= common; i++ {
			scores[lines[i]] += 1 / float64(len(lines))
		}
	}
	return scores
}

var inNumber = regexp.MustCompile(`(\d)[.,](\d)`)

// keywordsOf keeps a number in one piece, so that 111.5 has nothing in common with 6.5.
func keywordsOf(text string) []string {
	if strings.ContainsAny(text, ".,") && strings.ContainsAny(text, "0123456789") {
		text = inNumber.ReplaceAllString(text, "$1$2")
	}
	return english.Keywords(text)
}

// omission says how many lines were left out, and in so many characters under which headings.
func omission(all, kept []line, room int) string {
	var sections []string
	heading, next := "", 0
	for _, l := range all {
		if l.Role == "heading" {
			heading = fmt.Sprintf("%q", Shorten(l.Caption(), 40))
		}
		if next < len(kept) && kept[next].Element == l.Element {
			next++
		} else if heading != "" && room > len(heading) {
			sections, room, heading = append(sections, heading), room-len(heading)-2, ""
		}
	}
	note := fmt.Sprintf("… and %d more lines, further from view", len(all)-len(kept))
	if len(sections) > 0 {
		note += ", some under " + strings.Join(sections, ", ")
	}
	return note + "\n"
}

// indented prints each line under the nearest of the others that holds it.
func indented(lines []line) string {
	var out strings.Builder
	var open []*Element
	for _, l := range lines {
		for len(open) > 0 && !open[len(open)-1].Contains(l.Element) {
			open = open[:len(open)-1]
		}
		for range open {
			out.WriteString("  ")
		}
		out.WriteString(l.text)
		out.WriteByte('\n')
		open = append(open, l.Element)
	}
	return out.String()
}
