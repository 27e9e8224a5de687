package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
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
