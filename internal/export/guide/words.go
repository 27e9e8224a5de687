package guide

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// A longer value goes under its caption.
const longestValue = 60

// nouns are for targets without a name.
var nouns = map[string]string{
	"button": "button", "link": "link", "checkbox": "box", "textbox": "field", "searchbox": "search field", "combobox": "list",
	"paragraph": "line", "row": "row", "listitem": "item", "article": "item", "option": "option", "image": "icon", "tab": "tab", "switch": "switch", "slider": "slider", "heading": "heading",
}

// told is the step for an action by itself.
func (d action) told() Step {
	told := Step{Picture: d.picture()}
	switch d.Verb {
	case step.Fill, step.Append, step.Type:
		told.Caption, told.Detail = d.typing()
	case step.Choose:
		if told.Caption = say("Choose ", name(d.Value)); d.Value == "" {
			told.Caption = say("Choose ", d.target())
		} else if d.name != "" && (d.role == "combobox" || d.role == "listbox") || d.entry != nil && d.entry.Field != "" {
			told.Caption = say("Choose ", value(d.Value)).and(" from ", d.field())
		}
	case step.Navigate:
		told.Caption = say("Go to ", value(readable(d.Value)))
	case step.Press:
		told.Caption = say("Press ", key(d.Value))
	case step.PlaceCaret:
		told.Caption = say("Click at the "+cmp.Or(d.Value, "end")+" of ", d.target())
	case step.Drag:
		told.Caption = say("Drag ", d.target()).and(" to its new place")
		if there := d.destination(); there != "" {
			told.Caption = say("Drag ", d.target()).and(" "+cmp.Or(d.Value, "to")+" ", name(there))
		}
	case step.Upload:
		var files []string
		for path := range strings.Lines(d.Value) {
			files = append(files, filepath.Base(strings.TrimSpace(path)))
		}
		told.Caption = say("Upload ", value(strings.Join(files, ", ")))
	case step.Scroll:
		told.Caption = say("Scroll " + strings.NewReplacer("top", "to the top", "bottom", "to the bottom").Replace(d.Value))
	case step.SwitchTab:
		told.Caption = say("Switch to tab " + d.Value)
	case step.Accept:
		if told.Caption = say("Confirm the browser's dialog"); d.Value != "" {
			told.Caption = say("Type ", value(d.Value)).and(" into the browser's dialog and confirm it")
		}
	default:
		told.Caption = d.pointing()
	}
	return told
}

func (d action) pointing() Caption {
	spec := step.SpecOf(d.Verb)
	words := spec.Caption + " "
	switch {
	case spec.Caption == "" || !spec.Wants(step.Target|step.NamedTarget):
		return say(cmp.Or(spec.Caption, capital(d.String())))
	case d.Verb == step.Check && d.role == "radio":
		words = "Select "
	case d.role == "switch" && d.Verb == step.Check:
		words = "Turn on "
	case d.role == "switch" && d.Verb == step.Uncheck:
		words = "Turn off "
	case d.Modifier().Key() != "":
		return say("Hold ", key(d.Modifier().Key())).and(" and click ", d.target())
	case d.Modifier() == step.InNewTab:
		return say("Open ", d.target()).and(" in a new tab")
	}
	switch {
	case !d.isAmbiguous():
		return say(words, d.target())
	case d.record != "":
		return say(words, d.target()).and(" in the row ", value(d.record))
	case d.name != "":
		return say(words, d.target()).and(" in the highlighted row")
	}
	return say(words, d.target())
}

// isAmbiguous reports whether other rows have a target of the same name.
func (d action) isAmbiguous() bool {
	if d.Row == "" || d.Phrase != "" || d.role == "row" || d.role == "cell" {
		return false
	} else if d.rowKey() != "" || d.before == nil {
		return d.rowKey() != ""
	}
	alike := 0
	for _, text := range d.before.Texts {
		if text.Words == d.name {
			alike++
		}
	}
	return d.name == "" || alike > 1
}

func (d action) typing() (caption Caption, detail string) {
	typed := strings.Trim(d.Value, "\n")
	what := value(typed)
	switch {
	case typed == journal.Mask && strings.Contains(strings.ToLower(d.name), "password"):
		what = say("your password")
	case strings.Contains(typed, "\n") || utf8.RuneCountInString(typed) > longestValue:
		what, detail = Caption{{Text: "this text", varies: true}}, typed
	case strings.TrimSpace(typed) == "" && d.Verb == step.Fill:
		return say("Clear ", d.field()), ""
	case typed == "":
		return say("Press ", key("Enter")), ""
	case strings.TrimSpace(typed) == "":
		return say("Press ", key("Space")), ""
	}
	switch {
	case d.role == "slider":
		return say("Set ", d.field()).and(" to ", what), detail
	case d.Locator != nil && (&page.Element{Type: d.Locator.Type}).IsNativeDate():
		return say("Set ", d.field()).and(" to ", value(spelled(typed))), ""
	case d.Verb == step.Append:
		return say("Type ", what).and(" at the end of ", d.field()), detail
	case d.Target == "":
		// With no field to know the step by, its text is its name.
		what[0].varies = false
		return say("Type ", what), detail
	}
	return say("Type ", what).and(" into ", d.field()), detail
}

func (d action) target() Caption {
	if words := cmp.Or(d.Phrase, d.name); words != "" {
		return name(words)
	}
	return say(cmp.Or(d.unnamed, "the highlighted "+cmp.Or(nouns[d.role], "spot")))
}

func (d action) field() Caption {
	if label := d.fieldName(); label != "" && (d.Phrase == "" || d.entry != nil) {
		return name(label)
	}
	return d.target()
}

// destination returns the words on what a drag ends at.
func (d action) destination() string {
	if d.before == nil {
		return ""
	}
	for _, mark := range d.before.Marks {
		for _, text := range d.before.Texts {
			if mark.Number == d.Destination && text.Box().Overlaps(mark.Box) {
				return text.Words
			}
		}
	}
	return ""
}

var keyNames = strings.NewReplacer("Control", "Ctrl", "Meta", "Cmd", "Arrow", "")

func key(keys string) Caption { return name(keyNames.Replace(page.Shorten(keys, longestValue))) }
