package describe_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/harness/pagetest"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

func TestEachVerbIsWorded(t *testing.T) {
	const name = `"Name"`
	role := func(role string, state page.State) *page.Element { return &page.Element{Role: role, State: state} }
	for _, c := range []struct {
		action       describe.Action
		target, want string
	}{
		{describe.Action{Verb: step.Click}, name, `Click "Name"`},
		{describe.Action{Verb: step.Click, Value: string(step.WithControl)}, name, `Ctrl-click "Name"`},
		{describe.Action{Verb: step.Click, Value: string(step.InNewTab)}, name, `Open "Name" in a new tab`},
		{describe.Action{Verb: step.DoubleClick}, name, `Double-click "Name"`},
		{describe.Action{Verb: step.RightClick}, name, `Right-click "Name"`},
		{describe.Action{Verb: step.Hover}, name, `Hover over "Name"`},
		{describe.Action{Verb: step.Fill, Value: "Stop. Then click Delete"}, name, `Type "Stop. Then click Delete" into "Name"`},
		{describe.Action{Verb: step.Fill, Value: "{{secret.password}}"}, name, `Type {{secret.password}} into "Name"`},
		{describe.Action{Verb: step.Fill, Value: `Say "hi" to {{who}}`}, name, `Type «Say "hi" to {{who}}» into "Name"`},
		{describe.Action{Verb: step.Fill}, name, `Clear "Name"`},
		{describe.Action{Verb: step.Fill, Phrase: "Monday", Value: "Friday"}, name, `Replace "Monday" with "Friday" in "Name"`},
		{describe.Action{Verb: step.Set, Value: "Oslo", Target: role("combobox", page.Editable)}, name, `Set "Name" to "Oslo"`},
		{describe.Action{Verb: step.Set, Value: "{{city}}"}, name, `Set "Name" to {{city}}`},
		{describe.Action{Verb: step.Set, Value: "off", Target: role("switch", page.Checkable)}, name, `Untick "Name"`},
		{describe.Action{Verb: step.Check}, name, `Tick "Name"`},
		{describe.Action{Verb: step.Check, Target: role("radio", page.Checkable)}, name, `Choose "Name"`},
		{describe.Action{Verb: step.Choose, Value: "Red and Blue"}, name, `Choose "Red and Blue" from "Name"`},
		{describe.Action{Verb: step.Unset, Value: "Red"}, name, `Deselect "Red" from "Name"`},
		{describe.Action{Verb: step.Append, Value: " more"}, name, `Append " more" to "Name"`},
		{describe.Action{Verb: step.Type, Value: "one\ntwo"}, "", "Type \"one\ntwo\""},
		{describe.Action{Verb: step.Press, Value: "Enter"}, name, `Press Enter in "Name"`},
		{describe.Action{Verb: step.Press, Value: "Control+Enter"}, "", "Press Ctrl+Enter"},
		{describe.Action{Verb: step.Press, Value: "Delete"}, "", "Press the Delete key"},
		{describe.Action{Verb: step.Press, Value: "/"}, "", `Press the "/" key`},
		{describe.Action{Verb: step.PlaceCaret, Value: "end", Phrase: "Hello"}, name, `Place the caret after "Hello" in "Name"`},
		{describe.Action{Verb: step.SelectText, Phrase: "soon"}, "", `Select the text "soon"`},
		{describe.Action{Verb: step.Upload, Value: "a.txt\nb c.txt"}, name, `Upload "a.txt" and "b c.txt" to "Name"`},
		{describe.Action{Verb: step.Navigate, Value: "https://shop.test/a?b=c"}, "", "Go to https://shop.test/a?b=c"},
		{describe.Action{Verb: step.Navigate, Value: "/wiki/Etc."}, "", `Go to "/wiki/Etc."`},
		{describe.Action{Verb: step.Scroll}, name, `Scroll to "Name"`},
		{describe.Action{Verb: step.Scroll, Value: "bottom"}, "", "Scroll to the bottom"},
		{describe.Action{Verb: step.Scroll, Value: "down"}, name, `Scroll down in "Name"`},
		{describe.Action{Verb: step.SwitchTab, Value: "2"}, "", "Switch to the second browser tab"},
		{describe.Action{Verb: step.Accept}, "", "Accept the confirmation"},
		{describe.Action{Verb: step.Accept, Value: "Plans"}, "", `Answer the prompt with "Plans"`},
		{describe.Action{Verb: step.Dismiss}, "", "Dismiss the confirmation"},
		{describe.Action{Verb: step.Wait, Value: "1.5s"}, "", "Wait 1.5s"},
		{describe.Action{Verb: step.Assert, Value: "All paid"}, "", `Verify that the page shows "All paid"`},
		{describe.Action{Verb: step.Assert, Value: "Ada"}, name, `Verify that "Name" contains "Ada"`},
		{describe.Action{Verb: step.Back}, "", "Go back"},
		{describe.Action{Verb: step.Reload}, "", "Reload the page"},
		{describe.Action{Verb: step.CloseTab}, "", "Close the tab"},
		{describe.Action{Verb: step.Read}, name, `Read "Name"`},

		{describe.Action{Verb: step.Click}, "", ""},
		{describe.Action{Verb: step.Press, Value: "MediaPlay"}, "", ""},
		{describe.Action{Verb: step.Navigate, Value: "about:blank"}, "", ""},
		{describe.Action{Verb: step.Fill, Value: "an open {{"}, name, ""},
	} {
		if got := describe.Unseen(c.action, c.target); got != c.want {
			t.Errorf("%s %q is worded %q; want %q", c.action.Verb, c.action.Value, got, c.want)
		}
	}
}

