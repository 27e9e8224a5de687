package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/rrweb/rrwebtest"
	"github.com/errand/errand/internal/platform/config"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// library is a site under a strict policy. OTHER in its files is the same server under another site's name.
func library(t *testing.T) *httptest.Server {
	const head = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="/css/site.css">`
	files := map[string]string{
		"/": head + `<h1>Library</h1><img src="/logo.svg" alt=""><form action="/book"><label>Title <input name="title"></label><button>Find</button></form>`,
		"/book": head + `<h1>Book</h1><iframe src="/near"></iframe><iframe src="OTHER/far"></iframe><script src="/book.js"></script>
			<a href="/terms" target="_blank">Terms</a> <a href="/done">Borrow</a>`,
		"/book.js": `const say = (text) => document.querySelector("h1").append(text);
			addEventListener("message", () => say(" overheard"));
			if ("errandRecord" in window) say(" exposed");
			addEventListener("load", () => { try { document.styleSheets[0].insertRule("}") ; say(" swallowed") } catch {} });`,
		"/near":      head + `<label>Shelf <input></label>`,
		"/far":       head + `<label>Card <input></label>`,
		"/terms":     head + `<h1>Two weeks</h1>`,
		"/done":      head + `<h1>Borrowed</h1>`,
		"/catalogue": head + `<button>All</button><p hidden></p><script src="/catalogue.js"></script>`,
		"/catalogue.js": `const [button, list] = document.body.children;
			button.onclick = () => {
				list.replaceChildren(...Array.from({length: list.firstChild ? 0 : 31000}, () => document.createElement("wbr")));
				button.textContent = list.firstChild ? "None" : "All again";
			};`,
		"/safe":         head + `<h1>Safe</h1><p>Hint: marlin-blue-9</p><label>Combination <input type="password"></label><label>Token <input></label>`,
		"/css/site.css": `@import "more.css"; @font-face { font-family: Kept; src: url(../kept.ttf) } h1 { font-family: Kept }`,
		"/css/more.css": `h1 { color: rgb(1, 2, 3) }`,
		"/kept.ttf":     string(gomono.TTF),
		"/logo.svg":     `<svg xmlns="http://www.w3.org/2000/svg" width="37" height="37"/>`,
	}
	types := map[string]string{"": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, other := files[r.URL.Path], "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
		w.Header().Set("Content-Type", types[filepath.Ext(r.URL.Path)])
		w.Header().Set("Content-Security-Policy", "default-src 'self'; require-trusted-types-for 'script'; frame-src 'self' "+other)
		_, _ = io.WriteString(w, strings.Replace(content, "OTHER/", other+"/", 1))
	}))
	t.Cleanup(server.Close)
	return server
}

func recordingClient(t *testing.T) *Client {
	rrwebtest.Need(t)
	return newClient(t, config.Settings{Browser: chromiumtest.Path(t)})
}

// recorded does a task, and returns its .vbrec.
func recorded(t *testing.T, w *Session, request Request) []byte {
	t.Helper()
	result, err := w.Run(t.Context(), request)
	if must(t, err); result.Status != journal.Succeeded {
		t.Fatal(*result.Error)
	}
	_, events, err := w.client.Journal(t.Context(), result.ID)
	must(t, err)
	var vbrec bytes.Buffer
	must(t, w.client.writeRecording(t.Context(), result.ID, events, &vbrec))
	return vbrec.Bytes()
}

const (
	heading = `page.querySelector("h1")?.textContent`
	styled  = `page.defaultView.getComputedStyle(page.querySelector("h1")).color`
	shelf   = `page.querySelectorAll("iframe")[0].contentDocument.querySelector("input").value`
	card    = `page.querySelectorAll("iframe")[1].contentDocument.querySelector("input").value`
)

func TestARecordingPlaysWithItsSiteGone(t *testing.T) {
	t.Parallel()
	site, window := library(t), recordingClient(t).NewSession()
	first := recorded(t, window, Request{URL: site.URL, Task: "1. Type 'Dune <b>é' into Title\n2. Click Find\n3. Type B7 into Shelf\n4. Type 4711 into Card\n" +
		"5. Click Terms\n6. Switch to the first tab\n7. Click Borrow"})
	recorded(t, window, Request{Task: "Go back, then type 1234 into Card"})
	third := recorded(t, window, Request{Task: "Type C9 into Shelf"})
	must(t, window.client.Close())
	site.Close()
	v := newViewer(t)

	t.Run("pages, frames and tabs", func(t *testing.T) {
		v := v.play(t, first)
		v.chapter(2)
		v.want(`page.querySelector("input").value`, "Dune <b>é")
		v.want(`page.querySelector("img").naturalWidth`, "37")
		v.want(styled, "rgb(1, 2, 3)")
		v.want(`[...page.fonts].map(f => f.status)`, "loaded")
		v.chapter(6)
		v.want(heading, "Two weeks")
		v.chapter(7)
		v.want(heading, "Book") // and so the page noticed nothing of the recorder
		v.want(shelf, "B7")
		v.want(card, "4711")
		v.want(`$("#address").textContent.split("?")[0]`, site.URL+"/book")
		v.want(`$("#notice").textContent`, "")
	})

	t.Run("controls", func(t *testing.T) {
		v := v.play(t, first)
		const position, state = `$("#position").textContent`, `document.body.dataset.state`
		v.chapter(1)
		v.want(`$("#step").textContent`, "Type 'Dune <b>é' into Title")
		v.want(`$("[aria-current] .reason").innerText.includes("Dune <b>é")`, "true")
		v.want(`$("[aria-current] .checks").innerText.includes("Value reads back")`, "true")
		v.want(`$("#time").max > 7000`, "true")
		v.click("#next")
		v.click("#next")
		v.want(position, "Step 3 of 7")
		v.want(heading, "Book")
		v.click("#previous")
		v.want(position, "Step 2 of 7")
		v.want(heading, "Library")
		v.click("#time") // in its middle
		v.want(`Math.round($("#time").value / $("#time").max * 10)`, "5")
		v.want(heading, "Book")
		v.press(keyHome, keyRight)
		v.want(position, "Step 2 of 7")
		v.click("#full")
		v.want(`document.fullscreenElement?.id`, "theatre")
		v.press("f")
		v.want(`document.fullscreenElement`, "null")

		v.chapter(7)
		v.press(">", ">")
		v.want(`$("#speed").value`, "4")
		v.click("#play")
		v.want(state, "ended")
		v.want(heading, "Borrowed")
		// With a clock that the test moves, the speed shows in how far one second gets.
		v.want(`(window.now = 1e6, performance.now = () => now, true)`, "true")
		v.click("#play")
		v.want(state, "playing")
		v.want(`(now = 1e6 + 1000, $("#clock").textContent.split(" ")[0])`, "0:04")
		v.press("k")
		v.want(state, "paused")
	})

	t.Run("a later run in the same page", func(t *testing.T) {
		v := v.play(t, third)
		v.press(keyEnd)
		v.want(shelf, "C9")
		v.want(card, "1234")
		v.want(styled, "rgb(1, 2, 3)")
		v.want(`[...page.fonts].map(f => f.status)`, "loaded")
		if bytes.Contains(third, []byte(`"Library"`)) {
			t.Error("it has a page of the first run")
		}
	})

	t.Run("cut off", func(t *testing.T) {
		v := v.play(t, first[:bytes.Index(first, []byte(`"Two weeks"`))])
		v.press(keyEnd)
		v.want(card, "4711")
		v.want(`$("#notice").innerText.includes("cut off")`, "true")
		v.want(`$(".chapter:last-child button").disabled`, "true")
	})

	t.Run("an event that cannot be applied", func(t *testing.T) {
		v := v.play(t, bytes.Replace(first, []byte(`"source":5,`), []byte(`"source":1,`), 1))
		v.chapter(2)
		v.want(`$("#notice").innerText.includes("cannot be shown")`, "true")
		v.press(keyEnd)
		v.want(heading, "Borrowed")
	})

	t.Run("no scripts and no network", func(t *testing.T) { testSandbox(t, v) })
}

func testSandbox(t *testing.T, v viewer) {
	outside, connections := httptest.NewUnstartedServer(http.NotFoundHandler()), new(atomic.Int32)
	outside.Listener = counting{outside.Listener, connections}
	outside.Start()
	defer outside.Close()
	var nodes []string
	for i, node := range []string{
		`"script","attributes":{"src":"URL"}`,
		`"img","attributes":{"SRC":"URL","srcset":"URL 2x"}`,
		`"img","attributes":{"src":"data:,","onerror":"top.ran=1"}`,
		`"iframe","attributes":{"src":"URL"}`,
		`"iframe","attributes":{"srcdoc":"<script>top.ran=1</script><link rel=preconnect href=URL>"}`,
		`"link","attributes":{"rel":"preconnect","href":"URL"}`,
		`"link","attributes":{"rel":"stylesheet","href":"URL"}`,
		`"meta","attributes":{"http-equiv":"refresh","content":"0;url=URL"}`,
		`"object","attributes":{"data":"URL"}`,
		`"style","attributes":{"_cssText":"@import url(URL); html { background: url(URL) }"}`,
	} {
		nodes = append(nodes, fmt.Sprintf(`{"type":2,"id":%d,"childNodes":[],"tagName":%s}`, i+3, strings.ReplaceAll(node, "URL", outside.URL)))
	}
	v = v.play(t, []byte(`{"format":"vbrec","version":1,"metadata":{"task":"<img src=x>","steps":[]},"events":[
		{"type":4,"timestamp":1,"document":"a","data":{"href":"`+outside.URL+`","width":800,"height":600}},
		{"type":2,"timestamp":1,"document":"a","data":{"initialOffset":{},"node":{"type":0,"id":1,"childNodes":[
			{"type":2,"id":2,"tagName":"html","attributes":{},"childNodes":[`+strings.Join(nodes, ",")+`]}]}}}]}`))
	v.want(`$("#task").textContent`, "<img src=x>")
	v.want(`$("iframe").sandbox`, "allow-same-origin")
	v.want(`page.images.length + " " + [...page.images].every(image => image.complete)`, "2 true")
	v.click("#play")
	v.want(`document.body.dataset.state`, "ended")
	v.want(`window.ran`, "undefined")
	if n := connections.Load(); n > 0 {
		t.Errorf("the recorded page opened %d connections", n)
	}
}

func TestARecordingHoldsNoSecret(t *testing.T) {
	t.Parallel()
	site, window := library(t), recordingClient(t).NewSession()
	vbrec := recorded(t, window, Request{
		URL: site.URL + "/safe", Task: "Type {{token}} into Token, then type marlin-blue-9 into Combination", Vars: map[string]string{"token": "quokka-7-zebra"},
	})
	stream, err := filepath.Glob(recordingPath(window.client, "*") + "*")
	if must(t, err); len(stream) != 1 {
		t.Errorf("the run's folder has %q", stream)
	}
	for text, want := range map[string]bool{"quok": false, "marl": false, "Hint: •••": true, `"text":"•••"`: true, `"text":"*************"`: true} {
		if bytes.Contains(vbrec, []byte(text)) != want {
			t.Errorf("that the recording has %q should be %t", text, want)
		}
	}
}

func TestAHugePageIsLeftOutUntilItShrinks(t *testing.T) {
	t.Parallel()
	vbrec := recorded(t, recordingClient(t).NewSession(), Request{URL: library(t).URL + "/catalogue", Task: "Click All, then click None"})
	_, afterwards, _ := bytes.Cut(vbrec, []byte("too large to record"))
	if !bytes.Contains(afterwards, []byte(`"textContent":"All again"`)) || bytes.Contains(vbrec, []byte(`"wbr"`)) {
		t.Errorf("the recording has %d bytes, %d of them after the notice", len(vbrec), len(afterwards))
	}
}

func TestARunGoesOnWithoutItsRecording(t *testing.T) {
	t.Parallel()
	site, browser := library(t), chromiumtest.Path(t)
	for name, c := range map[string]struct {
		settings config.Settings
		spoil    func(*Client, journal.Event)
	}{
		"no evidence": {config.Settings{Browser: browser, NoScreenshots: true}, func(*Client, journal.Event) {}},
		"no file": {config.Settings{Browser: browser}, func(client *Client, e journal.Event) {
			if runs, _ := client.Runs(t.Context(), 1); e.Kind == journal.Started {
				must(t, os.WriteFile(recordingPath(client, runs[0].ID), nil, 0o600))
			}
		}},
	} {
		client := newClient(t, c.settings)
		result, err := client.Run(t.Context(), Request{URL: site.URL, Task: "Type Dune into Title", OnEvent: func(e journal.Event) { c.spoil(client, e) }})
		if must(t, err); result.Status != journal.Succeeded {
			t.Errorf("%s: %s", name, *result.Error)
		}
		if _, err := client.Player(t.Context(), "last"); !errors.Is(err, errNoRecording) || !errors.Is(err, ErrUsage) {
			t.Errorf("%s: the player's error is %v", name, err)
		}
	}
}

func recordingPath(c *Client, id string) string {
	return filepath.Join(c.settings.Home, "runs", id, "recording.jsonl.gz")
}
