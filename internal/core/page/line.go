package page

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
)

// line is an element as the outline prints it.
type line struct {
	*Element
	text string
}

// whole is the length at which no text is cut.
const whole = math.MaxInt / 4

// linesOf prints the elements, each text cut to a length. A table's row takes one line.
func linesOf(elements []*Element, longest int) (lines []line) {
	for i := 0; i < len(elements); i++ {
		e := elements[i]
		text := e.line(longest)
		if e.Role == "row" && len(e.Within()) <= 80 && !slices.ContainsFunc(e.Within(), func(part *Element) bool { return part.Role == "row" }) {
			text += ": " + e.cells(longest)
			i += len(e.Within())
		}
		if sentence, ok := e.withLinks(text, elements[i+1:], longest); ok {
			text, i = sentence, i+len(e.Within())
		}
		if text != "" {
			lines = append(lines, line{e, text})
		}
	}
	if longest == whole {
		return lines
	}
	return folded(lines)
}

// withLinks puts a sentence's links in their places, so that their words are not printed twice.
func (e *Element) withLinks(sentence string, following []*Element, longest int) (string, bool) {
	links := e.Within()
	if e.Role != "text" || sentence != e.Name || len(links) == 0 || len(following) < len(links) || !slices.Equal(links, following[:len(links)]) {
		return "", false
	}
	var out strings.Builder
	for _, link := range links {
		before, after, found := cutWords(sentence, link.Name)
		if !found || link.parent != e {
			return "", false
		}
		out.WriteString(before)
		out.WriteString(link.line(longest))
		sentence = after
	}
	return out.String() + sentence, true
}

// cutWords is strings.Cut at the first place where the words are not part of others.
func cutWords(text, words string) (before, after string, found bool) {
	for from := 0; words != ""; from++ {
		next := strings.Index(text[from:], words)
		if next < 0 {
			break
		}
		from += next
		before, after = text[:from], text[from+len(words):]
		last, _ := utf8.DecodeLastRuneInString(before)
		if first, _ := utf8.DecodeRuneInString(after); !english.IsWordy(last) && !english.IsWordy(first) {
			return before, after, true
		}
	}
	return "", "", false
}

// folded cuts short a long run of nameless look-alikes, such as the squares of a chart.
func folded(lines []line) (kept []line) {
	const shown, longestRun = 3, 12
	for i := 0; i < len(lines); {
		first, n := lines[i], 1
		for i+n < len(lines) && first.Caption() == "" && lines[i+n].unnumbered() == first.unnumbered() {
			n++
		}
		if n <= longestRun {
			kept = append(kept, lines[i:i+n]...)
		} else {
			last := lines[i+n-1]
			kept = append(append(kept, lines[i:i+shown]...), line{last.Element, fmt.Sprintf("… %d more like it, up to %s", n-shown, last.text)})
		}
		i += n
	}
	return kept
}

func (l line) unnumbered() string { return strings.TrimPrefix(l.text, fmt.Sprintf("[%d] ", l.Number)) }

var numberLabel = regexp.MustCompile(`\[\d+\] `)

// words is the line without the numbers of any of its elements, which are errand's and not the page's.
func (l line) words() string {
	if !strings.Contains(l.text, "] ") {
		return l.text
	}
	return numberLabel.ReplaceAllStringFunc(l.text, func(found string) string {
		number, _ := strconv.Atoi(strings.Trim(found, "[] ")) // one that is too long is no element's
		if e := l.snapshot.Element(number); e != nil && l.Contains(e) {
			return ""
		}
		return found
	})
}

func (e *Element) cells(longest int) string {
	var out strings.Builder
	edge, empty := e.Box.X, true
	for _, part := range e.Within() {
		if part.parent == e {
			if part.index > e.index+1 {
				out.WriteString(" | ")
			}
			// A cell that reaches down from the row above shows only as a gap.
			if part.Has("cell", "gridcell") && part.Box.X-edge > 24 {
				out.WriteString(" | ")
			}
			edge, empty = part.Box.Right(), true
		}
		text := part.line(longest)
		if part.Has("columnheader", "rowheader") && !part.Is(Control) {
			text = strings.TrimSpace(cmp.Or(part.Name, part.Text) + " " + part.Value)
		}
		if text != "" && !empty {
			out.WriteByte(' ')
		}
		out.WriteString(text)
		empty = empty && text == ""
	}
	text := out.String()
	for strings.HasSuffix(text, " | ") {
		text = strings.TrimSuffix(text, " | ")
	}
	return text
}

