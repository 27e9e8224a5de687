package widget

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// A grid shows its values as text, and puts an editor in a cell only while that is being changed.

func isCell(e *page.Element) bool { return e.Has("cell", "gridcell") && !e.Is(page.Editable) }

func isValueField(e *page.Element) bool {
	return (e.Is(page.Editable) || e.Has("combobox", "checkbox", "switch", "slider", "spinbutton")) && !e.Is(page.VisuallyHidden|page.Inert)
}

// setCell opens a cell's editor, gives it the value, commits it and reads the cell back.
func setCell(ctx context.Context, executor planner.Executor, cell *page.Element, value string) error {
	if fields := page.Filter(cell.Within(), isValueField); len(fields) == 1 && !fields[0].Is(page.Focused) {
		return set(ctx, executor, fields[0], value)
	}
	if cell.Content() == value && cellEditor(executor.Page(), cell) == nil {
		return Already(ctx, executor, cell, fmt.Sprintf("%q", value))
	}
	editor, err := openCell(ctx, executor, cell)
	if err != nil {
		return err
	}
	// The editor may have come with its list open.
	d := dropdown{executor: executor, field: editor, since: cell.Snapshot()}
	if option, _ := d.find(executor.Page(), value); d.offersExactly(value) && popupAround(option, cell) != nil && !TakesDate(editor, value) {
		err = d.choose(ctx, value, false)
	} else {
		err = set(ctx, executor, editor, value)
	}
	if err != nil {
		return err
	}
	if editor = cellEditor(executor.Page(), cell); editor != nil {
		if button := buttonOf(editor, cell); nextUses(ctx, cmp.Or(popupAround(editor, cell), editor)) || button != nil && nextUses(ctx, button) || editor.Is(page.Checkable) {
			return nil
		}
		if err := commitCell(ctx, executor, cell, editor); err != nil {
			return err
		}
	}
	wrote := executor.Last().Wrote
	return executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now, editor := refindCell(s, cell), cellEditor(s, cell)
		switch {
		case editor != nil && editor.Is(page.Focused) && !wrote:
			return planner.RetryableError(fmt.Sprintf("%s is still being edited after %q was entered; add the step that saves it", nameOfCell(cell), value))
		case now == nil: // its new value has filtered the row out
		case editor == nil && !showsValue(now, value) && !showsValue(now, meant(ctx, value)):
			return planner.RetryableError(fmt.Sprintf("%s shows %q after %q was entered, so the change was not kept", nameOfCell(cell), now.Content(), value))
		}
		return nil
	})
}

func showsValue(cell *page.Element, value string) bool {
	_, isNumber := english.ReadFigure(value, "")
	return verify.Same(value, cell.Content(), cell) || !isNumber && english.Mentions(cell.Content(), value) ||
		slices.ContainsFunc(cell.Within(), func(e *page.Element) bool { return e.Is(page.Checkable) || verify.Same(value, e.Shown(), e) })
}

func nameOfCell(cell *page.Element) string {
	if column := cell.Column(); column != "" {
		return fmt.Sprintf("the cell under %q", column)
	}
	return cell.String()
}

// openCell tries the ways in which grids start editing, the mildest first.
func openCell(ctx context.Context, executor planner.Executor, cell *page.Element) (*page.Element, error) {
	ways := []journal.Action{{Verb: step.Click}, {Verb: step.DoubleClick}}
	if cell.Role == "gridcell" {
		ways = append(ways, journal.Action{Verb: step.Press, Value: "F2"}, journal.Action{Verb: step.Press, Value: "Enter"})
	}
	for i := 0; ; i++ {
		s := executor.Page()
		if editor := cellEditor(s, cell); editor != nil {
			return editor, nil
		}
		now := refindCell(s, cell)
		switch {
		case now == nil || now.Is(page.Inert) && !cell.Is(page.Inert):
			return nil, fmt.Errorf("%s opened something else than an editor; write a step that opens the row, and then one that sets its field", nameOfCell(cell))
		case i == len(ways):
			return nil, fmt.Errorf("%s opens no editor on a click or a double click; add the step that makes it editable", nameOfCell(cell))
		}
		way := ways[i]
		way.AllowNoOp, way.Reason = true, "Edit "+nameOfCell(cell)
		if err := planner.Do(ctx, executor, way, now); err != nil {
			return nil, err
		}
	}
}

