package agent

import (
	"time"

	"github.com/errand/errand/internal/core/journal"
)

type phase int

const (
	other phase = iota
	seeing
	finding
	acting
)

// clock shares a run's time among its phases. One that starts within another takes the time from it.
type clock struct {
	current phase
	since   time.Time
	spent   [acting + 1]time.Duration
}

// spend starts a phase, and returns what ends it.
func (c *clock) spend(p phase) (end func()) {
	outer := c.turnTo(p)
	return func() { c.turnTo(outer) }
}

func (c *clock) turnTo(p phase) (previous phase) {
	now := time.Now()
	if c.current != other {
		c.spent[c.current] += now.Sub(c.since)
	}
	previous, c.current, c.since = c.current, p, now
	return previous
}

func (c *clock) phases() *journal.Phases {
	return &journal.Phases{Seeing: c.spent[seeing].Milliseconds(), Finding: c.spent[finding].Milliseconds(), Acting: c.spent[acting].Milliseconds()}
}
