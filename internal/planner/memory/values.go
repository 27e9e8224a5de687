package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
)

// cut turns into parameters the words of the step that were entered, or that picked an item.
func (d *draft) cut(secrets []string) {
	candidates, fields := slices.AppendSeq(slices.Clone(secrets), maps.Values(d.declared)), map[string]string{}
	offer := func(value, name string) {
		if candidates = append(candidates, value); fields[strings.ToLower(value)] == "" {
			fields[strings.ToLower(value)] = name
		}
	}
	for i, planned := range d.Actions {
		a, field := d.acts[i], ""
		if f := planned.Target; f != nil {
			field = cmp.Or(f.Name, f.Label)
			// To the rules, "Click Issues" and "Click Settings" are two steps, and no less work as one.
			names := d.quotedIn(dataName(f, a.On))
			if d.Source == journal.Model {
				names = d.namesIn(dataName(f, a.On))
			}
			for _, mark := range append([]string{f.Row}, f.HasText...) {
				names = append(names, d.namesIn(mark)...)
			}
			for _, name := range names {
				offer(name, "")
			}
		}
		for _, name := range d.names() {
			if text, _ := abstractAddress(planned.Value, template.Values{name}); planned.Verb == step.Navigate && d.Source == journal.Model && text != planned.Value {
				offer(name, "")
			}
		}
		if planned.Verb.Is(step.Entering) && (a.On == nil || !a.On.Is(page.Checkable) || a.On.Role == "radio") {
			for _, value := range slices.Concat([]string{planned.Value, planned.Phrase}, linesOf(planned.Value), d.quotedIn(planned.Value)) {
				if strings.Contains(d.text, value) || chooses(a) || a.On != nil && a.On.IsSearch() {
					offer(value, field)
				}
			}
		}
	}
	if d.Answer != nil {
		for _, name := range slices.Concat(d.namesIn(d.Answer.Row), d.namesIn(d.Answer.Also)) {
			offer(name, "")
		}
	}
	d.Step, d.values = template.Cut(d.text, candidates)
	for _, value := range d.values {
		s := plan.Param{Name: page.Shorten(english.Fold(fields[strings.ToLower(value)]), 40), Value: value}
		if slices.Contains(secrets, value) {
			s.Value, s.Secret = "", true
		}
		d.Params = append(d.Params, s)
	}
}

// dataName is a target's name if that is an item's and not a command's or a field's, and so may be a value.
func dataName(f *locator.Fingerprint, e *page.Element) string {
	if e == nil || e.Is(page.Editable|page.HasPopup) || e.Has("button", "menuitem", "tab", "combobox", "checkbox", "switch") {
		return ""
	}
	if first, _, _ := strings.Cut(english.Fold(f.Name), " "); lexicon.IsDestructive(first) || english.Synonyms(first, "new") || english.Synonyms(first, "edit") {
		return ""
	}
	if e.Has("link", "generic") && e.Up().Closest(func(around *page.Element) bool {
		return around.Has("listitem", "row", "article", "navigation", "complementary")
	}) == nil &&
		locator.PopupOf(e) == nil && len(strings.Fields(f.Name)) < 2 {
		return ""
	}
	return f.Name
}

// namesIn returns a text of the page if the step gives it as a name, with a capital or a number, and else the step's quotations that it holds.
func (d *draft) namesIn(text string) []string {
	if strings.Contains(d.text, text) && strings.ContainsFunc(text, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || r == '-' }) {
		return []string{text}
	}
	if english.Mentions(d.text, text) {
		return append(d.quotedIn(text), number.FindAllString(text, -1)...) // "invoice 12"
	}
	return d.quotedIn(text)
}

func (d *draft) names() []string { return namesOf(d.text) }

// namesOf lists what a step quotes, and its runs of capitalised words.
func namesOf(step string) (names []string) {
	words := english.Read(strings.TrimRight(step, "?!"))
	for from := 1; from < len(words); from++ {
		to := from
		for to < len(words) && words[to].Capitalised() && !words[to].Quoted {
			to++
		}
		if words[from].Quoted {
			to++
		}
		if to > from {
			names, from = append(names, words[from:to].Literal()), to-1
		}
	}
	return names
}

func (d *draft) quotedIn(text string) (quoted []string) {
	for _, token := range english.Read(d.text) {
		if token.Quoted && english.Mentions(text, token.Text) {
			quoted = append(quoted, token.Text)
		}
	}
	return quoted
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line), strings.TrimFunc(line, func(r rune) bool { return !english.IsWordy(r) }))
	}
	return lines
}

// chooses reports whether an act's value is one of the page's options, and not free text.
func chooses(a act) bool {
	if a.Verb == step.Set || a.Verb == step.Enter {
		return !a.On.Is(page.Editable) || a.On.Is(page.HasPopup) && a.Verb == step.Set
	}
	return a.Verb.Is(step.Picking)
}

// abstract puts parameters in an action for the step's values, and marks what in it was only true of that run.
func (d *draft) abstract(planned *plan.Action, a act) {
	entered := planned.Value
	planned.Description, planned.Phrase, planned.Reason = d.values.Abstract(planned.Description), d.values.Abstract(planned.Phrase), d.values.Abstract(planned.Reason)
	if planned.Verb.Is(step.Entering) {
		planned.Value = d.values.Abstract(entered)
		if exact := d.values.Fill(planned.Value) == entered; !exact && !chooses(a) && (a.On == nil || !a.On.IsSearch()) {
			planned.Value = entered
		}
	}
	if f := planned.Target; f != nil {
		name := func(text string) string {
			// "Delete Budget" has the value in it; "Delete" must never become one.
			if abstract := d.values.Abstract(text); dataName(f, a.On) != "" || !strings.HasPrefix(abstract, "{{") && d.namesItem(abstract, a.On) {
				return abstract
			}
			return text
		}
		planned.Target = new(f.Rewrite(name, d.values.Abstract))
	}
	if planned.Onto != nil {
		planned.Onto = new(planned.Onto.Rewrite(d.values.Abstract, d.values.Abstract))
	}
	if d.Source != journal.Model {
		// The rest may be what an earlier step read.
		if planned.Verb.Is(step.Entering) && template.Used(planned.Value) == nil && !english.Mentions(d.text, entered) {
			planned.Value = ""
		}
		return
	}
	if planned.Verb == step.Navigate {
		planned.Value, planned.Space = abstractAddress(entered, d.values)
	}
	planned.DependsOn = cmp.Or(d.varianceOfTarget(*planned, a), d.varianceOfValue(*planned, a))
	if planned.DependsOn == plan.OnGeneratedText && a.On != nil && planned.Phrase == "" && planned.Verb != step.Append && derives(entered, a.On.Value) {
		planned.SourceHash = digestOf(a.On.Value)
	}
	if planned.DependsOn == plan.OnParams && planned.Target != nil && a.On != nil && planned.Phrase == "" && (planned.Target.Role != "radio" || planned.Target.Row != "") {
		planned.Among = digestOfList(a.On, time.Now())
	}
}

// namesItem reports whether the parameters in a control's name are the item that it is for, which the page then shows too, and not just like words.
func (d *draft) namesItem(abstract string, e *page.Element) bool {
	return e != nil && !e.Is(page.Editable) && !slices.ContainsFunc(template.Used(abstract), func(i int) bool {
		return !slices.ContainsFunc(e.Snapshot().Elements, func(other *page.Element) bool {
			return other.Has("text", "heading", "cell", "gridcell", "link", "listitem") && !e.Contains(other) && strings.Contains(other.Shown(), d.values[i])
		})
	})
}
