// Package widget gives a field a value, whatever sort of field it is. It knows
// widgets by what they show and do, never by who made them, and serves every planner.
package widget

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// setter is a way to give a field a value.
type setter func(ctx context.Context, executor planner.Executor, field *page.Element, value string) error

// specialSetter returns the way for a field that is set alike whether a step says to type or to choose, or nil.
func specialSetter(ctx context.Context, field *page.Element, value string) setter {
	switch {
	case isCell(field):
		return setCell
	case TakesDate(field, meant(ctx, value)):
		return setDate
	case takesPeriod(field, value):
		return setPeriod
	case takesTime(field, value) && (!isTypable(field) || clockPartsOf(membersOf(field)) != nil):
		return setTime
	case spins(field):
		return spin
	}
	return nil
}

func set(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	if special := specialSetter(ctx, field, value); special != nil {
		return special(ctx, executor, field, value)
	}
	switch {
	case takesTime(field, value):
		return setTime(ctx, executor, field, value)
	case field.Is(page.Editable) && (offersChoices(field) || len(field.Options) > 0):
		return choose(ctx, executor, field, value, true)
	case value != "" && TakesEnter(field):
		return addEntries(ctx, executor, field, value)
	case field.Is(page.Editable) && field.Is(page.ReadOnly) && !opensDialog(field) && sliderOf(field) == nil:
		// It may be a dropdown that does not say so.
		d := dropdown{executor: executor, field: field}
		if err := d.open(ctx, value); err != nil {
			return err
		}
		// Some are read-only until they are clicked, to keep the browser from filling them in.
		if now := d.now(); now != nil && isTypable(now) {
			field = now
		} else if d.awaitPopup(ctx); d.isOpen() || d.offers(value) {
			return d.choose(ctx, value, false)
		}
	}
	err := enter(ctx, executor, field, value)
	if err == nil && isTypable(field) {
		_, err = takeSuggestion(ctx, executor, field, value)
	}
	return err
}

func enter(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	if special := specialSetter(ctx, field, value); special != nil {
		return special(ctx, executor, field, value)
	}
	if slider := sliderOf(field); slider != nil {
		field = slider
	}
	if boxes := boxesOf(field, value); boxes != nil {
		return fillBoxes(ctx, executor, boxes, value)
	}
	if isTypable(field) && datesFor(field, meant(ctx, value)) != nil {
		if picks, err := showsPicker(ctx, executor, field); err != nil {
			return err
		} else if picks {
			return setDate(ctx, executor, field, value)
		}
	}
	switch {
	case field.IsStepped():
		return fillIn(ctx, executor, field, value)
	case field.IsNativeDate():
		return fmt.Errorf(`%q is not a date or time that %s can take; write one like "15 October 2031" or "14:30"`, value, field)
	case field.Role == "radio" && english.Mentions(field.Caption(), value):
		return Check(ctx, executor, field, true)
	case field.Is(page.Checkable):
		on, known := switches[english.Fold(value)]
		if !known {
			return fmt.Errorf(`%s is either on or off, and %q is neither; write "on" or "off"`, field, value)
		}
		return Check(ctx, executor, field, on)
	case opensDialog(field):
	case field.Is(page.Editable) && field.Is(page.ReadOnly) && !field.Is(page.HasPopup) && !field.Is(page.Focused) && field.Value != "":
		return fmt.Errorf("%s is read-only; add the step that makes it editable", field)
	case field.Is(page.Editable) && (!field.Is(page.ReadOnly) || !field.Is(page.HasPopup)), locator.EditorOf(field) != nil:
		return fillIn(ctx, executor, field, value)
	}
	if inner := page.Filter(field.Within(), isEditable); len(inner) == 1 && field.Role == "group" {
		return Type(ctx, executor, inner[0], value)
	}
	return Choose(ctx, executor, field, value)
}

// optionSentAs returns the option that a native list sends as this value, which is all that other tools record of it. Any other value stays as it is.
func optionSentAs(field *page.Element, value string) (string, error) {
	at := slices.Index(field.OptionValues, value)
	switch {
	case at < 0 || value == "":
		return value, nil
	case field.Options[at] != value && slices.Contains(field.Options, value):
		return "", fmt.Errorf(`%s shows one option as %q, and sends %q as that; write "Choose … from …" with the one that you mean`, field, value, field.Options[at])
	}
	return field.Options[at], nil
}

