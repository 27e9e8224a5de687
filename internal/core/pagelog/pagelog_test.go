package pagelog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestAFaultOutlastsABusyPage(t *testing.T) {
	var log Log
	log.Say(Message{Level: "error", Text: "it broke"})
	log.Say(Message{Level: "error", Text: "it broke"})
	log.Add(&Request{Exchange: journal.Exchange{Method: "GET", URL: "http://shop.test/gone.png", Type: "image", Status: 404}})
	for i := range 2 * mostRequests {
		log.Say(Message{Level: "log", Text: fmt.Sprint(strings.Repeat("tick ", 10), i)})
		log.Add(&Request{Exchange: journal.Exchange{Method: "GET", URL: fmt.Sprint("http://shop.test/poll/", i), Type: "fetch", Status: 200}})
	}
	p := NewPrinter(&log, journal.NewRedactor())
	for text, want := range map[string]string{p.Console(""): "error: it broke (2 times)", p.Network(""): "#1 GET http://shop.test/gone.png: 404"} {
		if !strings.Contains(text, want) || !strings.Contains(text, "999") || !strings.Contains(text, "left out") || len(text) > 14_000 {
			t.Errorf("want %q and the latest, in a short text; got %d bytes: %.300s", want, len(text), text)
		}
	}
}

func TestASearchCannotSpellACookie(t *testing.T) {
	var log Log
	log.LearnHeader("Cookie", "sid=k7c2m9x4q1")
	log.Say(Message{Level: "log", Text: "I am k7c2m9x4q1"})
	p := NewPrinter(&log, journal.NewRedactor())
	if all, found := p.Console(""), p.Console("am k7"); all != "log: I am •••\n" || !strings.HasPrefix(found, "No ") {
		t.Errorf("got %q, and by searching %q", all, found)
	}
}
