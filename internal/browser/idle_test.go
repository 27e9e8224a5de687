package browser

import (
	"net/http"
	"testing"
	"time"
)

func TestIsIdle(t *testing.T) {
	t.Parallel()
	const ahead = time.Hour
	worker := func(source string) string {
		return `<script>self.kept = new Worker(URL.createObjectURL(new Blob(["` + source + `"])))</script>`
	}
	pages := map[string]struct {
		html string
		idle bool
	}{
		"still":          {`<button>Save</button>`, true},
		"far-timer":      {`<script>setTimeout(() => {}, 2e7)</script>`, true},
		"cleared-timer":  {`<script>clearTimeout(setTimeout(() => {}, 3e6))</script>`, true},
		"resting-worker": {worker(""), true},
		"timer":          {`<script>setTimeout(() => {}, 3e6)</script>`, false},
		"timer-as-text":  {`<script>setTimeout("0", 3e6)</script>`, false},
		"clock":          {`<script>setInterval(() => {}, 3e6)</script>`, false},
		"worker-timer":   {worker("setTimeout(() => {}, 3e6)"), false},
		"request":        {`<script>setTimeout(() => fetch("/held", {mode: "no-cors"}).then((r) => r.text()), 0)</script>`, false},
		"stream":         {`<script>new EventSource("/held")</script>`, false},
		"frames":         {`<script>(function draw() { requestAnimationFrame(draw) })()</script>`, false},
		"animation":      {`<style>@keyframes in { to { color: red } }</style><p style="animation: in 1s 3000s">Soon`, false},
		"refresh":        {`<meta http-equiv="Refresh" content="3000">`, false},
		"frame":          {`<iframe hidden srcdoc="Later"></iframe>`, false},
		"busy":           {`<p aria-busy="true">Working`, false},
	}
	address := serve(t, func(w http.ResponseWriter, r *http.Request) string {
		if r.URL.Path == "/held" {
			w.Header().Set("Content-Type", "text/event-stream")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
		return pages[r.URL.Path[1:]].html
	})
	w := visit(t, sharedBrowser(t), WindowOptions{}, address)
	for name, page := range pages {
		check(t, w.Visit(t.Context(), address+"/"+name))
		w.Pause(t.Context(), idleAfter+50*time.Millisecond)
		for deadline := time.Now().Add(time.Minute); page.idle && !w.IsIdle(t.Context(), ahead) && time.Now().Before(deadline); {
			w.Pause(t.Context(), idleAfter/4)
		}
		if idle := w.IsIdle(t.Context(), ahead); idle != page.idle {
			t.Errorf("the page %q is idle: %t", name, idle)
		}
	}
}
