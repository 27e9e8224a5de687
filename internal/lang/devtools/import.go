package devtools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

// Imported is a recording in errand's terms.
type Imported struct {
	Task, URL string
	Emulation emulation.Settings
	// Notes say what was left out, and what the user should look at.
	Notes []string
}

// Import fails rather than leave out anything that the person did to the page.
func Import(text string) (Imported, error) {
	title, steps, err := read(text)
	if err != nil {
		return Imported{}, err
	}
	w, kept := writer{inMainTab: true}, folded(withModifiers(steps))
	for _, h := range kept {
		if h.Type != change || h.Value == nil {
			continue
		}
		if w.fields = append(w.fields, h.Selectors); secretName(h.Selectors) != "" && *h.Value != "" {
			w.secrets.variable(secretName(h.Selectors), *h.Value)
		}
	}
	if !strings.HasPrefix(title, "Recording ") && !w.secrets.showIn(title) { // that is the Recorder's own, with the time
		w.comment(describe.Literal(title))
	}
	for _, h := range kept {
		if err := w.write(h); err != nil {
			return Imported{}, fmt.Errorf("step %d %w", h.number, err)
		}
	}
	return w.finish()
}

type writer struct {
	Imported
	lines []string
	// steps counts the lines that are no comment.
	steps     int
	inMainTab bool
	secrets   secrets
	// fields are all that were typed in.
	fields []selectors
	// scrolls and unnamed are the numbers of the recorded steps that scroll, and that have only markup.
	scrolls, unnamed []string
}

func (w *writer) add(line string) { w.lines, w.steps = append(w.lines, line), w.steps+1 }

func (w *writer) comment(words string) {
	if line := task.Comment(words); line != "" {
		w.lines = append(w.lines, line)
	}
}

// note tells the user, and whoever reads the flow later. A first line would be taken for the task's heading.
func (w *writer) note(words string) {
	if w.Notes = append(w.Notes, words); w.lines != nil {
		w.comment(words)
	}
}

func (w *writer) leaveOut(r recorded, why string) {
	w.note(fmt.Sprintf("Step %d of the recording is left out, as %s", r.number, why))
}

func (w *writer) write(h held) error {
	r := h.recorded
	switch r.Type {
	case "setViewport":
		w.setViewport(r)
	case "scroll":
		w.scrolls = append(w.scrolls, strconv.Itoa(r.number))
	case "emulateNetworkConditions":
		w.leaveOut(r, "errand does not slow the network down")
	case "waitForExpression":
		w.leaveOut(r, "it waits for a JavaScript expression, which no step can say")
	case "customStep":
		w.leaveOut(r, "it is a custom step of some extension")
	default:
		if r.isInMainTab() != w.inMainTab {
			w.inMainTab = r.isInMainTab()
			text := "Switch to the newest browser tab"
			if w.inMainTab {
				text = "Switch to the first browser tab"
			}
			w.add(text)
		}
		return w.onPage(h)
	}
	return nil
}

func (w *writer) onPage(h held) error {
	r := h.recorded
	switch r.Type {
	case "navigate":
		return w.navigate(r)
	case click:
		return w.click(h)
	case doubleClick:
		return w.act(r, describe.Action{Verb: step.DoubleClick})
	case "hover":
		return w.act(r, describe.Action{Verb: step.Hover})
	case change:
		return w.change(r)
	case keyDown:
		return w.say(describe.Action{Verb: step.Press, Value: h.chord()}, "presses a key that errand cannot; remove that step from the recording")
	case "close":
		text := "Close the tab"
		if w.inMainTab {
			text = "Close the browser"
		}
		w.add(text)
		w.inMainTab = true
	case "waitForElement":
		w.waitForElement(r)
	default:
		return fmt.Errorf("has the type %q, which Chrome's Recorder does not have; correct or remove that step", r.Type)
	}
	return nil
}

func (w *writer) setViewport(r recorded) {
	settings := emulation.Settings{Viewport: fmt.Sprintf("%.0fx%.0f", r.Width, r.Height)}
	if r.IsMobile {
		settings.Device = "phone"
	}
	switch {
	case settings == w.Emulation:
	case settings.Validate() != nil:
		w.leaveOut(r, "errand has no window of that size")
	case w.Emulation.Viewport != "" && w.steps > 0:
		w.leaveOut(r, "a run keeps one size of window")
	default:
		w.Emulation = settings
	}
}

func (w *writer) navigate(r recorded) error {
	if r.URL == "" {
		return errors.New("goes to no address; give it a url, or remove it")
	} else if !strings.HasPrefix(r.URL, "http://") && !strings.HasPrefix(r.URL, "https://") {
		w.leaveOut(r, "it goes to no web address")
		return nil
	}
	const unusable = "goes to an address that errand cannot open; correct its url"
	address := w.secrets.inAddress(strings.NewReplacer("{", "%7B", "}", "%7D", " ", "%20").Replace(r.URL))
	if _, err := weburl.Parse(address); err != nil {
		return errors.New(unusable)
	} else if w.steps == 0 && w.URL == "" {
		w.URL = address
		return nil
	}
	return w.say(describe.Action{Verb: step.Navigate, Value: address}, unusable)
}

