package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// Selector describes an element in terms that other tools have too, such as Playwright's getByRole. The journal keeps one for each target.
type Selector struct {
	Role string `json:"role"`
	// Name is the accessible name. Text is what an element without one shows.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Counted says that the numbers in those are counts.
	Counted bool   `json:"counted,omitempty"`
	Type    string `json:"type,omitempty"`
	TestID  string `json:"test_id,omitempty"`
	// Markup is the step's own selector for it, if it has one. Nth then counts among its matches.
	Markup *page.Selector `json:"markup,omitempty"`
	// Within narrows it to a frame, a dialog or a row, outermost first. A row has its telling words as Text.
	Within []Scope `json:"within,omitempty"`
	// Nth is its place, from 1, if all that still leaves several.
	Nth int `json:"nth,omitempty"`
}

// Scope is a part of the page that holds a target. Nth counts from 1.
type Scope struct {
	Role string `json:"role"`
	Text string `json:"text,omitempty"`
	Nth  int    `json:"nth,omitempty"`
}

// SelectorOf describes an element as narrowly as it takes to tell it from those like it. It is nil for no element.
func SelectorOf(e *page.Element, step string) *Selector {
	if e == nil {
		return nil
	}
	l := &Selector{Role: e.Role, Name: e.Name, Type: e.Type, TestID: e.TestID}
	if e.Name == "" && e.Type != "rich" {
		l.Text = e.Text
	}
	frameOf := func(e *page.Element) *page.Element {
		return e.Up().Closest(func(around *page.Element) bool { return around.Role == "iframe" })
	}
	like := func(e *page.Element, test func(*page.Element) bool) []*page.Element {
		return e.Snapshot().All(func(other *page.Element) bool {
			return other.Role == e.Role && test(other) && frameOf(other) == frameOf(e)
		})
	}
	for frame := frameOf(e); frame != nil; frame = frameOf(frame) {
		frames := like(frame, func(*page.Element) bool { return true })
		l.Within = slices.Insert(l.Within, 0, Scope{Role: frame.Role, Nth: slices.Index(frames, frame) + 1})
	}
	if selector, matched := markupOf(e); selector != nil {
		matched = page.Filter(matched, func(other *page.Element) bool { return frameOf(other) == frameOf(e) })
		if l.Markup = selector; len(matched) > 1 {
			l.Nth = slices.Index(matched, e) + 1
		}
		return l
	}
	twins := like(e, func(other *page.Element) bool {
		return l.Name != "" && other.Name == l.Name || l.Name == "" && strings.Contains(other.Text, l.Text)
	})
	var row string
	if len(twins) > 1 || strings.ContainsAny(e.Name, "0123456789") {
		row, l.Counted = sketch(e, step)
	}
	narrow := func(text string, roles ...string) {
		if scope := e.Up().Closest(func(around *page.Element) bool { return around.Has(roles...) }); scope != nil && len(twins) > 1 {
			holds := func(around *page.Element) bool {
				return around.Role == scope.Role && strings.Contains(around.Content(), text)
			}
			l.Within, twins = append(l.Within, Scope{Role: scope.Role, Text: text}), page.Filter(twins, func(twin *page.Element) bool { return twin.Up().Closest(holds) != nil })
		}
	}
	if narrow("", "dialog", "alertdialog"); row != "" {
		narrow(strings.TrimSuffix(row, "…"), "row", "listitem", "article")
	}
	if len(twins) > 1 {
		l.Nth = slices.Index(twins, e) + 1
	}
	return l
}
