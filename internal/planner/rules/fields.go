package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/widget"
)

// field finds the field of a command. Typing prefers one that takes text, and choosing one that has options.
func (h *stepExecutor) field(s *page.Snapshot, c grammar.Command) (locator.Match, error) {
	found, err := h.fieldAmong(s, c, func(*page.Element) bool { return true })
	lacksValue := func(e *page.Element) bool {
		_, offered := locator.Best(c.Value, e.Options)
		return e.Type == "select" && c.Value != "" && !offered
	}
	if only := onlyField(s); isMissing(err) && only != nil && h.mayCall(only, c.Target) {
		return locator.Match{Element: only, Score: indirect + 0.03}, nil
	}
	// "The query box" is the page's one field, if that has no name of its own.
	if fields := s.All(isTextField); isMissing(err) && c.Intent == grammar.Type && len(fields) == 1 && fields[0].Name+fields[0].Label == "" && namesAnyBox(c.Target) {
		return locator.Match{Element: fields[0], Score: indirect}, nil
	}
	// One label may stand for an operator's list and the value's field beside it.
	if found.Element != nil && lacksValue(found.Element) {
		beside := func(e *page.Element) bool { return !lacksValue(e) && (err != nil || e.Box.Level(found.Box)) }
		if other, none := h.fieldAmong(s, c, beside); none == nil && other.Score >= min(found.Score-0.05, locator.Sure) {
			return other, nil
		}
	}
	return found, err
}

func isTextField(e *page.Element) bool {
	return e.Is(page.Editable) && !e.Is(page.Inert|page.VisuallyHidden|page.Disabled) && e.Role == "textbox" && e.Type != "password" && !e.IsSearch()
}

// namesAnyBox reports whether words describe a box by its use, and do not quote a label.
func namesAnyBox(d locator.Query) bool {
	words := english.Read(d.Words)
	return len(words) == 3 && words.IsPlain() && words.StartsWith("the") && words.EndsWith("box|editor|area")
}

// onlyField returns the one field that the latest action brought up, with the caret in it, or nil.
func onlyField(s *page.Snapshot) *page.Element {
	if fields := s.All(isNewField); len(fields) == 1 && fields[0].Is(page.Focused) && !fields[0].IsSearch() && fields[0].Type != "password" {
		return fields[0]
	}
	return nil
}

// mayCall reports whether words may mean such a field: "the name" of what is being renamed, or the column of the cell that it edits.
func (h *stepExecutor) mayCall(field *page.Element, d locator.Query) bool {
	words := english.Read(english.Fold(d.Words)).Skip("the|its|new")
	if words.Is("name|title|name or title|file name|filename|value|text") && (field.Name == "" || english.Mentions(field.Caption(), "name")) || d.Is(locator.Dialog) {
		return true
	}
	return field.Name+field.Label == "" && h.Last().On != nil && english.Fold(h.Last().On.Column()) == words.String()
}

func (h *stepExecutor) fieldAmong(s *page.Snapshot, c grammar.Command, among func(*page.Element) bool) (locator.Match, error) {
	finder := h.finder(s)
	finder.Only = among
	if focused := s.Focused(); c.Target.Is(locator.Pronoun) && s.Caret != "" && focused != nil && c.Intent != grammar.Choose {
		return locator.Match{Element: focused, Score: 1, Reading: locator.Alternative{Kind: locator.Pronoun}}, nil
	}
	if c.Intent == grammar.Choose || c.Intent == grammar.Unchoose {
		finder.Only = func(e *page.Element) bool {
			return among(e) && (!e.Is(page.Multiline|page.Checkable) && e.Role != "searchbox" && !e.Is(page.Submits) || e.Is(page.HasPopup))
		}
		found, err := finder.Find(c.Target, locator.Set)
		if found.Element == nil {
			return h.radio(s, c, err)
		}
		// Of a list and a box that share a label, one chooses from the list.
		if tie, ok := errors.AsType[*locator.Ambiguous](err); ok && len(tie.Candidates) == 2 && !found.Is(page.Editable) && tie.Candidates[1].Is(page.Editable) && found.Up() == tie.Candidates[1].Up() {
			return found, nil
		}
		return found, err
	}
	settable, err := finder.Find(c.Target, locator.Set)
	if c.Intent == grammar.Set && err == nil && settable.Score >= locator.Sure {
		return settable, nil
	}
	writable, writeErr := finder.Find(c.Target, locator.Write)
	// A button is taken for a field only to choose from, as nothing can be typed in it.
	button := settable.Element != nil && settable.Has("button", "generic") && !settable.Is(page.HasPopup) && (c.Intent != grammar.Set || settable.Is(page.Submits))
	switch {
	case writable.Element == nil && grammar.NamesCode(c.Target.Words) && codeField(s) != nil:
		return locator.Match{Element: codeField(s), Score: locator.Sure}, nil
	case settable.Element == nil && writable.Element == nil:
		return h.radio(s, c, err)
	case c.Intent == grammar.Type && settable.Element != nil && settable.Role == "button" && !settable.Is(page.Editable) && settable.Score < locator.Sure,
		settable.Element == nil, button, c.Intent == grammar.Clear,
		writable.Element != nil && writable.Score >= settable.Score-0.25 && writable.Is(page.Inert) == settable.Is(page.Inert):
		return writable, writeErr
	}
	return settable, err
}

