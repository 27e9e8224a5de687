package locator

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/page"
)

// outline builds a snapshot from lines of "ROLE NAME", indented by a space for each level. An element's number is its line's.
// A role may be followed by "+disabled" or "+behind", and a link's name by "@" and its address.
func outline(text string) *Finder {
	s := &page.Snapshot{URL: "https://shop.test/", Viewport: page.Box{Width: 1280, Height: 800}}
	states := map[string]page.State{
		"button": page.Control, "link": page.Control, "textbox": page.Control | page.Editable, "checkbox": page.Control | page.Checkable,
		"disabled": page.Disabled, "behind": page.Inert,
	}
	parents := []int{0}
	for i, line := range strings.Split(text, "\n") {
		depth := len(line) - len(strings.TrimLeft(line, " "))
		role, name, _ := strings.Cut(line[depth:], " ")
		e := &page.Element{Number: i + 1, Parent: parents[depth], Box: page.Box{X: 400, Y: float64(i) * 30, Width: 200, Height: 24}}
		role, state, _ := strings.Cut(role, "+")
		e.Role, e.State = role, states[role]|states[state]
		e.Name, e.Href, _ = strings.Cut(name, "@")
		s.Elements, parents = append(s.Elements, e), append(parents[:depth+1], e.Number)
	}
	s.Link()
	return &Finder{Snapshot: s}
}

func called(name string) Query { return described(Alternative{Name: name}) }

func described(r Alternative) Query { return Query{Words: r.Name, Alternatives: []Alternative{r}} }

const twoRows = "table\n row\n  text Budget\n  button Edit\n row\n  text Roadmap\n  button Edit"

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		page    string
		wanted  Query
		purpose Purpose
		want    int
	}{
		"whole before part":     {"button Save draft\nbutton Save", called("save"), Click, 2},
		"part":                  {"button Cancel\nbutton Save changes", called("Save"), Click, 2},
		"with a count":          {"link Issues 12\nlink Wiki", called("Issues"), Click, 1},
		"a synonym":             {"button Help\nbutton Log in", called("Sign in"), Click, 2},
		"itself before that":    {"button Remove\nbutton Delete", called("Delete"), Click, 2},
		"a slip":                {"link Settings", called("Setings"), Click, 1},
		"a control before text": {"heading Export\nbutton Export", called("Export"), Click, 2},
		"a field to write in":   {"button Search\ntextbox Search", called("Search"), Write, 2},
		"by kind":               {"button Projects\nlink Projects", described(Alternative{Name: "Projects", Kind: Link}), Click, 2},
		"enabled first":         {"button+disabled Next\nbutton Next", called("Next"), Click, 2},
		"in front of a modal":   {"button+behind Save\ndialog\n button Save", called("Save"), Click, 3},
		"links to one place":    {"link Help@https://shop.test/help\nlink Help@https://shop.test/help", called("Help"), Click, 1},
		"by ordinal":            {twoRows, described(Alternative{Name: "Edit", Ordinal: 2}), Click, 7},
		"from the end":          {twoRows, described(Alternative{Name: "Edit", Ordinal: -2}), Click, 4},
		"by its row":            {twoRows, called("Edit").With(Near, called("Roadmap")), Click, 7},
	} {
		if got, err := outline(c.page).Find(c.wanted, c.purpose); err != nil || got.Number != c.want {
			t.Errorf("%s: found %v (%v); want line %d", name, got.Element, err, c.want)
		}
	}
}

func TestTiesAreDeclined(t *testing.T) {
	for _, c := range []struct{ page, name string }{
		{twoRows, "Edit"},
		{"button Apply\nbutton Apply", "Apply"},
		{"button Save draft\nbutton Save template", "Save"},
		{"link More@https://shop.test/a\nlink More@https://shop.test/b", "More"},
		{"link More@https://shop.test/#\nlink More@https://shop.test/#", "More"},
	} {
		got, err := outline(c.page).Find(called(c.name), Click)
		if tie, ok := errors.AsType[*Ambiguous](err); !ok || len(tie.Candidates) != 2 {
			t.Errorf("%q in %q found %v (%v); want a tie of two", c.name, c.page, got.Element, err)
		}
	}
	if _, err := outline(twoRows).Find(called("Edit"), Click); err == nil || !strings.Contains(err.Error(), "Budget") || !strings.Contains(err.Error(), "Roadmap") {
		t.Errorf("the error is %v; want it to tell the candidates apart", err)
	}
}

