package widget

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// A date or a time may have one control for each of its parts. Each is mapped to its layout in package time.

func partsNamed(elements []*page.Element, layouts map[string]string) map[*page.Element]string {
	parts := map[*page.Element]string{}
	for _, e := range elements {
		for word, layout := range layouts {
			if (e.Is(page.Editable) || e.Type == "select") && (english.Mentions(e.Caption(), word) || english.Mentions(e.Caption(), word+"s")) {
				parts[e] = layout
			}
		}
	}
	return parts
}

// membersOf returns what is in a field, or if that is only its first part, the parts on its line.
func membersOf(field *page.Element) []*page.Element {
	if len(field.Within()) > 0 || len(partsNamed([]*page.Element{field}, map[string]string{"hour": "15", "day": "02", "month": "01", "year": "2006"})) == 0 {
		return field.Within()
	}
	line := field.Snapshot().Elements[field.Index():]
	line = line[:min(len(line), 12)]
	if end := slices.IndexFunc(line, func(e *page.Element) bool {
		return !e.Box.Level(field.Box) || e.Label != "" && e.Label != field.Label && e.Label != e.Name
	}); end >= 0 {
		return line[:end]
	}
	return line
}

// partsOf returns the day, month and year of a field, or nil.
func partsOf(field *page.Element) map[*page.Element]string {
	if parts := partsNamed(membersOf(field), map[string]string{"day": "02", "month": "01", "year": "2006"}); len(parts) == 3 {
		return parts
	}
	return nil
}

// clockPartsOf returns the hour and the minute among some elements, with the second and the half of the day if they are there, or nil.
func clockPartsOf(elements []*page.Element) map[*page.Element]string {
	parts := partsNamed(elements, map[string]string{"am/pm": "PM", "meridiem": "PM"})
	hours := "15"
	if len(parts) > 0 || slices.ContainsFunc(elements, isHalfOfDay) {
		hours = "03"
	}
	maps.Copy(parts, partsNamed(elements, map[string]string{"hour": hours, "minute": "04", "second": "05"}))
	if layouts := slices.Collect(maps.Values(parts)); !slices.Contains(layouts, hours) || !slices.Contains(layouts, "04") {
		return nil
	}
	return parts
}

func setParts(ctx context.Context, executor planner.Executor, field *page.Element, parts map[*page.Element]string, date time.Time) error {
	for _, part := range membersOf(field) {
		if layout := parts[part]; layout != "" {
			if err := setPart(ctx, executor, part, layout, date); err != nil {
				return err
			}
		}
	}
	return nil
}

func setPart(ctx context.Context, executor planner.Executor, part *page.Element, layout string, date time.Time) error {
	value := date.Format(layout)
	short := strings.TrimPrefix(value, "0")
	for _, option := range part.Options {
		if option == short || layout == "01" && (option == date.Format("January") || option == date.Format("Jan")) {
			value = option
		}
	}
	// A segment pads its number or not, as it likes.
	if part.Type == "rich" {
		value = short
	}
	return enter(ctx, executor, part, value)
}