// radio finds the value among the radio buttons under a caption, which is all that makes them one field.
func (h *stepExecutor) radio(s *page.Snapshot, c grammar.Command, otherwise error) (locator.Match, error) {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool { return e.Role == "radio" }
	value := locator.Query{Alternatives: []locator.Alternative{{Name: c.Value}}}
	if found, err := finder.Find(value.With(locator.Under, c.Target), locator.Toggle); err == nil && c.Value != "" {
		return found, nil
	}
	return locator.Match{}, otherwise
}

func (h *stepExecutor) set(ctx context.Context, c grammar.Command) error {
	if (c.Intent == grammar.Type || c.Intent == grammar.Set) && !c.Quoted && !c.Empties && !h.offers(c) && grammar.Refers(c.Value) {
		source := grammar.Command{Intent: grammar.Read, Target: grammar.Referent(c.Value), Exact: true}
		found, err := h.source(h.Page(), source)
		if field, _ := h.field(h.Page(), c); err != nil || found.Score < locator.Sure || found.Element == field.Element || found.Is(page.Control) || found.Reading.Kind == locator.Pronoun {
			return fmt.Errorf(`%q does not say what %q is; write the text itself in quotes, or read it first, as in "Read the Total as sum"`, h.clause, c.Value)
		}
		c.Value = valueOf(h.Page(), found)
		if err := h.do(ctx, journal.Action{Verb: step.Read, Value: c.Value}, found.Element); err != nil {
			return err
		}
	}
	if s := h.Page(); s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.do(ctx, journal.Action{Verb: step.Accept, Value: h.withDate(c).Value}, nil)
	}
	if c.Target.Empty() || c.Intent == grammar.Type && c.Target.Is(locator.Pronoun) && h.Page().Caret != "" {
		return h.typeAtCaret(ctx, h.withDate(c).Value)
	}
	var way *editWay
	field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		if way = h.wayToEdit(s, c); way != nil {
			return locator.Match{Score: 1}, nil
		}
		return h.field(s, c)
	})
	if err == nil && way != nil {
		if field, err = h.openField(ctx, c, way); err == nil && field.Role != "cell" {
			defer func() { h.pendingChange = &change{field, formOf(field), h.Last().Number} }()
		}
	}
	if err != nil {
		return err
	}
	if c.IfEmpty && (field.Value != "" || !field.Is(page.Editable)) {
		return fmt.Errorf(`%q could set %s or check it; write "Set … to …" or "Verify that …"`, h.clause, field)
	}
	c = h.meantFor(field, c)
	defer func() { h.subject, h.typed = field, c.Value }()
	switch {
	case c.Intent == grammar.Unchoose:
		return widget.Unchoose(ctx, h, field, c.Value)
	case c.Intent == grammar.Choose && len(c.Values) > 1:
		return widget.ChooseAll(ctx, h, field, c.Values)
	case c.Intent == grammar.Choose:
		return widget.Choose(ctx, h, field, c.Value)
	case c.Intent == grammar.Set, c.Intent == grammar.Type && h.leavesUnpicked(field):
		return widget.Set(ctx, h, field, c.Value)
	case c.Intent == grammar.Type && isDocument(field) && !strings.HasPrefix(strings.ToLower(h.clause), "replace"):
		// Typing in a document adds to it.
		if err := h.startLine(ctx, field); err != nil {
			return err
		}
		return h.do(ctx, journal.Action{Verb: step.Type, Value: c.Value}, nil)
	}
	return widget.Type(ctx, h, field, c.Value)
}

