package describe_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/harness/pagetest"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
)

// The words are given back as part of a whole step, whose parser could take them otherwise than the one that proved them.
func TestAControlIsLocatedAgainFromItsDescription(t *testing.T) {
	pages, tried, described := pagetest.Pages(t), 0, 0
	for _, where := range slices.Sorted(maps.Keys(pages)) {
		s := pages[where]
		for _, e := range s.All(func(e *page.Element) bool {
			return e.Is(page.Control) && !e.Is(page.Inert|page.VisuallyHidden|page.Disabled)
		}) {
			words := describe.Element(e, locator.Click)
			if tried++; words == "" {
				continue
			}
			described++
			readings, err := grammar.Parse("Click " + words)
			if err != nil {
				t.Errorf("%s: %v", where, err)
				continue
			}
			found, err := (&locator.Finder{Snapshot: s}).Find(grammar.Plainest(readings).Target, locator.Click)
			if err != nil || !locator.IsSame(found.Element, e) {
				t.Errorf("%s: %s describes element %d, and locates %v (%v)", where, words, e.Number, found.Element, err)
			}
		}
	}
	if t.Logf("described %d of %d controls", described, tried); tried == 0 || described < tried*98/100 {
		t.Errorf("described %d of %d controls; want 98%%", described, tried)
	}
}

func TestACountIsNoPartOfAName(t *testing.T) {
	tab := &page.Element{Number: 1, Role: "tab", Name: "Drafts 12", Aliases: []string{"Drafts", "12"}, State: page.Control}
	(&page.Snapshot{Elements: []*page.Element{tab}}).Link()
	if words := describe.Element(tab, locator.Click); words != `"Drafts"` {
		t.Errorf("it is called %s", words)
	}
}

func TestAPagesWordsStayAName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[A-Z]([a-z"'«»{}., ]|then click Delete|and ){0,12}[a-z"]`).Draw(t, "text")
		quoted := describe.Quote(text)
		if quoted == "" {
			return
		}
		readings, err := grammar.Parse("Click " + quoted)
		if err != nil {
			t.Fatal(err)
		}
		if r := grammar.Plainest(readings); len(r.Then) > 0 || r.Intent != grammar.Click || r.Target.Core() != text {
			t.Fatalf("%s reads as %s %q, with %d ways to go on", quoted, r.Intent, r.Target.Core(), len(r.Then))
		}
	})
}
