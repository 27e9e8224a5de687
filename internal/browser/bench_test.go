package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

const counter = `<button onclick="count.textContent++">Count</button><output id="count">0</output>`

var benchWindow = WindowOptions{Width: 1280, Height: 720}

func repeated(n int, format string) string {
	var html strings.Builder
	for i := range n {
		fmt.Fprintf(&html, format, i)
	}
	return html.String()
}

var benchPages = []struct{ name, html string }{
	{"form", counter + "<form>" + repeated(10, `<p><label>Field %d <input></label>`) + "</form>"},
	// Six elements a section, and ten a row.
	{"article-3000", counter + repeated(500, `<section><h2>Part %[1]d</h2><p>Some words of a paragraph, with <a href="/a/%[1]d">link %[1]d</a>, <em>stress</em> and <a href="/b/%[1]d">source %[1]d</a>.</p></section>`)},
	{"table-10000", counter + "<table>" + repeated(1000, `<tr><td><input type="checkbox" aria-label="Select %[1]d"><td><a href="/%[1]d">Order %[1]d</a><td>Customer %[1]d<td>Open<td>%[1]d.00<td><button>Edit</button>`) + "</table>"},
}

func onEachPage(b *testing.B, measure func(*testing.B, *Window)) {
	for _, p := range benchPages {
		b.Run(p.name, func(b *testing.B) { measure(b, visit(b, sharedBrowser(b), benchWindow, servePage(b, p.html))) })
	}
}

// BenchmarkColdStart runs from no browser to the first snapshot.
func BenchmarkColdStart(b *testing.B) {
	path, address := chromiumtest.Path(b), servePage(b, benchPages[0].html)
	for b.Loop() {
		started, err := Start(b.Context(), Options{Path: path})
		check(b, err)
		b.Cleanup(func() { _ = started.Close() })
		wantShown(b, look(b, visit(b, started, benchWindow, address)), "Count")
		b.StopTimer()
		check(b, started.Close())
		b.StartTimer()
	}
}

func BenchmarkSnapshot(b *testing.B) {
	onEachPage(b, func(b *testing.B, w *Window) {
		wantShown(b, look(b, w), "Count")
		for b.Loop() {
			look(b, w)
		}
	})
}

// clickSteps measures a click, the wait for it and the next snapshot, which must show the result.
func clickSteps(b *testing.B, w *Window, screenshot bool) {
	click := journal.Action{Verb: step.Click, Element: controlNamed(b, look(b, w), "Count").Number}
	for n := 1; b.Loop(); n++ {
		wantShown(b, act(b, w, click), fmt.Sprint(n))
		if screenshot {
			_, err := w.Screenshot(b.Context(), false)
			check(b, err)
		}
	}
}

func BenchmarkClickStep(b *testing.B) {
	onEachPage(b, func(b *testing.B, w *Window) { clickSteps(b, w, false) })
}

func BenchmarkClickStepWithScreenshot(b *testing.B) {
	clickSteps(b, visit(b, sharedBrowser(b), benchWindow, servePage(b, benchPages[0].html)), true)
}

func BenchmarkClickWithResultAfter300ms(b *testing.B) {
	html := strings.Replace(benchPages[0].html, "count.textContent++", "setTimeout(() => count.textContent++, 300)", 1)
	clickSteps(b, visit(b, sharedBrowser(b), benchWindow, servePage(b, html)), false)
}
