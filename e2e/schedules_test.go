package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func (u user) says(t *testing.T, arguments ...string) string {
	t.Helper()
	output, err := u.command(t, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("errand %s: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > hangLimit {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func TestTwoServersKeepOneSchedule(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), serveGuestbook(t)
	flow := fmt.Sprintf("version: 1\nurl: %s\ntask: Type {{name}} into Name. Click Send.\n", site.url)
	check(t, os.WriteFile(filepath.Join(u.folder, "sign.yaml"), []byte(flow), 0o644))
	wantIn(t, u.says(t, "schedules", "add", "sign.yaml", "--every", "2s", "--var", "name=Ada", "--evidence", "none"), "Scheduled sign", "errand serve")
	u.env = append(u.env, "FORCE_EXECUTE=false")
	s, other := u.startServing(t, "--workers", "1"), u.startServing(t, "--workers", "0")

	eventually(t, "it has run twice", func() bool { return site.count("Ada") >= 2 })
	wantIn(t, u.says(t, "schedules"), "@every 2s")
	id := decoded[struct{ ID string }](t, other.want(t, 200, "GET /api/schedules/sign", "")).ID
	other.want(t, 204, "DELETE /api/schedules/"+id, "")
	runs := decoded[struct{ Runs []servedRun }](t, s.want(t, 200, "GET /api/runs?perPage=1000&schedule="+id, "")).Runs
	for _, r := range runs {
		s.wantEnd(t, r.ID, "succeeded", false, "")
	}
	if site.count("Ada") != len(runs) {
		t.Errorf("%d runs signed %d times", len(runs), site.count("Ada"))
	}

	yearly := fmt.Sprintf(`{"name": "a/b", "cron": "@yearly", "zone": "Asia/Tokyo", "request": {"task": "Click Send", "url": %q}}`, site.url)
	wantIn(t, s.want(t, 201, "POST /api/schedules", yearly), "-12-31T15:00:00Z")
	s.want(t, 409, "POST /api/schedules", yearly)
	s.want(t, 200, "GET /api/schedules/a%2Fb", "")
	wantIn(t, s.want(t, 404, "GET /api/schedules/sign", ""), "/api/schedules lists")
	wantIn(t, s.want(t, 400, "GET /api/cron?cron=61+*+*+*+*", ""), "0 to 59")
	u.says(t, "schedules", "rm", "a/b")
	wantIn(t, s.want(t, 200, "GET /api/schedules", ""), `"schedules":[]`)

	wantIn(t, u.says(t, "runs", "limit", "2TB"), "2000.0 GB, for all runs")
	wantIn(t, s.want(t, 200, "GET /api/storage", ""), `"limit_bytes":2000000000000`)
	s.want(t, 400, "PUT /api/storage/limit", `{"limit_bytes": 5}`)
	s.want(t, 200, "PUT /api/storage/limit", `{"limit_bytes": 0}`)
	wantIn(t, u.says(t, "runs", "limit"), "no limit")
	wantIn(t, s.want(t, 200, "DELETE /api/storage/limit", ""), `"default":true`)
}

func TestAWebhookHearsWhatChanged(t *testing.T) {
	t.Parallel()
	var price atomic.Value
	price.Store("41")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><title>Shop</title><label>Code <input></label>
			<table><tr><th>Item<th>Price<tr><td>Lamp<td>%s<tr><td>Desk<td>90</table>`, price.Load())
	}))
	t.Cleanup(site.Close)
	var posts atomic.Int32
	heard := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); posts.Add(1) == 1 {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			heard <- string(body)
		}
	}))
	t.Cleanup(receiver.Close)

	u := newUser(t)
	flow := fmt.Sprintf("version: 1\nurl: %s\ntask: Type {{password}} into Code. Read the table.\n", site.URL)
	check(t, os.WriteFile(filepath.Join(u.folder, "prices.yaml"), []byte(flow), 0o644))
	wantIn(t, u.says(t, "schedules", "add", "prices.yaml", "--every", "2s", "--var", "password=swordfish-77", "--evidence", "none", "--webhook", receiver.URL), "whsec_")
	s := u.startServing(t, "--workers", "1")
	eventually(t, "it has run", func() bool { return strings.Contains(s.want(t, 200, "GET /api/runs?status=succeeded", ""), `"id"`) })
	price.Store("&lt;!channel&gt; swordfish-77")
	eventually(t, "a delivery has failed", func() bool {
		return strings.Contains(s.want(t, 200, "GET /api/schedules/prices/deliveries", ""), "answered 503")
	})
	wantIn(t, u.says(t, "schedules"), "could not deliver 1 message")
	wantIn(t, u.says(t, "schedules", "deliveries", "prices"), "run.changed", "pending", "answered 503")
	wantIn(t, s.want(t, 202, "POST /api/schedules/prices/resend", ""), `"count":1`)
	eventually(t, "it has arrived", func() bool { return len(heard) > 0 })
	body := <-heard
	wantIn(t, decoded[struct{ Text string }](t, body).Text, "Lamp › Price: “41” → “&lt;!channel&gt; •••”")
	if strings.Contains(body, "swordfish") {
		t.Errorf("the password was sent: %s", body)
	}
}
