package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

//go:generate go run ../tools/bundle script/demonstration/main.ts bundle/demonstration.js errand
//go:embed bundle/demonstration.js
var demonstrationScript string

const (
	demonstrationBinding = "errandDemonstration"
	// lookTimeout keeps a page that does not answer from holding up the steps that follow.
	lookTimeout = 5 * time.Second
)

// oncePerDocument runs a script in each document of a window. A frame or tab that its parent has looked into keeps
// its window when its first page arrives, and the browser then runs no script for that page.
const oncePerDocument = `(() => {
	const run = () => {
		if (globalThis.errandIn === document) return
		globalThis.errandIn = document
		%s
		globalThis.errand = errand
	}
	run()
	for (const type of ["readystatechange", "pointerover", "focusin"]) addEventListener(type, run, true)
})()`

// script is what reads the window's pages. That of a demonstration is in each document from its start, and must stay the only one.
func (o WindowOptions) script() string {
	if o.Demonstration {
		return fmt.Sprintf(oncePerDocument, demonstrationScript)
	}
	return mainScript
}

func (t *tab) prepareDemonstration(ctx context.Context, b *batch, s *session) {
	if options := t.window.options; options.Demonstration {
		add(b, start(ctx, s, runtime.AddBinding, runtime.AddBindingParams{Name: demonstrationBinding, ExecutionContextName: "errand"}))
		add(b, start(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
			Source: options.script(), WorldName: "errand", RunImmediately: new(true),
		}))
	}
}

// rejoin has a pop-up's new page heard from. If it has kept the window that it opened with, nothing comes through the binding until we enter its world.
func (t *tab) rejoin() {
	ctx, cancel := context.WithTimeout(context.Background(), lookTimeout)
	defer cancel()
	w := &world{tab: t, session: t.session, frame: t.mainFrame()}
	_ = w.enter(ctx) // a page that has gone meanwhile has nothing to tell
}

// Demonstration follows what a person does in a window. One goroutine at a time may use it.
type Demonstration struct {
	window *Window
	person *person
	// first is the tab that errand opened, and front the one that a run of the steps so far would be in.
	first, front *tab
	screenshots  bool
	events       []demonstration.Event

	pages pages
	// documents are those that have our script, with their tabs.
	documents map[frameContext]*tab
	// pressed is the latest click, which may turn out to be a drag.
	pressed press
	// stirred says that the page may look different from its latest picture, and digest is of that.
	stirred bool
	digest  uint64
	// status is what the bar says, and paused the address at which the person paused, or "".
	status, paused string
	resume         func()
}

// Demonstration starts to follow the person, and opens an address for them. The window must have been opened for that.
func (w *Window) Demonstration(ctx context.Context, address string, screenshots bool) (*Demonstration, error) {
	d := &Demonstration{window: w, screenshots: screenshots, documents: map[frameContext]*tab{}, stirred: true}
	d.person = &person{demonstration: d, asked: map[string]bool{}, started: map[*tab]navigation{}, writes: map[string]int{}, latestIn: map[frameContext]int{}}
	w.update(func() {
		d.first, d.front, w.person = w.current, w.current, d.person
		d.person.ask(address)
	})
	return d, w.Show(ctx, address)
}

// Next waits for the person, and returns what they have done since it last returned.
// Once the first tab is closed or the context ends, the last event is demonstration.Ended.
func (d *Demonstration) Next(ctx context.Context) []demonstration.Event {
	w := d.window
	for d.events = nil; len(d.events) == 0; {
		over := func() bool { return ctx.Err() != nil || w.IsClosed() || !slices.Contains(w.tabs, d.first) }
		w.await(ctx, time.Hour, func() bool { return len(d.person.queue)+len(w.notes) > 0 || d.stirred || over() })
		if locked(w, over) {
			d.end(context.WithoutCancel(ctx))
			break
		}
		if d.drain(ctx); d.stirred && len(d.events) == 0 {
			d.look(ctx)
		}
	}
	return d.events
}

// end takes in all that the page has yet to tell, which comes before its answer to a command.
func (d *Demonstration) end(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	if t, err := d.window.tab(ctx); err == nil {
		_, _ = ask(ctx, t, t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	}
	d.drain(ctx)
	d.emit(demonstration.Event{Kind: demonstration.Ended, Time: time.Now()})
}

// Finish lets what the person last did reach the server, and returns what came of it. It is for after the end, and may take a while.
func (d *Demonstration) Finish(ctx context.Context) []demonstration.Event {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	w := d.window
	if d.events = nil; !w.IsClosed() {
		// What cannot be waited for is no reason to lose the steps.
		if _, _ = w.settle(ctx, nil, betweenSteps); locked(w, func() bool { return d.person.typist == d.person.actions }) {
			_, _ = w.FlushPendingSaves(ctx, false, false)
		}
		if d.drain(ctx); locked(w, func() bool { return w.current == d.front }) {
			d.look(ctx)
		}
	}
	return d.events
}

// drain works off what the browser's events have left to do.
func (d *Demonstration) drain(ctx context.Context) {
	var queue []func(context.Context)
	var notes []journal.Event
	var downloader int
	w := d.window
	w.update(func() {
		queue, notes, downloader, d.person.queue, w.notes = d.person.queue, w.notes, d.person.downloader, nil, nil
	})
	for _, work := range queue {
		// What has been done must not be lost to a Ctrl-C that came after it.
		limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookTimeout)
		work(limited)
		cancel()
	}
	for _, note := range notes {
		if note.Kind == journal.Downloaded {
			d.emit(demonstration.Event{Kind: demonstration.Caused, Effects: demonstration.Requested, Of: downloader, Note: &note})
		}
	}
}

