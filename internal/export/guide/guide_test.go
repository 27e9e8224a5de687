package guide

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

var red = color.RGBA{R: 0xff, A: 0xff}

// observed is a page 100 wide at twice that density, with a red stroke where its words are.
func observed(words string) journal.Event {
	shot := image.NewRGBA(image.Rect(0, 0, 200, 120))
	draw.Draw(shot, shot.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(shot, image.Rect(100, 80, 180, 84), image.NewUniform(red), image.Point{}, draw.Src)
	return journal.Event{
		Kind: journal.Observed, URL: "http://shop.test/", Screenshot: encode(shot, png.BestSpeed), Width: 100,
		Texts: []page.Text{{Words: words, Place: [4]int{50, 40, 40, 12}}},
	}
}

func did(verb step.Verb, target, value string) journal.Event {
	action := &journal.Action{Verb: verb, Target: target, Value: value, Element: len(target)}
	return journal.Event{Kind: journal.ActionStarted, Step: 1, Action: action, TargetBox: &page.Box{X: 10, Y: 10, Width: 20, Height: 10}}
}

func click(name string) journal.Event { return did(step.Click, `button "`+name+`"`, "") }

func entering(field, value string, events ...journal.Event) []journal.Event {
	for i := range events {
		events[i].Entry = &journal.Entry{Field: field, Value: value}
	}
	return events
}

// journalOf is a run that succeeded, on a page that always shows these words. An action with a Status of Failed fails.
func journalOf(shown string, events ...journal.Event) []journal.Event {
	task := &journal.Task{Query: "How do I order my lamp?", Steps: []string{"Order"}, App: "Shop", Vars: map[string]string{"thing": "Kelp"}}
	seen := observed(shown)
	all := []journal.Event{{Kind: journal.Started, Task: task}, seen, {Kind: journal.StepStarted, Step: 1}}
	for _, e := range events {
		if all = append(all, e); e.Kind == journal.ActionStarted {
			all = append(all, journal.Event{Kind: journal.ActionFinished, Step: 1, Action: e.Action, Verdict: &journal.Verdict{Success: e.Status != journal.Failed}}, seen)
		}
	}
	return append(all, journal.Event{Kind: journal.StepFinished, Step: 1, Status: journal.Succeeded}, journal.Event{Kind: journal.Finished, Status: journal.Succeeded})
}

func captions(g Guide) string {
	var lines []string
	for _, step := range g.Steps[1:] {
		lines = append(lines, step.Caption.markdown())
	}
	return strings.Join(lines, "; ")
}

func TestCaptions(t *testing.T) {
	failed, aside := click("Wrong"), click("Decline")
	failed.Status, aside.Aside = journal.Failed, true
	list, enter := did(step.Click, `combobox "Priority"`, ""), did(step.Press, "", "Enter")
	for want, events := range map[string][]journal.Event{
		"Click **Save**": {
			failed, aside, click("Astray"), did(step.Press, "", "Escape"), click("Save"), did(step.Assert, "", "it holds"), {Kind: journal.Pruned, Actions: []int{3}},
		},
		"Choose **High** from **Priority**":                     entering("Priority", "high", list, did(step.Type, "", "hi"), did(step.Choose, `option "High"`, "High"), list),
		"Choose **Red** from **Colour**":                        {did(step.Choose, `combobox "Colour"`, "Red")},
		"Set **Code** to **12**":                                entering("Code", "12", did(step.Fill, `textbox "1"`, "1"), did(step.Fill, `textbox "2"`, "2")),
		"Type **lamp** into **Search** and press **Enter**":     {did(step.Click, `searchbox "Search"`, ""), did(step.Type, "", "lamp"), enter},
		"Type **/head**; Press **Down** 2 times":                {did(step.Type, "", "/"), did(step.Type, "", "head"), did(step.Press, "", "ArrowDown"), did(step.Press, "", "ArrowDown")},
		"Type your password into **Password**":                  {did(step.Fill, `textbox "Password *"`, journal.Mask)},
		"Type this text into **Body**":                          {did(step.Fill, `textbox "Body"`, "one\ntwo")},
		"Click the highlighted button; Turn on **Alerts**":      {did(step.Click, "button", ""), did(step.Check, `switch "Alerts"`, "")},
		"Upload **a.png, b.png**; Confirm the browser's dialog": {did(step.Upload, "", "/home/ada/a.png\n/home/ada/b.png"), did(step.Accept, "", "")},
	} {
		g := Of(journalOf("", events...), Options{})
		if got := captions(g); got != want || g.Title != "How to order your lamp" || g.Steps[0].Caption.String() != "Open Shop" {
			t.Errorf("%q has %q, want %q", g.Title, got, want)
		}
	}
}

// doing is journalOf for a task of these steps, of which the last takes all the actions.
func doing(steps string, events ...journal.Event) Guide {
	written := strings.Split(steps, "\n")
	for i := range events {
		events[i].Step = len(written)
	}
	all := journalOf("", events...)
	all[0].Task.Query, all[0].Task.Steps = steps, written
	return Of(all, Options{})
}

func inRow(e journal.Event, row, key string) journal.Event {
	if e.Action.Row = row; key != "" {
		e.Action.Locator = &locator.Selector{Within: []locator.Scope{{Role: "row", Text: key}}}
	}
	return e
}

func TestACaptionHasOnlyTheDataThatTheTaskNames(t *testing.T) {
	const row = "7 Mei Tanaka mei@example.test Open Edit"
	for _, c := range []struct {
		steps string
		event journal.Event
		want  string
	}{
		{"Click Edit next to Mei Tanaka", inRow(click("Edit"), row, "Mei Tanaka"), "Click **Edit** in the row **Mei Tanaka**"},
		{"Click the last Edit button", inRow(click("Edit"), row, "mei@example.test"), "Click **Edit** in the highlighted row"},
		{"Search for Tanaka\nOpen it", inRow(did(step.Click, `row "`+row+`"`, ""), row, ""), "Click **Tanaka**"},
		{"Open the first result", inRow(did(step.Click, `link "Mei Tanaka"`, ""), row, ""), "Click the first result"},
		{"Look after the newest person", inRow(did(step.Click, `row "`+row+`"`, ""), row, ""), "Click the highlighted row"},
		{"Pick the first person", did(step.Choose, `option "Mei (mei@example.test)"`, "Mei (mei@example.test)"), "Choose **Mei**"},
		{"Click mei@example.test", did(step.Click, `link "mei@example.test"`, ""), "Click **mei\\@example.test**"},
	} {
		if got := captions(doing(c.steps, c.event)); got != c.want {
			t.Errorf("%q has %q, want %q", c.steps, got, c.want)
		}
	}
}

func TestADateIsToldAsAPersonEntersIt(t *testing.T) {
	native := did(step.Fill, `textbox "Due"`, "2031-10-15")
	native.Action.Locator = &locator.Selector{Type: "date"}
	for want, events := range map[string][]journal.Event{
		"Set **Due** to **15 October 2031**":      {native},
		"Type **15.10.2031** into **Due**":        entering("Due", "2031-10-15", did(step.Fill, `textbox "Due"`, "15.10.2031")),
		"Choose **15 October 2031** from **Due**": entering("Due", "2031-10-15", did(step.Click, `textbox "Due"`, ""), click("15")),
	} {
		if got := captions(doing("Set Due to 2031-10-15", events...)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheTitleIsTheTasks(t *testing.T) {
	stock, lamp := did(step.Fill, `textbox "Stock"`, "4"), inRow(did(step.Click, `link "Lamp"`, ""), "Lamp 12", "")
	for want, g := range map[string]Guide{
		"Order Kelp":                   doing("# Order {{thing}}\nClick Buy", click("Buy")),
		"Rename Budget to Forecast":    doing("Click Files\nRename Budget to Forecast", click("Save")),
		"Request leave":                doing("Type 4 into Days\nClick Request leave", stock, click("Request leave")),
		"Change Stock for Lamp":        doing("Go to /\nOpen Lamp, set Stock to 4 and save", lamp, stock, click("Save changes")),
		"Delete Lamp":                  doing("Go to /\nOpen Lamp and delete it", lamp, click("Delete"), click("Confirm")),
		"For each overdue invoice":     doing("For each overdue invoice:\n  Open it\n  If the page shows \"Late\":\n    Read the Total", did(step.Click, `link "Reports"`, "")),
		"Open Reports, read the Total": doing("Open Reports\nRead the Total\nClose the browser", did(step.Click, `link "Reports"`, "")),
	} {
		if g.Title != want {
			t.Errorf("the title is %q, want %q", g.Title, want)
		}
	}
}

func TestARehearsalEndsOnItsLastActionAndTheTasksOwnWords(t *testing.T) {
	events := journalOf("", click("Save"), journal.Event{Kind: journal.Rehearsed, Text: "click"})
	events[0].Task.Steps = []string{"Save", "then close it"}
	if g := Of(events, Options{}); captions(g) != "Click **Save**; Then close it" || g.Outcome != nil {
		t.Errorf("it has %q, and the outcome %v", captions(g), g.Outcome)
	}
}

func TestEditsSurviveOtherValuesAndSteps(t *testing.T) {
	edits := &journal.Edits{
		Title: "Order {{thing}}", Examples: map[string]string{"thing": "Lighthouse"},
		Captions: map[string]string{
			"type Anything into Search": "Look for **{{thing}}**", "Click Lighthouse": "Open it", "Click Basket 2": "See the basket", "Click Gone": "x",
		},
		Hide: []string{"Click Next (2)", "Click Next (3)"},
	}
	g := Of(journalOf("", journal.Event{Kind: journal.Edited, Edits: edits}, click("Added"), did(step.Fill, `textbox "Search"`, "Kelp"),
		click("Next"), click("Kelp"), click("Next"), click("Basket 7")), Options{})
	if got := captions(g); got != "Click **Added**; Look for **Kelp**; Click **Next**; Open it; See the basket" || g.Title != "Order Kelp" {
		t.Errorf("%q has %q", g.Title, got)
	}
	if len(g.Unmatched) != 2 || !strings.Contains(g.Unmatched[0], "Click Gone") || !strings.Contains(g.Unmatched[1], "Click Next (3)") {
		t.Errorf("unmatched: %q", g.Unmatched)
	}
}

var embedded = regexp.MustCompile(`base64,([^"]+)`)

func hasRed(t *testing.T, file []byte) (found bool) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	each(picture.Bounds(), func(x, y int) {
		r, g, _, _ := picture.At(x, y).RGBA()
		found = found || r > 0xc000 && g < 0x2000
	})
	return found
}

func TestBlurredTextIsInNoWordOrPixel(t *testing.T) {
	for _, c := range []struct {
		shown   string
		options Options
		blurred bool
	}{
		{"Mail lovelace@example.test", Options{}, false},
		{"Mail lovelace@example.test", Options{BlurEmails: true}, true},
		{"By ADA  LOVELACE", Options{Blur: []string{"", "ada lovelace"}}, true},
		{"By Ada Lovela…", Options{Blur: []string{"Ada Lovelace"}}, true},
		{"The key is " + journal.Mask, Options{}, true},
	} {
		events := journalOf(c.shown, click(c.shown), did(step.Fill, "textbox", "Dear\n"+c.shown), journal.Event{Kind: journal.Answered, Text: c.shown})
		events[0].Task.Query = "How do I " + c.shown
		g, path := Of(events, c.options), filepath.Join(t.TempDir(), "g.md")
		document, err := g.HTML()
		if err != nil || g.WriteMarkdown(path) != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		if words := bytes.ToLower(append(embedded.ReplaceAll(document, nil), text...)); c.blurred && bytes.Contains(words, []byte("lovela")) {
			t.Errorf("%q can be read in:\n%s", c.shown, words)
		}
		cropped, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "g-pictures", "step-02.png"))
		pictures := [][]byte{cropped}
		for _, found := range embedded.FindAllSubmatch(document, -1) {
			file, _ := base64.StdEncoding.AppendDecode(nil, found[1])
			pictures = append(pictures, file)
		}
		if len(pictures) != 5 || slices.ContainsFunc(pictures, func(file []byte) bool { return hasRed(t, file) == c.blurred }) {
			t.Errorf("%q with %+v: blurred is not %t in all of %d pictures", c.shown, c.options, c.blurred, len(pictures))
		}
	}
}

func TestBlurringIsRefusedWhereTextsAreUnknown(t *testing.T) {
	events := journalOf("")
	events[1].Texts = nil
	if _, err := Of(events, Options{BlurEmails: true}).HTML(); err == nil {
		t.Error("a guide was made")
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "<img src=x> [a](http://b.test) {{c}}"
	events := journalOf("", click(hostile), journal.Event{Kind: journal.Answered, Text: "```\n" + hostile})
	events[0].Task.Query, events[0].Task.App = "How to </title>"+hostile, hostile
	g := Of(events, Options{})
	if document, err := g.HTML(); err != nil || bytes.Contains(document, []byte("<img src=x")) || !bytes.Contains(document, []byte("&lt;img src=x")) {
		t.Errorf("%v in:\n%s", err, document)
	}
	text, _ := g.markdown(strings.ToLower)
	if !strings.Contains(text, `Click **\<img src=x\> \[a\](http:/\/b.test) \{\{c\}\}**`) || !strings.Contains(text, "````text\n```\n") {
		t.Errorf("the Markdown is:\n%s", text)
	}
}

func TestMarkdownRemovesOnlyItsOwnOldPictures(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my (new) guide.md")
	folder := strings.TrimSuffix(path, ".md") + "-pictures"
	for _, events := range [][]journal.Event{journalOf("", click("A"), click("B")), journalOf("")} {
		if err := Of(events, Options{}).WriteMarkdown(path); err != nil {
			t.Fatal(err)
		}
		_ = os.WriteFile(filepath.Join(folder, "step-09.png"), nil, 0o600)
	}
	left, _ := filepath.Glob(filepath.Join(folder, "step-*"))
	if text, _ := os.ReadFile(path); len(left) != 2 || !bytes.Contains(text, []byte("(my%20%28new%29%20guide-pictures/step-01.png)")) {
		t.Errorf("left %q for:\n%s", left, text)
	}
}

func TestEveryViewIsOnThePageAndHasTheTargetsCorner(t *testing.T) {
	whole := page.Box{Width: 1280, Height: 5000}
	for _, ring := range []page.Box{{X: 3, Y: 3, Width: 9, Height: 9}, {X: 1250, Y: 4970, Width: 20, Height: 20}, {X: 40, Y: 900, Width: 1200, Height: 3000}} {
		p := Picture{Page: whole, Ring: &ring}
		for _, view := range []page.Box{p.near(), p.close(), p.whole(), p.View(880, 550)} {
			if within(view, whole) != view || view.Gap(page.Box{X: ring.X, Y: ring.Y}) > 0 {
				t.Errorf("%v is shown by %v", ring, view)
			}
		}
	}
}

func TestAScrollBarIsNotTakenForADensity(t *testing.T) {
	for _, c := range [][3]float64{{1265, 1280, 1265}, {2530, 1280, 1265}, {2560, 1280, 1280}, {390, 980, 980}, {640, 0, 640}} {
		if got := widthOf(c[0], c[1]); got != c[2] {
			t.Errorf("%v pixels of a viewport of %v show %v", c[0], c[1], got)
		}
	}
}
