package memory

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// A model's plan is put into words while its pages are at hand, so that a flow can have it as written steps.

// written returns nil unless steps can do all that the plan does, for other values too.
func (d *draft) written(results []planner.ActionResult) (steps []plan.WrittenStep) {
	if d.Answer != nil || template.Used(strings.Join(d.About, " ")) != nil {
		return nil
	}
	for i, planned := range d.Actions {
		steps = append(steps, plan.WrittenStep{Text: d.say(planned, d.acts[i]), Page: kindOf(d.acts[i].Before)})
	}
	if d.ExpectText != "" && d.Steps == "" {
		steps = append(steps, plan.WrittenStep{Text: d.sayProof(results)})
	}
	if slices.ContainsFunc(steps, func(s plan.WrittenStep) bool { return s.Text == "" }) {
		return nil
	}
	return steps
}

func (d *draft) say(planned plan.Action, a act) string {
	action := describe.Action{Verb: planned.Verb, Target: a.On, Value: planned.Value, Phrase: planned.Phrase}
	switch {
	case planned.At != nil, planned.DependsOn == plan.OnPage, planned.Among != "", planned.SourceHash != "":
		return ""
	case planned.Verb == step.Navigate && (strings.HasPrefix(planned.Value, "./") || planned.Space == "_"):
		return ""
	case a.On != nil && a.On.Role == "radio" && planned.Verb.Is(step.Entering):
		if !strings.EqualFold(a.Value, a.On.Caption()) && a.Value != "on" {
			return ""
		}
		action.Verb, action.Value = step.Check, ""
	case planned.Onto != nil:
		action.Destination = a.Before.Element(a.Destination)
	}
	text := d.sayBy(action, func(e *page.Element, purpose locator.Purpose) string {
		if e == a.On {
			return d.wordsFor(e, purpose, planned.Target)
		}
		return d.wordsFor(e, purpose, planned.Onto)
	}, planned.Target, planned.Onto)
	switch {
	case !covers(text, planned.Value+planned.Phrase):
		return ""
	case text != "" && planned.Optional:
		return text + " if it appears"
	}
	return text
}

// A variable's name needs a letter, so a slot has one for as long as its step is read as a task's.
var numberedSlot, namedSlot = regexp.MustCompile(`\{\{(\d+)\}\}`), regexp.MustCompile(`\{\{slot(\d+)\}\}`)

// sayBy words an action that has slots, and puts them into the words for these targets too.
func (d *draft) sayBy(action describe.Action, words func(*page.Element, locator.Purpose) string, targets ...*locator.Fingerprint) string {
	if own := template.Around(action.Value + " " + action.Phrase); strings.Contains(own, "{{") || strings.Contains(own, "}}") {
		return ""
	}
	for _, text := range []*string{&action.Value, &action.Phrase} {
		*text = numberedSlot.ReplaceAllString(*text, "{{slot$1}}")
	}
	text := d.withSlots(describe.StepBy(action, words), append(fixedNames(targets...), action.Value, action.Phrase))
	return namedSlot.ReplaceAllString(text, "{{$1}}")
}

// wordsFor names an element by what its fingerprint goes by: the same row, and the same values of the step.
func (d *draft) wordsFor(e *page.Element, purpose locator.Purpose, f *locator.Fingerprint) string {
	if f == nil || f.Nth != 0 {
		return ""
	}
	needed, around := f.Name+f.Row+strings.Join(f.HasText, ""), f.Section+f.After
	if f.Strict {
		needed += around
	}
	return describe.Suiting(e, purpose, func(words string) bool {
		abstract := d.withSlots(words, fixedNames(f))
		return covers(abstract, needed) && covers(needed+around, abstract) && (f.Row == "" || english.Mentions(words, d.values.Fill(f.Row)))
	})
}

// fixedNames lists the targets' names that are the page's own, though they may look like a value.
func fixedNames(targets ...*locator.Fingerprint) (names []string) {
	for _, f := range targets {
		if f != nil {
			names = append(names, strings.TrimRight(f.Name, " :*"), strings.TrimRight(f.Label, " :*"))
		}
	}
	return names
}

// withSlots puts slots in for the values in a text's quotations, but for some that stay as they are.
func (d *draft) withSlots(text string, fixed []string) string {
	tokens := english.Read(text)
	for i, token := range tokens {
		if abstract := d.values.Abstract(token.Text); token.Quoted && abstract != token.Text && !slices.Contains(fixed, token.Text) {
			tokens[i].Raw = task.Quote(abstract)
		}
	}
	return tokens.String()
}

// covers reports whether a text has every slot that another has.
func covers(text, other string) bool {
	used := template.Used(text)
	return !slices.ContainsFunc(template.Used(other), func(slot int) bool { return !slices.Contains(used, slot) })
}

func (d *draft) sayProof(results []planner.ActionResult) string {
	quote, check := results[len(results)-1], describe.Action{Verb: step.Assert, Value: d.lasting(d.ExpectText)}
	seen := prose(quote.After, false)
	if len(results) > 1 {
		last := results[len(results)-2]
		seen += strings.Join(slices.Concat(last.Notices, last.Alerts), "\n")
	}
	var field *locator.Fingerprint
	switch words := d.values.Fill(check.Value); {
	case check.Value == "":
		return ""
	case english.Mentions(seen, words):
	case quote.On != nil && english.Mentions(quote.On.Value, words):
		if field, _ = d.fingerprint(quote.On); field == nil {
			return ""
		}
		check.Target, field = quote.On, new(field.Rewrite(func(name string) string { return name }, d.values.Abstract))
	default:
		return ""
	}
	return d.sayBy(check, func(e *page.Element, purpose locator.Purpose) string { return d.wordsFor(e, purpose, field) }, field)
}

// lasting returns the most telling part of a proof that has no number of the page's own, such as a new record's id.
func (d *draft) lasting(proof string) string {
	parts := []string{""}
	for word := range strings.FieldsSeq(proof) {
		if own := template.Around(word); strings.ContainsFunc(own, unicode.IsDigit) && !english.Mentions(template.Around(d.Step), own) {
			parts = append(parts, "")
		} else {
			parts[len(parts)-1] += " " + word
		}
	}
	part := slices.MaxFunc(parts, func(a, b string) int { return cmp.Or(len(template.Used(a))-len(template.Used(b)), len(a)-len(b)) })
	if len(english.Keywords(part)) == 0 {
		return ""
	}
	return strings.TrimSpace(part)
}
