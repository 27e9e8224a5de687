package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func TestNumbersLastAsLongAsTheirElements(t *testing.T) {
	w := show(t, `<button id="old">Old</button>
		<button onclick="old.remove(); this.insertAdjacentHTML('beforebegin', '<button>New</button>'); kept.textContent = 'Renamed'">Change</button>
		<button id="kept">Kept</button><iframe srcdoc="<button>Framed</button>"></iframe>`)
	first, second := look(t, w), look(t, w)
	if first.Render(0, "") != second.Render(0, "") {
		t.Errorf("a page at rest read as\n%s\nand then as\n%s", first.Render(0, ""), second.Render(0, ""))
	}
	after := clickOn(t, w, "Change")
	for before, now := range map[string]string{"Change": "Change", "Kept": "Renamed", "Framed": "Framed"} {
		if want, got := controlNamed(t, first, before).Number, controlNamed(t, after, now).Number; got != want {
			t.Errorf("%s went from number %d to %d", before, want, got)
		}
	}
	if reused := first.Element(controlNamed(t, after, "New").Number); reused != nil {
		t.Errorf("the new button has the number of %s", reused)
	}
	if heir := after.Element(controlNamed(t, first, "Old").Number); heir != nil {
		t.Errorf("the removed button's number went to %s", heir)
	}
	if reloaded := act(t, w, journal.Action{Verb: step.Reload}); after.Document != first.Document || reloaded.Document == first.Document {
		t.Errorf("the documents are %q, %q after a click and %q after a reload; want only the last to differ", first.Document, after.Document, reloaded.Document)
	}
}

func TestFramesDeeperThanTheCapAreLeftOut(t *testing.T) {
	const deepest = frameDepth + 2
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) string {
		depth, _ := strconv.Atoi(r.URL.Query().Get("depth"))
		html := fmt.Sprintf("<button>Depth %d</button>", depth)
		if depth < deepest {
			html += fmt.Sprintf(`<iframe src="/?depth=%d" style="width: 95vw; height: 85vh"></iframe>`, depth+1)
		}
		return html
	})
	s := look(t, visit(t, sharedBrowser(t), WindowOptions{}, address))
	for depth := range deepest + 1 {
		if got, want := shows(s, fmt.Sprint("Depth ", depth)), depth <= frameDepth; got != want {
			t.Errorf("the frame at depth %d is read: %t; want %t", depth, got, want)
		}
	}
}

func TestAPasswordNeverReadsBack(t *testing.T) {
	const secret = "tr0ub4dor"
	for name, html := range map[string]string{
		"typed":                     `<label>Password <input type="password"></label>`,
		"given by the page":         `<label>Password <input type="password" value="` + secret + `"></label>`,
		"part of another's name":    `<input type="password" id="p" aria-label="Password"><button aria-labelledby="p"></button><label><input type="checkbox"> Keep <input type="password" value="` + secret + `"></label>`,
		"mirrored to its attribute": `<input type="password" aria-label="Password" oninput="this.setAttribute('value', this.value)">`,
		"in a shadow root":          `<x-field><template shadowrootmode="open"><input type="password" aria-label="Password"></template></x-field>`,
	} {
		t.Run(name, func(t *testing.T) {
			w := show(t, html)
			field := look(t, w).All(func(e *page.Element) bool { return e.Type == "password" })[0]
			typed := act(t, w, journal.Action{Verb: step.Fill, Element: field.Number, Value: secret})
			if got, want := typed.Element(field.Number).Value, strings.Repeat("•", len(secret)); got != want {
				t.Errorf("the field reads %q; want %q", got, want)
			}
			selected := act(t, w, journal.Action{Verb: step.Press, Value: "Control+a"})
			all, err := json.Marshal([]any{typed, selected})
			check(t, err)
			if strings.Contains(string(all), secret) {
				t.Errorf("the password is in the snapshot: %s", all)
			}
		})
	}
}

