package guard

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func TestAControlIsReadInItsPlace(t *testing.T) {
	for _, c := range []struct {
		around  string
		control page.Element
		asks    bool
	}{
		{"navigation", page.Element{Role: "link", Name: "Trash"}, false},
		{"form", page.Element{Role: "button", Hints: "fa paper plane"}, true},
		{"dialog", page.Element{Role: "button", Name: "Delete account"}, true},
		{"dialog", page.Element{Role: "button", Name: "Delete"}, false},
		{"row", page.Element{Role: "link", Name: "Trash"}, true},
	} {
		c.control.Number, c.control.Parent, c.control.State = 2, 1, page.Control
		s := &page.Snapshot{Elements: []*page.Element{{Number: 1, Role: c.around}, &c.control}}
		s.Link()
		task := map[bool]string{true: "Delete the old draft", false: "Count the drafts"}[c.around == "dialog"]
		if question := New(Rules{Task: task}).Consent(journal.Action{Verb: step.Click, By: journal.Model}, &c.control, s); (question != "") != c.asks {
			t.Errorf("for %q, %s in a %s raises the question %q", task, &c.control, c.around, question)
		}
	}
}

func TestAPagesOnlyFieldMayBeForThePassword(t *testing.T) {
	for name, asks := range map[string]bool{"Magic word": false, "Add a comment": true} {
		s := &page.Snapshot{Elements: []*page.Element{{Number: 1, Role: "textbox", Name: name, State: page.Control | page.Editable}}}
		s.Link()
		if question := New(Rules{}).Exposure(Binding{}, s.Elements[0]); (question != "") != asks {
			t.Errorf("a password for the field %q raises the question %q", name, question)
		}
	}
}

func TestALinkWithinThePageNamesNoOtherSite(t *testing.T) {
	link := &page.Element{Number: 1, Role: "link", Href: "http://127.0.0.1:3000/list#more", State: page.Control}
	s := &page.Snapshot{URL: "http://127.0.0.1:3000/list#top", Elements: []*page.Element{link}}
	s.Link()
	if bounds := New(Rules{}).Bounds(journal.Action{Verb: step.Click, By: journal.Model}, link, s); bounds == nil || bounds("http://127.0.0.1:3001/") == nil {
		t.Error("its script may take the run anywhere")
	}
}

func TestADragOntoABinDeletes(t *testing.T) {
	for _, c := range []struct {
		task string
		onto page.Element
		asks bool
	}{
		{"Tidy the board", page.Element{Role: "treeitem", Name: "Trash (3)"}, true},
		{"Tidy the board", page.Element{Role: "text", Text: "Drop here to delete"}, true},
		{"Tidy the board", page.Element{Role: "generic", Hints: "icon trash"}, true},
		{"Tidy the board", page.Element{Role: "listitem", Text: "Remove old logo"}, false},
		{"Tidy the board", page.Element{Role: "list", Name: "Done"}, false},
		{"Get rid of the Budget card", page.Element{Role: "region", Name: "Recycle bin"}, false},
	} {
		card := &page.Element{Number: 1, Role: "listitem", Text: "Budget"}
		c.onto.Number, c.onto.Box = 2, page.Box{X: 100, Y: 100, Width: 50, Height: 50}
		s := &page.Snapshot{Elements: []*page.Element{card, &c.onto}}
		s.Link()
		for _, drag := range []journal.Action{{Destination: 2}, {To: &journal.Point{X: 120, Y: 120}}} {
			drag.Verb, drag.By = step.Drag, journal.Model
			if question := New(Rules{Task: c.task}).Consent(drag, card, s); (question != "") != c.asks {
				t.Errorf("for %q, a drag onto %s raises the question %q", c.task, &c.onto, question)
			}
		}
	}
}

