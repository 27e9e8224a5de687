package records

import (
	"cmp"
	"slices"

	"github.com/errand/errand/internal/core/page"
)

// HidesColumns reports whether the list is a grid that draws only the columns in view.
func (l *List) HidesColumns() bool {
	scroller := l.Scroller()
	if l.cards != nil || scroller == nil || len(l.Records) == 0 {
		return false
	}
	widest := slices.MaxFunc(l.Records[0].Elements, func(a, b *page.Element) int { return cmp.Compare(a.Box.Width, b.Box.Width) })
	covered := 0.0
	for _, cell := range page.Filter(widest.Within(), isCell) {
		covered += cell.Box.Width
	}
	return widest.Box.Width > scroller.Box.Width+40 && covered < widest.Box.Width-80
}

// Widen adds the columns that the same rows show once the grid has been scrolled sideways.
func (l *List) Widen(other *List) {
	for _, c := range other.Columns {
		if !slices.ContainsFunc(l.Columns, func(own Column) bool { return own.Name == c.Name }) && !c.Unnamed {
			l.Columns = append(l.Columns, c)
		}
	}
	for i, r := range l.Records {
		at := slices.IndexFunc(other.Records, func(o Record) bool { return o.Elements[0].Box.Y == r.Elements[0].Box.Y })
		fields := make([]Field, len(l.Columns))
		for n, c := range l.Columns {
			if fields[n] = r.Field(c.Name); fields[n].Text == "" && at >= 0 && !c.Unnamed {
				fields[n] = other.Records[at].Field(c.Name)
			}
		}
		l.Records[i].Fields = fields
	}
}