// offers reports whether a command's value is an option of its field, and so no description of one.
func (h *stepExecutor) offers(c grammar.Command) bool {
	if !grammar.Refers(c.Value) {
		return false
	}
	field, err := h.field(h.Page(), c)
	return err == nil && !field.Is(page.Editable) && field.Has("combobox", "listbox", "radio", "radiogroup")
}

// leavesUnpicked reports whether the task moves on from a dropdown without picking, upon which that would drop what was typed.
func (h *stepExecutor) leavesUnpicked(field *page.Element) bool {
	if field.Role != "combobox" || !slices.Contains(strings.Fields(field.Hints), "select") || len(h.next) == 0 {
		return false
	}
	next := grammar.Plainest(h.next)
	if next.Intent == grammar.Click {
		button, err := h.finder(h.Page()).Find(next.Target, locator.Click)
		return err == nil && button.Role == "button"
	}
	return slices.Contains([]grammar.Intent{grammar.Type, grammar.Set, grammar.Check, grammar.Uncheck, grammar.Submit}, next.Intent)
}

// setAll sets several fields, the page settling for each where its name ends and its value starts.
func (h *stepExecutor) setAll(ctx context.Context, fields [][]grammar.Command) error {
	var done []*page.Element
	for i, commands := range fields {
		ctx := ctx
		if i < len(fields)-1 {
			ctx = widget.WithNext(ctx, nil)
		}
		reading, err := h.disambiguate(ctx, asReadings(commands))
		if err != nil {
			return err
		}
		field, _ := h.field(h.Page(), reading.Command)
		if field.Element != nil && field.Is(page.Editable) && !field.Is(page.HasPopup) && slices.ContainsFunc(done, func(e *page.Element) bool { return h.Page().Refind(e) == field.Element }) {
			return fmt.Errorf("%q would set %s a second time; give each field a step of its own", h.clause, field.Element)
		}
		done = append(done, field.Element)
		if c, given := withoutBlanks(reading.Command); given {
			err = h.set(ctx, c)
		} else {
			err = h.leave(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func asReadings(commands []grammar.Command) []grammar.Parsed {
	readings := make([]grammar.Parsed, len(commands))
	for i, c := range commands {
		readings[i].Command = c
	}
	return readings
}

func (h *stepExecutor) typeAtCaret(ctx context.Context, text string) error {
	s, last := h.Page(), h.Last()
	focused := s.Focused()
	if s.Caret == "" {
		field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
			return h.finder(s).Find(locator.Query{Words: "the text, as no field has the caret", Alternatives: locator.Some(locator.Field).Alternatives}, locator.Write)
		})
		if err != nil {
			return err
		}
		return widget.Type(ctx, h, field, text)
	}
	// A click in a field says which one, and not where in its text.
	placed := last.Verb == step.PlaceCaret || last.Verb == step.SelectText || last.Verb == step.DoubleClick || last.Verb == step.Press && last.Value != "Tab" || last.Verb.Types()
	switch {
	case placed || focused == nil || !focused.Is(page.Editable):
	case !focused.Is(page.Multiline):
		return widget.Type(ctx, h, focused, text)
	case focused.Value != "" && last.On != nil && last.On.Number == focused.Number:
		return h.do(ctx, journal.Action{Verb: step.Append, Value: text}, focused)
	}
	// What has been selected or emptied gets a whole number, and not more digits.
	if focused != nil && (focused.Value == "" || last.Verb == step.DoubleClick || last.Verb == step.SelectText || strings.HasSuffix(last.Value, "+a")) {
		var err error
		if text, err = widget.Spell(ctx, focused, text); err != nil {
			return err
		}
	}
	return h.do(ctx, journal.Action{Verb: step.Type, Value: text}, nil)
}

func (h *stepExecutor) press(ctx context.Context, c grammar.Command) error {
	s, last := h.Page(), h.Last()
	if s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.do(ctx, journal.Action{Verb: answerTo(s.Prompt, c), Value: s.Prompt.Default}, nil)
	}
	if c.Value == "Enter" && last.Verb == step.Accept {
		return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the dialog has been accepted"}, nil)
	}
	var field *page.Element
	if !c.Target.Empty() {
		var err error
		if field, err = h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.finder(s).Find(c.Target, locator.Click) }); err != nil {
			return err
		}
	}
	// A list that filters as one types has nothing left for Enter to do, nor has a value that was picked instead of typed.
	done := filtered(last) || h.typed != "" && (last.Verb == step.Choose || last.Verb == step.Click && widget.HasCalendar(last.Before))
	return h.do(ctx, journal.Action{Verb: step.Press, Value: c.Value, AllowNoOp: c.Value == "Enter" && done}, field)
}
