package widget

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// A field that suggests values often sends a code, which it has only once a suggestion is taken.

// listedValue returns what the browser's own list of suggestions would put in a field for a value: "NL" for "Netherlands".
func listedValue(field *page.Element, value string) (string, error) {
	if slices.Contains(field.Options, value) {
		return value, nil
	}
	var codes []string
	for i, code := range field.Options {
		named := english.Fold(code) == english.Fold(value) || i < len(field.OptionLabels) && english.Fold(field.OptionLabels[i]) == english.Fold(value)
		if named && value != "" && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	if len(codes) > 1 {
		return "", fmt.Errorf("%s suggests %q for each of %s; write one of those", field, value, strings.Join(codes, ", "))
	}
	return append(codes, value)[0], nil
}

// takeSuggestion picks the suggestion that typing has just brought up, if it is the very value that was typed.
func takeSuggestion(ctx context.Context, executor planner.Executor, field *page.Element, value string) (taken bool, err error) {
	last, now := executor.Last(), executor.Page().Refind(field)
	if last.Verb != step.Fill || now == nil || !now.Is(page.Focused) || now.Is(page.Multiline) || lexicon.IsSearchField(cmp.Or(now.Label, now.Name)) {
		return false, nil
	}
	offered := page.Filter(page.Diff(last.Before, executor.Page()).Appeared, func(e *page.Element) bool {
		floats := e.Closest(func(around *page.Element) bool { return around.Is(page.Floating) && !around.Contains(now) }) != nil
		control := e.Closest(func(around *page.Element) bool { return around.Is(page.Control) && !around.Contains(now) })
		aligned := e.Box.X < now.Box.Right() && now.Box.X < e.Box.Right() && !e.Box.Level(now.Box)
		return aligned && !e.Is(page.VisuallyHidden|page.ErrorStyled|page.Editable) && (control == nil || !control.Leads()) &&
			(e.Role == "option" || floats && !e.Is(page.LiveRegion) || !now.IsSearch() && (control != nil || e.Role == "listitem"))
	})
	if !slices.ContainsFunc(offered, func(e *page.Element) bool { return e.Box.Gap(now.Box) < 40 }) {
		return false, nil
	}
	suggestion := suggestionFor(value, offered)
	if suggestion == nil || slices.ContainsFunc(offered, func(e *page.Element) bool { return nextUses(ctx, e) }) {
		return false, nil
	}
	return true, tryClick(ctx, executor, suggestion, fmt.Sprintf("Take the suggestion %q", suggestion.Shown()))
}

var details = regexp.MustCompile(`\s*[,:|·•–—()<>\[\]]\s*|\s-\s`)

// suggestionFor returns the one suggestion that says the value, alone or with a code or a place set apart from it.
// "Lisbon (LIS)" is both Lisbon and LIS, and "Lamp shade" is no Lamp.
func suggestionFor(value string, offered []*page.Element) *page.Element {
	isValue := func(text string) bool { return english.Fold(text) == english.Fold(value) }
	isCode := func(text string) bool {
		return !strings.ContainsFunc(text, unicode.IsLower) || strings.Contains(text, "@")
	}
	found := page.Filter(offered, func(e *page.Element) bool { return isValue(e.Shown()) })
	if len(found) == 0 {
		found = page.Filter(offered, func(e *page.Element) bool {
			parts := details.Split(e.Shown(), -1)
			at := slices.IndexFunc(parts, isValue)
			return at == 0 || at > 0 && (isCode(parts[at]) || at == 1 && isCode(parts[0]))
		})
	}
	if value == "" || len(found) == 0 || !found[0].Contains(found[len(found)-1]) {
		return nil
	}
	return found[0]
}