func TestEmptyCellsKeepTheirPlace(t *testing.T) {
	const row = `<tr><td>Lamp<td><td>4<td></tr><tr><td><td><td><td></tr>`
	for name, rows := range map[string]int{"small": 1, "far from view on a large page": 600} {
		t.Run(name, func(t *testing.T) {
			s := look(t, show(t, `<table width="400"><tr><th>Item<th>Note<th>Stock<th></tr>`+strings.Repeat(row, rows)+`</table>`))
			found := s.All(func(e *page.Element) bool { return e.Role == "row" })
			if len(found) != rows+1 {
				t.Fatalf("there are %d rows; want %d, without the spacers", len(found), rows+1)
			}
			cells := found[rows].Within()
			if len(cells) != 4 || !cells[1].IsEmptyCell() || cells[1].Column() != "Note" || cells[2].Column() != "Stock" {
				t.Errorf("the last row has %v; want four cells, the second empty and under Note", cells)
			}
			if outline := s.Render(0, ""); !strings.HasSuffix(outline, "row: Lamp |  | 4\n") {
				t.Errorf("the outline ends with %q", outline[len(outline)-40:])
			}
		})
	}
}

func TestHintsSayWhichIconItIs(t *testing.T) {
	layout := `class="inline-flex items-center justify-center whitespace-nowrap rounded text-small font-medium ring-offset-background transition-colors focus-visible outline-none disabled pointer-events opacity`
	icons := [][2]string{
		{"trash", `<button><i class="fa fa-trash"></i></button>`},
		{"pencil", `<button ` + layout + ` bi-pencil"></button>`},
		{"vert", `<button><span class="material-symbols-outlined" aria-hidden="true">more_vert</span></button>`},
		{"gear", `<button><svg><use xlink:href="/sheet.svg#gear"/></svg></button>`},
		{"archive", `<button><svg aria-hidden="true"><title>Archive</title></svg></button>`},
		{"star", `<svg data-icon="star" style="cursor: pointer"></svg>`},
		{"print", `<button><svg data-testid="PrintIcon"></svg></button>`},
		{"download", `<a href="/a"><img src="/static/download.3fe2.png?v=2" width="16" height="16"></a>`},
		{"copy", `<button><span style="mask-image: url(/copy.svg)"></span></button>`},
		{"bell", `<button><any-icon icon="mdi:bell"></any-icon></button>`},
		{"x", `<button><svg class="lucide lucide-x"></svg></button>`},
	}
	html := `<style>svg, button { width: 24px; height: 24px }</style>`
	for _, icon := range icons {
		html += icon[1]
	}
	controls := look(t, show(t, html)).All(func(e *page.Element) bool { return e.Is(page.Control) })
	if len(controls) != len(icons) {
		t.Fatalf("there are %d controls; want %d", len(controls), len(icons))
	}
	for i, icon := range icons {
		if hints := controls[i].Hints; !slices.Contains(strings.Fields(hints), icon[0]) || strings.Contains(hints, "static") {
			t.Errorf("%s has the hints %q; want %q among them", icon[1], hints, icon[0])
		}
	}
}

func TestARowWithOnlyAListenerIsAControl(t *testing.T) {
	w := show(t, `<table><tr><td><input type="checkbox"><td>Lamp<td><button>Remove</button></table><p id="said"></p>
		<script>document.querySelector("tr").addEventListener("click", (event) => said.textContent = "Opened by " + event.target.localName)</script>`)
	s, err := w.FullSnapshot(t.Context())
	check(t, err)
	rows := s.All(func(e *page.Element) bool { return e.Role == "row" && e.Is(page.Control) })
	if len(rows) != 1 {
		t.Fatalf("the row is no control:\n%s", s.Render(0, ""))
	}
	wantShown(t, act(t, w, journal.Action{Verb: step.Click, Element: rows[0].Number}), "Opened by td")
}

func TestLabelsOnOneLineStayApart(t *testing.T) {
	t.Parallel()
	s := look(t, show(t, `<label><input type="checkbox">Gift</label><label>Day <input></label>`))
	if shows(s, "GiftDay") {
		t.Errorf("the labels are read as one word in %v", s.Elements)
	}
}
