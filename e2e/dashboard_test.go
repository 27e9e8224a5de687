package e2e

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/errand/errand/internal/export/rrweb/rrwebtest"
	"github.com/errand/errand/internal/frontend/demo"
)

var dashboardPictures = flag.String("dashboard-pictures", "",
	"check every screen of the dashboard in both themes at both widths, and keep its pictures in this folder")

// TestDashboard has Playwright use the dashboard as a person would. Its specs start and stop errand serve themselves.
func TestDashboard(t *testing.T) {
	t.Parallel()
	needLibraries(t)
	rrwebtest.Need(t)
	u := newUser(t)
	tracker := httptest.NewServer(demo.Handler())
	defer tracker.Close()
	desk := httptest.NewServer(deskSite())
	defer desk.Close()
	model := serveModel(t, script{turns: []string{
		`[{"do": "ask_user", "value": "What is the password of the desk?"}]`,
		`[{"do": "click", "element": <button Delete account>}, {"do": "task_complete", "text": "Account deleted"}]`,
	}})

	web, err := filepath.Abs(webFolder)
	check(t, err)
	playwright := exec.CommandContext(t.Context(), filepath.Join(web, "node_modules", ".bin", "playwright"), "test")
	playwright.Dir = filepath.Join(web, "dashboard")
	playwright.Env = append(u.env, "ERRAND_BROWSER="+u.browser, "TEST_BINARY="+u.binary, "TEST_FOLDER="+u.folder,
		"TEST_TRACKER="+tracker.URL, "TEST_DESK="+desk.URL, "TEST_MODEL="+model.url)
	if *dashboardPictures != "" {
		folder, err := filepath.Abs(*dashboardPictures)
		check(t, err)
		playwright.Env = append(playwright.Env, "TEST_PICTURES="+folder)
	}
	output, err := playwright.CombinedOutput()
	t.Logf("%s", output)
	check(t, err)
}

// deskSite has a page whose words are markup, and a button whose request is never answered. Beside it is a shop that counts its orders.
func deskSite() http.Handler {
	var held atomic.Bool
	var orders atomic.Int64
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(webFolder, "dashboard", "desk.html"))
	})
	routes.HandleFunc("GET /shop", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(webFolder, "dashboard", "shop.html"))
	})
	routes.HandleFunc("POST /orders", func(http.ResponseWriter, *http.Request) { orders.Add(1) })
	routes.HandleFunc("GET /orders", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, orders.Load()) })
	routes.HandleFunc("GET /prices.csv", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "item,price\ntea,3\n") })
	routes.HandleFunc("GET /broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	routes.HandleFunc("POST /delete", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("POST /hold", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		held.Store(true)
		<-r.Context().Done()
	})
	routes.HandleFunc("GET /held", func(w http.ResponseWriter, _ *http.Request) {
		if !held.Load() {
			w.WriteHeader(http.StatusNotFound)
		}
	})
	return routes
}
