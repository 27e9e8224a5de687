package guide

import (
	"encoding/base64"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// threeClicks has a flow's edits, and a seq for each event.
func threeClicks() []journal.Event {
	flow := &journal.Edits{Captions: map[string]string{"Click Next (1)": "Go on"}, Hide: []string{"Click Pay"}}
	events := journalOf("Kelp", journal.Event{Kind: journal.Edited, Edits: flow}, click("Next"), click("Next"), click("Pay"))
	for i := range events {
		events[i].Seq = i + 1
	}
	return events
}

func TestEditingGoesOnFromAFlowsEdits(t *testing.T) {
	events := threeClicks()
	o := OutlineOf(events)
	if len(o.Steps) != 5 || o.Steps[1].Caption != (Wording{"Click **Next**", "Go on"}) || !o.Edits.Steps[o.Steps[3].ID].Hidden {
		t.Fatalf("the outline is %+v", o)
	}
	o.Edits.Steps[o.Steps[2].ID] = journal.StepEdit{Hidden: true}
	o.Edits.Steps[o.Steps[3].ID] = journal.StepEdit{Caption: "  "}
	o.Edits.Steps[resultID] = journal.StepEdit{Hidden: true}
	if g := Of(journal.WithEdits(events, o.Edits), Options{}); captions(g) != "Go on; Click **Pay**" || g.Outcome != nil {
		t.Errorf("it has %q, and the outcome %v", captions(g), g.Outcome)
	}
	kept := ForFlow(journal.WithEdits(events, o.Edits))
	if g := Of(journal.WithEdits(events, kept), Options{}); captions(g) != "Go on; Click **Pay**" || kept.Steps != nil {
		t.Errorf("a flow keeps %+v, which gives %q", kept, captions(g))
	}
}

func TestABlurredAreaIsInNoPixel(t *testing.T) {
	events := threeClicks()
	stroke, second := page.Box{X: 50, Y: 38, Width: 1e300, Height: 6}, OutlineOf(events).Steps[2].Picture.Screenshot
	for screenshot, want := range map[int][]bool{0: {false, false, false, false, false}, second: {true, true, false, true, true}} {
		g := Of(journal.WithEdits(events, journal.Edits{Areas: []journal.Area{{Screenshot: screenshot, Box: stroke}}}), Options{})
		document, err := g.HTML()
		if err != nil {
			t.Fatal(err)
		}
		var red []bool
		for _, found := range embedded.FindAllSubmatch(document, -1) {
			file, _ := base64.StdEncoding.AppendDecode(nil, found[1])
			red = append(red, hasRed(t, file))
		}
		// Markdown and videos have what is drawn.
		drawn, err := g.Steps[2].Picture.Draw(page.Box{X: 40, Y: 30, Width: 60, Height: 30})
		if err != nil || !slices.Equal(red, want) || hasRed(t, encode(drawn, png.BestSpeed)) {
			t.Errorf("with the area on screenshot %d, the stroke is in %v, or in a crop (%v)", screenshot, red, err)
		}
	}
}

func TestEditsThatWouldDoNothingAreRefused(t *testing.T) {
	box := page.Box{Width: 5, Height: 5}
	for want, edits := range map[string]journal.Edits{
		`no step "action-9"`:        {Steps: map[string]journal.StepEdit{"action-9": {Hidden: true}}},
		"no step has that caption":  {Hide: []string{"Click Gone"}},
		"the result has no caption": {Steps: map[string]journal.StepEdit{resultID: {Caption: "End"}}},
		"area 1 is on no picture":   {Areas: []journal.Area{{Screenshot: 99, Box: box}}},
		"area 2 is on no picture":   {Areas: []journal.Area{{Box: box}, {Box: page.Box{X: 500, Width: 5, Height: 5}}}},
		"at most 500":               {Blur: make([]string, 501)},
	} {
		if err := CheckEdits(journal.WithEdits(threeClicks(), edits)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
