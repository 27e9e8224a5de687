package page

import (
	"fmt"
	"testing"
)

func snapshotOf(elements ...Element) *Snapshot {
	s := &Snapshot{Title: "Orders", URL: "https://shop.test/", Document: "one", Viewport: Box{Width: 1280, Height: 800}}
	for _, e := range elements {
		s.Elements = append(s.Elements, &e)
	}
	s.Link()
	return s
}

func buttonNamed(number int, name string, state State) Element {
	return Element{Number: number, Role: "button", Name: name, State: Control | state}
}

func textSaying(number int, words string, state State) Element {
	return Element{Number: number, Role: "text", Name: words, State: state}
}

func TestDiff(t *testing.T) {
	type elements = []Element
	save, ticker := buttonNamed(1, "Save", 0), Element{Number: 5, Role: "generic", State: Volatile}
	inside := func(parent int, e Element) Element { e.Parent = parent; return e }
	for name, c := range map[string]struct {
		before, after elements
		want          string
	}{
		"nothing":              {elements{save}, elements{save}, "+[] -[] ~[]"},
		"new text":             {elements{save}, elements{save, textSaying(2, "Saved", 0)}, `+[text "Saved"] -[] ~[]`},
		"removed":              {elements{save}, nil, `+[] -[button "Save"] ~[]`},
		"renamed":              {elements{save}, elements{buttonNamed(1, "Saved", 0)}, `+[] -[] ~[button "Saved"]`},
		"disabled":             {elements{save}, elements{buttonNamed(1, "Save", Disabled)}, `+[] -[] ~[button "Save"]`},
		"focused":              {elements{save}, elements{buttonNamed(1, "Save", Focused)}, "+[] -[] ~[]"},
		"redrawn alike":        {elements{save}, elements{buttonNamed(7, "Save", 0)}, "+[] -[] ~[]"},
		"one more of the same": {elements{save}, elements{save, buttonNamed(2, "Save", 0)}, `+[button "Save"] -[] ~[]`},
		"one fewer, redrawn":   {elements{save, buttonNamed(2, "Save", 0)}, elements{buttonNamed(3, "Save", 0)}, `+[] -[button "Save"] ~[]`},
		"revealed":             {elements{textSaying(2, "Done", VisuallyHidden)}, elements{textSaying(2, "Done", 0)}, `+[text "Done"] -[] ~[]`},
		"added out of sight":   {nil, elements{textSaying(2, "Done", VisuallyHidden)}, "+[] -[] ~[]"},
		"a tooltip":            {nil, elements{{Number: 2, Role: "tooltip"}, inside(2, textSaying(3, "Tip", 0))}, "+[] -[] ~[]"},
		"a clock":              {elements{textSaying(2, "10:00", 0)}, elements{textSaying(2, "10:01", Volatile)}, "+[] -[] ~[]"},
		"a ticker's old entry": {elements{ticker, inside(5, textSaying(6, "Up 1", 0))}, elements{ticker, inside(5, textSaying(7, "Up 2", Volatile))}, "+[] -[] ~[]"},
	} {
		change := Diff(snapshotOf(c.before...), snapshotOf(c.after...))
		got := fmt.Sprintf("+%v -%v ~%v", change.Appeared, change.Vanished, change.Altered)
		if got != c.want || change.Empty() != (c.want == "+[] -[] ~[]") {
			t.Errorf("%s: the change is %s; want %s", name, got, c.want)
		}
	}
}

func TestNumbersMeanNothingAcrossDocuments(t *testing.T) {
	after := snapshotOf(buttonNamed(1, "Undo", 0))
	after.Document = "two"
	if change := Diff(snapshotOf(buttonNamed(1, "Save", 0)), after); len(change.Appeared) != 1 || len(change.Vanished) != 1 || len(change.Altered) != 0 {
		t.Errorf("the change is %v; want one button gone and another come", change)
	}
}
