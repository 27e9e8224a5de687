package engine

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
)

const longListPages, longListRows = 100, 100

func serveLongList(b *testing.B, latency time.Duration) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			return
		}
		time.Sleep(latency)
		page, _ := strconv.Atoi(r.FormValue("page"))
		fmt.Fprint(w, "<title>Orders</title><table><thead><tr><th>Number<th>Customer<th>Placed<th>Total<th>Status</thead>")
		for n := page * longListRows; n < (page+1)*longListRows; n++ {
			fmt.Fprintf(w, `<tr><td><a href="/orders/%d">A-%[1]d</a><td>Customer %d<td>2031-03-%02d<td>%d.50<td>Paid`, n, n%97, 1+n%28, n%500)
		}
		if fmt.Fprintf(w, "</table><p>%d–%d of %d</p>", page*longListRows+1, (page+1)*longListRows, longListPages*longListRows); page < longListPages-1 {
			fmt.Fprintf(w, `<a href="?page=%d">Next</a>`, page+1)
		}
	}))
	b.Cleanup(site.Close)
	return site.URL
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkLongList reads 10,000 rows over 100 pages. It sets that against only loading those pages, in the same browser.
func BenchmarkLongList(b *testing.B) {
	for _, latency := range []time.Duration{0, 200 * time.Millisecond} {
		b.Run(fmt.Sprint("server takes ", latency), func(b *testing.B) {
			address := serveLongList(b, latency)
			client := openClient(b)
			live, err := client.liveBrowser(b.Context())
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				window, err := live.Open(b.Context(), browser.WindowOptions{})
				began := time.Now()
				for page := 0; page < longListPages && err == nil; page++ {
					err = window.Visit(b.Context(), fmt.Sprint(address, "/?page=", page))
				}
				if err != nil {
					b.Fatal(err)
				}
				loading := time.Since(began)
				_ = window.Close()

				turned := 0
				began = time.Now()
				result, err := client.Run(b.Context(), Request{Task: "Read every order", URL: address, OnEvent: func(e journal.Event) {
					if e.Kind == journal.ActionFinished && e.Action.Paging {
						if turned++; turned == 10 || turned == 99 {
							b.ReportMetric(liveHeap(), fmt.Sprint("MB-at-page-", turned+1))
						}
					}
				}})
				var rows []json.RawMessage
				if _ = json.Unmarshal(result.Data, &rows); err != nil || len(rows) != longListPages*longListRows {
					b.Fatalf("read %d rows: %v %v", len(rows), err, result.Error)
				}
				b.ReportMetric(loading.Seconds(), "s-loading")
				b.ReportMetric(time.Since(began).Seconds(), "s-reading")
				b.ReportMetric(time.Since(began).Seconds()/loading.Seconds(), "times")
			}
		})
	}
}

func openClient(b *testing.B) *Client {
	client, err := New(b.Context(), config.Settings{Home: b.TempDir(), Dataset: b.TempDir(), Browser: chromiumtest.Path(b)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = client.Close() })
	return client
}