var switches = map[string]bool{
	"on": true, "yes": true, "true": true, "checked": true, "ticked": true, "enabled": true,
	"off": false, "no": false, "false": false, "unchecked": false, "unticked": false, "disabled": false,
}

func isEditable(e *page.Element) bool { return e.Is(page.Editable) }

func offersChoices(field *page.Element) bool {
	return field.Is(page.HasPopup) && (field.Type != "rich" || !field.Is(page.Multiline)) && len(field.Options) == 0 && !field.IsSearch() || field.Up() != nil && field.Up().Role == "combobox"
}

// fillIn is fill, with a number as the field wants it.
func fillIn(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	value, err := Spell(ctx, field, value)
	if err != nil {
		return err
	}
	return fill(ctx, executor, field, value)
}

func fill(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	action := journal.Action{Verb: step.Fill, Value: value, Reason: fmt.Sprintf("Enter %q in %s", value, field)}
	if value == "" {
		action.Verb, action.Reason = step.Clear, fmt.Sprintf("Clear %s", field)
	}
	err := planner.Do(ctx, executor, action, field)
	if err != nil && wasRedrawn(executor.Last(), field) {
		return planner.Do(ctx, executor, action, field)
	}
	return err
}

// wasRedrawn reports whether all that came of typing is that the page drew the field anew, as one does whose scripts arrive late.
// Nothing was sent, so it is safe to type again.
func wasRedrawn(last planner.ActionResult, field *page.Element) bool {
	if last.Passed || !last.Verb.Types() || last.On == nil || last.On != last.On.Snapshot().Refind(field) || last.Wrote {
		return false
	}
	now := last.After.Refind(last.On)
	return now != nil && (now.Number != last.On.Number || last.Requested) && page.Diff(last.Before, last.After).Empty()
}

// Check switches a checkbox, switch or radio button on or off. One that is as wanted is left alone.
func Check(ctx context.Context, executor planner.Executor, box *page.Element, on bool) error {
	action := journal.Action{Verb: step.Check, Reason: fmt.Sprintf("Check %s", box)}
	if !on {
		action = journal.Action{Verb: step.Uncheck, Reason: fmt.Sprintf("Uncheck %s", box)}
	}
	if box.Is(page.Checked) == on {
		return Already(ctx, executor, box, string(action.Verb)+"ed")
	}
	return planner.Do(ctx, executor, action, box)
}

// Already records that an element is as a step wants it, so that nothing need be done.
func Already(ctx context.Context, executor planner.Executor, e *page.Element, state string) error {
	return planner.Do(ctx, executor, journal.Action{Verb: step.Assert, Settled: true, Value: state, Reason: fmt.Sprintf("%s is already %s", e, state)}, e)
}

// boxesOf returns the row of small fields that share one value, if the field is such a row or its first.
func boxesOf(field *page.Element, value string) []*page.Element {
	small := func(e *page.Element) bool { return e.Is(page.Editable) && e.Box.Width < 90 }
	boxes := page.Filter(field.Within(), isEditable)
	if small(field) && field.Up() != nil {
		boxes = page.Filter(field.Up().Within(), func(e *page.Element) bool {
			return small(e) && e.Box.Y == field.Box.Y && (e == field || e.Label == "" && e.Name != field.Label)
		})
		if len(boxes) < 3 || boxes[0] != field {
			return nil
		}
	}
	if len(boxes) < 2 || field.Is(page.Editable) && !small(field) || share(value, len(boxes)) == nil {
		return nil
	}
	return boxes
}

// share cuts a value into so many parts: at its own separators, or evenly, or as a phone number is.
func share(value string, n int) []string {
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" -./()", r) })
	runes := []rune(strings.Join(parts, ""))
	switch {
	case len(parts) == n:
		return parts
	case n == 3 && len(runes) == 10:
		return []string{string(runes[:3]), string(runes[3:6]), string(runes[6:])}
	case len(runes) == 0 || len(runes)%n != 0:
		return nil
	}
	parts = nil
	for part := range slices.Chunk(runes, len(runes)/n) {
		parts = append(parts, string(part))
	}
	return parts
}

func fillBoxes(ctx context.Context, executor planner.Executor, boxes []*page.Element, value string) error {
	value, err := executor.Current(ctx, value)
	if err != nil {
		return err
	}
	for i, part := range share(value, len(boxes)) {
		if err := fill(ctx, executor, boxes[i], part); err != nil {
			return err
		}
	}
	return nil
}

// brief is how long a list is given to show its options before another way is tried.
const brief = 400 * time.Millisecond
