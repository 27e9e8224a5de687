package page

import (
	"fmt"
	"slices"
	"strings"
)

// RenderChanges prints what differs between two snapshots of one document, with the numbers of the later.
// It reports false if that takes more than so many tokens.
func RenderChanges(before, after *Snapshot, budget int) (string, bool) {
	const longest, mostGone = 200, 3
	change := Diff(before, after)
	if len(change.Appeared)+len(change.Altered) > budget {
		return "", false
	}
	var out strings.Builder
	if lines := linesOf(withRows(change.Altered), longest); len(lines) > 0 {
		out.WriteString("changed:\n" + indented(lines))
	}
	if lines := linesOf(withRows(change.Appeared), longest); len(lines) > 0 {
		out.WriteString("appeared:\n" + indented(lines))
	}
	var gone []string
	for _, e := range change.Vanished[:min(len(change.Vanished), mostGone)] {
		gone = append(gone, Shorten(e.Hinted(), 60))
	}
	if more := len(change.Vanished) - len(gone); more > 0 {
		gone = append(gone, fmt.Sprintf("and %d more", more))
	}
	if gone != nil {
		out.WriteString("gone: " + strings.Join(gone, ", ") + "\n")
	}
	return out.String(), out.Len() <= budget*charactersPerToken
}

// withRows puts the whole of a table's row in the place of any part of it, as a cell says little by itself.
func withRows(elements []*Element) (all []*Element) {
	for _, e := range elements {
		if row := e.Closest(func(around *Element) bool { return around.Role == "row" }); row != nil {
			all = append(append(all, row), row.Within()...)
		} else {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b *Element) int { return a.index - b.index })
	return slices.Compact(all)
}
