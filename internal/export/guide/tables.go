package guide

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

// excerpt gives the size and the first rows of each table that a run has read.
func excerpt(tables []journal.Table) string {
	const mostRows = 5
	var parts []string
	for _, t := range tables {
		lines := []string{fmt.Sprintf("%s, %s", capital(t.Name), journal.Count(len(t.Rows), "row")), strings.Join(t.Columns, " · ")}
		for _, encoded := range t.Rows[:min(len(t.Rows), mostRows)] {
			var row map[string]string
			_ = json.Unmarshal(encoded, &row) // a row that is no object of texts shows as empty
			var cells []string
			for _, column := range t.Columns {
				cells = append(cells, oneLine(row[column]))
			}
			lines = append(lines, strings.Join(cells, " · "))
		}
		if len(t.Rows) > mostRows {
			lines = append(lines, "…")
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return strings.Join(parts, "\n\n")
}
