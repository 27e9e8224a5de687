package mcp

import (
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// tellItems says how far a loop got: "12 items: 9 done, 1 failed ("INV-7"), 2 skipped". It is "" for any other step.
func tellItems(step journal.Step) string {
	counts, failed := map[journal.Status]int{}, ""
	for _, item := range step.Items {
		if counts[item.Status]++; item.Status == journal.Failed {
			failed = page.Shorten(item.Name, 60)
		}
	}
	var parts []string
	if n := counts[journal.Succeeded]; n > 0 {
		parts = append(parts, fmt.Sprint(n, " done"))
	}
	if n := counts[journal.Failed]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d failed (%q)", n, failed))
	}
	if n := counts[journal.Skipped]; n > 0 {
		parts = append(parts, fmt.Sprint(n, " skipped"))
	}
	if parts == nil {
		return ""
	}
	return journal.Count(len(step.Items), "item") + ": " + strings.Join(parts, ", ")
}
