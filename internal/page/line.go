package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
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
		if text != "" {
			lines = append(lines, line{e, text})
		}
	}
	if longest == whole {
		return lines
	}
	return folded(lines)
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

func (e *Element) cells(longest int) string {
	var cells []string
	edge := e.Box.X
	for _, part := range e.Within() {
		if part.parent == e {
			// An empty cell is no element, and shows only as a gap.
			if part.Has("cell", "gridcell") && part.Box.X-edge > 24 {
				cells = append(cells, "")
			}
			cells, edge = append(cells, ""), part.Box.Right()
		}
		text := part.line(longest)
		if part.Has("columnheader", "rowheader") && !part.Is(Control) {
			text = strings.TrimSpace(cmp.Or(part.Name, part.Text) + " " + part.Value)
		}
		last := &cells[len(cells)-1]
		*last = strings.TrimSpace(*last + " " + text)
	}
	return strings.Join(cells, " | ")
}

// isEditorLine reports whether the element is a line of a rich editor, which takes the caret as a control would.
func (e *Element) isEditorLine() bool {
	return e.Has("text", "paragraph", "heading") && e.parent.Closest(func(around *Element) bool { return around.Type == "rich" }) != nil
}

// line is empty for an element that would tell a reader nothing.
func (e *Element) line(longest int) string {
	numbered := e.Is(Control|Scrollable) || e.Role == "canvas" || e.isEditorLine()
	switch {
	case e.Is(Concealed) && !e.Is(Control), e.Role == "image" && e.Name == "" && !numbered,
		e.Is(Concealed) && e.Role == "link" && e.Box.Width*e.Box.Height <= 1:
		return ""
	case e.Is(Concealed) && e.Is(Editable) && !e.Is(Focused) && e.Box.Height <= 40 && e.index > 0 && e.snapshot.Elements[e.index-1].Role == "combobox":
		return "" // it only carries the list's value to the form
	case e.Role == "generic" && e.Text == "" && len(e.Within()) == 1 && e.Within()[0].Is(Control) && e.Within()[0].Name != "":
		return "" // a wrapper
	case e.Role == "text" && e.parent != nil && e.parent.Name == e.Name:
		return ""
	case e.Role == "text" && !numbered:
		return Shorten(e.Name, longest)
	case e.Has("generic", "list", "listitem", "cell", "group", "gridcell") && !numbered && e.Name == "":
		return Shorten(e.Text, longest)
	}
	var line strings.Builder
	if numbered {
		fmt.Fprintf(&line, "[%d] ", e.Number)
	}
	line.WriteString(e.Role)
	if caption := e.title(); caption != "" {
		fmt.Fprintf(&line, " %q", Shorten(caption, longest))
	} else if e.Is(Control) && e.Hints != "" && e.Content() == "" {
		fmt.Fprintf(&line, " <%s>", Shorten(e.Hints, 50))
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
	states := (e.State & (telling | Required | Focused | Modal | Behind | Scrollable)).Names()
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
	case e.Is(Veiled):
		return Veil
	case e.Type == "rich" && slices.ContainsFunc(e.Within(), (*Element).isEditorLine):
		return "" // its lines say it
	case e.Value != "":
		return e.Value
	case e.Is(Opener) && e.Text != e.title():
		return e.Text
	}
	return ""
}