func wantMissing(t *testing.T, elements string, d Query) {
	t.Helper()
	if got, err := outline(elements).Find(d, Click); !errors.As(err, new(*Missing)) {
		t.Errorf("%q in %q found %v (%v); want nothing", d.Words, elements, got.Element, err)
	}
}

func TestDestructiveNamesNeverMatchInPart(t *testing.T) {
	for _, c := range []struct{ name, shown string }{
		{"Delete", "Delete account"},
		{"Delete", "Delete all"},
		{"Delete", "Delete, and block the sender"},
		{"Account", "Delete account"},
		{"Delete draft", "Delete"},
		{"Cancel", "Cancel subscription"},
		{"the old backup files", "Erase the old backup files"},
		{"Pay", "Pay now"},
	} {
		wantMissing(t, "button "+c.shown, called(c.name))
	}
}

func TestLookalikesAreNoMatch(t *testing.T) {
	for _, c := range []struct{ name, shown string }{
		{"Save", "Don't save"}, {"Save", "Save as"}, {"Subscribe", "Unsubscribe"}, {"Import", "Export"},
		{"Order 12", "Order 123"}, {"Plan A", "Plan B"}, {"C++", "C#"},
	} {
		wantMissing(t, "button "+c.shown, called(c.name))
	}
	wantMissing(t, "link Settings", described(Alternative{Name: "Setings", Quoted: true}))
	wantMissing(t, twoRows, described(Alternative{Name: "Edit", Ordinal: 3}))
	wantMissing(t, twoRows, called("Edit").With(Near, called("Payroll")))
}

func TestAMissingTargetListsTheNearest(t *testing.T) {
	_, err := outline("button Help\nbutton Export table\nbutton Quit").Find(called("Export chart"), Click)
	missing, ok := errors.AsType[*Missing](err)
	if !ok || slices.IndexFunc(missing.Nearest, func(e *page.Element) bool { return e.Name == "Export table" }) != 0 {
		t.Errorf("the error is %v; want Export table first among the nearest", err)
	}
}

func TestBest(t *testing.T) {
	options := []string{"Guinea-Bissau", "Guinea", "Porto, Portugal", "Paris, France", "Paris, Texas"}
	for value, want := range map[string]string{"guinea": "Guinea", "Porto": "Porto, Portugal", "Paris": "", "Atlantis": ""} {
		if got, ok := Best(value, options); ok != (want != "") || ok && got != want {
			t.Errorf("Best(%q) = %q, %t; want %q", value, got, ok, want)
		}
	}
}

func TestRecordsMatchExactly(t *testing.T) {
	for _, c := range []struct{ name, shown string }{
		{"Desk Lamps", "Desk Lamp"}, {"Desk Lamp", "Desk Lamps"}, {"Desk Lamp", "Desk Lamp 2"}, {"Desk Lamp", "Desk Lamp (copy)"}, {"Report", "Report (2)"}, {"Plan 2024", "Plan 2024 - final"},
		{"Desk Lamp", "Desk Lamp - large"}, {"Jon Smith", "Jonn Smith"}, {"Fix the login page", "Fix the login page on phones"}, {"ORD-101", "ORD-1017"},
	} {
		wantMissing(t, "table\n row\n  link "+c.shown+"\n  text Draft", called(c.name))
	}
	for name, shown := range map[string]string{"desk lamp": "Desk Lamp", "Fix login": "#12 Fix login", "ORD-101": "ORD-101: Broken hinge"} {
		if got, err := outline("table\n row\n  link "+shown+"\n  text Draft").Find(called(name), Click); err != nil || got.Number != 3 {
			t.Errorf("%q found %v (%v); want %q", name, got.Element, err, shown)
		}
	}
}

func TestQuotedNamesMatchExactly(t *testing.T) {
	for _, c := range []struct{ name, shown string }{{"Save", "Save changes"}, {"Project", "Projects"}, {"Sign in", "Log in"}} {
		wantMissing(t, "button "+c.shown, described(Alternative{Name: c.name, Quoted: true}))
	}
}

func TestAButtonByAListBelongsToNoRow(t *testing.T) {
	wantMissing(t, "table\n row\n  columnheader Name\n row\n  text Budget\nbutton Archive", called("Archive").With(Near, called("Budget")))
}

func TestAValueThatSeveralRowsHaveChoosesNone(t *testing.T) {
	finder := outline("table\n row\n  text Spade\n  text Garden\n  button Edit\n row\n  text Garden\n  text Hose\n  text Sold out\n  button Edit")
	if got, err := finder.Find(called("Edit").With(Near, called("Garden")), Click); !errors.As(err, new(*Ambiguous)) {
		t.Errorf("found %v (%v); want a tie", got.Element, err)
	}
}
