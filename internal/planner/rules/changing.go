package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// A value that a record only shows is changed in the form behind its Edit control: "Change the city of Ada to Oslo".

// editWay is how to get to a field that is not on the page yet.
type editWay struct {
	// control opens the form. Without one, the menu of record may have it.
	control, record *page.Element
	// field is the target without the words for its record.
	field locator.Query
	// cell shows the value, and may have an editor of its own if the menu has no Edit.
	cell *page.Element
}

// editVerb is no Action, which would take an Update for it too, and that may well send something.
var editVerb = locator.Query{Words: "Edit", Alternatives: []locator.Alternative{{Name: "edit"}}}

// wayToEdit returns the way to a command's field, or nil if the field is here or the page has no such way.
func (h *stepExecutor) wayToEdit(s *page.Snapshot, c grammar.Command) *editWay {
	if c.Intent != grammar.Set || c.IfEmpty || c.Optional || c.Target.Empty() || s.Prompt != nil || topmost(s) != nil {
		return nil
	}
	// A grid's cell has an editor of its own.
	found, err := h.field(s, c)
	isCell := err == nil && found.Role == "cell" && !found.Is(page.Control|page.Editable)
	if !isCell && !isMissing(err) {
		return nil
	}
	for _, named := range recordsNamed(c) {
		record := h.listedRecord(s, named)
		if record == nil || isCell && !record.Contains(found.Element) {
			continue
		}
		way := &editWay{control: h.editControl(s, record.Contains), record: record, field: withoutRecord(c.Target, named)}
		if isCell {
			way.cell = found.Element
		}
		// In a loop, both "it" and a name may stand for the record.
		for _, other := range recordsNamed(c) {
			if named.Is(locator.Pronoun) && other.Words != named.Words && h.listedRecord(s, other) == record {
				way.field = way.field.Or(withoutRecord(c.Target, other), 0)
			}
		}
		if !way.field.Empty() && (way.control != nil || slices.ContainsFunc(record.Within(), locator.OpensMenu)) {
			return way
		}
	}
	if isCell {
		return nil
	}
	// On a record's own page, the value must be on show. Otherwise the Edit there may be for anything.
	field := withoutRecord(c.Target, locator.Query{})
	for _, named := range recordsNamed(c) {
		if h.finder(s).IsPageOf(named) {
			field = field.Or(withoutRecord(c.Target, named), 0)
		}
	}
	label, err := h.source(s, grammar.Command{Target: field, Exact: true})
	control := h.editControl(s, func(e *page.Element) bool { return !locator.IsInList(e) })
	if err != nil || label.Score < plausible || label.Reading.Name == "" || locator.IsInList(label.Element) || control == nil {
		return nil
	}
	if last := h.Last(); last.Verb == step.Click && last.Element == control.Number && last.Before.Document == s.Document {
		return nil // the form is on its way
	}
	return &editWay{control: control, field: field}
}

// listedRecord returns the row or card that words name, or nil.
func (h *stepExecutor) listedRecord(s *page.Snapshot, named locator.Query) *page.Element {
	if thing, err := h.thing(s, named); err == nil && locator.IsInList(thing.Element) {
		return locator.RecordOf(thing.Element)
	}
	return nil
}

// withoutRecord keeps the readings that are placed by just this record, less that place. For no record, it keeps those with no place.
func withoutRecord(target, record locator.Query) locator.Query {
	field := locator.Query{Words: target.Words}
	for _, r := range target.Alternatives {
		if len(r.Relations) == 0 && record.Empty() || len(r.Relations) == 1 && !record.Empty() && r.Relations[0].Of.Words == record.Words && r.Name != "" {
			r.Relations = nil
			field.Alternatives = append(field.Alternatives, r)
		}
	}
	return field
}

// editControl returns the one Edit among some elements, or nil.
func (h *stepExecutor) editControl(s *page.Snapshot, among func(*page.Element) bool) *page.Element {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool {
		return isControl(e) && !e.Is(page.Editable|page.Checkable|page.Inert|page.Disabled) && among(e)
	}
	if found, err := finder.Find(editVerb, locator.Click); err == nil && found.Score >= indirect {
		return found.Element
	}
	return nil
}

// openField opens a record's form, and returns the command's field in it. If the record has no form, it returns any cell that shows the value.
func (h *stepExecutor) openField(ctx context.Context, c grammar.Command, way *editWay) (*page.Element, error) {
	before := h.Page()
	if way.control != nil {
		if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the form that has " + c.Target.Words}, way.control); err != nil {
			return nil, err
		}
	} else if done, err := h.byMenu(ctx, way.record, editVerb); err != nil {
		return nil, err
	} else if cell := h.Page().Refind(way.cell); !done && cell != nil {
		return cell, nil
	} else if !done {
		return nil, fmt.Errorf("found no field for %q, and no Edit in its record's menu; write the clicks that open its form", c.Target.Words)
	}
	field, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		opened := func(e *page.Element) bool {
			was := before.Element(e.Number)
			return !e.Has("cell", "gridcell") && (s.Document != before.Document || was == nil || was.Is(page.VisuallyHidden|page.ReadOnly|page.Disabled|page.Inert))
		}
		// A row may have turned into fields, which only their columns name.
		if found, err := h.fieldAmong(s, c, opened); err == nil {
			return found, nil
		}
		return h.fieldAmong(s, grammar.Command{Intent: c.Intent, Target: way.field, Value: c.Value}, opened)
	})
	// The form is open now, so other words for the step would not do the same.
	if missing, ok := errors.AsType[*locator.Missing](err); ok {
		return nil, errors.New("opened the record's form, and " + missing.Error())
	}
	return field, err
}
