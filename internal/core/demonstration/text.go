package demonstration

import (
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// An editor has lines and formats that no one value could restore, so what is typed there goes in at the caret.

// placeCarets puts, in the place of the clicks and drags that moved an editor's caret, where it was when it was next used.
func placeCarets(actions []Action) (kept []Action) {
	var mover *Action
	for _, a := range actions {
		if a.movesCaret() {
			mover = &a
			continue
		}
		if a.Verb == step.Type && a.Value == "" {
			continue
		}
		editor := editorOf(a.Before.Focused())
		moved := a.Caret != nil && editor != nil && (mover != nil || a.Caret.Moved)
		switch selected := strings.TrimSpace(a.Before.Selection); {
		case !moved || a.isKey("Escape"):
		case a.Verb == step.Type && (editor.Value == "" && len(editor.Within()) < 2 || selected != "" && selected == editor.Value && len(editor.Within()) < 2):
			a.Verb, a.Target, a.Was = step.Fill, editor, nil
		case selected != "" && (a.Verb.Is(step.Keyboard) || a.Verb == step.Click):
			selection := a.prelude(step.SelectText, nil)
			selection.Phrase = selected
			kept = append(kept, selection)
		case a.Verb.Is(step.Keyboard):
			kept = append(kept, a.caretPlacement(editor))
		}
		mover, kept = nil, append(kept, a)
	}
	return kept
}

func editorOf(e *page.Element) *page.Element {
	return e.Closest(func(around *page.Element) bool { return around.Type == "rich" && around.Is(page.Multiline) })
}

func (a Action) movesCaret() bool {
	t := a.Target
	inText := t != nil && editorOf(t) != nil && (t.Type == "rich" || !t.Is(page.Control) && locator.EditorOf(t) != nil)
	return inText && (a.Verb == step.Click || a.Verb == step.DoubleClick || a.Verb == step.Drag)
}

func (a Action) caretPlacement(editor *page.Element) Action {
	placement := a.prelude(step.PlaceCaret, nil)
	before, after := strings.TrimSpace(a.Caret.Before), strings.TrimSpace(a.Caret.After)
	switch {
	case before != "" && (after == "" || strings.HasSuffix(a.Caret.Before, before)):
		placement.Value, placement.Phrase = "end", before
	case after != "":
		placement.Value, placement.Phrase = "start", after
	default:
		placement.Verb, placement.Target, placement.Part = step.Click, a.Before.Focused(), editor
	}
	return placement
}

// narrowEdits says of a change to a longer text only what changed, so that the step suits the text of another day.
func narrowEdits(actions []Action) []Action {
	for i := range actions {
		a := &actions[i]
		if a.Verb != step.Fill || a.Was == nil || *a.Was == "" || a.Target == nil || !a.Target.Is(page.Multiline) {
			continue
		}
		added, appends := strings.CutPrefix(a.Value, *a.Was)
		switch old, put := changedWords(*a.Was, a.Value); {
		case appends && (unicode.IsSpace(rune(added[0])) || strings.HasSuffix(*a.Was, "\n")):
			a.Verb, a.Value = step.Append, added
		case put != "" && old != "" && 2*len(old) < len(*a.Was) && !strings.Contains(old, "\n") && old == strings.TrimSpace(old) &&
			strings.Count(strings.ToLower(*a.Was), strings.ToLower(old)) == 1:
			a.Phrase, a.Value = old, put
		}
	}
	return actions
}

// changedWords returns the whole words in which two texts differ, with the word before them if one text has none there.
func changedWords(before, after string) (old, put string) {
	a, b := strings.SplitAfter(before, " "), strings.SplitAfter(after, " ")
	for len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	old, put = strings.Join(a, ""), strings.Join(b, "")
	for old != "" && put != "" && old[len(old)-1] == put[len(put)-1] && strings.ContainsRune(" \n", rune(old[len(old)-1])) {
		old, put = old[:len(old)-1], put[:len(put)-1]
	}
	// The first and last of these words may run on into lines that are the same in both.
	for {
		if line, rest, found := strings.Cut(old, "\n"); found && strings.HasPrefix(put, line+"\n") {
			old, put = rest, put[len(line)+1:]
		} else if at := strings.LastIndex(old, "\n"); at >= 0 && strings.HasSuffix(put, old[at:]) {
			old, put = old[:at], strings.TrimSuffix(put, old[at:])
		} else {
			return old, put
		}
	}
}
