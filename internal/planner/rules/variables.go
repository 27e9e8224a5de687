package rules

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/grammar"
	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/task"
)

var sameAgain = lazy.Regexp(`^(the same( \w+)?( again)?|it again)$`)

// expand puts in what earlier steps have read.
func (h *hand) expand(c grammar.Command) grammar.Command {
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

func (h *hand) fillIn(text string) string {
	return task.Variable.ReplaceAllStringFunc(text, func(slot string) string {
		if value, known := h.variables[strings.Trim(slot, "{} ")]; known {
			return value
		}
		return slot
	})
}
