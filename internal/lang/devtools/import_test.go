package devtools

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

const opening = `{"type": "setViewport", "width": 1100, "height": 700, "deviceScaleFactor": 1}, {"type": "navigate", "url": "https://shop.test/"}`

func recording(steps ...string) string {
	return `{"title": "Recording 1/2/2031 at 9:00:00", "steps": [` + strings.Join(append([]string{opening}, steps...), ",\n") + `]}`
}

func on(kind, selectors string) string {
	return fmt.Sprintf(`{"type": %q, "selectors": [%s]}`, kind, selectors)
}

func typed(selectors, value string) string {
	return fmt.Sprintf(`{"type": "change", "selectors": [%s], "value": %q}`, selectors, value)
}

func down(key string) string { return fmt.Sprintf(`{"type": "keyDown", "key": %q}`, key) }
func up(key string) string   { return fmt.Sprintf(`{"type": "keyUp", "key": %q}`, key) }

const name, password = `["aria/Name *"], ["#name"]`, `["#login_pwd"], ["text/hunter2-x"]`

var wordings = []struct {
	want  string
	steps []string
	note  string
}{
	{want: `Click "Save"`, steps: []string{`{"type": "click", "selectors": [["#b > i"], ["aria/\uf0c7 Save", "aria/[role=\"generic\"]"]], "assertedEvents": [{"type": "navigation"}]}`}},
	{want: `Click the "Delete" button in the dialog`, steps: []string{on(click, `["aria/[role=\"dialog\"]", "aria/Delete[role=\"button\"]"]`)}},
	{want: `Click "Edit" in the "Budget" row`, steps: []string{on(click, `["aria/Budget[role=\"row\"]", "aria/Edit"]`)}},
	{want: `Click "Fern"`, steps: []string{on(click, `"td > b", "text/Fern"`)}},
	{want: `Hover over the element containing "Snake plant, extra"`, steps: []string{on("hover", `["text/Snake plant, extra"]`)}},
	{want: "Click `css=x-card >> button.go`", steps: []string{on(click, `["aria/[role=\"main\"]", "aria/[role=\"image\"]"], ["pierce/x-card", "pierce/button.go"]`)}, note: "no words for the target of step 3"},
	{want: "Click `xpath=//*[@id=\"a\"]/li[2]`", steps: []string{on(click, `["xpath///*[@id=\"a\"]/li[2]"]`)}, note: "no words"},
	{want: `Click test id "save-row"`, steps: []string{on(click, `["[data-testid='save-row']"]`)}, note: "no words"},
	{want: `Double-click "Name"`, steps: []string{on(click, name), on(doubleClick, name)}},
	{want: `Right-click "Name"`, steps: []string{`{"type": "click", "button": "secondary", "selectors": ["aria/Name"]}`}},
	{want: "Shift-click \"Name\"\nClick \"Name\"", steps: []string{down("Shift"), on(click, name), up("Shift"), down("Alt"), on(click, name)}},

	{want: `Type "Ada {{{{x}}}}" into "Name"`, steps: []string{
		on(click, name), down("Shift"), typed(name, "Ad"), up("Shift"), up("d"), down("Meta"), down("a"), up("Meta"), down("Backspace"), typed(name, "Ada {{x}}"),
	}},
	{want: "Type \"a\" into \"Name\"\nPress Enter\nType \"b\" into \"Name\"", steps: []string{typed(name, "a"), down("Enter"), up("Enter"), typed(name, "b")}},
	{want: "Type \"a\nb\" into \"Name\"", steps: []string{typed(name, "a"), down("Enter"), up("Enter"), typed(name, "a\nb")}},
	{want: "Press the \"/\" key\nClear \"Name\"\nPress Ctrl+Enter", steps: []string{down("/"), typed(name, ""), down("Control"), down("Enter")}},
	{want: `Upload "plan b.pdf" to "Name"`, steps: []string{on(click, name), typed(name, `C:\fakepath\plan b.pdf`)}, note: "put that file"},

	{want: "Type {{secret.password}} into `css=#login_pwd`\nClick `css=#login_pwd`\nType {{secret.password}} into \"Name\"\nType {{secret.pin}} into \"PIN\"", note: "no words", steps: []string{
		typed(password, "hunter2-x"), on(click, password), typed(name, "hunter2-x"), typed(`"aria/PIN"`, "4711"),
	}},
	{want: "Go to https://shop.test/in?token={{secret.token}}", steps: []string{`{"type": "navigate", "url": "https://shop.test/in?token=9f8e7d6c5b4a39281706"}`}},

	{want: "Switch to the newest browser tab\nClick \"Pay\"\nClose the tab\nClick \"Name\"", steps: []string{
		`{"type": "click", "target": "https://pay.test/", "frame": [0], "selectors": ["aria/Pay"]}`, `{"type": "close", "target": "https://pay.test/"}`, on(click, name),
	}},
	{want: `Wait for "Name" to disappear`, steps: []string{`{"type": "waitForElement", "selectors": ["aria/Name"], "visible": false}`}},
	{want: "Wait until there are at most 2 `css=li.late`", steps: []string{`{"type": "waitForElement", "selectors": ["li.late"], "operator": "<=", "count": 2}`}},
	{want: "Wait for \"Name\"\nVerify that \"Name\" is enabled\nVerify that \"Name\" contains \"Ada\"\n# Step 3 of the recording also checks the element's class, which is left out", note: "class", steps: []string{
		`{"type": "waitForElement", "selectors": ["aria/Name"], "properties": {"value": "Ada", "disabled": false}, "attributes": {"class": "on"}}`,
	}},
	{want: `Click "Name"`, steps: []string{`{"type": "scroll", "y": 400}`, on(click, name)}, note: "scrolling in step 3"},
	{want: "Click \"Name\"\n# Step 4 of the recording is left out, as it is a custom step of some extension", steps: []string{on(click, name), `{"type": "customStep", "name": "x"}`}, note: "Step 4"},
}

