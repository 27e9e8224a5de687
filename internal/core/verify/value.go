package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (t evaluation) value() journal.CheckResult {
	f := journal.CheckResult{Check: Value, Weight: decisive}
	var found string
	switch {
	case t.After.Prompt != nil || t.Before.Document != t.After.Document:
		// The page has acted on the value, and there is nothing left to read it from.
		f.Weight = 0
	case t.Verb.Types():
		found, f.Passed = t.typed()
	case t.Verb.Is(step.Toggling):
		f.Passed = t.now == nil && t.evidence() != "" || t.now != nil && t.now.Is(page.Checked) == (t.Verb == step.Check)
		f.Detail = when(!f.Passed, fmt.Sprintf("%s did not stay %sed", t.Target, t.Verb))
		return f
	case t.Verb == step.Choose && t.target != nil && t.target.Type == "select":
		if t.now != nil {
			found = t.now.Value
		}
		// A list of actions goes back to its heading once it has run one.
		f.Passed = t.now == nil || found == t.Value || t.moved || t.Handled && len(t.change.Appeared)+len(t.change.Vanished) > 0 && slices.Index(t.now.Options, found) == 0 && !t.Wrote
	case t.Verb == step.SelectText:
		found = t.After.Selection
		f.Passed = found != "" && (t.Phrase == "" || english.Fold(found) == english.Fold(t.Phrase))
	case t.Verb == step.PlaceCaret:
		f.Passed, f.Detail = t.After.Caret != "", when(t.After.Caret == "", t.Target+" cannot be typed in")
		return f
	case t.Verb == step.Upload:
		f.Passed, f.Detail = t.Attached, when(!t.Attached, "the page did not take the file")
		return f
	default:
		f.Weight = 0
	}
	if !f.Passed && f.Weight > 0 {
		where := "the field"
		if t.Target != "" {
			where = t.Target
		}
		f.Detail = fmt.Sprintf("%s holds %q instead of %q; the page cut, changed or refused the value", where, page.Shorten(found, 120), page.Shorten(t.Value+t.Phrase, 120))
	}
	return f
}

// shortcut is Markdown that starts a heading, list, quotation or rule.
var shortcut = regexp.MustCompile("^((#{1,6}|[-*+>]|1[.)]|\\[[ x]?\\]) |---|``` ?)$")

func editorAround(e *page.Element) *page.Element {
	return e.Closest(func(around *page.Element) bool { return around.Is(page.Editable) })
}

// typed reads back what the field that was typed in holds.
func (t evaluation) typed() (found string, ok bool) {
	old := t.target
	if old == nil {
		old = t.Before.Focused()
	}
	if editor := editorAround(old); editor != nil {
		old = editor
	}
	field := t.After.Refind(old)
	// Some pages swap in another field on focus, and others open one.
	if focus := editorAround(t.After.Focused()); focus != nil && (field == nil || !field.Is(page.Editable) && !field.IsStepped() || focus.Value != field.Value && t.Before.Element(focus.Number) == nil && Same(t.Value, focus.Value, focus)) {
		field, old = focus, t.Before.Element(focus.Number)
	}
	if field == nil {
		return "", t.evidence() != ""
	}
	before := ""
	if old != nil {
		before = old.Value
	}
	found = field.Value
	whole := t.Verb != step.Type && t.Verb != step.Append && t.Phrase == "" && t.target != nil && (t.target.Is(page.Editable) || t.target.IsStepped())
	same := readsBack(t.Value, field, cmp.Or(old, field))
	switch {
	case field.Type == "password":
		return found, utf8.RuneCountInString(found) == utf8.RuneCountInString(t.Value) || !whole && len(found) > len(before)
	case t.Value == "" && whole:
		return found, !strings.ContainsFunc(found, english.IsWordy)
	case t.Value == "":
		return found, len(found) < len(before) || before == ""
	case same:
		return found, true
	case field.TakesOnlyNumbers() || !whole && isNumber(t.Value) && field.Type != "rich" && found != "":
		// Every sign and mark of a number counts.
		return found, !whole && strings.Contains(found, strings.TrimSpace(t.Value)) && (found != before || t.Verb == step.Fill) || !whole && Same(before+t.Value, found, field)
	case !whole && holds(found, t.Value) && (found != before || t.Verb == step.Fill):
		return found, true
	case !whole && field.Type == "rich" && shortcut.MatchString(t.Value) && !t.change.Empty():
		return found, true // the editor has turned the marks into form
	case whole && field.Is(page.HasPopup) && field.Role == "combobox" && strings.HasPrefix(strings.ToLower(found), strings.ToLower(t.Value)) && t.After.Selection != "":
		return found, true // completed, with the rest selected
	}
	// A code editor takes keys in a hidden field and draws the text itself, and a tag field makes chips of it.
	if hidden := field.Box.Width*field.Box.Height < 400 || field.Is(page.VisuallyHidden) || field.Value == ""; hidden && t.Changed {
		var drawn strings.Builder
		for _, e := range slices.Concat(t.change.Altered, t.change.Appeared) {
			if !e.Is(page.LiveRegion|page.ErrorStyled) && (e.Box.Gap(field.Box) < 60 || field.Is(page.Multiline)) {
				drawn.WriteString(e.Shown() + e.Value)
			}
		}
		return found, holds(drawn.String(), t.Value) || field.Is(page.Multiline) && field.Up() != nil && t.evidence() != "" && holdsLines(field, t.Value)
	}
	return found, false
}

// readsBack reports whether a field means what was typed. As it was before, it shows which notation it uses.
func readsBack(typed string, field, before *page.Element) bool {
	if same, known := sameDate(typed, field.Value, before.DateLayout(), field.Snapshot().Now(), true); known {
		return same || squeezed(typed) == squeezed(field.Value)
	}
	return Same(typed, field.Value, before)
}

func isNumber(text string) bool {
	_, ok := english.ReadFigure(text, "")
	return ok
}

// holdsLines reports whether each line of the text is drawn somewhere around the field.
func holdsLines(field *page.Element, text string) bool {
	around := field.Up()
	if around.Up() != nil && len(around.Within()) < 3 {
		around = around.Up()
	}
	return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return !holds(around.Content(), line) })
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

// holds reports whether typed text is in a field's. An editor may have turned marks such as "# " or quotes into form.
func holds(content, typed string) bool {
	folded := squeezed(english.Fold(typed))
	return strings.Contains(squeezed(content), squeezed(typed)) || strings.ContainsFunc(typed, english.IsWordy) && strings.Contains(squeezed(english.Fold(content)), folded) ||
		!strings.ContainsFunc(typed, english.IsWordy) && strings.HasSuffix(typed, " ")
}
