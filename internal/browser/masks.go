package browser

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// suitMask types a number again in other notations, while the field's mask makes another number of it.
// Masks do not say which decimal mark they take, nor that they fill in cents from the right. The read-back judges what comes of it.
func (m *PreparedAction) suitMask(ctx context.Context) error {
	e := m.element
	meant, isNumber := english.ReadFigure(m.action.Value, "")
	if !isNumber || m.typesSecret || m.action.Verb != step.Fill || m.action.Phrase != "" || !e.Is(page.Editable) || e.Type != "text" && e.Type != "tel" {
		return nil
	}
	for tried := []string{m.action.Value}; ; {
		held, err := m.typedValue(ctx)
		if err != nil || held == nil || *held == m.action.Value {
			return nil //nolint:nilerr // the page may have acted on the last key, and left
		}
		shown, isNumber := english.ReadFigure(*held, "")
		if shown.Ambiguous {
			shown, _ = english.ReadFigure(*held, e.ValueMark())
		}
		// "1,250" may be in either notation, so it is no telling what a mask should have made of it.
		if !isNumber || shown.Compare(meant) == 0 || meant.Ambiguous && !e.IsForNumbers() {
			return nil
		}
		others := slices.DeleteFunc(notations(meant, shown), func(text string) bool { return slices.Contains(tried, text) })
		if len(others) == 0 || len(tried) > mostNotations {
			return nil
		}
		tried = append(tried, others[0])
		if err = m.tab.press(ctx, "Control+a"); err == nil {
			err = m.tab.typeText(ctx, others[0], e, true)
		}
		if err != nil {
			return err
		}
	}
}

const mostNotations = 4

// notations lists the ways to type a number, the likeliest first, given what a mask has made of one.
func notations(meant, shown english.Figure) []string {
	if shown.Mark != "" {
		return []string{meant.Format(shown.Mark, len(shown.Fraction)), meant.Unmistakable(shown.Mark)}
	}
	ways := []string{meant.Unmistakable(english.Point), meant.Unmistakable(english.Comma)}
	if shown.Ambiguous {
		// With decimals, the field shows which mark is which.
		ways = append(ways, meant.Format(english.Comma, 2), meant.Format(english.Point, 2))
	}
	return ways
}
