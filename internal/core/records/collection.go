package records

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
)

// Collection gathers a list from its pages and from the stretches that scrolling draws, each record once.
type Collection struct {
	Columns []Column
	records []Record
	keys    []string
	// pageStart is the index of the current page's first record, and earlier has the keys of the pages before it.
	pageStart int
	earlier   map[string]bool
	// repeats are the indexes of the records that an earlier page had too.
	repeats []int
	pages   map[string]bool
}

func keysOf(l *List) []string {
	keys := make([]string, len(l.Records))
	for i, r := range l.Records {
		keys[i] = digest(r.Content() + r.Link)
	}
	return keys
}

// Differs reports whether a list shows other records than it did.
func Differs(before, now *List) bool { return !slices.Equal(keysOf(before), keysOf(now)) }

// AddPage adds a new page. It reports false for one that it has had already, as when Next leads from the last to the first.
func (c *Collection) AddPage(l *List) bool {
	keys := keysOf(l)
	if c.pages == nil {
		c.pages, c.earlier = map[string]bool{}, map[string]bool{}
	}
	whole := pageKey(keys)
	if c.pages[whole] {
		return false
	}
	for _, key := range c.keys[c.pageStart:] {
		c.earlier[key] = true
	}
	c.pages[whole], c.pageStart = true, len(c.keys)
	c.add(l, keys, 0)
	return true
}

// HasPage reports whether a list shows just what one of the pages did.
func (c *Collection) HasPage(l *List) bool { return c.pages[pageKey(keysOf(l))] }

func pageKey(keys []string) string { return digest(strings.Join(keys, "")) }

// AddMore adds what a page shows once it has grown or been scrolled. It reports false if that does not join on to what it has.
func (c *Collection) AddMore(l *List) bool {
	keys, own := keysOf(l), c.keys[c.pageStart:]
	for from := range own {
		overlap := min(len(own)-from, len(keys))
		if overlap > 0 && own[from] == keys[0] && slices.Equal(own[from:from+overlap], keys[:overlap]) {
			c.add(l, keys, overlap)
			return true
		}
	}
	// Some row has changed, or come in at the top. The last that was read still says where the new ones start.
	for back := 1; back <= min(len(own), 3); back++ {
		if at := slices.Index(keys, own[len(own)-back]); at >= 0 && !slices.Contains(keys[at+1:], keys[at]) {
			c.add(l, keys, min(at+back, len(keys)))
			return true
		}
	}
	return len(keys) == 0
}

func (c *Collection) add(l *List, keys []string, from int) {
	for _, column := range l.Columns {
		if !slices.ContainsFunc(c.Columns, func(own Column) bool { return own.Name == column.Name }) {
			c.Columns = append(c.Columns, column)
		}
	}
	for i := from; i < len(keys); i++ {
		if c.earlier[keys[i]] && i == len(c.keys)-c.pageStart && (i == 0 || slices.Contains(c.repeats, len(c.keys)-1)) {
			c.repeats = append(c.repeats, len(c.keys))
		}
		c.records, c.keys = append(c.records, l.Records[i].Detached()), append(c.keys, keys[i])
	}
}

// Len counts the records, with any that a page has repeated.
func (c *Collection) Len() int { return len(c.records) }

// MayHaveTwins reports whether some page starts with a record that an earlier one had, and that may be a second one which looks the same.
func (c *Collection) MayHaveTwins() bool {
	return slices.ContainsFunc(c.repeats, func(i int) bool { return !hasKey(c.records[i]) })
}

// Records returns them in order. A row that comes in while a list is read pushes the last of one page on to the next, and that
// is dropped. One that has no link and no id is dropped only if the list is known to have shifted.
func (c *Collection) Records(shifted bool) (all []Record) {
	for i, r := range c.records {
		if _, repeated := slices.BinarySearch(c.repeats, i); !repeated || !shifted && !hasKey(r) {
			all = append(all, r)
		}
	}
	return all
}

func hasKey(r Record) bool {
	return r.Link != "" || slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Text != "" && lexicon.IsKeyHeading(f.Column) })
}
