package demonstration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// form is a page that a script works, and that changes only as the script says.
type form struct {
	elements []page.Element
	url      string
	events   []Event
	inputs   int
}

func newForm() *form {
	f := &form{url: "/form"}
	const field = page.Control | page.Editable
	f.show("", "form", "Form", 0)
	f.show("Form", "heading", "New trip", 0)
	f.show("Form", "textbox", "Name", field)
	f.show("Form", "textbox", "Code", field)
	f.show("Form", "textbox", "Notes", field|page.Multiline)
	f.show("Form", "textbox", "Day", field|page.ReadOnly)
	f.show("Form", "combobox", "City", field|page.HasPopup)
	f.show("Form", "checkbox", "Urgent", page.Control|page.Checkable)
	f.show("Form", "button", "Share", page.Control|page.HasPopup)
	f.show("Form", "button", "Save", page.Control|page.Submits)
	f.show("", "link", "Help", page.Control)
	f.show("", "searchbox", "Search", field)
	return f.rest()
}

func (f *form) named(name string) *page.Element {
	if at := slices.IndexFunc(f.elements, func(e page.Element) bool { return e.Name == name }); at >= 0 {
		return &f.elements[at]
	}
	return &page.Element{}
}

// show adds an element at the end of the page, so its parent must be the last that is open.
func (f *form) show(parent, role, name string, state page.State) *form {
	number := 1 + len(f.elements) + 100*len(f.events)
	box := page.Box{Y: 100 * float64(len(f.elements)), Width: 200, Height: 20}
	f.elements = append(f.elements, page.Element{Number: number, Parent: f.named(parent).Number, Role: role, Name: name, State: state, Box: box})
	return f
}

func (f *form) popup(role, item string, names ...string) *form {
	f.show("", role, "Popup", page.Floating)
	for _, name := range names {
		f.show("Popup", item, name, page.Control)
	}
	return f.had(OnRelease).rest()
}

func (f *form) closePopup() *form {
	f.elements = f.elements[:slices.IndexFunc(f.elements, func(e page.Element) bool { return e.Name == "Popup" })]
	return f.had(OnRelease)
}

func (f *form) holds(name, value string) *form {
	f.named(name).Value = value
	return f
}

func (f *form) at(url string) *form {
	f.url = url
	return f
}

func (f *form) snapshot() *page.Snapshot {
	s := &page.Snapshot{URL: f.url, Document: "only"}
	for _, e := range f.elements {
		s.Elements = append(s.Elements, &e)
	}
	s.Link()
	return s
}

func (f *form) add(e Event) *form {
	e.Time = time.Unix(int64(2*len(f.events)), 0)
	f.events = append(f.events, e)
	return f
}

func (f *form) do(verb step.Verb, name, value string) *form {
	s, e := f.snapshot(), f.named(name)
	f.inputs++
	return f.add(Event{Kind: Acted, Of: f.inputs, Input: Input{Verb: verb, Value: value, Before: s, Target: s.Element(e.Number), Was: new(e.Value)}})
}

func (f *form) click(name string) *form { return f.do(step.Click, name, "") }
func (f *form) had(e Effects) *form     { return f.add(Event{Kind: Caused, Of: f.inputs, Effects: e}) }
func (f *form) rest() *form {
	return f.add(Event{Kind: Seen, Picture: &Picture{Snapshot: f.snapshot()}})
}
func (f *form) undo() *form { return f.add(Event{Kind: Undone}) }
func (f *form) save() *form { return f.click("Save").had(Requested | Wrote | Accepted).rest() }

func (f *form) toggle(name string) *form {
	f.click(name).named(name).State ^= page.Checked
	return f
}

// fill types into a field, which holds each of the texts in turn.
func (f *form) fill(name string, texts ...string) *form {
	f.do(step.Fill, name, f.named(name).Value)
	for _, text := range texts {
		f.holds(name, text).add(Event{Kind: Typed, Of: f.inputs, Text: text})
	}
	return f
}

func (f *form) intent() string {
	var all []string
	for _, a := range Intent(f.rest().add(Event{Kind: Ended}).events, func(Input) bool { return true }) {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(a.Verb, " ", cmp.Or(a.Target, &page.Element{}).Name, " ", a.Phrase, " ", a.Value)), " "))
	}
	return strings.Join(all, "; ")
}

