package rules

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

var sameAgain = regexp.MustCompile(`^(the same( \w+)?( again)?|it again)$`)

// expand puts in what earlier steps have read.
func (h *stepExecutor) expand(c grammar.Command) grammar.Command {
	if c.Intent == grammar.Visit || c.Intent == grammar.Read {
		c.Target = c.Target.Expand(h.fillIn)
		return c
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
func (h *stepExecutor) keep(name, value string) {
	maps.DeleteFunc(h.variables, func(other, _ string) bool { return task.FoldName(other) == task.FoldName(name) })
	h.variables[name] = value
}

func (h *stepExecutor) fillIn(text string) string { return task.FillFrom(text, h.variables) }