func (d *Demonstration) emit(e demonstration.Event) { d.events = append(d.events, e) }

// act emits an input. The steps must go to its tab first, unless they are there.
func (d *Demonstration) act(h heard, input demonstration.Input) {
	if d.front != h.tab {
		d.front = h.tab
		turn := demonstration.Input{Verb: step.SwitchTab, Value: strconv.Itoa(h.position), Before: input.Before}
		d.emit(demonstration.Event{Kind: demonstration.Acted, Time: h.time, Input: turn})
	}
	d.emit(demonstration.Event{Kind: demonstration.Acted, Time: h.time, Input: input, Of: h.action})
	d.pages.acted = true
}

// look takes a picture of the page, unless the person does something meanwhile. The page then stirs again.
func (d *Demonstration) look(ctx context.Context) {
	w := d.window
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	if d.stirred = false; d.paused != "" {
		d.Show(ctx, d.status)
		return
	}
	isStill := func() bool { return locked(w, func() bool { return !d.person.busy }) }
	if w.update(func() { d.person.busy = d.person.busy && len(d.person.queue) > 0 }); !isStill() {
		d.stirred = true
		return
	}
	snapshot, err := d.readAll(ctx)
	if err != nil || snapshot.Prompt != nil || snapshot.URL == "about:blank" || !isStill() {
		return
	}
	defer d.Show(ctx, d.status)
	picture := &demonstration.Picture{Snapshot: d.pages.follow(snapshot)}
	if digest := picture.Digest(); digest != d.digest || d.pages.unseen {
		if d.screenshots {
			picture.Screenshot = d.screenshot(ctx)
		}
		if d.digest = digest; !isStill() {
			picture.Screenshot, d.digest = nil, 0
		}
		d.pages.unseen = false
		d.emit(demonstration.Event{Kind: demonstration.Seen, Time: time.Now(), Picture: picture})
	}
}

// screenshot returns nil if the page gives none.
func (d *Demonstration) screenshot(ctx context.Context) []byte {
	t, err := d.window.tab(ctx)
	if err != nil {
		return nil
	}
	top, err := t.top(ctx)
	if err != nil {
		return nil
	}
	defer d.broadcast(ctx, "veilBar(false)")
	if tell(ctx, top, "veilBar", true) != nil {
		return nil
	}
	shot, _ := d.window.Screenshot(ctx, false)
	// Another document has a bar of its own.
	if locked(d.window, func() bool { return t.worlds[t.mainFrame()] != top || d.window.current != t }) {
		return nil
	}
	return shot
}

// Show puts a line in the bar.
func (d *Demonstration) Show(ctx context.Context, status string) {
	d.status = status
	text, _ := json.Marshal(page.Shorten(status, 200)) // any string can be encoded
	d.broadcast(ctx, fmt.Sprintf("showBar(%s, %t)", text, d.paused != ""))
}

// MaskTyping keeps what is typed out of the window's recording, or stops doing so.
func (d *Demonstration) MaskTyping(on bool) {
	d.window.update(func() {
		if r := d.window.recorder; r != nil {
			r.sink.Mask(on)
		}
	})
}

// broadcast calls the script in every document, and waits for none: one may be behind a dialog.
func (d *Demonstration) broadcast(ctx context.Context, call string) {
	ctx = context.WithoutCancel(ctx)
	maps.DeleteFunc(d.documents, func(c frameContext, t *tab) bool {
		return isClosed(c.session.detached) || locked(d.window, func() bool { return string(t.document) != c.document })
	})
	for c := range d.documents {
		done := start(ctx, c.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "errand." + call, ContextID: c.id})
		go func() { _, _ = done() }()
	}
}

// togglePause stops or resumes the recording. A person who has gone elsewhere meanwhile takes the steps there.
func (d *Demonstration) togglePause(ctx context.Context, h heard) {
	if d.paused == "" {
		d.paused, d.resume = h.address, d.window.HandOverToUser(ctx)
	} else {
		d.resume()
		if h.address != d.paused && h.tab == d.front {
			d.act(h, demonstration.Input{Verb: step.Navigate, Value: h.address, Before: d.pages.latest()})
		}
		d.paused, d.stirred = "", true
	}
	d.Show(ctx, d.status)
}
