package page

import (
	"fmt"
	"maps"
	"slices"
)

// Change is how one snapshot differs from an earlier one, in what a person would notice.
// Things that change by themselves, tooltips and the focus are left out.
type Change struct {
	// Appeared and Altered are elements of the later snapshot, and Vanished of the earlier.
	Appeared, Vanished, Altered []*Element
}

// Empty reports whether nothing differs.
func (c Change) Empty() bool { return len(c.Appeared)+len(c.Vanished)+len(c.Altered) == 0 }

const telling = Checked | Selected | Expanded | Disabled | Invalid | ReadOnly

// look is what an element shows. Pages redraw freely, so the same look counts as the same element.
type look struct {
	role, name, text, value string
	state                   State
}

func (e *Element) look() look { return look{e.Role, e.Name, e.Text, e.Value, e.State & telling} }

func (e *Element) isJustAs(old *Element) bool {
	return e.State == old.State && e.inTooltip == old.inTooltip && e.Name == old.Name && e.Text == old.Text && e.Value == old.Value && e.Role == old.Role
}

func (e *Element) noticeable() bool {
	if e.Is(VisuallyHidden) && !e.Is(Control) || e.inTooltip {
		return false
	}
	return e.Is(Control) || e.Shown() != "" || e.Has("image", "dialog", "alertdialog", "menu", "listbox", "paragraph", "iframe", "table", "row")
}

// Diff compares two snapshots.
func Diff(before, after *Snapshot) Change {
	same := before.Document == after.Document
	// Most elements are as they were, and need no closer look.
	unsettled := map[*Snapshot][]*Element{}
	kept := make([]bool, len(before.Elements))
	unsettled[after] = after.All(func(e *Element) bool {
		old := before.Element(e.Number)
		if !same || old == nil || !e.isJustAs(old) {
			return true
		}
		kept[old.index] = true
		return false
	})
	unsettled[before] = before.All(func(e *Element) bool { return !kept[e.index] })
	// unmatched returns the elements of one snapshot that have no like in the other.
	unmatched := func(these, those *Snapshot) (found []*Element) {
		spare := map[look]int{}
		twin := func(e *Element, in *Snapshot) *Element {
			if other := in.Element(e.Number); same && other != nil && other.noticeable() {
				return other
			}
			return nil
		}
		for _, e := range unsettled[those] {
			if other := twin(e, these); (other == nil || other.look() != e.look()) && e.noticeable() {
				spare[e.look()]++
			}
		}
		for _, e := range unsettled[these] {
			other := twin(e, those)
			switch {
			case other != nil && (other.look() == e.look() || other.Is(Volatile)) || e.Is(Volatile) || !e.noticeable():
			case other == nil && spare[e.look()] > 0:
				spare[e.look()]--
			default:
				found = append(found, e)
			}
		}
		return found
	}
	var change Change
	for _, e := range unmatched(after, before) {
		if old := before.Element(e.Number); same && old != nil && old.noticeable() {
			change.Altered = append(change.Altered, e)
		} else {
			change.Appeared = append(change.Appeared, e)
		}
	}
	change.Vanished = Filter(unmatched(before, after), func(e *Element) bool {
		now := after.Element(e.Number)
		return !same || !after.wasVolatile(e) && (now == nil || !now.noticeable())
	})
	return change
}

// Equal reports whether two snapshots say the same in everything.
func (s *Snapshot) Equal(other *Snapshot) bool {
	alike := s.Document == other.Document && s.URL == other.URL && s.Title == other.Title && s.Status == other.Status && s.Viewport == other.Viewport &&
		s.Selection == other.Selection && s.Caret == other.Caret && s.Prompt == other.Prompt && slices.Equal(s.Tabs, other.Tabs) &&
		s.Auth == other.Auth && s.Copied == other.Copied && s.FileFrom == other.FileFrom && s.Downloading == other.Downloading && slices.Equal(s.Unanswered, other.Unanswered) &&
		maps.EqualFunc(s.Matches, other.Matches, func(a, b Matches) bool { return slices.Equal(a.Numbers, b.Numbers) })
	return alike && slices.EqualFunc(s.Elements, other.Elements, func(a, b *Element) bool {
		return a.isJustAs(b) && a.Number == b.Number && a.Parent == b.Parent && a.Box == b.Box && a.Label == b.Label && a.Type == b.Type && a.Href == b.Href &&
			a.Level == b.Level && a.Hints == b.Hints && a.TestID == b.TestID && slices.Equal(a.Aliases, b.Aliases) && slices.Equal(a.Options, b.Options)
	})
}

// wasVolatile reports whether an element of an earlier snapshot was part of something that is now known to change by itself.
func (s *Snapshot) wasVolatile(old *Element) bool {
	survivor := old.Closest(func(e *Element) bool { return s.Element(e.Number) != nil })
	return survivor != nil && s.Element(survivor.Number).Is(Volatile)
}

// Reordered reports whether the same things are shown in another order or place, as after sorting or dragging.
func Reordered(before, after *Snapshot) bool {
	order := func(s *Snapshot) string {
		var shown []string
		for _, e := range s.Elements {
			volatile := func(around *Element) bool { return around.Is(Volatile) || after.wasVolatile(around) }
			if e.noticeable() && !e.Is(VisuallyHidden) && e.Closest(volatile) == nil {
				shown = append(shown, e.Shown())
			}
		}
		return fmt.Sprintf("%q", shown)
	}
	return order(before) != order(after)
}

// Follow tells the snapshot which one came before it, and whether an action lies between, so that Age can count.
func (s *Snapshot) Follow(earlier *Snapshot, acted bool) {
	if earlier == nil || earlier == s || earlier.Document != s.Document {
		return
	}
	if s.turn = earlier.turn; acted {
		s.turn++
	}
	for _, e := range s.Elements {
		e.born = s.turn
		if old := earlier.Element(e.Number); old != nil && (e.Is(VisuallyHidden) || !old.Is(VisuallyHidden)) {
			e.born = old.born
		}
	}
}

// Fresh reports whether the latest action brought the element up.
func (e *Element) Fresh() bool { return e.born > 0 && e.born == e.snapshot.turn }

// Born counts the actions on this document before the element appeared.
func (e *Element) Born() int { return e.born }

// Refind returns an element of an earlier snapshot as it is now. If the page
// has redrawn it, that is the one element which is like it and in its place.
func (s *Snapshot) Refind(old *Element) *Element {
	if old == nil || old.snapshot.Document != s.Document {
		return nil
	}
	if same := s.Element(old.Number); same != nil {
		return same
	}
	like := s.All(func(e *Element) bool {
		return e.Role == old.Role && e.Name == old.Name && e.Label == old.Label && old.snapshot.Element(e.Number) == nil
	})
	if len(like) != 1 || old.Name+old.Label == "" && !like[0].Box.Overlaps(old.Box) {
		return nil
	}
	// After a row is deleted, the same button of another row is in its place.
	if row := old.Closest(func(e *Element) bool { return e.Has("row", "listitem") }); row != nil {
		if now := like[0].Closest(func(e *Element) bool { return e.Role == row.Role }); now == nil || now.Content() != row.Content() {
			return nil
		}
	}
	return like[0]
}