func TestARecordingIsWorded(t *testing.T) {
	for _, c := range wordings {
		got, err := Import(recording(c.steps...))
		notes := strings.Join(got.Notes, "\n")
		if err != nil || got.Task != c.want+"\n" || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("got %q with the notes %q (%v); want %q", got.Task, notes, err, c.want)
		} else if got.URL != "https://shop.test/" || got.Emulation.Viewport != "1100x700" {
			t.Errorf("%q starts at %q, in %+v", c.want, got.URL, got.Emulation)
		}
	}
}

func TestWhatCannotBeDoneIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"const puppeteer = require('puppeteer');":        "line 1 is no JSON",
		"{\n\"steps\": [\n":                              "line 2 is no JSON",
		`[1]`:                                            "it is no recording",
		`{"title": "Empty"}`:                             "it has no steps",
		recording(`{"type": "swipe"}`):                   `step 3 has the type "swipe"`,
		recording(`{"type": "click"}`):                   "step 3 has no selector",
		recording(`{"type": "close", "target": "Main"}`): `step 3 has the target "Main"`,
		recording(down("VolumeUp")):                      "step 3 presses a key",
		recording(on(change, name)):                      "step 3 changes a field to no value",
		recording(`{"type": "change", "value": 12}`):     "in step 3, value must be text",
	} {
		if _, err := Import(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", text, err, want)
		}
	}
}

// Whatever a recording holds, its task has only steps that the rules can read, and no variables but secrets.
func FuzzImport(f *testing.F) {
	for _, c := range wordings {
		f.Add(recording(c.steps...))
	}
	f.Fuzz(func(t *testing.T, text string) {
		imported, err := Import(text)
		if err != nil {
			return
		}
		steps, err := task.Written(imported.Task)
		if err != nil || len(steps) == 0 {
			t.Fatalf("%q has no steps (%v)", imported.Task, err)
		}
		for _, step := range steps {
			if _, err := grammar.Parse(step.Text); err != nil {
				t.Error(err)
			}
		}
		for _, name := range task.Variables(imported.Task) {
			if !strings.HasPrefix(name, task.SecretPrefix) {
				t.Errorf("%q has the variable %q", imported.Task, name)
			}
		}
	})
}
