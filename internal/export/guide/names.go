package guide

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// A guide is handed to other people. Of a record's data, a caption has only what the task itself names.

var (
	email = regexp.MustCompile(emailPattern)
	// selects is how a record's checkbox is named for a screen reader.
	selects = regexp.MustCompile(`(?i)^(?:select|check|toggle)\b[^"“]*["“](.+)["”]$`)
)

// wording is what a task says up to one of its steps.
type wording struct {
	text, step string
	// names are those that the step gives, and then what earlier steps typed or searched for, the latest first.
	names []string
}

func wordingsOf(steps []string) (wordings []wording) {
	var earlier wording
	for _, text := range steps {
		names, values := namesIn(text)
		slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
		earlier = wording{text: earlier.text + "\n" + text, names: slices.Concat(values, earlier.names)}
		wordings = append(wordings, wording{text: earlier.text, step: text, names: slices.Concat(names, earlier.names)})
	}
	return wordings
}

// namesIn lists the names of the things that a step speaks of, and the values that it enters.
func namesIn(step string) (names, values []string) {
	var add func(locator.Query)
	add = func(q locator.Query) {
		for _, reading := range q.Alternatives {
			if !reading.Action {
				names = append(names, reading.Name)
			}
			for _, relation := range reading.Relations {
				add(relation.Of)
			}
		}
	}
	readings, _ := grammar.Parse(step)
	grammar.Walk(readings, func(c grammar.Command) {
		add(c.Target)
		add(c.Object)
		values = append(values, c.Value)
	})
	// A goal has no reading, but its names stand out.
	words := english.Read(strings.TrimRight(step, "?!"))
	for from := 1; from < len(words) && (readings == nil || grammar.IsGoal(step)); from++ {
		to := from + 1
		for words[from].Capitalised() && !words[from].Quoted && to < len(words) && words[to].Capitalised() && !words[to].Quoted {
			to++
		}
		if !words[from:to].IsPlain() {
			values, from = append(values, words[from:to].Literal()), to-1
		}
	}
	return names, values
}

// nameIn returns what the task calls the record that has some text, or "". The name of the control that was used does not count.
func (w wording) nameIn(text, control string) string {
	at := slices.IndexFunc(w.names, func(name string) bool {
		return len(english.Keywords(name)) > 0 && english.Mentions(text, name) && !english.Mentions(control, name)
	})
	if at < 0 {
		return ""
	}
	return w.names[at]
}

// position returns the words by which the step picks a thing from its place in a list, such as "the first result", or "".
func (w wording) position() (words string) {
	readings, _ := grammar.Parse(w.step)
	grammar.Walk(readings, func(c grammar.Command) {
		if words == "" && slices.ContainsFunc(c.Target.Alternatives, func(r locator.Alternative) bool { return r.Ordinal != 0 && r.Name == "" }) {
			words = c.Target.Words
		}
	})
	return words
}

// standIn returns what to call a record that the task came to by its place or in a loop, as the reader's will be another.
func (d action) standIn(w wording, inLoop bool) string {
	isRecord := slices.Contains([]string{"row", "listitem", "article"}, d.role) ||
		d.Row != "" && slices.Contains([]string{"link", "cell", "gridcell", "text"}, d.role) && !lexicon.IsRowAction(d.name) && !lexicon.IsRowLink(d.name)
	switch {
	case !isRecord || d.Phrase != "" || english.Mentions(w.step, d.name):
		return ""
	case inLoop && english.Read(w.step).Has("it"):
		return "it"
	}
	return w.position()
}

// rename cuts the names of an action's target and row down to what a reader needs.
func (d *action) rename(w wording, inLoop bool) {
	const mostWords = 6
	if d.unnamed = d.standIn(w, inLoop); d.unnamed != "" {
		d.name, d.Row = "", ""
		return
	}
	named, words := w.nameIn(d.name, ""), strings.Fields(d.name)
	unasked := slices.IndexFunc(words, func(word string) bool { return email.MatchString(word) && !english.Mentions(w.text, word) })
	switch selected := selects.FindStringSubmatch(d.name); {
	case slices.Contains([]string{"row", "listitem", "article"}, d.role):
		d.name = named
	case d.role == "checkbox" && selected != nil:
		d.name, d.record = selected[1], w.nameIn(selected[1], "")
		return
	case unasked >= 0:
		d.name = cmp.Or(named, strings.TrimRight(strings.Join(words[:unasked], " "), " ,:(-–"))
	case len(words) > mostWords && slices.Contains([]string{"link", "option", "element", "cell", "gridcell"}, d.role):
		d.name = cmp.Or(named, d.name)
	}
	if d.Row == "" {
		return
	}
	control := d.name
	if key := d.rowKey(); key != "" && english.Mentions(w.step, key) {
		d.record = key
	} else if d.record = w.nameIn(d.Row, control); d.record == "" && !d.isAmbiguous() && d.role != "button" && english.Mentions(w.text, control) {
		d.record = control
	}
}

// rowKey is the text that tells the target's row from others with a target like it, or "".
func (d action) rowKey() string {
	if d.Locator == nil {
		return ""
	}
	for _, scope := range d.Locator.Within {
		if scope.Text != "" {
			return scope.Text
		}
	}
	return ""
}

// fieldName is a field's label, without the words of a link or button that stands in it.
func (d action) fieldName() string {
	label := d.name
	if d.entry != nil {
		label = cmp.Or(d.entry.Field, label)
	}
	if d.before == nil || d.spot == nil {
		return label
	}
	for _, text := range d.before.Texts {
		rest, ends := strings.CutSuffix(label, " "+text.Words)
		if ends && text.Box().Gap(*d.spot) < 2*d.spot.Height && slices.ContainsFunc(d.before.Marks, func(mark page.Mark) bool {
			return mark.Box.Overlaps(text.Box()) && !mark.Box.Overlaps(*d.spot)
		}) {
			return rest
		}
	}
	return label
}
