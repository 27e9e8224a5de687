package page

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
)

// NowAt starts what Tell says of a new address or document.
const NowAt = "now at "

// Tell says in one line what differs between two snapshots.
func Tell(before, after *Snapshot) string {
	var news []string
	moved := before.URL != after.URL || before.Document != after.Document
	if moved {
		news = append(news, NowAt+fmt.Sprintf("%s %q", Shorten(after.URL, 160), Shorten(after.Title, 80)))
	}
	if after.Prompt != nil {
		return strings.Join(append(news, fmt.Sprintf("the browser asks %q", Shorten(after.Prompt.Message, 160))), "; ")
	}
	change := Diff(before, after)
	tell := func(what string, elements []*Element, most int) {
		lines := linesOf(Filter(elements, func(e *Element) bool { return e.Role != "row" }), 70)
		var told []string
		for _, l := range lines[:min(len(lines), most)] {
			told = append(told, l.unnumbered())
		}
		if len(lines) > most {
			told = append(told, fmt.Sprintf("and %d more", len(lines)-most))
		}
		if len(told) > 0 {
			news = append(news, what+": "+strings.Join(told, ", "))
		}
	}
	isNotice := func(e *Element) bool { return e.Is(LiveRegion|ErrorStyled) && !e.Is(Control) }
	tell("message", Filter(change.Appeared, isNotice), 3)
	if !moved {
		tell("changed", change.Altered, 3)
		tell("appeared", slices.DeleteFunc(change.Appeared, isNotice), 4)
		tell("gone", change.Vanished, 2)
	}
	return strings.Join(news, "; ")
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
