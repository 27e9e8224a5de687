package page

import (
	"fmt"
	"strings"
	"testing"
)

func headingOf(number, level int, name string) Element {
	return Element{Number: number, Role: "heading", Level: level, Name: name}
}

func article() *Snapshot {
	return snapshotOf(
		headingOf(1, 2, "History"), textSaying(2, "The café opened in 1911.", 0),
		headingOf(3, 3, "War years"), textSaying(4, "In 1940 the Cafe closed.", 0),
		headingOf(5, 2, "Today"), buttonNamed(6, "Book a table", 0), textSaying(7, "A hidden cafe", VisuallyHidden),
	)
}

func TestSearch(t *testing.T) {
	for words, want := range map[string]string{
		"CAFE": `2 lines have "CAFE"; the first 2:
[2] The café opened in 1911. (under "History")
[4] In 1940 the Cafe closed. (under "War years")
`,
		"closed 1940": `"closed 1940"; the first 1:
[4] In 1940 the Cafe closed. (under "War years")
`,
		"book": `[6] button "Book a table" (under "Today")` + "\n",
		"tea":  `No line of the page has "tea".` + "\n",
	} {
		if got := article().Search(words, 100); !strings.HasSuffix(got, want) {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
	}
}

func TestSearchCountsWhatItHasNoRoomFor(t *testing.T) {
	got := longPage(0).Search("order", 50)
	if !strings.HasPrefix(got, "1000 lines") || !strings.Contains(got, "[1] ") || len(got) > 2*50*charactersPerToken {
		t.Errorf("got:\n%.600s", got)
	}
}

func TestSearchShowsTheWordsInALongText(t *testing.T) {
	filler := strings.Repeat("and so on ", 500)
	got := snapshotOf(textSaying(1, filler+"Orla lit the lamp "+filler, 0)).Search("orla lit", 1000)
	if !strings.Contains(got, "so on Orla lit the lamp") || len(got) > 500 {
		t.Errorf("got:\n%.600s", got)
	}
}

func TestAHeadingIsReadWithItsSection(t *testing.T) {
	s := article()
	const want = `heading "History"
The café opened in 1911.
heading "War years"
In 1940 the Cafe closed.
`
	if got := s.Read(s.Element(1), 100); len(got) != 1 || got[0] != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestThePartsOfAReadingLoseNothing(t *testing.T) {
	text := strings.Repeat("smörgåsbord ", 500)
	parts := snapshotOf(textSaying(1, text, 0)).Read(nil, 100)
	if strings.Join(parts, "") != text+"\n" {
		t.Error("the parts do not add up to the text")
	}
	for i, part := range parts {
		if n := len([]rune(part)); n > 100*charactersPerToken {
			t.Errorf("part %d has %d characters", i+1, n)
		}
	}
}

func priceList() *Snapshot {
	cell := func(number, row, column int, text string) Element {
		return Element{Number: number, Parent: row, Role: "cell", Text: text, Box: Box{X: 100 * float64(column), Width: 100}}
	}
	edit := buttonNamed(15, "Edit", 0)
	edit.Parent = 14
	return snapshotOf(
		Element{Number: 1, Role: "table"},
		Element{Number: 2, Parent: 1, Role: "row"},
		Element{Number: 3, Parent: 2, Role: "columnheader", Name: "Item"},
		Element{Number: 4, Parent: 2, Role: "columnheader", Name: "Note"},
		Element{Number: 5, Parent: 2, Role: "columnheader", Name: "Price"},
		Element{Number: 11, Parent: 1, Role: "row"},
		cell(12, 11, 0, "Desk lamp"), cell(13, 11, 2, "$40"), cell(14, 11, 3, ""), edit,
		textSaying(20, "Sold out", VisuallyHidden),
		Element{Number: 21, Role: "textbox", Name: "Buyer", Value: "Ada", State: Control | Editable},
		Element{Number: 22, Role: "searchbox", Value: "floor lamp", State: Control | Editable},
	)
}

func TestARowTakesOneLineAndKeepsItsEmptyCells(t *testing.T) {
	const want = `table
  row: Item | Note | Price
  row: Desk lamp |  | $40 | [15] button "Edit"
`
	if got := priceList().Render(0, ""); !strings.Contains(got, want) {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestAnElementsNumberIsNoneOfThePagesWords(t *testing.T) {
	s := priceList()
	if got := s.Search("15", 100) + s.RelevantLines("15 or 21", 5); got != `No line of the page has "15".`+"\n" {
		t.Errorf("got:\n%s", got)
	}
	const want = "row: Item | Note | Price\nrow: Desk lamp |  | $40 | button \"Edit\"\n"
	if got := s.RelevantLines("21 for 40", 5); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	if got := snapshotOf(textSaying(1, "[15] Smith, 1990", 0)).Search("15", 100); !strings.Contains(got, "[15] Smith") {
		t.Errorf("a footnote's number is the page's own; got:\n%s", got)
	}
}

func TestANumberIsMatchedWhole(t *testing.T) {
	s := snapshotOf(textSaying(1, "Towel 6.5", 0), textSaying(2, "Lamp 111.5", 0), textSaying(3, "Desk 1,375", 0))
	if got := s.RelevantLines("111.5 and 1375", 5); got != "Lamp 111.5\nDesk 1,375\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestAStateThatIsLostIsTold(t *testing.T) {
	got, _ := Summarize(snapshotOf(buttonNamed(1, "Bold", Checked|Disabled)), snapshotOf(buttonNamed(1, "Bold", 0)))
	if want := `changed: button "Bold" (no longer disabled or checked)`; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestTheMostRelevantLineIsKeptWhereverItStands(t *testing.T) {
	var elements []Element
	for n := range 30 {
		elements = append(elements, textSaying(n+1, "Another lamp", 0))
	}
	got := snapshotOf(append(elements, textSaying(31, "The copper lamp", 0))...).RelevantLines("copper lamp", 3)
	if want := "Another lamp\nAnother lamp\nThe copper lamp\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestShowing(t *testing.T) {
	s := priceList()
	for words, want := range map[string]int{
		"desk LAMP": 12, "Desk lamp $40": 12, "Ada": 21,
		"Desk lamp $4": 0, "Des": 0, "Sold out": 0, "floor lamp": 0, "": 0,
	} {
		if got := s.Showing(words); got != s.Element(want) {
			t.Errorf("%q is shown by %v; want %v", words, got, s.Element(want))
		}
	}
}

func TestLongRunsOfNamelessLookAlikesAreFolded(t *testing.T) {
	squares := func(count int, name string) *Snapshot {
		var elements []Element
		for n := range count {
			elements = append(elements, buttonNamed(n+1, name, 0))
		}
		return snapshotOf(elements...)
	}
	const want = "\n[1] button\n[2] button\n[3] button\n… 10 more like it, up to [13] button\n"
	if got := squares(13, "").Render(DefaultBudget, ""); !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s", got)
	}
	for name, got := range map[string]string{
		"twelve":        squares(12, "").Render(DefaultBudget, ""),
		"with a name":   squares(13, "Edit").Render(DefaultBudget, ""),
		"with no limit": squares(13, "").Render(0, ""),
	} {
		if !strings.Contains(got, "[7] button") {
			t.Errorf("%s should not be folded:\n%s", name, got)
		}
	}
}

func TestTheBudgetGoesToTheViewAndThenToTheTopic(t *testing.T) {
	refunds := textSaying(1001, "Refunds take ten days", 0)
	refunds.Box = Box{Y: 90_000, Width: 100, Height: 20}
	s := longPage(0, refunds)
	if got := s.Render(200, ""); strings.Contains(got, "Refunds") {
		t.Errorf("without a topic, a line far from view is kept:\n%s", got)
	}
	// Every button says "order", so that word tells nothing.
	got := s.Render(200, "How long do refunds of an order take?")
	if !strings.Contains(got, "Refunds take") || !strings.Contains(got, "[507]") || strings.Contains(got, "[1] ") || len(got) > 200*charactersPerToken {
		t.Errorf("want the view and the refunds, within the budget:\n%s", got)
	}
}

func TestTell(t *testing.T) {
	save := buttonNamed(1, "Save", 0)
	many := []Element{save}
	for n := range 6 {
		many = append(many, buttonNamed(n+2, fmt.Sprint("Tag ", n), 0))
	}
	elsewhere, asking := snapshotOf(textSaying(2, "Welcome", 0)), snapshotOf()
	elsewhere.URL, elsewhere.Title, elsewhere.Document = "https://shop.test/home", "Home", "two"
	asking.Prompt = &Prompt{Kind: "confirm", Message: "Sure?"}
	for want, after := range map[string]*Snapshot{
		``:                                      snapshotOf(save),
		`message: Saved`:                        snapshotOf(save, textSaying(2, "Saved", LiveRegion)),
		`changed: button "Save" (disabled)`:     snapshotOf(buttonNamed(1, "Save", Disabled)),
		`appeared: Thanks; gone: button "Save"`: snapshotOf(textSaying(2, "Thanks", 0)),
		`now at https://shop.test/home "Home"`:  elsewhere,
		`the browser asks "Sure?"`:              asking,
		`appeared: button "Tag 0", button "Tag 1", button "Tag 2", button "Tag 3", and 2 more`: snapshotOf(many...),
	} {
		opening, _, _ := strings.Cut(want, " ")
		wantKind := map[string]ChangeKind{"now": Navigated, "message:": Announced, "changed:": OnlyAltered}[opening]
		if got, kind := Summarize(snapshotOf(save), after); got != want || kind != wantKind {
			t.Errorf("got %q (%s); want %q (%s)", got, kind, want, wantKind)
		}
	}
}
