package locator

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

const dialog = "dialog"

func isDialog(e *page.Element) bool { return e.Has("dialog", "alertdialog") || e.Is(page.Modal) }
func isRecord(e *page.Element) bool { return e.Has("row", "listitem", "article", "treeitem") }

func areaOf(e *page.Element) string {
	if e.Up().Closest(isDialog) != nil {
		return dialog
	}
	if area := e.Up().Closest(func(around *page.Element) bool { return around.Has("navigation", "banner", "contentinfo") }); area != nil {
		return area.Role
	}
	return ""
}

// sectionName is what a part of the page is called. The page's own title does not count, as it changes with what the page shows.
func sectionName(e *page.Element) string {
	named := isDialog(e) || e.Has("form", "group", "region", "tabpanel", "radiogroup") || e.Role == "heading" && (e.Level > 1 || e.Closest(isDialog) != nil)
	if !named || e.Is(page.Volatile) || e.Up().Closest(func(around *page.Element) bool { return around.Type == "rich" }) != nil {
		return ""
	}
	return page.Shorten(e.Name, longest)
}

// SectionsOf lists the named parts of the page that an element is in, innermost first.
func SectionsOf(e *page.Element) (names []string) {
	elements := e.Snapshot().Elements
	level := 7
	for _, earlier := range slices.Backward(elements[:e.Index()]) {
		if earlier.Role != "heading" && !earlier.Contains(e) {
			continue
		}
		name := sectionName(earlier)
		switch {
		case earlier.Contains(e) && earlier.Role != "heading" && name != "":
			names = append(names, name)
		case earlier.Role == "heading" && earlier.Level < level && heads(earlier, e):
			if level = earlier.Level; name != "" && !english.Mentions(e.Snapshot().Title, name) {
				names = append(names, name)
			}
		}
		if earlier.Contains(e) && isDialog(earlier) {
			break
		}
	}
	return names
}

// heads reports whether a heading is over an element, and not merely before it.
func heads(heading, e *page.Element) bool {
	part := heading.Up()
	if part != nil && !part.Contains(e) && len(part.Within()) < 6 && part.Within()[0] == heading && (part.Role == "banner" || strings.Contains(part.Hints, "head")) {
		part = part.Up()
	}
	return !heading.Contains(e) && (part == nil || part.Contains(e))
}

// textOf is what an element says of its row. The buttons of all rows say the same.
func textOf(e *page.Element) string {
	if e.Has("button", "menuitem") || e.Is(page.Volatile|page.LiveRegion|page.Editable|page.VisuallyHidden) || isRecord(e) && len(e.Within()) > 0 {
		return ""
	}
	if text := e.Shown(); strings.ContainsFunc(text, english.IsWordy) {
		return page.Shorten(text, longest)
	}
	return ""
}

