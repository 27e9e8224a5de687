package widget

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// spins reports whether a field is a number that cannot be typed, with a minus and a plus beside it.
func spins(field *page.Element) bool {
	less, _ := field.Steppers()
	return less != nil && !isTypable(field) && (field.Is(page.Editable) || field.Role == "spinbutton")
}

func numberIn(text string) (float64, bool) {
	figures := english.FiguresIn(text, english.Point)
	if len(figures) != 1 {
		return 0, false
	}
	n, err := strconv.ParseFloat(figures[0].Format(english.Point, 0), 64)
	return n, err == nil
}

// spin clicks the minus or the plus until the field shows the number.
func spin(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	const mostClicks = 100
	goal, ok := numberIn(value)
	if !ok {
		return fmt.Errorf("%s takes a number, and %q is none; write it in digits", field, value)
	}
	for now, left, clicks := field, math.Inf(1), 0; now != nil; now, clicks = executor.Page().Refind(field), clicks+1 {
		held, _ := numberIn(now.Value)
		button, more := now.Steppers()
		if goal > held {
			button = more
		}
		distance := math.Abs(goal - held)
		switch stride := left - distance; {
		case distance == 0 && clicks == 0:
			return Already(ctx, executor, now, value)
		case distance == 0:
			return nil
		case button == nil || button.Is(page.Disabled) || stride <= 0 || clicks > 0 && distance < stride-1e-9:
			return fmt.Errorf("%s stops at %s, and its buttons do not lead to %s; give a number that it takes", field, now.Value, value)
		case clicks > 0 && distance > mostClicks*stride:
			return fmt.Errorf("%s shows %s, and %s is more than %d clicks away; check the number", field, now.Value, value, mostClicks)
		}
		left = distance
		if err := tryClick(ctx, executor, button, fmt.Sprintf("Bring %s to %s", field, value)); err != nil {
			return err
		}
	}
	return fmt.Errorf("%s left the page before it showed %s", field, value)
}

// sliderOf returns the slider of which a read-only field only shows the number, or nil.
func sliderOf(field *page.Element) *page.Element {
	shown, isNumber := numberIn(field.Value)
	if !field.Is(page.ReadOnly) || !isNumber {
		return nil
	}
	elements := field.Snapshot().Elements
	near := elements[max(field.Index()-2, 0):min(field.Index()+4, len(elements))]
	sliders := slices.DeleteFunc(slices.Clone(near), func(e *page.Element) bool {
		held, _ := numberIn(e.Value)
		return e.Role != "slider" || held != shown || e.Label != "" && e.Label != field.Label
	})
	if len(sliders) != 1 {
		return nil
	}
	return sliders[0]
}
