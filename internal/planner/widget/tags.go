package widget

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// TakesEnter reports whether a field shows that what is typed in it counts only after Enter.
// Being called Tags does not show it, and in a plain field Enter would submit the form.
func TakesEnter(field *page.Element) bool {
	if !isTypable(field) || field.Is(page.Multiline) && !field.IsTagBox() || field.Type == "password" || lexicon.IsMessageField(field.Caption()) {
		return false
	}
	if takesTags(field) {
		return true
	}
	return !field.IsSearch() && (lexicon.AsksForEnter(field.Name) || slices.ContainsFunc(field.Aliases, lexicon.AsksForEnter) || hasHelp(field, lexicon.SaysEnterAdds))
}

func takesTags(field *page.Element) bool {
	asks := lexicon.AsksForTag(field.Name) || slices.ContainsFunc(field.Aliases, lexicon.AsksForTag)
	return field.IsTagBox() || asks && !field.HasSubmit() && !slices.ContainsFunc(after(field), func(e *page.Element) bool { return e.Role == "button" && e.Box.Level(field.Box) })
}

// after returns the few elements that follow a field closely, up to the next field.
func after(field *page.Element) (near []*page.Element) {
	following := field.Snapshot().Elements[field.Index()+len(field.Within())+1:]
	for _, e := range following[:min(len(following), 3)] {
		if e.Is(page.Editable) || e.Box.Gap(field.Box) > 24 {
			break
		}
		near = append(near, e)
	}
	return near
}

func hasHelp(field *page.Element, says func(string) bool) bool {
	return slices.ContainsFunc(after(field), func(e *page.Element) bool { return e.Role == "text" && says(e.Shown()) })
}

// addEntries types each entry of a value and ends it with Enter. Only a tag box takes a list apart.
func addEntries(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	values := []string{value}
	if takesTags(field) {
		values = slices.DeleteFunc(listSeparators.Split(value, -1), func(entry string) bool { return entry == "" })
	}
	for i, value := range values {
		if now := executor.Page().Refind(field); now != nil && takesTags(field) && hasEntry(now, value) {
			if err := Already(ctx, executor, now, fmt.Sprintf("given %q", value)); err != nil {
				return err
			}
			continue
		}
		if err := fill(ctx, executor, field, value); err != nil {
			return err
		}
		if i == len(values)-1 && nextUses(ctx, field) {
			return nil
		}
		if err := endEntry(ctx, executor, field, value); err != nil {
			return err
		}
	}
	return nil
}

// endEntry makes the text that has just been typed count, and sees that a tag box shows it.
func endEntry(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	taken, err := takeSuggestion(ctx, executor, field, value)
	if now := executor.Page().Refind(field); err == nil && !taken && now != nil && now.Value != "" {
		err = planner.Do(ctx, executor, journal.Action{Verb: step.Press, Value: "Enter", Reason: fmt.Sprintf("Add %q to %s", value, field)}, now)
	}
	if err != nil || !takesTags(field) {
		return err
	}
	return executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		if now := s.Refind(field); now != nil && (now.Value == value || !shows(s, now, value)) {
			return planner.RetryableError(fmt.Sprintf("%s does not show %q after Enter, so it was not added; check which entries it takes", field, value))
		}
		return nil
	})
}
