// Package dashboard serves the web page of errand serve. The page is a client of the REST API, and holds no data itself.
package dashboard

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/errand/errand/internal/export/player"
)

//go:generate go run ../../tools/bundle script/main.ts static/dashboard.js
var (
	//go:embed static/index.html
	index string
	//go:embed static/dashboard.js
	script string
	//go:embed static/icon.svg
	icon string
	//go:embed styles
	styles embed.FS
)

// With Trusted Types required and no policy allowed, the browser itself refuses to turn a string into markup.
// The live picture comes as data: addresses. No other site may frame the page, as it has an Approve button.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// screens are the addresses that script/main.ts routes.
var screens = []string{
	"/{$}", "/runs", "/runs/{id}", "/runs/{id}/replay", "/runs/{id}/guide", "/runs/{id}/guide/edit",
	"/flows", "/flows/{id}", "/flows/{id}/edit", "/flows/{id}/runs", "/flows/{id}/table", "/flows/{id}/table/{batch}",
	"/datasets", "/datasets/{app}", "/datasets/{app}/{task}",
	"/schedules", "/schedules/{id}", "/schedules/{id}/messages", "/storage",
}

// Handler serves the dashboard, which must be mounted at the root, beside /api.
func Handler() http.Handler {
	routes := http.NewServeMux()
	for _, screen := range screens {
		routes.Handle("GET "+screen, file("text/html", index))
	}
	routes.Handle("GET /assets/dashboard.js", file("text/javascript", script))
	routes.Handle("GET /assets/dashboard.css", file("text/css", stylesheet()))
	routes.Handle("GET /assets/icon.svg", file("image/svg+xml", icon))
	routes.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) {
		describe(w.Header(), "text/html")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write([]byte(index)) // the page says what is wrong; the viewer may have left
	})
	return routes
}

// stylesheet joins the styles in the order of their names.
func stylesheet() string {
	var sheet strings.Builder
	sheet.WriteString(player.Palette)
	names, _ := fs.Glob(styles, "styles/*.css") // the pattern is well formed
	for _, name := range names {
		content, _ := styles.ReadFile(name) // it is embedded
		sheet.Write(content)
	}
	return sheet.String()
}

// file has the browser ask each time whether its copy is current, so that a new errand never meets an old script.
func file(mediaType, content string) http.HandlerFunc {
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content)))
	return func(w http.ResponseWriter, r *http.Request) {
		describe(w.Header(), mediaType)
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}

func describe(header http.Header, mediaType string) {
	header.Set("Content-Type", mediaType+"; charset=utf-8")
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
}
