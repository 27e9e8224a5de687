package rules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

var sameAgain = regexp.MustCompile(`^(the same( \w+)?( again)?|it again)$`)

var loneVariable = regexp.MustCompile(`^\{\{[^{}]+\}\}$`)

// expand puts in what earlier steps have read.
func (h *stepExecutor) expand(c grammar.Command) grammar.Command {
	if visit, is := h.asVisit(c); is {
		return visit
	}
	if c.Intent == grammar.Visit || isReading(c) {
		c.Target = c.Target.Expand(h.fillIn)
		return c
	}
	if c.OfFile != nil && h.hasJustDownloaded() {
		c.Claims = c.OfFile
	}
	// In a check, "it" is the record that the steps before were about, which may be gone by now.
	c.Claims = slices.Clone(h.aboutReplyOrPage(c.Claims))
	for i, claim := range c.Claims {
		if words := english.Read(claim.Target.Words).Literal(); loneVariable.MatchString(words) && h.fillIn(words) != words && (claim.Test == step.Equals || claim.Test == step.Contains) {
			c.Claims[i].Given = &words
		}
		if claim.Value == "it" && h.record != "" && (claim.Test == step.Contains || claim.Test == step.Shown && !h.isAboutPopup()) {
			c.Claims[i].Value, c.Claims[i].Test, c.Claims[i].General, c.Claims[i].WholeWords = h.record, step.Contains, false, true
			if claim.Test == step.Shown {
				c.Claims[i].Target = locator.Query{}
			}
		}
	}
	if c.Intent == grammar.Search && c.Value == "it" && h.record != "" {
		c.Value = h.record
	}
	bare := strings.TrimPrefix(strings.TrimPrefix(c.Value, "the "), "$")
	if _, known := h.variables[bare]; known && !c.Quoted {
		c.Value = "{{" + bare + "}}"
	}
	if sameAgain.MatchString(c.Value) && !c.Quoted && h.typed != "" {
		c.Value, c.Quoted = h.typed, true
		return c
	}
	pronoun := slices.Contains([]string{"it", "that", "that value", "this value", "the value"}, c.Value) && !c.Quoted && h.reading != ""
	written := c.Value
	if c = c.Expand(h.fillIn); pronoun {
		c.Value = h.reading
	}
	// What has been put in is text, whatever it says.
	c.Quoted = c.Quoted || c.Value != written
	return c
}

// keep gives a variable what a step has read, in place of what it had under any spelling.
func (p *Planner) keep(name, value string) {
	maps.DeleteFunc(p.variables, func(other, _ string) bool { return task.FoldName(other) == task.FoldName(name) })
	p.variables[name] = value
}

func (h *stepExecutor) fillIn(text string) string { return task.FillFrom(text, h.variables) }

// isAboutPopup reports whether the last action only opened or closed something, which "it" then means.
func (h *stepExecutor) isAboutPopup() bool { return h.Last().Verb != "" && !h.changed }

// noteRecord remembers which record a command is about.
func (h *stepExecutor) noteRecord(c grammar.Command) {
	switch {
	case c.Intent == grammar.Create && c.Value != "", c.Intent == grammar.Rename:
		h.record, h.changed = c.Value, false
	case !c.Object.Empty(), c.Intent == grammar.Open, c.Intent == grammar.Locate:
		named := c.Object
		if named.Empty() {
			named = c.Target
		}
		finder := &locator.Finder{Snapshot: h.Page()}
		if found := finder.All(named, locator.Place); len(found) > 0 && found[0].Reading.Name != "" && locator.RecordOf(found[0].Element) != nil {
			h.record, h.changed = found[0].Reading.Name, false
		}
	}
}

// followRecord makes the record that an action was in the latest one, by the words of it that the clause has.
func (h *stepExecutor) followRecord() {
	last := h.Last()
	if record := locator.RecordOf(last.On); record != nil && last.Verb.Is(step.Clicking) && locator.IsInList(last.On) && !english.Mentions(record.Content(), h.record) {
		h.record, h.changed = "", false
		for _, part := range record.Within() {
			if text := part.Shown(); part != last.On && len(text) > len(h.record) && english.Mentions(h.clause, text) {
				h.record = text
			}
		}
	}
	h.changed = h.changed || last.Wrote
}

// isUsed reports whether any step has a variable.
func (p *Planner) isUsed(variable string) bool {
	return slices.ContainsFunc(task.Names(strings.Join(p.texts, "\n")), func(name string) bool { return task.FoldName(name) == task.FoldName(variable) })
}

// unfilled lists the variables of a text that a step or a loop was to give a value, and that have none.
func (p *Planner) unfilled(text string) []string {
	return slices.DeleteFunc(task.Names(text), func(name string) bool {
		_, known := task.Lookup(p.variables, name)
		_, isTable := p.stored(name)
		owner, _, _ := strings.Cut(strings.ToLower(name), ".")
		return known || isTable || !slices.Contains(p.readNames, task.FoldName(name)) && !slices.Contains(p.itemNames, owner)
	})
}

// checkVariables refuses a clause whose variable was never read, as in a branch that was not taken. An empty one can name no target.
func (h *stepExecutor) checkVariables(text string, c grammar.Command, mayBeEmpty bool) error {
	for _, name := range h.unfilled(text) {
		if !isReading(c) || task.FoldName(c.Value) != task.FoldName(name) {
			return fmt.Errorf("{{%s}} has no value here, as the step or loop that gives it one has not run; move this step into that block", name)
		}
	}
	names := c.Target.Words + c.Object.Words + c.Destination.Words + c.Scope.Words
	for _, claim := range c.Claims {
		names += claim.Target.Words
	}
	if c.Intent == grammar.Search {
		names += c.Value
	}
	for _, name := range task.Names(names) {
		if value, known := task.Lookup(h.variables, name); known && strings.TrimSpace(value) == "" && !mayBeEmpty && c.Intent != grammar.Expect {
			return fmt.Errorf("{{%s}} is empty, and the step needs it to say what is meant; put the step under `If {{%[1]s}} is not empty:`", name)
		}
	}
	return nil
}