func TestIntent(t *testing.T) {
	const long = "We leave on Monday at noon, from the north gate."
	cities := func() *form { return newForm().click("City").popup("listbox", "option", "Oslo", "Lisbon (LIS)") }
	sharing := func() *form { return newForm().click("Share").popup("dialog", "button", "Copy", "Cancel") }
	for name, c := range map[string]struct {
		form *form
		want string
	}{
		"typing with its corrections":  {newForm().click("Name").fill("Name", "A", "Ax", "A", "Ada").do(step.Press, "Name", "Tab").save(), "fill Name Ada; click Save"},
		"a field that is come back to": {newForm().fill("Name", "Ad").fill("Code", "7").fill("Name", "Ada"), "fill Name Ada; fill Code 7"},
		"a value that is put back":     {newForm().holds("Name", "Ada").fill("Name", "Bo").fill("Code", "7").fill("Name", "Ada"), "fill Code 7"},
		"typing that goes on later":    {newForm().fill("Name", "A").toggle("Urgent").add(Event{Kind: Typed, Of: 1, Text: "Ada"}), "fill Name Ada; check Urgent"},
		"two searches":                 {newForm().fill("Search", "a").toggle("Urgent").fill("Search", "b"), "fill Search a; check Urgent; fill Search b"},
		"two tags":                     {newForm().fill("Name", "red").holds("Name", "").fill("Name", "blue"), "fill Name red; fill Name blue"},
		"a longer text added to":       {newForm().holds("Notes", long).fill("Notes", long+" Bring tea."), "append Notes Bring tea."},
		"a word of a longer text":      {newForm().holds("Notes", long).fill("Notes", strings.Replace(long, "Monday", "Friday", 1)), "fill Notes Monday Friday"},

		"a click on nothing":                {newForm().click("New trip").click("Form").click("Help").rest().save(), "click Save"},
		"a text that a script makes a link": {newForm().click("New trip").had(OnRelease).at("/trip").rest(), "click New trip"},
		"a key that nothing heard":          {newForm().do(step.Press, "", "x").save(), "click Save"},
		"a tick that is taken back":         {newForm().toggle("Urgent").toggle("Urgent").save(), "click Save"},
		"ticks that were saved":             {newForm().toggle("Urgent").had(Wrote).toggle("Urgent").had(Wrote), "check Urgent; uncheck Urgent"},
		"a habit of double clicks":          {newForm().click("Save").had(Wrote).click("Save").add(Event{Kind: Doubled}).rest(), "click Save"},

		"a dropdown":            {cities().click("Oslo").closePopup().holds("City", "Oslo"), "set City Oslo"},
		"a dropdown by keys":    {cities().do(step.Press, "City", "ArrowDown").do(step.Press, "City", "Enter").closePopup().holds("City", "Oslo"), "set City Oslo"},
		"an autocomplete":       {cities().fill("City", "Li").click("Lisbon (LIS)").closePopup().holds("City", "Lisbon (LIS)"), "set City Lisbon"},
		"an option to add one":  {newForm().fill("City", "Rome").popup("listbox", "option", "Add it").click("Add it").closePopup(), "fill City Rome; click Add it"},
		"a list left unused":    {cities().do(step.Press, "City", "Escape").closePopup().save(), "click Save"},
		"a calendar, day first": {newForm().click("Day").popup("dialog", "button", "Next", "4").click("Next").click("4").closePopup().holds("Day", "04/11/2031"), "set Day 4 November 2031"},
		"a calendar, day last":  {newForm().click("Day").popup("dialog", "button", "11").click("11").closePopup().holds("Day", "04/11/2031"), "set Day 11 April 2031"},

		"a dialog that is cancelled":     {sharing().click("Cancel").closePopup().save(), "click Save"},
		"a dialog that was used":         {sharing().click("Copy").had(OnRelease).click("Cancel").closePopup(), "click Share; click Copy; click Cancel"},
		"a dialog that wrote on opening": {sharing().had(Wrote).click("Cancel").closePopup(), "click Share; click Cancel"},
		"a wrong turn":                   {newForm().click("Help").had(Requested).at("/help").rest().do(step.Back, "", "/form").at("/form").save(), "click Save"},
		"a form that was refused":        {newForm().fill("Code", "x").click("Save").had(Wrote|Refused).fill("Code", "7").save(), "fill Code 7; click Save"},
		"a form that is saved twice":     {newForm().fill("Code", "6").save().fill("Code", "7").save(), "fill Code 6; click Save; fill Code 7; click Save"},

		"undo":                       {newForm().fill("Name", "Ada").toggle("Urgent").click("New trip").undo().save(), "fill Name Ada; click Save"},
		"undo of a whole choice":     {cities().click("Oslo").closePopup().holds("City", "Oslo").rest().undo().save(), "click Save"},
		"undo past the start":        {newForm().fill("Name", "Ada").undo().undo().save(), "click Save"},
		"a chooser that got no file": {newForm().click("Share").had(Chooser).save(), "click Save"},
	} {
		if got := c.form.intent(); got != c.want {
			t.Errorf("%s is %q; want %q", name, got, c.want)
		}
	}
}

// However a person gets there, the steps leave the form as they did at each save, and save as often.
func TestTheIntentSavesWhatThePersonSaved(t *testing.T) {
	type state struct {
		texts  [2]string
		urgent bool
	}
	names := []string{"Name", "Code"}
	rapid.Check(t, func(t *rapid.T) {
		f := newForm()
		var want, got []state
		for range rapid.IntRange(0, 12).Draw(t, "inputs") {
			switch name := rapid.SampledFrom(names).Draw(t, "field"); rapid.IntRange(0, 5).Draw(t, "input") {
			case 0:
				f.fill(name, rapid.SliceOfN(rapid.StringMatching(`[ab]{0,2}`), 1, 3).Draw(t, "texts")...)
			case 1:
				f.toggle("Urgent")
			case 2:
				f.click(name)
			case 3:
				f.click("New trip")
			case 4:
				f.rest()
			default:
				f.save()
				want = append(want, state{[2]string{f.named("Name").Value, f.named("Code").Value}, f.named("Urgent").Is(page.Checked)})
			}
		}
		var now state
		for _, a := range Intent(f.events, func(Input) bool { return true }) {
			switch {
			case a.Verb == step.Fill:
				now.texts[slices.Index(names, a.Target.Name)] = a.Value
			case a.Verb.Is(step.Toggling):
				now.urgent = a.Verb == step.Check
			case a.Target.Name == "Save":
				got = append(got, now)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the steps save %v; the person saved %v", got, want)
		}
	})
}
