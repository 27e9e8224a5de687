package guard

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

// deed is an action as the page words it.
type deed struct {
	consequence
	words   string
	control *page.Element
	// confirms says that it answers a question which an earlier action raised.
	confirms bool
	// isQuestion says that words are that question's, and not the control's own.
	isQuestion bool
}

func deedOf(action run.Action, target *page.Element, s *page.Snapshot) deed {
	switch action.Verb {
	case run.Accept:
		if s.Prompt != nil {
			return deed{consequence: consequenceAnywhere(s.Prompt.Message, pays, deletes, sends), words: s.Prompt.Message, confirms: true, isQuestion: true}
		}
	case run.Navigate:
		if u, err := url.Parse(action.Value); err == nil {
			return deed{consequence: consequenceOfAddress(u), words: u.Path}
		}
	case run.Click, run.DoubleClick:
		return deedOfControl(target)
	case run.Drag:
		onto := s.Element(action.Destination)
		if action.To != nil {
			onto = s.At(action.To.X, action.To.Y)
		}
		if onto.Closest(isBin) != nil && target.Closest(isBin) == nil {
			return deed{consequence: deletes, words: "delete", control: target}
		}
	case run.Choose:
		if target != nil && target.Type == "select" && consequenceIn(action.Value) == deletes {
			return deed{consequence: deletes, words: action.Value, control: target}
		}
		if target != nil && target.Role == "menuitem" {
			return deedOfControl(target)
		}
	case run.Press:
		return deedOfKey(action.Value, target)
	case run.Type, run.Fill, run.Append:
		// Text is typed as keys, so a space presses a button and a new line sends a chat's message.
		if target != nil && action.Verb == run.Type && !target.Is(page.Editable) || strings.Contains(action.Value, "\n") && target != nil && target.Type == "rich" && isComposer(target) {
			return deedOfKey("Enter", target)
		} else if target != nil && target.Has("button", "link") {
			return deedOfControl(target)
		}
	}
	return deed{}
}

// consequenceOfAddress finds a verb that stands alone, as in /items/7/delete and ?action=delete.
func consequenceOfAddress(u *url.URL) consequence {
	parts := strings.Split(u.Path, "/")
	for _, name := range []string{"action", "do", "op", "cmd", "_method"} {
		parts = append(parts, u.Query().Get(name))
	}
	for _, part := range parts {
		switch words := strings.Fields(english.Fold(part)); {
		case len(words) == 0 || len(words) > 2:
		case slices.Contains([]string{"delete", "destroy", "remove", "purge"}, words[0]):
			return deletes
		case slices.Contains([]string{"pay", "buy", "transfer"}, words[0]) && len(words) == 1:
			return pays
		case words[0] == "send":
			return sends
		}
	}
	return ""
}

func deedOfControl(target *page.Element) deed {
	control := target.Closest(func(e *page.Element) bool { return e.Is(page.Control) })
	if control == nil {
		control = target // its listener may be further up, where no one can see it
	}
	if control == nil || control.Is(page.Editable|page.Checkable) || control.Has("tab", "combobox", "option", "columnheader") || control.Is(page.Opener) && !control.Has("button") {
		return deed{}
	}
	dialog := control.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") || e.Is(page.Modal) })
	d := deed{words: control.Caption(), control: control, confirms: dialog != nil}
	// A page may show one name and give screen readers another.
	for _, name := range []string{control.Text, control.Caption()} {
		if found := consequenceIn(name); found != "" {
			d.consequence, d.words = found, name
		}
	}
	const longestCommand = 4 // words; a longer link is a title
	switch folded := english.Read(english.Fold(d.words)); {
	case control.Role == "link" && (len(folded) > longestCommand || d.consequence == sends && !folded.StartsWith("send")):
		d.consequence = "" // "Reply" and "Share" lead to a form
	case control.Has("link", "treeitem") && folded.Is("trash") && control.Closest(func(e *page.Element) bool { return e.Has("row") }) == nil:
		d.consequence = "" // the folder
	case d.consequence == "" && control.Name == "" && control.Content() == "" && english.Read(control.Hints).Has(sendIcon):
		d.consequence, d.words = sends, "send"
	case d.consequence == "" && control.Name == "" && control.Content() == "" && english.Read(control.Hints).Has(trashIcon), d.words == "🗑" || d.words == "🗑️":
		d.consequence, d.words = deletes, "delete"
	case d.consequence == "" && dialog != nil && folded.StartsWith(agreeing) && !slices.ContainsFunc(dialog.Within(), isField):
		d.words, d.isQuestion = dialog.Name+" "+dialog.Content(), true
		d.consequence = consequenceAnywhere(d.words, pays, deletes, sends)
	}
	return d
}

const bins english.Terms = "trash|trash can|trashcan|bin|recycle bin|rubbish|wastebasket|deleted|deleted items|delete|remove|🗑|🗑️"

// isBin reports whether what is dropped on an element is thrown away. A card called "Remove old logo" is no bin.
func isBin(e *page.Element) bool {
	const longestSign = 6 // words
	sign := cmp.Or(e.Name, e.Text)
	if inside := e.Within(); sign == "" && len(inside) > 0 && inside[0].Role == "heading" {
		sign = inside[0].Shown()
	}
	words := slices.DeleteFunc(english.Read(english.Fold(sign)), func(t english.Token) bool { _, isCount := english.Count(t.Word); return isCount })
	if len(words) == 0 {
		return e.Content() == "" && english.Read(e.Hints).Has(trashIcon)
	}
	return words.Is(bins) || len(words) <= longestSign && words.StartsWith("drop|drag|move to|release") && words.EndsWith(bins)
}

func isField(e *page.Element) bool { return e.Is(page.Editable) }

func deedOfKey(chord string, focus *page.Element) deed {
	field := focus.Closest(isField)
	switch key := chord[strings.LastIndex(chord, "+")+1:]; {
	case field == nil && (key == "Delete" || key == "Backspace"):
		return deed{consequence: deletes, words: "delete", control: focus}
	case field == nil && (key == "Enter" || key == "Space" || key == " "):
		return deedOfControl(focus)
	case field == nil || key != "Enter" || field.IsSearch() || chord == "Shift+Enter":
		return deed{}
	case field.Form() != nil && (!field.Is(page.Multiline) || chord != key):
		if submits := page.Filter(field.Form().Within(), func(e *page.Element) bool { return e.Is(page.Submits) }); len(submits) > 0 {
			return deedOfControl(submits[0])
		}
	case field.Form() != nil && field.Type == "textarea":
		return deed{}
	}
	if isComposer(field) {
		return deed{consequence: sends, words: "send", control: field}
	}
	return deed{}
}

var composing = english.List("message|reply|chat")

func isComposer(field *page.Element) bool {
	return english.Read(english.Fold(field.Caption() + " " + strings.Join(field.Aliases, " "))).Has(composing)
}
