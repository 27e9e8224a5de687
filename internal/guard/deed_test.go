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
