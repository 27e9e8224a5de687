package widget

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/match"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/run"
)

func pick(ctx context.Context, stage planner.Stage, field *page.Element, value string) error {
	return choose(ctx, stage, field, value, false)
}

var listSeparators = lazy.Regexp(`\s*,\s*(?:and\s+)?|\s+and\s+`)

// dropdown is a field whose options the page draws.
type dropdown struct {
	stage planner.Stage
	field *page.Element
	// since is the page before the list opened, or nil if it was open already.
	since *page.Snapshot
}

// choose with freeText settles for the typed value if the field offers nothing.
func choose(ctx context.Context, stage planner.Stage, field *page.Element, value string, freeText bool) error {
	if date, isDate := dateFor(field, value); isDate {
		return setDate(ctx, stage, field, value, date)
	}
	switch {
	case field.Type == "select":
		return chooseNative(ctx, stage, field, value)
	case field.Has("slider", "radio") || len(field.Options) > 0:
		return Type(ctx, stage, field, value)
	}
	d := dropdown{stage: stage, field: field}
	if field.Role == "combobox" && !field.Is(page.Expanded) && english.Fold(field.Text) == english.Fold(value) {
		return Already(ctx, stage, field, fmt.Sprintf("%q", value))
	}
	if err := d.open(ctx, value); err != nil {
		return err
	}
	values := []string{value}
	if parts := listSeparators.Split(value, -1); len(parts) > 1 && !d.offers(value) && d.offers(parts[0]) {
		values = parts
	}
	for i, value := range values {
		if i > 0 {
			if err := d.open(ctx, value); err != nil {
				return err
			}
		}
		option, err := d.seek(ctx, value, freeText)
		if err != nil || option == nil {
			return err
		}
		if err := Pick(ctx, stage, option); err != nil {
			return err
		}
	}
	return d.finish(ctx, values)
}

func chooseNative(ctx context.Context, stage planner.Stage, field *page.Element, value string) error {
	return stage.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		now := s.Successor(field)
		if now == nil {
			return run.Action{}, planner.Unmet(field.String() + " left the page before it could be used")
		}
		option, found := match.Best(value, now.Options)
		if n := english.Ordinal(value); !found && n != 0 && n <= len(now.Options) && len(now.Options) > 0 {
			if n < 0 {
				n = len(now.Options)
			}
			option, found = now.Options[n-1], true
		}
		if !found {
			return run.Action{}, planner.Unmet(fmt.Sprintf("%s has no one option %q; it offers %s", now, value, page.Shorten(strings.Join(now.Options, ", "), 200)))
		}
		if option == now.Value {
			return run.Action{Verb: run.Assert, Settled: true, Element: now.Number, Value: option, Reason: fmt.Sprintf("%s is already %q", now, option)}, nil
		}
		return run.Action{Verb: run.Choose, Element: now.Number, Value: option, Reason: fmt.Sprintf("Choose %q in %s", option, now)}, nil
	})
}

// Pick clicks an option that is on the page. One that is chosen already is left so, since a second click would undo it.
func Pick(ctx context.Context, stage planner.Stage, option *page.Element) error {
	switch {
	case option.Is(page.Checkable):
		return Check(ctx, stage, option, true)
	case isChosen(stage.Page(), option):
		return Already(ctx, stage, option, "chosen")
	}
	verb := run.Click
	if !option.Has("link", "button", "tab") {
		verb = run.Choose
	}
	return planner.Do(ctx, stage, run.Action{Verb: verb, Value: option.Caption(), Reason: fmt.Sprintf("Choose %s", option)}, option)
}

