package browser

import (
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/page"
)

// noteReport takes what script/probe-reports.ts says on the console.
func (t *tab) noteReport(e runtime.EventConsoleAPICalled) {
	var text string
	if e.Type != "debug" || len(e.Args) != 2 || decode(e.Args[1].Value, &text) != nil {
		return
	}
	switch consoleText(e.Args[:1]) {
	case "errand:asks":
		t.noteAsked(page.Permission(text))
	case "errand:copied":
		// The system's clipboard is never read: it is shared with other runs, and with the user.
		if t.window.traffic.acting {
			t.window.copied = &text
		}
	}
}
