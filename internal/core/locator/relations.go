package locator

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// distance is how far an element is from what it is placed by: first by how much of the page holds both, then on screen.
type distance struct {
	span, gap float64
	// record holds both, if one does.
	record *page.Element
}

var nowhere = distance{span: math.Inf(1), gap: math.Inf(1)}

func (d distance) compare(o distance) int {
	return cmp.Or(cmp.Compare(d.span, o.span), cmp.Compare(d.gap, o.gap))
}

// nearest keeps the matches that are as near as any, give or take a few pixels.
// Where several records have the anchor, each keeps its own nearest: a few pixels do not choose a record.
func nearest(found []Match, measure func(*page.Element) distance) []Match {
	best, distances := nowhere, make(map[*page.Element]distance, len(found))
	bestIn := map[*page.Element]distance{}
	for _, m := range found {
		d := measure(m.Element)
		if distances[m.Element] = d; d.compare(best) < 0 {
			best = d
		}
		if known, seen := bestIn[d.record]; !seen || d.compare(known) < 0 {
			bestIn[d.record] = d
		}
	}
	return slices.DeleteFunc(found, func(m Match) bool {
		d, rival := distances[m.Element], best
		if best.record != nil && d.record != nil && d.record.Up() == best.record.Up() {
			rival = bestIn[d.record]
		}
		return d.span > rival.span || d.gap > rival.gap+3
	})
}

// loose reports whether the relation names only a part of the page, and nothing on it.
func (r Relation) loose() bool {
	return slices.ContainsFunc(r.Of.Alternatives, func(reading Alternative) bool {
		return reading.Name == "" && reading.Kind.IsPlace() && reading.Ordinal == 0 &&
			!slices.ContainsFunc(reading.Relations, func(inner Relation) bool { return !inner.loose() })
	})
}

// measure returns how far elements are from the relation's anchors, if the page has any.
func (p *Finder) measure(r Relation) (func(*page.Element) distance, bool) {
	for _, side := range sides {
		if r.Of.Is(side) && r.loose() {
			return side.measure, true
		}
	}
	if at := slices.IndexFunc(r.Of.Alternatives, func(reading Alternative) bool { return reading.Kind == Page }); at >= 0 {
		return func(*page.Element) distance { return distance{} }, r.loose() || p.IsAbout(r.Of.Alternatives[at].Name)
	}
	wide := *p
	wide.Only = nil
	readings := wide.readAll(r.Of, Place)
	anchors := equals(readings)
	// The title of an open panel is its name, though a value in it may be spelled more like the words.
	if len(readings) > 0 {
		anchors = eachOnce(append(anchors, slices.DeleteFunc(slices.Clone(readings[0]), func(m Match) bool { return !m.Is(page.Expanded) || m.Reading.Name == "" })...))
	}
	if r.Position == For {
		anchors, r.Position = slices.DeleteFunc(anchors, func(m Match) bool {
			return m.Score < synonym && m.Reading.Name != "" || !p.NamesItsRecord(m) || isProse(m.Element, m.Reading)
		}), Near
	}
	// A name that is on the page hundreds of times places nothing.
	if len(anchors) == 0 || len(anchors) > 200 {
		return nil, false
	}
	if holders := slices.DeleteFunc(slices.Clone(anchors), func(m Match) bool { return !m.Reading.Kind.IsPlace() || !m.Reading.Kind.is(m.Element) }); len(holders) > 0 {
		anchors = holders
	}
	return func(e *page.Element) distance {
		best := nowhere
		for _, anchor := range anchors {
			if d := r.Position.between(e, anchor); d.compare(best) < 0 {
				if best = d; anchor.Reading.Name != "" && RecordOf(e) == RecordOf(anchor.Element) {
					best.record = RecordOf(e)
				}
			}
		}
		return best
	}, true
}

// isHere reports whether the relation names the page itself: "in Products", or "of Desk Lamp" on that lamp's own page.
func (p *Finder) isHere(r Relation) bool {
	return (r.Position == In || r.Position == Near || r.Position == For) && p.IsPageOf(r.Of)
}

// IsPageOf reports whether the page is that of what the words describe: by its name, or as "this order" is on an order's page.
func (p *Finder) IsPageOf(d Query) bool {
	if noun, definite := english.Read(d.Words).After("the|this"); definite && len(noun) == 1 && noun.IsPlain() && !hasDigit(d.Words) && p.subjects()[english.Singular(noun[0].Word)] {
		return true
	}
	return slices.ContainsFunc(d.Alternatives, func(of Alternative) bool {
		return of.Name != "" && !of.Loose && of.Ordinal == 0 && len(of.Relations) == 0 && of.Doubt < 0.15 && slices.Contains([]Kind{"", Thing, List, Table, Row, Tab}, of.Kind) &&
			(of.Noun == "" || p.isTopic(of.Noun) || !english.Read(of.Name).IsPlain()) && p.Shows(of.Name)
	})
}

