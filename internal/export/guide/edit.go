package guide

import (
	"cmp"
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

// editor applies a run's edits, which by then name every step by its id.
type editor struct {
	journal.Edits
	vars      map[string]string
	censor    censor
	unmatched []string
}

func editorOf(events []journal.Event, steps []Step, options Options) editor {
	e := editor{Edits: journal.EditsOf(events), vars: journal.TaskOf(events).Values()}
	var named []string
	for _, text := range slices.Concat(options.Blur, e.Blur) {
		named = append(named, text, fill(text, e.vars)) // a page may show braces too
	}
	e.censor = newCensor(slices.Compact(named), options.BlurEmails || e.BlurEmails)
	e.resolve(steps)
	return e
}

// resolve finds the steps that a flow's edits name. A flow goes by the caption, so that steps can be added around it.
func (e *editor) resolve(steps []Step) {
	byID := map[string]journal.StepEdit{}
	maps.Copy(byID, e.Steps)
	change := func(verb, caption string, apply func(*journal.StepEdit)) {
		found := matching(steps, e.censor, fill(caption, e.vars))
		if found == nil {
			found = matching(steps, e.censor, fill(withVariables(caption, e.Examples), e.vars))
		}
		if found == nil {
			e.unmatched = append(e.unmatched, fmt.Sprintf("could not %s %q in the guide: no step has that caption; copy the step's caption into the flow, or remove the edit", verb, caption))
		}
		for _, i := range found {
			edit := byID[steps[i].id]
			apply(&edit)
			byID[steps[i].id] = edit
		}
	}
	for _, caption := range slices.Sorted(maps.Keys(e.Captions)) {
		change("reword", caption, func(edit *journal.StepEdit) { edit.Caption = e.Captions[caption] })
	}
	for _, caption := range e.Hide {
		change("hide", caption, func(edit *journal.StepEdit) { edit.Hidden = true })
	}
	e.Steps, e.Captions, e.Hide, e.Examples = byID, nil, nil, nil
}

func (e editor) title(own string) string {
	return e.censor.text(cmp.Or(oneLine(fill(e.Title, e.vars)), own))
}

func (e editor) caption(step Step) Caption {
	caption := parseCaption(e.Steps[step.id].Caption, e.vars)
	if strings.TrimSpace(caption.String()) == "" {
		caption = step.Caption
	}
	return e.censor.caption(caption).shortened()
}

// blur marks what is to be painted over in a picture, which may be nil.
func (e editor) blur(p *Picture) {
	if p == nil {
		return
	}
	for _, text := range p.seen.Texts {
		if e.censor.objects(text.Words) {
			p.blurred = append(p.blurred, text.Box())
		}
	}
	for _, area := range e.Areas {
		if (area.Screenshot == 0 || area.Screenshot == p.seen.Seq) && area.Overlaps(p.Page) {
			p.blurred = append(p.blurred, within(area.Box, p.Page))
		}
	}
}

// ForFlow undoes resolve: it returns a run's edits as a flow keeps them. Areas and the hiding of the result fit no other run.
func ForFlow(events []journal.Event) journal.Edits {
	edits := journal.EditsOf(events)
	var steps []Step
	if len(edits.Steps) > 0 {
		steps = unedited(events).Steps
	}
	for i, step := range steps {
		edit, caption := edits.Steps[step.id], step.Caption.String()
		if edit == (journal.StepEdit{}) {
			continue
		}
		if alike := matching(steps, censor{}, caption); len(alike) > 1 {
			caption += fmt.Sprintf(" (%d)", slices.Index(alike, i)+1)
		}
		if edit.Hidden {
			edits.Hide = append(edits.Hide, caption)
		} else if strings.TrimSpace(edit.Caption) != "" {
			if edits.Captions == nil {
				edits.Captions = map[string]string{}
			}
			edits.Captions[caption] = edit.Caption
		}
	}
	edits.Steps, edits.Areas = nil, nil
	return edits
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
