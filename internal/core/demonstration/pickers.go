package demonstration

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// foldPickers makes one step.Set of all that it took to work a dropdown, an autocomplete, a calendar or a slider.
// It does so only where the value is plain to see. The clicks that it leaves can be repeated as they are.
func foldPickers(actions []Action) (kept []Action) {
	for len(actions) > 0 {
		next, taken := actions[0], 1
		if field := fieldOf(next); field != nil {
			p := picker{field, next.Before, actions}
			for _, fold := range []func() (string, int){p.slider, p.calendar, p.list} {
				if value, n := fold(); n > 0 {
					next, taken = p.set(value, n)
					break
				}
			}
		}
		kept, actions = append(kept, next), actions[taken:]
	}
	return kept
}

// picker is a field with the actions from the one that may have opened it.
type picker struct {
	field   *page.Element
	closed  *page.Snapshot
	actions []Action
}

func isPicker(e *page.Element) bool {
	switch {
	case e.Type == "select" || e.Type == "rich" || e.Type == "range" || e.Type == "password" || e.IsNativeDate() || e.IsSearch():
		return false
	case e.Has("combobox", "slider"):
		return true
	}
	return e.Is(page.Editable) && !e.Is(page.Multiline) || e.Is(page.HasPopup) && e.Role == "button" && e.Label != ""
}

// fieldOf returns the field that an action is on, also if it is on the field's frame or its button, or nil.
func fieldOf(a Action) *page.Element {
	t := a.Target
	if t == nil || a.Caret != nil || !slices.Contains([]step.Verb{step.Click, step.Fill, step.Press, step.Drag}, a.Verb) || t.Has("option", "menuitem") {
		return nil
	}
	for _, e := range a.Before.Elements[max(t.Index()-3, 0):t.Index()] {
		if e.Is(page.Editable) && isPicker(e) && e.Opener() == t {
			return e
		}
	}
	if inner := page.Filter(t.Within(), isPicker); len(inner) == 1 && !isPicker(t) && t.Box.Height < 4*inner[0].Box.Height {
		return inner[0]
	}
	// A dropdown may show its value in a box of its own.
	if isPicker(t) || !t.Is(page.Control) || t.Has("textbox", "generic") && !t.Is(page.Editable) {
		return t.Closest(isPicker)
	}
	return nil
}

// set folds so many actions, and one more if that only closes the popup.
func (p picker) set(value string, taken int) (Action, int) {
	set := p.actions[0]
	set.Verb, set.Target, set.Part, set.Destination, set.Value, set.Was = step.Set, p.field, nil, nil, value, new(valueOf(p.field))
	if last := p.actions[taken-1]; last.Verb == step.Click && isOption(last.Target) {
		set.Choice = &last
	}
	if taken < len(p.actions) && p.closes(p.actions[taken]) {
		taken++
	}
	set.Parts = p.actions[:taken:taken]
	set.absorb(p.actions[1:taken]...)
	return set, taken
}

func (p picker) closes(a Action) bool {
	stillOpen := slices.ContainsFunc(a.Before.Elements, func(e *page.Element) bool { return isControl(e) && p.isInPopup(e) })
	beside := a.Verb == step.Click && (a.Target == nil || !a.Target.Is(page.Control) || p.isOnField(a))
	return stillOpen && (beside || a.isKey("Escape"))
}

func (p picker) isOnField(a Action) bool { return isSame(fieldOf(a), p.field) }

func (p picker) isInPopup(e *page.Element) bool {
	return isNewSince(p.closed, e) && (isOption(e) || e.Closest(func(around *page.Element) bool { return isPopup(around) && isNewSince(p.closed, around) }) != nil)
}

func isOption(e *page.Element) bool { return e != nil && e.Role == "option" }

func valueOf(field *page.Element) string {
	if field == nil {
		return ""
	}
	return cmp.Or(field.Value, field.Chosen(), field.Shown())
}

func (p picker) slider() (value string, taken int) {
	for p.field.Role == "slider" && taken < len(p.actions) && p.isOnField(p.actions[taken]) && !p.actions[taken].isKey("Tab", "Shift+Tab", "Enter") {
		value, taken = valueOf(p.actions[taken].now(p.field)), taken+1
	}
	if value == "" || value == p.field.Value {
		return "", 0
	}
	return value, taken
}

