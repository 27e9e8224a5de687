package guard

import (
	"testing"

	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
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
		if question := New(Rules{Task: task}).Consent(run.Action{Verb: run.Click, By: run.Model}, &c.control, s); (question != "") != c.asks {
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
	if bounds := New(Rules{}).Bounds(run.Action{Verb: run.Click, By: run.Model}, link, s); bounds == nil || bounds("http://127.0.0.1:3001/") == nil {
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
		for _, drag := range []run.Action{{Destination: 2}, {To: &run.Point{X: 120, Y: 120}}} {
			drag.Verb, drag.By = run.Drag, run.Model
			if question := New(Rules{Task: c.task}).Consent(drag, card, s); (question != "") != c.asks {
				t.Errorf("for %q, a drag onto %s raises the question %q", c.task, &c.onto, question)
			}
		}
	}
}
