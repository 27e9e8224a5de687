package browser

import (
	"net/http"
	"testing"
	"time"
)

func TestIsIdle(t *testing.T) {
	t.Parallel()
	const ahead = time.Hour
	// The page has a timer of its own until the worker has run, however late that is.
	worker := func(source string) string {
		return `<script>const starting = setTimeout(() => {}, 3e6)
			self.kept = new Worker(URL.createObjectURL(new Blob(["` + source + `; postMessage(0)"])))
			kept.onmessage = () => clearTimeout(starting)</script>`
	}
	inShadow := func(html string) string { return `<div><template shadowrootmode="open">` + html + `</template></div>` }
	const animation = `<style>@keyframes in { to { color: red } }</style><p style="animation: in 1s 3000s">Soon</p>`
	// Those with a worker or a request come last of their kind, as either may outlast its page for a moment.
	pages := []struct {
		name, html string
		idle       bool
	}{
		{"still", `<button>Save</button>`, true},
		{"far-timer", `<script>setTimeout(() => {}, 2e7)</script>`, true},
		{"cleared-timer", `<script>clearTimeout(setTimeout(() => {}, 3e6))</script>`, true},
		{"one-drawing", `<script>requestAnimationFrame(() => {}); cancelAnimationFrame(requestAnimationFrame(() => {}))</script>`, true},
		{"resting-worker", worker(""), true},
		{"timer", `<script>setTimeout(() => {}, 3e6)</script>`, false},
		{"timer-as-text", `<script>setTimeout("0", 3e6)</script>`, false},
		{"clock", `<script>setInterval(() => {}, 3e6)</script>`, false},
		{"database", `<script>indexedDB.open("notes")</script>`, false},
		{"drawing", `<script>(function draw() { requestAnimationFrame(draw) })()</script>`, false},
		{"animation", animation, false},
		{"shadow-animation", inShadow(animation), false},
		{"refresh", `<meta http-equiv="Refresh" content="3000">`, false},
		{"refresh-header", "Soon", false},
		{"frame", `<iframe hidden srcdoc="Later"></iframe>`, false},
		{"shadow-frame", inShadow(`<iframe srcdoc="Later"></iframe>`), false},
		{"busy", `<p aria-busy="true">Working`, false},
		{"worker-timer", worker("setTimeout(() => {}, 3e6)"), false},
		{"request", `<script>setTimeout(() => fetch("/held", {mode: "no-cors"}).then((r) => r.text()), 0)</script>`, false},
		{"stream", `<script>new EventSource("/held")</script>`, false},
	}
	html := map[string]string{}
	for _, page := range pages {
		html["/"+page.name] = page.html
	}
	address := serve(t, func(w http.ResponseWriter, r *http.Request) string {
		switch r.URL.Path {
		case "/refresh-header":
			w.Header().Set("Refresh", "3000")
		case "/held":
			w.Header().Set("Content-Type", "text/event-stream")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
		return html[r.URL.Path]
	})
	w := visit(t, sharedBrowser(t), WindowOptions{}, address)
	for _, page := range pages {
		check(t, w.Visit(t.Context(), address+"/"+page.name))
		w.Pause(t.Context(), idleAfter+50*time.Millisecond)
		idle := w.IsIdle(t.Context(), ahead)
		for deadline := time.Now().Add(time.Minute); page.idle && !idle && time.Now().Before(deadline); idle = w.IsIdle(t.Context(), ahead) {
			w.Pause(t.Context(), idleAfter/4)
		}
		if idle != page.idle {
			t.Errorf("the page %q is idle: %t", page.name, idle)
		}
	}
}
