package page

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
)

// ChangeKind is the weightiest kind of difference between two snapshots. It is empty for any kind but these.
type ChangeKind string

// The kinds of change.
const (
	Navigated   ChangeKind = "navigated" // to another address or document
	Announced   ChangeKind = "announced" // a message appeared
	OnlyAltered ChangeKind = "altered"   // elements changed, and none came or went
)

// Summarize says in one line what differs between two snapshots.
func Summarize(before, after *Snapshot) (line string, kind ChangeKind) {
	var news []string
	moved := before.URL != after.URL || before.Document != after.Document
	if moved {
		kind, news = Navigated, append(news, fmt.Sprintf("now at %s %q", Shorten(after.URL, 160), Shorten(after.Title, 80)))
	}
	if after.Prompt != nil {
		return strings.Join(append(news, fmt.Sprintf("the browser asks %q", Shorten(after.Prompt.Message, 160))), "; "), kind
	}
	change := Diff(before, after)
	tell := func(what string, elements []*Element, most int) bool {
		lines := linesOf(Filter(elements, func(e *Element) bool { return e.Role != "row" }), 70)
		var told []string
		for _, l := range lines[:min(len(lines), most)] {
			told = append(told, l.words()+lostStates(before, l.Element))
		}
		if len(lines) > most {
			told = append(told, fmt.Sprintf("and %d more", len(lines)-most))
		}
		if len(told) > 0 {
			news = append(news, what+": "+strings.Join(told, ", "))
		}
		return len(told) > 0
	}
	isNotice := func(e *Element) bool { return e.Is(LiveRegion|ErrorStyled) && !e.Is(Control) }
	if tell("message", Filter(change.Appeared, isNotice), 3) && !moved {
		kind = Announced
	}
	if !moved {
		altered := tell("changed", change.Altered, 3)
		tell("appeared", slices.DeleteFunc(change.Appeared, isNotice), 4)
		if tell("gone", change.Vanished, 2); altered && len(news) == 1 {
			kind = OnlyAltered
		}
	}
	return strings.Join(news, "; "), kind
}

// lostStates names the states that an element has lost, as its line has only those that hold.
func lostStates(before *Snapshot, e *Element) string {
	old := before.Element(e.Number)
	if old == nil || before.Document != e.snapshot.Document || old.State&telling&^e.State == 0 {
		return ""
	}
	return " (no longer " + strings.Join((old.State&telling&^e.State).Names(), " or ") + ")"
}

// Digest is the same for two snapshots that look the same, whatever their clocks say and their elements are numbered.
func (s *Snapshot) Digest() uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, s.URL, s.Viewport, s.Prompt, s.Selection)
	for _, e := range s.Elements {
		if e.noticeable() && !e.Is(Volatile) {
			fmt.Fprint(hash, e.look(), e.State&(Clipped|Focused))
		}
	}
	return hash.Sum64()
}
