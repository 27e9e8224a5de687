package records

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// labelStyle is what sets apart the labels in a list's cards, as "Region" is over "Oslo". It is empty if none are known.
type labelStyle string

// term is the style of a description list's terms. Any other is an element's hints.
const term labelStyle = "<dt>"

func (style labelStyle) isLabel(p piece) bool { return style != "" && styleOf(p) == style }

// styleOf goes by the element around a plain text. A link or a field has none.
func styleOf(p piece) labelStyle {
	around := p.Up()
	if p.Role != "text" || around == nil || around.Is(page.Control) || countTexts(around) != 1 {
		return ""
	}
	if slices.Contains(p.Snapshot().Matches[terms].Numbers, around.Number) {
		return term
	}
	return labelStyle(around.Hints)
}

// labelStyleOf looks for a style in which every card has the same two names, each before a value in another style.
// One such name could as well be a value that the cards happen to share, unless it is a term.
func labelStyleOf(cards []*page.Element) labelStyle {
	shared := likelyLabels(cards[0])
	for i := 1; i < len(cards) && len(shared) > 0; i++ {
		own := likelyLabels(cards[i])
		shared = slices.DeleteFunc(shared, func(p piece) bool {
			return !slices.ContainsFunc(own, func(other piece) bool { return other.text == p.text && styleOf(other) == styleOf(p) })
		})
	}
	for i, p := range shared {
		style, several := styleOf(p), len(cards) > 1
		twice := slices.ContainsFunc(shared[i+1:], func(other piece) bool { return style.isLabel(other) && other.text != p.text })
		if several && twice || style == term && (several || twice) {
			return style
		}
	}
	return ""
}

func likelyLabels(card *page.Element) (found []piece) {
	const mostWords = 4
	all := textsOf(card)
	for i, p := range all[:max(len(all)-1, 0)] {
		isName := kindOf(p.text) == "text" && len(strings.Fields(p.text)) <= mostWords
		if isName && styleOf(p) != "" && styleOf(p) != styleOf(all[i+1]) {
			found = append(found, p)
		}
	}
	return found
}