// calendar takes the actions up to the last that left the field with the date of a day that was clicked.
func (p picker) calendar() (value string, taken int) {
	day := 0
	for i, a := range p.actions {
		inPopup := p.isInPopup(a.Target)
		if !inPopup && (!p.isOnField(a) || taken > 0) {
			break
		}
		if inPopup && a.Verb == step.Click {
			if n, err := strconv.Atoi(a.Target.Content()); err == nil && n >= 1 && n <= 31 {
				day = n
			}
		}
		for _, date := range english.Dates(valueOf(a.now(p.field)), a.Before.Now()) {
			if date.HasDay && !date.Yearless && !date.Relative && date.Day() == day {
				value, taken = Spell(date), i+1
			}
		}
	}
	return value, taken
}

// Spell writes a date so that nobody can take its day for its month.
func Spell(date english.Moment) string {
	if date.HasClock {
		return date.Format("2 January 2006 15:04")
	}
	return date.Format("2 January 2006")
}

// list takes the actions up to the choice of an option, and those that choose more while the list stays open.
func (p picker) list() (value string, taken int) {
	var values []string
	typed := false
	for i, a := range p.actions {
		switch choice := p.chosenBy(a, typed); {
		case choice != "" && i > 0:
			if slices.Contains(values, choice) || len(values) > 0 && strings.Contains(strings.Join(append(values, choice), ""), ",") {
				return "", 0
			}
			values, taken = append(values, choice), i+1
		case taken > 0:
			return strings.Join(values, ", "), taken
		case a.Verb == step.Fill && (p.isOnField(a) || p.isInPopup(a.Target)):
			typed = true
		case a.isKey("ArrowDown", "ArrowUp"), i == 0, a.Verb == step.Click && (p.isOnField(a) || p.isInPopup(a.Target) && a.Target.Is(page.Editable)):
		default:
			return "", 0
		}
	}
	return strings.Join(values, ", "), taken
}

// chosenBy returns the option that an action chose, if a step that names it would choose the same.
func (p picker) chosenBy(a Action, typed bool) string {
	if a.Before.Document != p.closed.Document || a.After != nil && a.After.Document != a.Before.Document {
		return ""
	}
	offered := a.Before.All(func(e *page.Element) bool { return (isOption(e) || p.isInPopup(e)) && e.Shown() != "" })
	option, held := a.Target, valueOf(a.now(p.field))
	if a.isKey("Enter") && !a.Had(Wrote) {
		option = cmp.Or(page.Filter(offered, func(e *page.Element) bool { return e.Shown() == held })...)
	} else if a.Verb != step.Click || a.Value != "" {
		return ""
	}
	if option == nil || !slices.Contains(offered, option) || p.takesOut(a, option) {
		return ""
	}
	name := cmp.Or(option.ShortName(), option.Shown())
	isOnly := func(start string) bool {
		return !slices.ContainsFunc(offered, func(e *page.Element) bool {
			return !e.Contains(option) && !option.Contains(e) && (e.Shown() == start || start != option.Shown() && strings.HasPrefix(e.Shown(), start))
		})
	}
	// A search may not find "Lisbon (LIS)" by all of that.
	if head, _, _ := strings.Cut(name, " ("); typed && isOnly(head) {
		name = head
	}
	// An option such as "Add this tag" is no value, and the field does not show it.
	listed := isOption(option) || p.field.Role == "combobox" && option.Is(page.Control) && !option.Has("button", "checkbox", "textbox") && !a.showsForm()
	kept := english.Mentions(held, name) || listed && (!typed || a.After == nil || slices.ContainsFunc(a.After.Elements, func(e *page.Element) bool {
		return !isOption(e) && (e.Shown() == name || e.Name == name)
	}))
	if !kept || !isOnly(name) {
		return ""
	}
	return name
}

// showsForm reports whether a click was a command that brought up more to do, and so no choice of a value.
func (a Action) showsForm() bool {
	return a.After == nil || a.After.URL != a.Before.URL || slices.ContainsFunc(page.Diff(a.Before, a.After).Appeared, func(e *page.Element) bool { return e.Is(page.Editable) || e.Role == "dialog" })
}

// takesOut reports whether a click undoes a choice, as it does in a list of which several can be chosen.
func (p picker) takesOut(a Action, option *page.Element) bool {
	staysOpen := a.now(option) != nil
	wasHeld := option.Is(page.Selected) && english.Mentions(valueOf(a.Before.Refind(p.field)), option.Shown())
	return option.Is(page.Checked) || slices.Contains(strings.Fields(option.Hints), "checked") || wasHeld && staysOpen && !english.Mentions(valueOf(a.now(p.field)), option.Shown())
}
