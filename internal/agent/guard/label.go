package guard

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// actionLabel is an action as the page words it.
type actionLabel struct {
	consequence lexicon.Consequence
	words       string
	control     *page.Element
	// confirms says that it answers a question which an earlier action raised.
	confirms bool
	// isQuestion says that words are that question's, and not the control's own.
	isQuestion bool
}

func labelOf(action journal.Action, target *page.Element, s *page.Snapshot) actionLabel {
	if action.Verb.Is(step.Activating) {
		return labelOfControl(target, s)
	}
	switch action.Verb {
	case step.Accept:
		if s.Prompt != nil {
			return actionLabel{consequence: lexicon.ConsequenceIn(s.Prompt.Message, lexicon.Pays, lexicon.Deletes, lexicon.Sends), words: s.Prompt.Message, confirms: true, isQuestion: true}
		}
	case step.Navigate:
		if u, err := url.Parse(action.Value); err == nil {
			return actionLabel{consequence: lexicon.ConsequenceOfAddress(u), words: u.Path}
		}
	case step.Drag:
		onto := s.Element(action.Destination)
		if action.To != nil {
			onto = s.At(action.To.X, action.To.Y)
		}
		if onto.Closest(isBin) != nil && target.Closest(isBin) == nil {
			return actionLabel{consequence: lexicon.Deletes, words: "delete", control: target}
		}
	case step.Choose:
		if target != nil && target.Type == "select" && lexicon.ConsequenceOf(action.Value) == lexicon.Deletes {
			return actionLabel{consequence: lexicon.Deletes, words: action.Value, control: target}
		}
		if target != nil && target.Has("menuitem", "option") {
			return labelOfControl(target, s)
		}
	case step.Press:
		return labelOfKey(action.Value, target, s)
	case step.Type, step.Fill, step.Append:
		// Text is typed as keys, so a space presses a button and a new line sends a chat's message.
		if target != nil && action.Verb == step.Type && !target.Is(page.Editable) || strings.Contains(action.Value, "\n") && target != nil && target.Type == "rich" && isComposer(target) {
			return labelOfKey("Enter", target, s)
		} else if target != nil && target.Has("button", "link") {
			return labelOfControl(target, s)
		}
	}
	return actionLabel{}
}

func labelOfControl(target *page.Element, s *page.Snapshot) actionLabel {
	control := target.Closest(func(e *page.Element) bool { return e.Is(page.Control) })
	if control == nil {
		control = target // its listener may be further up, where no one can see it
	}
	if control == nil || control.Is(page.Editable|page.Checkable) || control.Has("tab", "combobox", "columnheader") || control.Is(page.HasPopup) && !control.Has("button") {
		return actionLabel{}
	}
	dialog := control.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") || e.Is(page.Modal) })
	d := actionLabel{words: control.Caption(), control: control, confirms: dialog != nil}
	// A page may show one name and give screen readers another.
	for _, name := range []string{control.Text, control.Caption()} {
		titled := control.Has("link", "option") && lexicon.IsTitle(name)
		if found := lexicon.ConsequenceOf(name); found != "" && !titled {
			d.consequence, d.words = found, name
		}
	}
	switch folded := english.Read(english.Fold(d.words)); {
	case control.Role == "option" && d.consequence != lexicon.Deletes:
		return actionLabel{} // it is a value, as "Transfer" is of Type
	case control.Role == "link" && d.consequence == lexicon.Sends && !folded.StartsWith("send"):
		d.consequence = "" // "Reply" and "Share" lead to a form
	case control.Has("link", "treeitem", "option") && folded.Is("trash") && control.Closest(func(e *page.Element) bool { return e.Has("row") }) == nil:
		d.consequence = "" // the folder
	case d.consequence != "":
	case control.Name == "" && control.Content() == "" && lexicon.ConsequenceOfIcon(control.Hints) == lexicon.Sends:
		d.consequence, d.words = lexicon.Sends, "send"
	case control.Name == "" && control.Content() == "" && lexicon.ConsequenceOfIcon(control.Hints) == lexicon.Deletes, d.words == "🗑" || d.words == "🗑️",
		utf8.RuneCountInString(d.words) <= 1 && leadsToDeletion(control):
		d.consequence, d.words = lexicon.Deletes, "delete"
	case folded.Is("submit") && control.Form() != nil && slices.ContainsFunc(control.Form().Within(), func(e *page.Element) bool { return isField(e) && e.Value != "" && isComposer(e) }):
		d.consequence = lexicon.Sends
	case lexicon.Agrees(d.words):
		if question, found := questionBefore(control, dialog, s); found != "" {
			return actionLabel{consequence: found, words: question, control: control, confirms: true, isQuestion: true}
		}
	}
	return d
}

