package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// A driver may be checking a page that it wrote, so it hears of faults that someone with a chore to do would pass over.

// verdict words a tool call that has passed its checks, from the actions that it took.
func (d *Driver) verdict(ctx context.Context, o toolCall, results []planner.ActionResult) string {
	var faults []string
	for _, result := range results {
		faults = append(faults, verify.Faults(result.Observation)...)
	}
	if faults == nil {
		return "verified: " + o.briefly()
	}
	return fmt.Sprintf("faulty: %s was done, but %s", o.briefly(), fenceLine(page.Shorten(d.Mask(ctx, strings.Join(faults, ", and ")), 500)))
}

// newFaults lists the console errors and the failed requests that the driver has not heard of.
func (d *Driver) newFaults(ctx context.Context) string {
	const most = 8
	var lines []string
	events := d.executor.Journal()
	for _, e := range events[d.faultsTold:] {
		var line string
		if e.Kind == journal.Logged {
			// The second line of an exception says where it was thrown.
			first, rest, _ := strings.Cut(e.Text, "\n")
			where, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
			line = strings.TrimSpace("console error: " + first + " " + where)
		} else if e.Request != nil && e.Request.Failed() {
			line = "failed request: " + e.Request.String()
		}
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if d.faultsTold = len(events); lines == nil {
		return ""
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("… and %d more, which inspect lists", len(lines)-most))
	}
	return d.Mask(ctx, strings.Join(lines, "\n")) + "\n"
}
