package memory

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// What an action would have to change for: other values, another day, or nothing.

// varianceOfTarget tells an item that the step names from one that the model had to pick.
func (d *draft) varianceOfTarget(planned plan.Action, a act) plan.DependsOn {
	f := planned.Target
	switch {
	case f != nil && f.Nth != 0 && f.Of == 0:
		return ""
	case a.Varies:
		return plan.OnPage
	case planned.Verb == step.Navigate:
		return d.varianceOfAddress(template.Around(planned.Value), a.Before.URL)
	case planned.Phrase != "" && template.Used(planned.Phrase) == nil:
		return plan.OnParams
	case f != nil && f.Role == "radio" && template.Used(f.Name) == nil && !sharesWords(f.Name, template.Around(d.Step)):
		return plan.OnParams
	case f == nil || a.On == nil || f.Row == "" && !slices.Contains((&locator.Finder{Snapshot: a.On.Snapshot()}).Results(nil), a.On) || locator.PopupOf(a.On) != nil && f.Row == "":
		return ""
	}
	mark := cmp.Or(f.Row, f.Name)
	switch {
	case template.Used(mark) != nil || english.Mentions(d.text, mark) || slices.ContainsFunc(d.names(), func(name string) bool { return english.Mentions(mark, name) }):
		return ""
	case grammar.IsRelative(d.text):
		return plan.OnPage
	case !sharesWords(mark, template.Around(d.Step)):
		return plan.OnParams
	}
	return ""
}

// varianceOfAddress looks in an address, less its parameters, for the id or the name of one item.
func (d *draft) varianceOfAddress(address, from string) plan.DependsOn {
	ids := slices.DeleteFunc(strings.Fields(english.Fold(address)), func(part string) bool {
		return !strings.ContainsFunc(part, unicode.IsDigit) || english.Mentions(template.Around(d.Step), part)
	})
	here, _ := url.Parse(from)
	switch {
	case len(ids) > 0 && grammar.IsRelative(d.text), here != nil && slices.ContainsFunc(ids, func(id string) bool { return english.Mentions(here.RequestURI()+" "+here.Fragment, id) }):
		return plan.OnPage
	case len(ids) > 0, sharesWords(address, strings.Join(d.values, " ")):
		return plan.OnParams
	}
	return ""
}

// varianceOfValue tells what the step gives from what the model wrote, or took from a page.
func (d *draft) varianceOfValue(planned plan.Action, a act) plan.DependsOn {
	var own []string
	for line := range strings.Lines(template.Around(planned.Value)) {
		// An editor's commands start with a slash.
		if !strings.HasPrefix(line, "/") && strings.ContainsFunc(line, english.IsWordy) {
			own = append(own, line)
		}
	}
	text := strings.Join(own, "")
	// One small number in two fields is likelier chance than the same value.
	_, numeric := english.Number(a.Value)
	twice := slices.ContainsFunc(d.acts, func(other act) bool {
		return other.Verb.Is(step.Entering) && other.Value == a.Value && other.On != nil && a.On != nil && !other.On.IsSearch() && identityOf(other.On) != identityOf(a.On)
	})
	switch {
	case planned.Verb.Is(step.Entering) && numeric && len(a.Value) < 3 && twice && !sharesWords(a.On.Caption(), template.Around(d.Step)):
		return plan.OnGeneratedText
	case !planned.Verb.Is(step.Entering), text == "", a.On != nil && a.On.Is(page.Checkable), english.Mentions(template.Around(d.Step), text), chooses(a) && sharesWords(text, template.Around(d.Step)):
		return ""
	case task.HasBraces(d.text), grammar.IsRelative(d.text) && (chooses(a) || strings.ContainsFunc(text, unicode.IsDigit)), english.Mentions(d.heard, a.Value), isOfTheDay(planned, a.Before.Now()):
		return plan.OnPage
	case !chooses(a) && (a.On == nil || !a.On.IsSearch()) && len(a.Value) > 3 && slices.ContainsFunc(d.seen[:slices.Index(d.seen, a.Before)+1], func(s *page.Snapshot) bool {
		return strings.Contains(prose(s, true), a.Value)
	}):
		return plan.OnPage
	}
	return plan.OnGeneratedText
}

// derives reports whether a new content was worked out from the old: another number, or the same text with a change.
func derives(content, old string) bool {
	_, isNumber := english.Number(content)
	was, wasNumber := english.Number(old)
	kept := slices.DeleteFunc(english.Keywords(old), func(word string) bool { return !english.Mentions(content, word) })
	return isNumber && wasNumber && was != 0 || 2*len(kept) > len(english.Keywords(old))
}
