package rules

import (
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/widget"
)

// Values that a step describes: "today's date", "blank".

// withDate puts the date in for a day's name.
func (h *stepExecutor) withDate(c grammar.Command) grammar.Command {
	if day, known := english.Date(c.Value, h.Page().Now()); c.Dated && known {
		c.Value, c.Dated = day.Format(time.DateOnly), false
	}
	return c
}

// meantFor settles what such words mean in a field. An option of that name is that option, and a field for dates knows the days by their names.
func (h *stepExecutor) meantFor(field *page.Element, c grammar.Command) grammar.Command {
	_, offered := locator.Best(c.Value, field.Options)
	switch {
	case offered || !field.Is(page.Editable) && field.Has("combobox", "listbox", "radio", "radiogroup") || c.Dated && widget.TakesDate(field, c.Value):
	case c.Empties:
		c.Intent, c.Value = grammar.Clear, ""
	default:
		c = h.withDate(c)
	}
	return c
}
