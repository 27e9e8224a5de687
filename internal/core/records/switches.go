package records

import (
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/page"
)

// boxLabelled returns the state of the checkbox or switch in a cell or card that has a text as its label, or "".
func boxLabelled(text string, around *page.Element) string {
	for _, e := range around.Within() {
		if e.Is(page.Checkable) && e.Role != "radio" && text != "" && (e.Name == text || e.Label == text) {
			return strconv.FormatBool(e.Is(page.Checked))
		}
	}
	return ""
}

// readSwitches gives a column of switches their states, as a label that is the same beside each says nothing of its record.
// The label stays as a part of those that are on. In a list of one, the first column is taken for its name.
func (l *List) readSwitches() {
	for i, c := range DataColumns(l.Columns, l.Records) {
		labels := map[string]bool{}
		for _, r := range l.Records {
			if f := r.Field(c.Name); f.box != "" {
				labels[f.Text] = true
			}
		}
		if len(labels) != 1 || i == 0 && len(l.Records) == 1 {
			continue
		}
		for _, r := range l.Records {
			if at := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Column == c.Name && f.box != "" }); at >= 0 {
				f := &r.Fields[at]
				if f.Parts = nil; f.box == "true" {
					f.Parts = []string{f.Text}
				}
				f.Text = f.box
			}
		}
	}
}
