package widget

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

func pick(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return choose(ctx, executor, field, value, false)
}

var listSeparators = regexp.MustCompile(`\s*,\s*(?:and\s+)?|\s+and\s+`)

// choose with freeText settles for the typed value if the field offers nothing.
func choose(ctx context.Context, executor planner.Executor, field *page.Element, value string, freeText bool) error {
	if special := specialSetter(ctx, field, value); special != nil {
		return special(ctx, executor, field, value)
	}
	switch {
	case field.Type == "select":
		return chooseNative(ctx, executor, field, value)
	case len(field.Options) > 0:
		listed, err := listedValue(field, value)
		if err != nil {
			return err
		}
		return enter(ctx, executor, field, listed)
	case field.Has("slider", "radio"):
		return enter(ctx, executor, field, value)
	case takesTime(field, value):
		return setTime(ctx, executor, field, value)
	case !offersChoices(field) && TakesEnter(field):
		return addEntries(ctx, executor, field, value)
	case field.Role == "combobox" && !field.Is(page.Expanded) && english.Fold(cmp.Or(field.Text, field.Chosen())) == english.Fold(value),
		field.IsPicker() && hasEntry(field, value):
		return Already(ctx, executor, field, fmt.Sprintf("%q", value))
	}
	d := dropdown{executor: executor, field: field}
	if err := d.open(ctx, value); err != nil {
		return err
	}
	return d.choose(ctx, value, freeText)
}

// choose picks from a dropdown that is open.
func (d *dropdown) choose(ctx context.Context, value string, freeText bool) error {
	var option *page.Element
	values, err := d.split(ctx, value)
	if err != nil {
		return err
	}
	var held Choices
	for i, value := range values {
		if i > 0 {
			if err := d.open(ctx, value); err != nil {
				return err
			}
		}
		if option, err = d.seek(ctx, value, freeText); err != nil {
			return err
		} else if option == nil && value != "" && TakesEnter(d.field) {
			return addEntries(ctx, d.executor, d.field, value)
		} else if option == nil {
			return nil
		}
		option = selectorOf(option)
		if err := Pick(ctx, d.executor, option); err != nil {
			return err
		}
		if err := held.Add(d.executor.Page(), d.field, value); err != nil {
			return err
		}
	}
	return d.finish(ctx, option, values)
}

// split takes a value for a list if it is no option and its first part is one. A field for several may offer that only once it is typed.
func (d *dropdown) split(ctx context.Context, value string) ([]string, error) {
	parts := listSeparators.Split(value, -1)
	switch {
	case len(parts) == 1 || parts[0] == "" || d.offers(value):
	case d.offers(parts[0]):
		return parts, nil
	case isTypable(d.field) && (d.field.IsTagBox() || d.field.Up() != nil && strings.Contains(d.field.Up().Hints, "multi")):
		if err := fill(ctx, d.executor, d.field, parts[0]); err != nil {
			return nil, err
		}
		if d.awaitPopup(ctx); d.offersExactly(parts[0]) {
			return parts, nil
		}
	}
	return []string{value}, nil
}

func chooseNative(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		now := s.Refind(field)
		if now == nil {
			return journal.Action{}, planner.RetryableError(field.String() + " left the page before it could be used")
		}
		option, found := locator.Best(value, now.Options)
		if n := english.Ordinal(value); !found && n != 0 && n <= len(now.Options) && len(now.Options) > 0 {
			if n < 0 {
				n = len(now.Options)
			}
			option, found = now.Options[n-1], true
		}
		if at, ok := timeIn(value); ok {
			if i := slices.IndexFunc(now.Options, func(text string) bool { return isTime(text, at) }); i >= 0 {
				option, found = now.Options[i], true
			}
		}
		if !found {
			return journal.Action{}, planner.RetryableError(fmt.Sprintf("%s has no one option %q; it offers %s", now, value, page.Shorten(strings.Join(now.Options, ", "), 200)))
		}
		if option == now.Value {
			return journal.Action{Verb: step.Assert, Settled: true, Element: now.Number, Value: option, Reason: fmt.Sprintf("%s is already %q", now, option)}, nil
		}
		return journal.Action{Verb: step.Choose, Element: now.Number, Value: option, Reason: fmt.Sprintf("Choose %q in %s", option, now)}, nil
	})
}