func textsIn(part *page.Element) (texts []string) {
	for _, e := range append([]*page.Element{part}, part.Within()...) {
		if text := textOf(e); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// columnsOf says where a row has a text.
func columnsOf(text string, row *page.Element) (columns []string) {
	place := "first"
	for _, e := range append([]*page.Element{row}, row.Within()...) {
		own := textOf(e)
		if own != "" && (strings.EqualFold(own, text) || strings.EqualFold(strings.TrimSpace(withoutBracketedCount(own)), text)) {
			columns = append(columns, cmp.Or(strings.TrimFunc(e.Column(), func(r rune) bool { return !unicode.IsLetter(r) }), place))
		}
		// Actions and numbers may come before a row's name.
		if strings.ContainsFunc(own[:min(len(own), 4)], unicode.IsLetter) && !strings.HasSuffix(e.Href, "#") {
			place = "later"
		}
	}
	return columns
}

func textBefore(e *page.Element) string {
	for _, earlier := range slices.Backward(e.Snapshot().Elements[max(e.Index()-12, 0):e.Index()]) {
		if text := textOf(earlier); text != "" && !earlier.Is(page.Control) {
			return text
		}
	}
	return ""
}

// labelOfValue returns the text that labels a link or button, as "Owner" does a person's name, or "". Fields and rows have marks of their own.
func labelOfValue(e *page.Element) string {
	if holdsValue(e) || nameOf(e) == "" || RecordOf(e) != nil {
		return ""
	}
	if label := e.NearbyLabel(); label != nil && label.Role == "text" && textOf(label) == textBefore(e) {
		return textOf(label)
	}
	return ""
}

// isValueOf reports whether a link is the value of a label. Text that merely comes before a link is no label: it has a colon, or others are set out like it.
func isValueOf(link *page.Element, folded string) bool {
	if lexicon.IsDestructive(link.Caption()) || lexicon.ConsequenceOf(link.Caption()) != "" {
		return false
	}
	if line := link.Up(); line != nil && line.Role == "text" {
		if label, value, found := strings.Cut(line.Shown(), ":"); found && strings.TrimSpace(value) == link.Shown() {
			return english.Fold(label) == folded
		}
	}
	text := labelOfValue(link)
	if text == "" || english.Fold(text) != folded {
		return false
	}
	label := link.NearbyLabel()
	indented := !label.Box.Level(link.Box) && link.Box.X > label.Box.X+12
	return strings.HasSuffix(text, ":") || indented || slices.ContainsFunc(link.Snapshot().Elements, func(e *page.Element) bool {
		next := e.Snapshot().Elements[min(e.Index()+1, len(e.Snapshot().Elements)-1)]
		return e != label && e.Role == "text" && e.Box.X == label.Box.X && e.Box.Gap(label.Box) < nearby && next.Box.X == link.Box.X && next.Box.X > e.Box.X && next.Box.Level(e.Box)
	})
}

// rows finds the row or card that each of some like elements is in.
type rows struct {
	like []*page.Element
	// count says how often the page has each text, once that is needed.
	count map[string]int
}

const largestRow = 200

// of returns the element's row, or failing that the smallest part around it that says something of its own.
func (r *rows) of(e *page.Element) *page.Element {
	says := func(part *page.Element, test func(string) bool) bool {
		return slices.ContainsFunc(textsIn(part), func(text string) bool { return (text != textOf(e) || isRecord(e)) && test(text) })
	}
	for part := e; part != nil && len(part.Within()) < largestRow; part = part.Up() {
		if part.Role == "columnheader" {
			return nil
		}
		if isRecord(part) && says(part, func(string) bool { return true }) {
			return part
		}
	}
	for part := e.Up(); part != nil && len(part.Within()) < largestRow && !r.shares(part, e); part = part.Up() {
		// What holds the page's main content is no row. It would lend its words to a namesake in the sidebar.
		if slices.ContainsFunc(part.Within(), func(inner *page.Element) bool { return inner.Role == "main" }) {
			break
		}
		if says(part, func(text string) bool { return r.isUnique(e.Snapshot(), text) && !unicode.IsDigit(rune(text[0])) }) {
			return part
		}
	}
	return nil
}

func (r *rows) shares(part, e *page.Element) bool {
	at, _ := slices.BinarySearchFunc(r.like, e, func(a, b *page.Element) int { return a.Index() - b.Index() })
	return at > 0 && part.Contains(r.like[at-1]) || at+1 < len(r.like) && part.Contains(r.like[at+1])
}

func (r *rows) isUnique(s *page.Snapshot, text string) bool {
	if r.count == nil {
		r.count = map[string]int{}
		for _, e := range s.Elements {
			r.count[textOf(e)]++
		}
	}
	return r.count[text] == 1
}

// rowKeys lists the texts of an element's row, the most telling first: those that the step names, that no other row has, and that have words in them.
// It is empty where the element's own name is the most telling, or there is no row.
func rowKeys(e *page.Element, twins []*page.Element, step string) []string {
	finder := rows{like: twins}
	row := finder.of(e)
	if row == nil {
		return nil
	}
	own := textOf(e)
	// The step's verb may well be the name of a link in every row.
	taken, acts := map[string]bool{}, map[string]bool{}
	for _, part := range row.Within() {
		acts[textOf(part)] = strings.HasSuffix(part.Href, "#") && len(twins) > 1 && part.Index() > row.Index()+2
	}
	for _, twin := range twins {
		if other := finder.of(twin); other != nil && other != row {
			for _, text := range textsIn(other) {
				taken[text] = true
			}
		}
	}
	keys := slices.DeleteFunc(textsIn(row), func(text string) bool {
		return text == own && len(twins) > 1 || text == e.Label && !e.Is(page.Checkable)
	})
	rank := func(text string) int {
		switch {
		case english.Mentions(step, text) && text != own && !acts[text]:
			return 0
		case text == own && len(twins) == 1 && (e.Role != "link" || english.Mentions(step, text) || len(strings.Fields(text)) > 1):
			return 1
		case unicode.IsLetter([]rune(text)[0]):
			return 2
		}
		return 3
	}
	if len(keys) == 0 {
		return nil
	}
	shared := func(text string) int {
		if taken[text] {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(keys, func(a, b string) int {
		return cmp.Or(min(rank(a), 1)-min(rank(b), 1), shared(a)-shared(b), rank(a)-rank(b))
	})
	key := keys[0]
	// A lone control in some part of a form is in no series, unless the step picks it by that part.
	alone := len(twins) == 1 && !isRecord(row) &&
		(!strings.Contains(step, key) || e.Href != "" && !strings.HasSuffix(e.Href, "#") || len(row.Within()) > 12 || slices.ContainsFunc(row.Within(), holdsValue))
	if alone || key == own && !isRecord(e) || english.Fold(key) == english.Fold(nameOf(e)) {
		return nil
	}
	for i, key := range keys {
		if !english.Mentions(step, key) {
			keys[i] = strings.TrimSpace(withoutBracketedCount(key))
		}
	}
	return keys[:min(len(keys), 6)]
}
