package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
)

func TestRunsOnOneBrowserKeepTheirOwnEmulation(t *testing.T) {
	all := map[string]emulation.Settings{
		"de Europe/Berlin 390":   {Locale: "de", TimeZone: "Europe/Berlin", Device: "phone"},
		"ja Asia/Tokyo 1920":     {Locale: "ja", TimeZone: "Asia/Tokyo", Device: "desktop"},
		"es America/Bogota 1280": {Locale: "es", TimeZone: "America/Bogota"},
	}
	// No page is served until every run has a tab open.
	var open sync.WaitGroup
	open.Add(len(all))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			open.Done()
			open.Wait()
		}
		_, _ = fmt.Fprint(w, `<!doctype html><body><script>
			const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
			document.write([locale, timeZone, screen.width].join(" "))</script>`)
	}))
	defer site.Close()
	client := newClient(t, config.Settings{Browser: chromiumtest.Path(t), NoScreenshots: true})
	var runs sync.WaitGroup
	for want, settings := range all {
		runs.Go(func() {
			result, err := client.Run(t.Context(), Request{URL: site.URL, Task: fmt.Sprintf("Verify that the page shows %q", want), Emulation: settings})
			if err != nil || result.Status != journal.Succeeded {
				t.Errorf("the run that should show %s ended as %+v (%v)", want, result.Steps, err)
			}
		})
	}
	runs.Wait()
}