var heldForClick = map[string]step.Modifier{"": "", "Shift": step.WithShift, "Control": step.WithControl, "Meta": step.WithControl, "Alt": step.WithAlt}

func (w *writer) click(h held) error {
	modifier, known := heldForClick[strings.Join(h.modifiers, "+")]
	switch {
	case h.Button == "back", h.Button == "forward":
		w.add("Go " + h.Button)
		return nil
	case h.Button == "secondary":
		return w.act(h.recorded, describe.Action{Verb: step.RightClick})
	case h.Button == "auxiliary":
		modifier = step.InNewTab
	case !known || !h.isPlainClick():
		return errors.New("clicks with a button or with keys that errand cannot; record it again with a plain click")
	}
	if slices.Equal(h.Selectors.of(css), []string{"body"}) {
		w.note(fmt.Sprintf("Step %d of the recording clicks the page itself, which is also how Chrome records the opening of some dropdowns, so you may have to name the field", h.number))
	}
	return w.act(h.recorded, describe.Action{Verb: step.Click, Value: string(modifier)})
}

func (w *writer) change(r recorded) error {
	if r.Value == nil {
		return errors.New("changes a field to no value; give it one, or remove it")
	}
	action := describe.Action{Verb: step.Fill, Value: describe.Literal(*r.Value)}
	// That is all that a browser tells of a file.
	if file, chosen := strings.CutPrefix(action.Value, `C:\fakepath\`); chosen {
		action.Verb, action.Value = step.Upload, file
		w.Notes = append(w.Notes, fmt.Sprintf("Step %d of the recording uploads %q; put that file in the folder that you run the flow from", r.number, file))
	} else if w.secrets.has(*r.Value) {
		action.Value = w.secrets.variable("", *r.Value)
	}
	return w.act(r, action)
}

// targetsOf lists the words for a step's element, the best first.
func (w *writer) targetsOf(r recorded) []string {
	targets := []string{r.Selectors.byName()}
	// The text of a field is what had been typed in it.
	if !slices.ContainsFunc(w.fields, r.Selectors.sameAs) && r.Type != change && secretName(r.Selectors) == "" {
		targets = append(targets, r.Selectors.byText())
	}
	return slices.DeleteFunc(append(targets, r.Selectors.byMarkup()...), func(target string) bool { return target == "" || task.HasBraces(target) })
}

func (w *writer) act(r recorded, action describe.Action) error {
	targets := w.targetsOf(r)
	if len(targets) == 0 {
		return errors.New("has no selector that errand can use; record it again with the ARIA and CSS selector types on")
	}
	for _, target := range targets {
		if line := describe.Unseen(action, target); line != "" {
			if w.add(line); len(grammar.Target(target).Markups()) > 0 || strings.HasPrefix(target, "test id") {
				w.unnamed = append(w.unnamed, strconv.Itoa(r.number))
			}
			return nil
		}
	}
	return errors.New("cannot be written as a step, for the quotation marks or braces in it; take those out of the recording, and give the text with --var")
}

func (w *writer) say(action describe.Action, otherwise string) error {
	line := describe.Unseen(action, "")
	if line == "" {
		return errors.New(otherwise)
	}
	w.add(line)
	return nil
}

func (w *writer) finish() (Imported, error) {
	if w.steps == 0 && w.URL != "" {
		w.add("Go to " + describe.Value(w.URL))
	} else if w.steps == 0 {
		return Imported{}, errors.New("none of its steps does anything on a web page; record the task again")
	}
	w.Task = strings.Join(w.lines, "\n") + "\n"
	if steps, err := task.Written(w.Task); cmp.Or(err, task.CheckSize(w.Task)) != nil {
		return Imported{}, cmp.Or(err, task.CheckSize(w.Task))
	} else if len(steps) != w.steps {
		return Imported{}, errors.New("its steps would run together, for the quotation marks in them; take those out of the recording")
	}
	if w.scrolls != nil {
		w.Notes = append(w.Notes, "The scrolling in "+numbered(w.scrolls)+" of the recording is left out, as errand scrolls to each target by itself")
	}
	if w.unnamed != nil {
		w.Notes = append(w.Notes, "The recording has no words for the target of "+numbered(w.unnamed)+", so the flow keeps the selector; put what the page shows in its place")
	}
	if w.URL == "" {
		w.Notes = append(w.Notes, "The recording does not say where it starts; give the address with --url")
	}
	return w.Imported, nil
}

func numbered(numbers []string) string {
	last := len(numbers) - 1
	if last == 0 {
		return "step " + numbers[0]
	}
	return "steps " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
}
