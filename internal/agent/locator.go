package agent

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/fingerprint"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// locatorOf describes a target for the journal, as narrowly as it takes to tell it from its like.
func locatorOf(e *page.Element, step string) *journal.Locator {
	if e == nil {
		return nil
	}
	l := &journal.Locator{Role: e.Role, Name: e.Name, Type: e.Type, TestID: e.TestID}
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
		l.Within = slices.Insert(l.Within, 0, journal.Scope{Role: frame.Role, Nth: slices.Index(frames, frame) + 1})
	}
	twins := like(e, func(other *page.Element) bool {
		return l.Name != "" && other.Name == l.Name || l.Name == "" && strings.Contains(other.Text, l.Text)
	})
	var row string
	if len(twins) > 1 || strings.ContainsAny(e.Name, "0123456789") {
		row, l.Counted = fingerprint.Sketch(e, step)
	}
	narrow := func(text string, roles ...string) {
		if scope := e.Up().Closest(func(around *page.Element) bool { return around.Has(roles...) }); scope != nil && len(twins) > 1 {
			holds := func(around *page.Element) bool {
				return around.Role == scope.Role && strings.Contains(around.Content(), text)
			}
			l.Within, twins = append(l.Within, journal.Scope{Role: scope.Role, Text: text}), page.Filter(twins, func(twin *page.Element) bool { return twin.Up().Closest(holds) != nil })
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
