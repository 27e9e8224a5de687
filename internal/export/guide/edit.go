package guide

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

var (
	ordinal = regexp.MustCompile(`^(.+) \((\d+)\)$`)
	// count ends the name of a tab such as "Issues 12".
	count = regexp.MustCompile(` \(?\d+\)?$`)
)

// edit rewords and hides steps. An edit names its step by the caption, not the number, so that steps can be added around it.
func edit(steps []Step, edits journal.Edits, vars map[string]string, c censor) (edited []Step, unmatched []string) {
	find := func(verb, caption string) []int {
		found := matching(steps, c, fill(caption, vars))
		if found == nil {
			found = matching(steps, c, fill(withVariables(caption, edits.Examples), vars))
		}
		if found == nil {
			unmatched = append(unmatched, fmt.Sprintf("could not %s %q in the guide: no step has that caption; copy the step's caption into the flow, or remove the edit", verb, caption))
		}
		return found
	}
	reworded := slices.Clone(steps)
	for _, caption := range slices.Sorted(maps.Keys(edits.Captions)) {
		for _, i := range find("reword", caption) {
			reworded[i].Caption = parseCaption(edits.Captions[caption], vars)
		}
	}
	var hidden []int
	for _, caption := range edits.Hide {
		hidden = append(hidden, find("hide", caption)...)
	}
	for i, step := range reworded {
		if !slices.Contains(hidden, i) {
			edited = append(edited, step)
		}
	}
	return edited, unmatched
}

// matching returns the steps with just this caption; failing those the nth, for "caption (n)"; failing that those that differ only in their values.
func matching(steps []Step, c censor, caption string) []int {
	caption = oneLine(strings.ReplaceAll(caption, "**", ""))
	where := func(test func(Caption) bool) (found []int) {
		for i, step := range steps {
			if test(step.Caption) || test(c.caption(step.Caption)) {
				found = append(found, i)
			}
		}
		return found
	}
	if found := where(func(own Caption) bool { return strings.EqualFold(own.String(), caption) }); found != nil {
		return found
	}
	if parts := ordinal.FindStringSubmatch(caption); parts != nil {
		n, _ := strconv.Atoi(parts[2])
		if found := matching(steps, c, parts[1]); n >= 1 && n <= len(found) {
			return found[n-1 : n]
		}
	}
	// Two steps that it fits loosely cannot both be the one that was meant.
	if found := where(func(own Caption) bool { return own.fits(caption) }); len(found) == 1 {
		return found
	}
	return nil
}

// fits reports whether the text is this caption with other values and counts.
func (c Caption) fits(text string) bool {
	var pattern strings.Builder
	for _, span := range c {
		switch {
		case span.varies:
			pattern.WriteString(".+")
		case span.Strong && count.MatchString(span.Text):
			pattern.WriteString(regexp.QuoteMeta(count.ReplaceAllString(span.Text, "")) + `(?: \(?\d+\)?)?`)
		default:
			pattern.WriteString(regexp.QuoteMeta(span.Text))
		}
	}
	fits, _ := regexp.MatchString("(?i)^"+pattern.String()+"$", text) // what cannot be compiled fits nothing
	return fits
}

// parseCaption reads a person's words, in which **this** is strong. A variable's value is only ever text.
func parseCaption(words string, vars map[string]string) (caption Caption) {
	parts := strings.Split(oneLine(words), "**")
	for i, part := range parts {
		if part != "" {
			caption = append(caption, Span{Text: strings.ReplaceAll(fill(part, vars), "\n", " "), Strong: i%2 == 1 && i < len(parts)-1})
		}
	}
	return caption
}

// fill puts the values in for their {{names}}.
func fill(text string, vars map[string]string) string { return task.FillFrom(text, vars) }

// withVariables undoes fill, for the longest values first.
func withVariables(text string, vars map[string]string) string {
	var pairs []string
	for _, name := range slices.SortedFunc(maps.Keys(vars), func(a, b string) int { return len(vars[b]) - len(vars[a]) }) {
		if vars[name] != "" {
			pairs = append(pairs, " "+vars[name], " {{"+name+"}}")
		}
	}
	return strings.NewReplacer(pairs...).Replace(strings.ReplaceAll(text, "**", ""))
}