// IsInList reports whether an element belongs to one record of a list, and is no field of a form that a table lays out.
func IsInList(e *page.Element) bool {
	record := RecordOf(e)
	return record != nil && (record.Role != "row" || inHeadedTable()(record) || !isField(e) && len(page.Filter(record.Within(), func(part *page.Element) bool { return part.Up() == record })) > 2 ||
		isControl(e) && !isField(e) && !e.Is(page.Submits))
}

// IsAbout reports whether the page's title, main heading or address has the words.
func (p *Finder) IsAbout(words string) bool {
	about := p.Snapshot.Title + " " + p.Snapshot.URL
	for _, heading := range p.Snapshot.All(func(e *page.Element) bool { return e.Role == "heading" && e.Level <= 2 }) {
		about += " " + heading.Shown()
	}
	return english.Mentions(bare(strings.Fields(english.Fold(about))), bare(strings.Fields(english.Fold(words))))
}

func (k Kind) measure(e *page.Element) distance {
	x, y := e.Box.Center()
	return distance{gap: map[Kind]float64{
		Top: y, Bottom: -y, Left: x, Right: -x, TopLeft: 2*y + x, TopRight: 2*y - x, BottomLeft: x - 4*y, BottomRight: -x - 4*y,
	}[k] / 8}
}

// between is how far an element is from an anchor, or nowhere if it is not so placed.
func (position Position) between(e *page.Element, anchor Match) distance {
	if position == Beside {
		record := RecordOf(anchor.Element)
		together := record != nil && record.Contains(e) && e != anchor.Element || anchor.Contains(e) && e != anchor.Element || e.Box.Level(anchor.Box) && (e.Name == "" || english.Mentions(e.Name, anchor.Shown()) || RecordOf(e) != nil)
		if !together || isTickable(e) && !saysSelect(e) && record != nil && slices.ContainsFunc(record.Within(), saysSelect) {
			return nowhere
		}
		position = Near
	}
	around := position == In || position == Near
	holder := len(anchor.Within()) > 0 && !anchor.Has("text", "heading", "link", "button") && !isField(anchor.Element)
	// What is "for" or "in" a row of a table is in that row.
	if row := anchor.Closest(isDataRow); around && row != nil && row != e && e.Closest(isDataRow) == row && e != anchor.Element && !anchor.Contains(e) && position == In && anchor.Reading.Kind != Cell && anchor.Reading.Kind != Column && inHeadedTable()(row) {
		return distance{span: float64(len(row.Within()))}
	}
	switch {
	case e == anchor.Element:
		// A field is beside its own label, and "its heading" may be the very thing that "it" is.
		return only(around && (isField(e) || e.Is(page.Checkable) || anchor.Reading.Kind == Pronoun || isData(e)), distance{})
	case anchor.Contains(e):
		return only(around || position == Under && anchor.Role != "heading", distance{})
	case position == In && anchor.Reading.Kind == Column && Column.is(anchor.Element):
		x, _ := e.Box.Center()
		column := HeaderOf(anchor.Element).Box
		return only(column.X <= x && x <= column.Right(), distance{})
	case position == In && holder:
		return nowhere
	case position == In && isControl(anchor.Element) && anchor.Reading.Kind == Menu && e.Fresh():
		return distance{} // a menu is drawn apart from its button
	case e.Contains(anchor.Element):
		return only(around, distance{span: float64(len(e.Within()))})
	}
	return position.apart(e, anchor.Element)
}

func only(holds bool, d distance) distance {
	if holds {
		return d
	}
	return nowhere
}

// Elements belong together if few others share their part of the page, or they are this many pixels apart.
const (
	smallPart = 16
	nearby    = 120
)

