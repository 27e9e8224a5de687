// Package player serves the web page that plays a recording.
package player

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"net"
	"net/http"
	"strings"
)

//go:generate go run ../../tools/bundle script/main.ts static/player.js
var (
	// Palette is the colours in light and dark, as CSS variables.
	//go:embed static/palette.css
	Palette string
	//go:embed static/index.html
	index string
	//go:embed static/player.css
	styles string
	//go:embed static/chapters.css
	chapterStyles string
	//go:embed static/player.js
	script string
)

// The frames of recorded pages inherit this policy. It leaves them no way to the network,
// not even to this server, which is why the player's own styles are inline. Their sandbox stops scripts.
const (
	offline = "default-src 'none'; style-src 'unsafe-inline' blob: data:; img-src blob: data:; font-src blob: data:; base-uri 'none'; form-action 'none'"
	policy  = offline + "; script-src 'self'; connect-src 'self'; frame-ancestors 'self'"
)

func styledIndex() string {
	return strings.Replace(index, "<style></style>", "<style>"+Palette+styles+chapterStyles+"</style>", 1)
}

// Page is the player and one .vbrec as a single file, which needs no server.
func Page(vbrec []byte, replayer string) []byte {
	nonce := rand.Text()
	inline := func(source string) string {
		return `nonce="` + nonce + `" src="data:text/javascript;charset=utf-8;base64,` + base64.StdEncoding.EncodeToString([]byte(source)) + `"`
	}
	var recording bytes.Buffer
	json.HTMLEscape(&recording, vbrec)
	return []byte(strings.NewReplacer(
		"<title>", `<meta http-equiv="Content-Security-Policy" content="`+offline+"; script-src 'nonce-"+nonce+`'">`+"\n<title>",
		`src="replayer.js"`, inline(replayer),
		`src="player.js"`, inline(script),
		"</body>", `<script id="recording" type="application/json">`+recording.String()+"</script>\n</body>",
	).Replace(styledIndex()))
}

// Handler plays one .vbrec with rrweb's replayer. Its page is at "/" and uses
// only relative addresses, so it works under any prefix that ends in a slash.
func Handler(vbrec []byte, replayer string) http.Handler {
	routes := http.NewServeMux()
	serve := func(pattern, mediaType string, content []byte) {
		routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, _ *http.Request) {
			header := w.Header()
			header.Set("Content-Type", mediaType+"; charset=utf-8")
			header.Set("Content-Security-Policy", policy)
			header.Set("Cross-Origin-Resource-Policy", "same-origin")
			header.Set("X-Content-Type-Options", "nosniff")
			header.Set("X-DNS-Prefetch-Control", "off")
			header.Set("Referrer-Policy", "no-referrer")
			header.Set("Cache-Control", "no-store")
			_, _ = w.Write(content) // the viewer may have left
		})
	}
	serve("/{$}", "text/html", []byte(styledIndex()))
	serve("/player.js", "text/javascript", []byte(script))
	serve("/replayer.js", "text/javascript", []byte(replayer))
	serve("/recording.vbrec", "application/json", vbrec)
	return routes
}

// LoopbackOnly refuses a request for any other host, as a site can point its own name at 127.0.0.1.
func LoopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "The player was asked for under another host's name. Open the address that errand printed.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