// cellEditor returns the field that is in a cell, lies over it, or has opened right by it.
func cellEditor(s *page.Snapshot, cell *page.Element) *page.Element {
	now := refindCell(s, cell)
	if now == nil {
		return nil
	}
	editors := s.All(func(e *page.Element) bool {
		if !isValueField(e) || e.Box.Width < 8 {
			return false
		}
		x, y := now.Box.Center()
		over := e.Is(page.Focused) && e.Box.Gap(page.Box{X: x, Y: y}) == 0
		popup := popupAround(e, cell)
		return now.Contains(e) || over || popup != nil && popup.Box.Gap(now.Box) < 30 && len(page.Filter(popup.Within(), isValueField)) == 1
	})
	if at := slices.IndexFunc(editors, func(e *page.Element) bool { return e.Is(page.Focused) }); at >= 0 || len(editors) == 1 {
		return editors[max(at, 0)]
	}
	return nil
}

// buttonOf returns the button that came with an editor to commit it, in its popup or in its row, or nil.
func buttonOf(editor, cell *page.Element) *page.Element {
	around := cmp.Or(popupAround(editor, cell), editor.Closest(func(e *page.Element) bool { return e.Role == "row" }), editor)
	buttons := page.Filter(around.Within(), func(e *page.Element) bool {
		return e.Role == "button" && e.Born() > cell.Born() && (lexicon.ConfirmsChoice(e.Caption()) || e.Is(page.Submits) && e.Caption() == "" && !lexicon.Empties(e.Words()))
	})
	if len(buttons) != 1 {
		return nil
	}
	return buttons[0]
}

// commitCell ends the editing by the editor's own button, or else by a key.
func commitCell(ctx context.Context, executor planner.Executor, cell, editor *page.Element) error {
	reason := "Commit " + nameOfCell(cell)
	if button := buttonOf(editor, cell); button != nil {
		return click(ctx, executor, button, reason)
	}
	// Enter would make a new line, open a list, or submit the form around the table.
	key := "Enter"
	if editor.Is(page.Multiline) || !editor.Is(page.Editable) || editor.HasSubmit() {
		key = "Tab"
	}
	return planner.Do(ctx, executor, journal.Action{Verb: step.Press, Value: key, AllowNoOp: true, Reason: reason}, editor)
}

// refindCell finds a cell that may have been drawn anew, by its column and by what the rest of its row says.
func refindCell(s *page.Snapshot, cell *page.Element) *page.Element {
	row := cell.Up()
	if row == nil || s.Document != cell.Snapshot().Document {
		return s.Refind(cell)
	}
	others := func(row *page.Element, but float64) (texts []string) {
		for _, e := range row.Within() {
			if e.Up() == row && e.Box.X-row.Box.X != but && e.Content() != "" {
				texts = append(texts, e.Content())
			}
		}
		return texts
	}
	offset := cell.Box.X - row.Box.X
	keys := others(row, offset)
	// A grid that sorts itself may give the same element to another row.
	if same := s.Element(cell.Number); same != nil && same.Up() != nil {
		if now := others(same.Up(), same.Box.X-same.Up().Box.X); len(keys) == 0 || len(now) == 0 || now[0] == keys[0] || len(page.Filter(same.Up().Within(), isValueField)) > 0 {
			return same
		}
	}
	like := s.All(func(e *page.Element) bool {
		if e.Role != cell.Role || e.Up() == nil || len(keys) == 0 {
			return false
		}
		now := others(e.Up(), e.Box.X-e.Up().Box.X)
		return len(now) > 0 && now[0] == keys[0] && e.Column() == cell.Column() && (cell.Column() != "" || e.Box.X-e.Up().Box.X == offset)
	})
	if len(like) > 1 {
		like = page.Filter(like, func(e *page.Element) bool { return slices.Equal(others(e.Up(), e.Box.X-e.Up().Box.X), keys) })
	}
	if len(like) != 1 {
		return nil
	}
	return like[0]
}