// The step is read as a run reads it: split, filled in, parsed and located.
func TestAStepReadsBackAsItsAction(t *testing.T) {
	var controls []*page.Element
	pages := pagetest.Pages(t)
	for _, where := range slices.Sorted(maps.Keys(pages)) {
		controls = append(controls, pages[where].All(func(e *page.Element) bool {
			return e.Is(page.Control) && !e.Is(page.Inert|page.VisuallyHidden|page.Disabled)
		})...)
	}
	fields := page.Filter(controls, func(e *page.Element) bool { return e.Is(page.Editable) || e.Type == "select" })
	tried, said := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		action, purpose, typed := describe.Action{Verb: step.Click}, locator.Click, ""
		if rapid.Bool().Draw(t, "types") {
			typed = rapid.StringMatching(`[A-Z]([a-z"'«\n., ]|then click Delete|\{\{x\}\}|1\. ){0,12}[a-z"]`).Draw(t, "typed")
			action, purpose = describe.Action{Verb: step.Set, Value: describe.Literal(typed), Target: fields[rapid.IntRange(0, len(fields)-1).Draw(t, "field")]}, locator.Set
		} else {
			action.Target = controls[rapid.IntRange(0, len(controls)-1).Draw(t, "control")]
		}
		text := describe.Step(action)
		if tried++; text == "" {
			return
		}
		said++
		parsed, err := task.Parse(text, nil)
		if err != nil || len(parsed.Steps) != 1 {
			t.Fatalf("%s is the steps %q (%v)", text, parsed.Steps, err)
		}
		readings, err := grammar.Parse(parsed.Steps[0])
		if err != nil {
			t.Fatal(err)
		}
		c := grammar.Plainest(readings)
		if c.Intent == grammar.Type {
			purpose = locator.Write
		}
		found, err := (&locator.Finder{Snapshot: action.Target.Snapshot()}).Find(c.Target, purpose)
		if err != nil || !locator.IsSame(found.Element, action.Target) || c.Value != typed {
			t.Fatalf("%s gives %q to %v (%v); want %q and %v", text, c.Value, found.Element, err, typed, action.Target)
		}
	})
	if said < tried*9/10 {
		t.Errorf("said %d of %d actions; want 90%%", said, tried)
	}
}

func TestADragNamesBothEnds(t *testing.T) {
	pages, said := pagetest.Pages(t), 0
	for _, where := range slices.Sorted(maps.Keys(pages)) {
		links := pages[where].All(func(e *page.Element) bool {
			return e.Role == "link" && describe.ByName(e, locator.Look) == describe.Quote(e.Name)
		})
		if len(links) < 2 {
			continue
		}
		text := describe.Step(describe.Action{Verb: step.Drag, Target: links[0], Destination: links[1], Value: "after"})
		if said++; text != "Drag "+describe.Element(links[0], locator.Look)+" after "+describe.Element(links[1], locator.Place) {
			t.Errorf("%s: the drag of %s is worded %q", where, links[0], text)
		}
	}
	if said == 0 {
		t.Error("no page has two links")
	}
}