// isChosen tells a choice from a highlight, which lists mark in the same way, by the chip that shows it.
func isChosen(s *page.Snapshot, option *page.Element) bool {
	selected := option.Is(page.Selected) && option.Role == "option"
	if !selected && !slices.Contains(strings.Fields(option.Hints), "checked") {
		return false
	}
	list := option.Closest(func(e *page.Element) bool { return e.Role == "listbox" })
	return list != nil && (selected && list.Born() == 0 && !list.Is(page.Floating) || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return !list.Contains(e) && e.Box.Gap(list.Box) < 150 && e.Is(page.Control) && e.Role != "combobox" && !e.Is(page.Opener) && english.Mentions(e.Caption(), option.Caption())
	}))
}

func (d *dropdown) now() *page.Element { return d.stage.Page().Successor(d.field) }

// holds reports whether an element may be one of the dropdown's options.
func (d *dropdown) holds(e *page.Element) bool {
	now := d.now()
	switch {
	case e == now || e.Is(page.Editable):
		return false
	case now != nil && now.Contains(e):
		// A dropdown shows its value within itself, which is no option.
		return now.Has("group", "radiogroup", "listbox") || e.Has("option", "menuitem") || e.Born() > now.Born()
	case d.since != nil:
		old := d.since.Element(e.Number)
		return old == nil || old.Is(page.Concealed) && !e.Is(page.Concealed)
	}
	return now != nil && (now.Is(page.Expanded) || now.Is(page.Focused)) && e.Has("option", "menuitem", "menuitemradio", "menuitemcheckbox") && (e.Born() > 0 || now.Is(page.Expanded))
}

func (d *dropdown) find(s *page.Snapshot, value string) (*page.Element, error) {
	finder := match.Finder{Snapshot: s, Only: d.holds}
	wanted := match.Description{Words: value, Readings: []match.Reading{{Name: value}}}
	if n := english.Ordinal(value); n != 0 {
		wanted.Readings = append(wanted.Readings, match.Reading{Kind: match.Option, Ordinal: n, Doubt: 0.1})
	}
	found, err := finder.Find(wanted, match.Pick)
	if missing, ok := errors.AsType[*match.Missing](err); ok {
		missing.What = "option of " + d.field.String()
	}
	return found.Element, err
}

func (d *dropdown) offers(value string) bool {
	_, err := d.find(d.stage.Page(), value)
	return err == nil
}

func (d *dropdown) isOpen() bool {
	return slices.ContainsFunc(d.stage.Page().Elements, func(e *page.Element) bool {
		return d.holds(e) && !e.Is(page.Concealed) && (e.Has("option", "menuitem", "menuitemradio", "menuitemcheckbox", "radio", "checkbox") || e.Is(page.Control) && match.PopupOf(e) != nil && match.PopupOf(e).Born() > d.field.Born())
	})
}

func (d *dropdown) open(ctx context.Context, value string) error {
	if now := d.now(); d.isOpen() || now != nil && (now.Has("group", "radiogroup") || now.Is(page.Expanded) && d.offers(value)) {
		return nil
	}
	// An earlier step may have opened it.
	if last := d.stage.Last(); last.Verb == run.Click && last.On != nil && last.On.Number == d.field.Number && d.since == nil {
		if d.since = last.Before; d.isOpen() {
			return nil
		}
	}
	d.since = d.stage.Page()
	return planner.Do(ctx, d.stage, run.Action{Verb: run.Click, Reason: fmt.Sprintf("Open %s", d.field)}, d.field)
}

// seek finds the option, typing to narrow the list if it has a place for that. With freeText it returns nil if there is no list.
func (d *dropdown) seek(ctx context.Context, value string, freeText bool) (option *page.Element, err error) {
	look := func(s *page.Snapshot) (err error) {
		option, err = d.find(s, value)
		return err
	}
	if d.offers(value) {
		return option, look(d.stage.Page())
	}
	search := d.stage.Page().Focused()
	if now := d.now(); search != nil && search.Is(page.Editable) && !search.Is(page.ReadOnly) && (search.Fresh() || now == nil || now.Contains(search) || now.Box.Gap(search.Box) < 4) {
		if d.since == nil {
			d.since = d.stage.Page()
		}
		if err := fill(ctx, d.stage, search, value); err != nil {
			return nil, err
		}
		if freeText && d.stage.Await(ctx, brief, look) != nil && !d.isOpen() && len(page.Diff(d.since, d.stage.Page()).Appeared) == 0 {
			return nil, nil
		}
	}
	err = d.stage.Await(ctx, planner.Patience, look)
	return option, err
}