// isEditorLine reports whether the element is a line of a rich editor, which takes the caret as a control would.
func (e *Element) isEditorLine() bool {
	return e.Has("text", "paragraph", "heading") && e.parent.Closest(func(around *Element) bool { return around.Type == "rich" }) != nil
}

// line is empty for an element that would tell a reader nothing.
func (e *Element) line(longest int) string {
	numbered := e.Is(Control|Scrollable) || e.Role == "canvas" || e.isEditorLine()
	switch {
	case e.Is(VisuallyHidden) && !e.Is(Control), e.Role == "image" && e.Name == "" && !numbered,
		e.Is(VisuallyHidden) && e.Role == "link" && e.Box.Width*e.Box.Height <= 1:
		return ""
	case e.Is(VisuallyHidden) && e.Is(Editable) && !e.Is(Focused) && e.Box.Height <= 40 && e.index > 0 && e.snapshot.Elements[e.index-1].Role == "combobox":
		return "" // it only carries the list's value to the form
	case e.Role == "generic" && e.Text == "" && len(e.Within()) == 1 && e.Within()[0].Is(Control) && e.Within()[0].Name != "":
		return "" // a wrapper
	case e.IsEmptyCell():
		return ""
	case e.Role == "text" && e.parent != nil && e.parent.Name == e.Name:
		return ""
	case e.Role == "text" && !numbered:
		return Shorten(e.Name, longest)
	case e.Has("generic", "list", "listitem", "cell", "group", "gridcell") && !numbered && e.Name == "":
		return Shorten(e.Text, longest)
	}
	var line strings.Builder
	line.Grow(32 + len(e.Name))
	if numbered {
		line.WriteString("[" + strconv.Itoa(e.Number) + "] ")
	}
	line.WriteString(e.Role)
	if caption := e.title(); caption != "" {
		line.Write(strconv.AppendQuote(append(make([]byte, 0, 96), ' '), Shorten(caption, longest)))
	} else if hint := e.Hint(); hint != "" {
		line.WriteString(" " + hint)
	}
	if e.Label != "" && e.Name != "" && e.Role != "generic" && !strings.Contains(e.Name, e.Label) {
		fmt.Fprintf(&line, " by %q", Shorten(e.Label, 60))
	}
	if value := e.printedValue(); value != "" {
		fmt.Fprintf(&line, " = %q", Shorten(value, 3*longest))
	}
	if len(e.Options) > 0 {
		fmt.Fprintf(&line, " {%s}", Shorten(strings.Join(e.Options, ", "), longest))
	}
	states := (e.State & (telling | Required | Focused | Modal | Inert | Scrollable)).Names()
	if e.Role == "switch" && !e.Is(Checked) {
		states = append(states, "off") // or the label beside it reads as its state
	}
	if len(states) > 0 {
		fmt.Fprintf(&line, " (%s)", strings.Join(states, ", "))
	}
	if e.Role == "canvas" {
		fmt.Fprintf(&line, " at %.0f,%.0f size %.0fx%.0f", e.Box.X, e.Box.Y, e.Box.Width, e.Box.Height)
	}
	return line.String()
}

// Hint is what stands for the name of a control that has none, as in button <icon trash>. It is empty for any other element.
func (e *Element) Hint() string {
	if !e.Is(Control) || e.Hints == "" || e.Caption() != "" {
		return ""
	}
	return "<" + Shorten(e.Hints, 50) + ">"
}

// Hinted is String for a model, which knows a control that has no name by its hint.
func (e *Element) Hinted() string { return strings.TrimSpace(e.String() + " " + e.Hint()) }

func (e *Element) title() string {
	if e.Role == "generic" && e.Text != "" && e.Name == "" {
		return e.Text
	}
	if title := cmp.Or(e.openName(), e.Label, e.Text); title != "" || len(e.Aliases) == 0 {
		return title
	}
	return e.Aliases[0]
}

func (e *Element) printedValue() string {
	switch {
	case e.Is(Masked):
		return Mask
	case e.Type == "rich" && slices.ContainsFunc(e.Within(), (*Element).isEditorLine):
		return "" // its lines say it
	case e.Value != "":
		return e.Value
	case e.Is(HasPopup) && e.Text != e.title():
		return e.Text
	}
	return ""
}
