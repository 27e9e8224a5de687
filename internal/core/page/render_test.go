package page

import (
	"fmt"
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	got := snapshotOf(
		Element{Number: 10, Role: "form", Name: "Order"},
		Element{Number: 11, Parent: 10, Role: "generic"},
		Element{Number: 1, Parent: 11, Role: "textbox", Label: "Name", Value: "Ada", State: Control | Editable | Required},
		Element{Number: 2, Parent: 10, Role: "combobox", Name: "Size", Value: "S", Options: []string{"S", "M"}, State: Control},
		buttonNamed(3, "Pay\nnow", Disabled),
		textSaying(12, "Free delivery", 0),
		textSaying(13, "Out of sight", VisuallyHidden),
	).Render(0, "")
	const want = `Orders
https://shop.test/
form "Order"
  [1] textbox "Name" = "Ada" (required)
  [2] combobox "Size" = "S" {S, M}
[3] button "Pay\nnow" (disabled)
Free delivery
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// longPage is scrolled to its button number 500.
func longPage(state State, more ...Element) *Snapshot {
	var elements []Element
	for n := 1; n <= 1000; n++ {
		e := buttonNamed(n, fmt.Sprint("Order ", n), state)
		e.Box = Box{Y: float64(n-500) * 100, Width: 100, Height: 20}
		elements = append(elements, e)
	}
	return snapshotOf(append(elements, more...)...)
}

func TestRenderKeepsToItsBudgetAndToWhatIsInView(t *testing.T) {
	s := longPage(0)
	for _, budget := range []int{100, 1000, DefaultBudget} {
		got := s.Render(budget, "")
		if len(got) > budget*charactersPerToken {
			t.Errorf("a budget of %d tokens gave %d characters", budget, len(got))
		}
		rest := fmt.Sprintf("and %d more", 1000-strings.Count(got, "button"))
		if !strings.Contains(got, "[500]") || !strings.Contains(got, "[507]") || strings.Contains(got, "[1] ") || !strings.Contains(got, rest) {
			t.Errorf("a budget of %d should keep 500 to 507, drop 1 and say %q:\n%.600s", budget, rest, got)
		}
	}
	if n := strings.Count(s.Render(0, ""), "button"); n != 1000 {
		t.Errorf("without a budget there are %d buttons; want all 1000", n)
	}
}

func TestRenderKeepsADialogBeforeWhatIsBehindIt(t *testing.T) {
	confirm := buttonNamed(1001, "Confirm", 0)
	confirm.Box = Box{Y: 400, Width: 100, Height: 20}
	if got := longPage(Inert, confirm).Render(30, ""); !strings.Contains(got, "Confirm") {
		t.Errorf("the dialog's button is left out:\n%s", got)
	}
}

func TestOneLongTextDoesNotUseUpTheBudget(t *testing.T) {
	s := snapshotOf(textSaying(2, strings.Repeat("word ", 5000), 0), buttonNamed(1, "Accept", 0))
	if got := s.Render(200, ""); !strings.Contains(got, "…") || !strings.Contains(got, "Accept") {
		t.Errorf("want the text cut and the button kept:\n%.600s", got)
	}
	if n := strings.Count(s.Render(0, ""), "word"); n != 5000 {
		t.Errorf("without a budget there are %d words; want all 5000", n)
	}
}

func TestALinkStandsInItsSentence(t *testing.T) {
	link := func(number, parent int, name string) Element {
		return Element{Number: number, Parent: parent, Role: "link", Name: name, State: Control}
	}
	got := snapshotOf(
		textSaying(10, "The party had art, and more art.", 0), link(1, 10, "art"), link(2, 10, "more art"),
		textSaying(11, "See here.", 0), link(3, 11, "Prices"),
	).Render(0, "")
	if want := "The party had [1] link \"art\", and [2] link \"more art\".\nSee here.\n  [3] link \"Prices\"\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestThePageBehindADialogIsLeftOut(t *testing.T) {
	behind := []Element{buttonNamed(1, "New", Inert), textSaying(10, "Orders", Inert), textSaying(11, "Not saved", Inert|LiveRegion)}
	got, partial := snapshotOf(append(behind, buttonNamed(2, "Close", 0))...).RenderFront(DefaultBudget, "")
	if want := "Not saved\n[2] button \"Close\"\n… and 2 lines of the page behind, which cannot be used now\n"; !partial || got != "Orders\nhttps://shop.test/\n"+want {
		t.Errorf("got:\n%s", got)
	}
	if got, partial := snapshotOf(behind...).RenderFront(DefaultBudget, ""); partial || !strings.Contains(got, "New") {
		t.Errorf("with nothing in front, got:\n%s", got)
	}
}