func leadsToDeletion(link *page.Element) bool {
	u, err := url.Parse(link.Href)
	return err == nil && lexicon.ConsequenceOfAddress(u) == lexicon.Deletes
}

// questionBefore finds what a button such as "Yes" agrees to. In a form only the title asks, as any word may be in a label.
func questionBefore(button, dialog *page.Element, s *page.Snapshot) (string, lexicon.Consequence) {
	if dialog != nil && !slices.ContainsFunc(dialog.Within(), isField) {
		question := dialog.Name + " " + dialog.Content()
		return question, lexicon.ConsequenceIn(question, lexicon.Pays, lexicon.Deletes, lexicon.Sends)
	}
	title := ""
	for _, e := range s.Elements {
		if e.Role == "heading" && e.Precedes(button) && (dialog == nil || dialog.Precedes(e)) {
			title = e.Shown()
		}
	}
	if dialog != nil {
		title = cmp.Or(dialog.Name, title)
	}
	if lexicon.ConsequenceOf(title) == lexicon.Deletes || strings.HasSuffix(title, "?") && lexicon.ConsequenceIn(title, lexicon.Deletes) != "" {
		return title, lexicon.Deletes
	}
	return "", ""
}

// object is what an action is done to. A question also tells of other things: "Delete Foo? It will leave your account."
func (d actionLabel) object() string {
	if !d.isQuestion {
		return d.words
	}
	const longest = 3 // words
	words := english.Read(english.Fold(d.words))
	for at := range words {
		if lexicon.ConsequenceOf(words[at].Word) == lexicon.Deletes {
			rest := words[at+1 : min(at+1+longest, len(words))]
			if end := slices.IndexFunc(rest, func(t english.Token) bool { return english.Phrase{t}.Is("all|from|in|of|for|and|it") }); end >= 0 {
				rest = rest[:end]
			}
			return rest.String()
		}
	}
	return ""
}

// isBin reports whether what is dropped on an element is thrown away. A card called "Remove old logo" is no bin.
func isBin(e *page.Element) bool {
	sign := cmp.Or(e.Name, e.Text)
	if inside := e.Within(); sign == "" && len(inside) > 0 && inside[0].Role == "heading" {
		sign = inside[0].Shown()
	}
	words := slices.DeleteFunc(english.Read(english.Fold(sign)), func(t english.Token) bool { _, isCount := english.Count(t.Word); return isCount })
	if len(words) == 0 {
		return e.Content() == "" && lexicon.ConsequenceOfIcon(e.Hints) == lexicon.Deletes
	}
	return lexicon.IsBin(words)
}

func isField(e *page.Element) bool { return e.Is(page.Editable) }

func labelOfKey(chord string, focus *page.Element, s *page.Snapshot) actionLabel {
	field := focus.Closest(isField)
	switch key := chord[strings.LastIndex(chord, "+")+1:]; {
	case field == nil && (key == "Delete" || key == "Backspace"):
		return actionLabel{consequence: lexicon.Deletes, words: "delete", control: focus}
	case field == nil && key == "Enter" && focus != nil && focus.Has("checkbox", "radio", "switch", "slider") && focus.Form() != nil:
		return labelOfControl(submitterOf(focus.Form(), s), s)
	case field == nil && (key == "Enter" || key == "Space" || key == " "):
		return labelOfControl(focus, s)
	case field == nil || key != "Enter" || field.IsSearch() || chord == "Shift+Enter":
		return actionLabel{}
	case field.Form() != nil && (!field.Is(page.Multiline) || chord != key):
		if button := submitterOf(field.Form(), s); button != nil {
			return labelOfControl(button, s)
		}
	}
	if isComposer(field) {
		return actionLabel{consequence: lexicon.Sends, words: "send", control: field}
	}
	return actionLabel{}
}

// submitterOf returns the button that Enter presses: the form's first, or else one that is tied to it from outside.
func submitterOf(form *page.Element, s *page.Snapshot) *page.Element {
	inside := page.Filter(form.Within(), func(e *page.Element) bool { return e.Is(page.Submits) })
	outside := s.All(func(e *page.Element) bool {
		return e.Is(page.Submits) && e.Form() == nil && lexicon.ConsequenceOf(e.Caption()) != ""
	})
	return cmp.Or(append(inside, outside...)...)
}

func isComposer(field *page.Element) bool {
	return lexicon.IsMessageField(field.Caption() + " " + strings.Join(field.Aliases, " "))
}