// Pick clicks an option that is on the page. One that is chosen already is left so, since a second click would undo it.
func Pick(ctx context.Context, executor planner.Executor, option *page.Element) error {
	switch {
	case option.Is(page.Checkable):
		return Check(ctx, executor, option, true)
	case isChosen(executor.Page(), option):
		return Already(ctx, executor, option, "chosen")
	}
	verb := step.Click
	if !option.Has("link", "button", "tab") {
		verb = step.Choose
	}
	return planner.Do(ctx, executor, journal.Action{Verb: verb, Value: option.Caption(), Reason: fmt.Sprintf("Choose %s", option)}, option)
}

// isChosen tells a choice from a highlight, which lists mark in the same way, by the chip that shows it.
func isChosen(s *page.Snapshot, option *page.Element) bool {
	selected := option.Is(page.Selected) && option.Role == "option"
	if !selected && !slices.Contains(strings.Fields(option.Hints), "checked") {
		return false
	}
	list := option.Closest(func(e *page.Element) bool { return e.Role == "listbox" })
	return list != nil && (selected && list.Born() == 0 && !list.Is(page.Floating) || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return !list.Contains(e) && e.Box.Gap(list.Box) < 150 && e.Is(page.Control) && e.Role != "combobox" && !e.Is(page.HasPopup) && english.Mentions(e.Caption(), option.Caption())
	}))
}

// wasRenamed reports whether the field shows something new, as it may the choice in short: "2 selected", "CH".
func wasRenamed(before, now *page.Element) bool {
	return now.Value+now.Content() != "" && now.Value+now.Content() != before.Value+before.Content() || now.Name != before.Name
}

func shows(s *page.Snapshot, field *page.Element, value string) bool {
	return english.Mentions(field.Value+" "+field.Name, value) || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return (e.Role != "option" || e.Is(page.Selected)) && (field.Contains(e) || e.Box.Gap(field.Box) < 160 || e.Born() > field.Born()) && english.Mentions(e.Shown(), value)
	})
}

// unset uses the chip's own button, or else clicks the option again.
func unset(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	finder := locator.Finder{Snapshot: executor.Page(), Only: func(e *page.Element) bool { return e.Box.Gap(field.Box) < 400 && e.Role != "option" }}
	remove := locator.Named("remove "+value, "delete "+value, "deselect "+value, value+" ×").
		Or(locator.Query{Alternatives: []locator.Alternative{{Name: "remove", Kind: locator.Icon}, {Name: "close", Kind: locator.Icon}}}.With(locator.Near, locator.Named(value)), 0.1)
	if button, err := finder.Find(remove, locator.Click); err == nil && button.Is(page.Control) && (button.Shown() != value || button.Name != value) {
		return planner.Do(ctx, executor, journal.Action{Verb: step.Click, Reason: fmt.Sprintf("Remove %q from %s", value, field)}, button.Element)
	}
	held := shows(executor.Page(), field, value)
	d := dropdown{executor: executor, field: field}
	if err := d.open(ctx, value); err != nil {
		return err
	}
	option, err := d.seek(ctx, value, false)
	switch {
	case err != nil:
		return err
	case option.Is(page.Checkable):
		err = Check(ctx, executor, option, false)
	case option.Is(page.Selected) || held:
		err = planner.Do(ctx, executor, journal.Action{Verb: step.Unchoose, Value: value, Reason: fmt.Sprintf("Remove %q from %s", value, field)}, option)
	default:
		err = Already(ctx, executor, option, "not chosen")
	}
	if err != nil {
		return err
	}
	return d.finish(ctx, option, nil)
}
