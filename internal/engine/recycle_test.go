package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
)

func TestABrowserIsRecycledOnceItsRunsAreDone(t *testing.T) {
	client := newClient(t, config.Settings{Browser: chromiumtest.Path(t), NoScreenshots: true})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `<!doctype html><label>Name <input></label>`)
	}))
	defer site.Close()
	typeIn := func(w *Session, address string) {
		t.Helper()
		if result, err := w.Run(t.Context(), Request{Task: "Type Ada into Name", URL: address}); result.Status != journal.Succeeded {
			t.Fatalf("got %+v, %v", result, err)
		}
	}
	early, late := client.NewSession(), client.NewSession()
	typeIn(early, site.URL)
	old := client.browser
	if client.recycleIfOver(t.Context(), browserUsage{windows: 2, bytes: 1 << 40}); client.browser != old {
		t.Fatal("a browser was replaced below its limit")
	}
	client.recycleIfOver(t.Context(), browserUsage{windows: 1, bytes: 1 << 40})
	client.closeRecycled()
	typeIn(late, site.URL)
	typeIn(early, "")
	if late.browser == old || early.browser != old {
		t.Error("want the later window alone in a new browser")
	}
	_ = early.Close()
	if client.closeRecycled(); !old.Gone(t.Context()) || late.browser.Gone(t.Context()) {
		t.Error("want only the old browser closed, now that it has no window")
	}
}