var confirming = lazy.Regexp(`^(apply|done|ok|save|confirm)\b`)

// finish closes a list that stays open for more, since some pages save only then, and reads the choice back.
func (d *dropdown) finish(ctx context.Context, values []string) error {
	last := d.stage.Last()
	if d.since != nil && d.isOpen() && last.Before.Document == last.After.Document {
		option := d.stage.Page().Successor(last.On)
		waits := slices.ContainsFunc(d.stage.Page().Elements, func(e *page.Element) bool {
			return d.holds(e) && e.Role == "button" && confirming.MatchString(english.Fold(e.Caption()))
		})
		if now := d.now(); waits || option == nil && now != nil && !now.Is(page.Expanded) {
			return nil // a submenu or a form, for the next step to go on with
		}
		if err := d.close(ctx); err != nil {
			return err
		}
	}
	// A menu runs a command; only a field keeps a value.
	if last.On == nil || last.On.Role != "option" || last.Before.URL != d.stage.Page().URL || d.field.Role == "listbox" {
		return nil
	}
	return d.stage.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Successor(d.field)
		for _, value := range values {
			if now != nil && !shows(s, now, value) && !shows(s, now, last.On.Caption()) && !wasRenamed(d.field, now) {
				return planner.Unmet(fmt.Sprintf("%s does not show %q after it was chosen, so the choice was not kept", now, value))
			}
		}
		return nil
	})
}

// close tries Escape, and then the field itself for a list that takes no notice of the key.
func (d *dropdown) close(ctx context.Context) error {
	err := planner.Do(ctx, d.stage, run.Action{Verb: run.Press, Value: "Escape", Reason: "Close the list"}, nil)
	if now := d.now(); err == nil && now != nil && now.Is(page.Expanded) && d.isOpen() {
		return planner.Do(ctx, d.stage, run.Action{Verb: run.Click, MayIdle: true, Reason: "Close the list"}, now)
	}
	return err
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
func unset(ctx context.Context, stage planner.Stage, field *page.Element, value string) error {
	finder := match.Finder{Snapshot: stage.Page(), Only: func(e *page.Element) bool { return e.Box.Gap(field.Box) < 400 && e.Role != "option" }}
	remove := match.Named("remove "+value, "delete "+value, "deselect "+value, value+" ×").
		Or(match.Description{Readings: []match.Reading{{Name: "remove", Kind: match.Icon}, {Name: "close", Kind: match.Icon}}}.With(match.Near, match.Named(value)), 0.1)
	if button, err := finder.Find(remove, match.Click); err == nil && button.Is(page.Control) && (button.Shown() != value || button.Name != value) {
		return planner.Do(ctx, stage, run.Action{Verb: run.Click, Reason: fmt.Sprintf("Remove %q from %s", value, field)}, button.Element)
	}
	held := shows(stage.Page(), field, value)
	d := dropdown{stage: stage, field: field}
	if err := d.open(ctx, value); err != nil {
		return err
	}
	option, err := d.seek(ctx, value, false)
	switch {
	case err != nil:
		return err
	case option.Is(page.Checkable):
		err = Check(ctx, stage, option, false)
	case option.Is(page.Selected) || held:
		err = planner.Do(ctx, stage, run.Action{Verb: run.Unchoose, Value: value, Reason: fmt.Sprintf("Remove %q from %s", value, field)}, option)
	default:
		err = Already(ctx, stage, option, "not chosen")
	}
	if err != nil {
		return err
	}
	return d.finish(ctx, nil)
}