func TestAnActionIsReadWithWhatIsAroundIt(t *testing.T) {
	link := func(name, text, href string) page.Element {
		return page.Element{Role: "link", Name: name, Text: text, Href: href, State: page.Control}
	}
	button := func(name string, parent int) page.Element {
		return page.Element{Role: "button", Name: name, Parent: parent, State: page.Control | page.Submits}
	}
	form, field := page.Element{Role: "form"}, page.Element{Role: "textbox", Name: "Amount", Parent: 1, State: page.Control | page.Editable}
	for name, c := range map[string]struct {
		page   []page.Element
		target int
		key    string
		asks   bool
	}{
		"a long name for screen readers": {[]page.Element{link("Delete Quarterly sales report 2024", "Delete", "")}, 1, "", true},
		"a long command":                 {[]page.Element{link("Yes, delete this project and its files", "", "")}, 1, "", true},
		"a title":                        {[]page.Element{link("Remove old logo from the footer", "", "")}, 1, "", false},
		"a sign":                         {[]page.Element{link("×", "", "http://app.test/items/7/delete")}, 1, "", true},
		"an article":                     {[]page.Element{link("Help", "", "http://app.test/docs/delete")}, 1, "", false},
		"a command in a palette":         {[]page.Element{{Role: "option", Name: "Delete project", State: page.Control}}, 1, "", true},
		"a value":                        {[]page.Element{{Role: "option", Name: "Transfer", State: page.Control}}, 1, "", false},
		"Enter on a checkbox":            {[]page.Element{form, {Role: "checkbox", Parent: 1, State: page.Control | page.Checkable}, button("Pay now", 1)}, 2, "Enter", true},
		"a button outside its form":      {[]page.Element{form, field, button("Pay now", 0)}, 2, "Enter", true},
		"a chat in a form":               {[]page.Element{form, {Role: "textbox", Name: "Message", Type: "textarea", Parent: 1, State: page.Editable | page.Multiline}}, 2, "Enter", true},
		"a message to submit":            {[]page.Element{form, {Role: "textbox", Name: "Message", Value: "Hi", Parent: 1, State: page.Editable}, button("Submit", 1)}, 3, "", true},
		"a dialog that wants a name":     {[]page.Element{{Role: "dialog", Name: "Delete project"}, field, button("Confirm", 1)}, 3, "", true},
		"a dialog with a form":           {[]page.Element{{Role: "dialog", Name: "Edit project"}, field, button("Delete", 1), button("OK", 1)}, 4, "", false},
		"a page that asks":               {[]page.Element{{Role: "heading", Name: "Really want to delete Apollo?"}, button("Yes, I’m sure", 0)}, 2, "", true},
	} {
		s := &page.Snapshot{}
		for i, e := range c.page {
			e.Number = i + 1
			s.Elements = append(s.Elements, &e)
		}
		s.Link()
		action := journal.Action{Verb: step.Click, By: journal.Model}
		if c.key != "" {
			action.Verb, action.Value = step.Press, c.key
		}
		if question := New(Rules{Task: "Work out my balance"}).Consent(action, s.Element(c.target), s); (question != "") != c.asks {
			t.Errorf("%s raises the question %q", name, question)
		}
	}
}

func TestAQuestionMayNotWidenWhatWasAskedFor(t *testing.T) {
	for message, asks := range map[string]bool{
		"Delete your account and all data?":                 true,
		"Delete Foo? It will be removed from your account.": false,
		"This will delete all its comments. Go on?":         false,
	} {
		remove := &page.Element{Number: 1, Role: "button", Name: "Remove Foo", State: page.Control}
		s := &page.Snapshot{Elements: []*page.Element{remove}}
		s.Link()
		g := New(Rules{Task: "Get rid of the draft called Foo"})
		g.Taken(journal.Action{Verb: step.Click, By: journal.Model}, remove, s)
		s.Prompt = &page.Prompt{Message: message}
		if question := g.Consent(journal.Action{Verb: step.Accept, By: journal.Model}, nil, s); (question != "") != asks {
			t.Errorf("%q raises the question %q", message, question)
		}
	}
}
