package verify

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// entry is a field that the run has changed: as it was at first, and as it was handed in.
type entry struct{ first, sent *page.Element }

type entries []entry

// entries returns those within a form, or with nil all of them. A server never gives a password or a file back, so those are left out.
func (t evaluation) entries(form *page.Element) (found entries) {
	for _, first := range t.Entered {
		now := t.Before.Refind(first)
		if now != nil && isField(now) && !isPassword(now) && now.Type != "file" && !sameValue(first, now) && (form == nil || form.Contains(now)) {
			found = append(found, entry{first, now})
		}
	}
	return found
}

func sameValue(a, b *page.Element) bool {
	return a.Is(page.Checked) == b.Is(page.Checked) && (a.Is(page.Checkable) || a.Value == b.Value)
}

// is reports whether an element of another document is the entry's field. A complaint may have become part of its name.
func (e entry) is(field *page.Element) bool {
	was, now := english.Fold(e.sent.FieldName()), english.Fold(field.FieldName())
	return field.Role == e.sent.Role && (was == now || was != "" && strings.Contains(now, was) || field.Name == "" && e.sent.Name == "")
}

func (e entry) holdsIn(elements []*page.Element, value *page.Element) bool {
	return slices.ContainsFunc(elements, func(field *page.Element) bool {
		return isField(field) && e.is(field) && (sameValue(value, field) || value.Value != "" && !value.Is(page.Checkable) && Same(value.Value, field.Value, field))
	})
}

// keptIn counts the entries whose fields have the values that were sent.
func (all entries) keptIn(elements []*page.Element) (kept int) {
	for _, e := range all {
		if e.holdsIn(elements, e.sent) {
			kept++
		}
	}
	return kept
}

// revertedIn reports whether a field has an old value again that an emptied form would not have, and whether that is a text.
// Where typed text has been cleared, it is usual for the lists and boxes to be reset too.
func (all entries) revertedIn(elements []*page.Element) (reverted, text bool) {
	cleared := false
	for _, e := range all {
		back, typed := e.holdsIn(elements, e.first), e.first.Is(page.Editable)
		cleared = cleared || back && typed && e.first.Value == ""
		text = text || back && typed && e.first.Value != "" && e.first.Role != "spinbutton"
		reverted = reverted || back
	}
	return text || reverted && !cleared, text
}

// texts are the values that were typed.
func (all entries) texts() (texts []string) {
	for _, e := range all {
		if text := strings.TrimSpace(e.sent.Value); e.sent.Is(page.Editable) && text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// newlyShown reports whether a page shows a typed value outside its fields more often than an earlier one did.
func (all entries) newlyShown(before, after *page.Snapshot) bool {
	return slices.ContainsFunc(all.texts(), func(text string) bool {
		mentions := func(e *page.Element) bool { return english.Mentions(e.Shown(), text) }
		return len(text) > 3 && countShown(after, mentions) > countShown(before, mentions)
	})
}

// echoedIn is newlyShown for a line that is nothing but typed text. A complaint that quotes a value has words of its own.
func (all entries) echoedIn(before, after *page.Snapshot) bool {
	return slices.ContainsFunc(all.texts(), func(text string) bool {
		echoes := func(e *page.Element) bool {
			line := e.Shown()
			return len(line) > 3 && (english.Fold(line) == english.Fold(text) || len(line) > 15 && english.Mentions(text, line)) && !e.Is(page.ErrorStyled)
		}
		return countShown(after, echoes) > countShown(before, echoes)
	})
}

// countShown counts the texts outside any field that pass a test.
func countShown(s *page.Snapshot, test func(*page.Element) bool) int {
	return len(s.All(func(e *page.Element) bool {
		return e.Shown() != "" && !e.Is(page.VisuallyHidden) && test(e) && e.Closest(isField) == nil
	}))
}