// apart is between for two elements of which neither holds the other.
func (position Position) apart(e, anchor *page.Element) distance {
	d := distance{span: math.MaxFloat32, gap: e.Box.Gap(anchor.Box)}
	if common, _, _ := branches(e, anchor); common != nil {
		d.span = float64(len(common.Within()))
	}
	// What stands by a list belongs to none of its records, nor does the app's navigation that happens to be level with one.
	if record := RecordOf(anchor); record != nil && (position == In || position == Near) && RecordOf(e) == nil && anchor.Closest(isChrome) == nil {
		inSeries := record.Role == "row" && inHeadedTable()(record) || record.Has("listitem", "article", "treeitem")
		if e.Closest(isChrome) != nil && PopupOf(e) == nil || inSeries && !e.Box.Level(record.Box) && !e.Contains(record) && (!e.Fresh() || e.Closest(isFloating) == nil || e.Box.Gap(record.Box) > nearby || isForSelection(e)) {
			return nowhere
		}
	}
	// A link to another page holds nothing of this one, and has no claim to the controls of another section.
	if anchor.Leads() && !e.Box.Level(anchor.Box) && (position == In || position == Near) {
		earlier, later := e, anchor
		if anchor.Precedes(e) {
			earlier, later = anchor, e
		}
		menu, record := anchor.Closest(isChrome), RecordOf(anchor)
		crossesHeading := slices.ContainsFunc(earlier.Until(later), func(between *page.Element) bool { return between.Role == "heading" && !between.Contains(later) })
		if menu != nil && !menu.Contains(e) && !e.Fresh() || crossesHeading && anchor.Closest(Heading.is) == nil && (record == nil || !record.Contains(e)) {
			return nowhere
		}
	}
	x, _ := e.Box.Center()
	level, heads := e.Box.Level(anchor.Box), anchor.Role == "heading"
	otherRow := inOtherRow(e, anchor)
	otherItem := otherRow || inAlikeBranches(e, anchor) || hasOwnTitle(e, anchor)
	switch position {
	case LeftOf:
		return only(level && x <= anchor.Box.X, distance{gap: d.gap})
	case RightOf:
		return only(level && x >= anchor.Box.Right(), distance{gap: d.gap})
	case Above:
		return only(e.Box.Bottom() <= anchor.Box.Y+4, distance{gap: d.gap})
	case Under:
		// A caption may stand beside the first of its controls.
		below := level && isControl(e) || !level && e.Box.Y >= anchor.Box.Y
		return only(below && underHeading(e, anchor) && (!heads || !inAlikeBranches(e, anchor)), d)
	case In:
		if (heads || !level) && !isField(anchor) {
			d.gap = 0 // all of a section is equally in it
		}
		return only(!otherItem && (level || underHeading(e, anchor) || d.span < smallPart), d)
	}
	if level && !otherRow && (!otherItem || d.gap < 2*nearby) {
		return d
	}
	row := anchor.Closest(isRow)
	together := d.gap < nearby || d.span < smallPart || row != nil && row.Contains(e)
	// All of an open panel belongs to its title.
	if common, title, _ := branches(anchor, e); anchor.Is(page.Expanded) && common != nil && d.span < largestRow && common.Within()[0] == title {
		together = true
	}
	d.gap += 2000 // after all that is on the same line
	return only(together && !otherItem, d)
}

// hasOwnTitle reports whether the element's row or card starts with a name that is set out
// just as the anchor is. Then it belongs to that name, however unlike the two rows are otherwise.
func hasOwnTitle(e, anchor *page.Element) bool {
	common, item, _ := branches(e, anchor)
	// In one cell, the links under a name are its actions.
	if item == nil || common != nil && Cell.is(common) && len(common.Within()) < smallPart && isControl(anchor) && len(item.Within()) == len(common.Within())-2 {
		return false
	}
	at := slices.IndexFunc(item.Within(), func(part *page.Element) bool { return part.Shown() != "" })
	if at < 0 {
		return false
	}
	title := item.Within()[at]
	aligned := math.Abs(title.Box.X-anchor.Box.X) <= 2 || title.Box.Y == anchor.Box.Y && !e.Box.Level(anchor.Box)
	peer := title != e && title.Role == anchor.Role && title.Level == anchor.Level && math.Abs(title.Box.Height-anchor.Box.Height) <= 2
	return aligned && peer && (title.Role != "text" || title.Box.Level(e.Box) || anchor.Up() != nil && anchor.Up().Hints == title.Up().Hints && !anchor.Up().Contains(e))
}

// inOtherRow reports whether both lie in rows, and not in the same.
func inOtherRow(e, anchor *page.Element) bool {
	x, y := e.Closest(isRow), anchor.Closest(isRow)
	return x != nil && y != nil && !x.Contains(y) && !y.Contains(x) && (x.Role == "row" || e.Box.Gap(anchor.Box) > 60 || x.Box.Y != y.Box.Y)
}

// underHeading reports whether the element follows the anchor with no heading of the same rank between.
func underHeading(e, anchor *page.Element) bool {
	if !anchor.Precedes(e) {
		return false
	}
	heading := anchor.Closest(Heading.is)
	return heading == nil || !slices.ContainsFunc(anchor.Until(e), func(between *page.Element) bool {
		return between.Role == "heading" && between.Level <= heading.Level
	})
}

func isFloating(e *page.Element) bool { return e.Is(page.Floating) }

func isForSelection(e *page.Element) bool { return english.Mentions(e.Caption(), "selected") }

// saysSelect tells the checkbox that selects a row from others in it, such as a pin.
func saysSelect(e *page.Element) bool {
	return e.Role == "checkbox" && english.Read(english.Fold(e.Name)).Has("select|selection")
}
