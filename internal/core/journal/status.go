package journal

import (
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/step"
)

// AsksForStatus reports whether the checks right after the action want the page to have this status.
func (a Action) AsksForStatus(status int) bool {
	return a.Upcoming != nil && slices.ContainsFunc(*a.Upcoming, func(check step.Assertion) bool {
		return check.Reply == step.PageStatus && check.Value == strconv.Itoa(status)
	})
}
