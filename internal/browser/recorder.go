package browser

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

//go:generate go run ../tools/bundle script/recorder.ts bundle/recorder.js recorder
//go:embed bundle/recorder.js
var recorderScript string

const (
	recorderBinding = "errandRecord"
	// recorderTimeout is the most that a run waits for its recorder, at either end.
	recorderTimeout = time.Second
)

// RecordingSink takes a window's recording as it is made. Its methods must not block.
type RecordingSink interface {
	// Add takes one event of a tab's recorder. It is JSON from the page, and not to be trusted.
	Add(tab, event string)
	// Show says which tab is in front from now on.
	Show(tab string)
	// Mask says whether a secret is being typed, so that no field's content may be kept.
	Mask(on bool)
	// Keep takes a style sheet, image or font. Its address differs from base if it was redirected.
	Keep(address, base, mediaType string, content []byte)
}

// recorder is the state of one recording. The window's lock guards it.
type recorder struct {
	sink     RecordingSink
	shown    *tab
	loading  map[network.RequestID]*asset
	kept     map[string]bool
	fetching int
}

// Record sends what the window shows to the sink, until stop is called. The window must have been
// opened with a Recorder. Nothing that goes wrong in recording is an error: the sink only lacks it.
func (w *Window) Record(ctx context.Context, sink RecordingSink) (stop func()) {
	r := &recorder{sink: sink, loading: map[network.RequestID]*asset{}, kept: map[string]bool{}}
	w.update(func() { w.recorder = r })
	ctx, cancel := context.WithTimeout(ctx, recorderTimeout)
	defer cancel()
	// Pages that an earlier run left open have no start in this recording.
	for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
		if locked(w, func() bool { return t.url != "about:blank" }) {
			_, _ = ask(ctx, t, t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: `dispatchEvent(new Event("errand:record"))`})
			t.keepLoaded(ctx, r)
		}
	}
	return func() {
		w.await(context.Background(), recorderTimeout, func() bool { return r.fetching == 0 })
		w.update(func() { w.recorder = nil })
	}
}

// follow notes a change of tab. The recorder may be nil.
func (r *recorder) follow(current *tab) {
	if r != nil && current != nil && current != r.shown {
		r.shown = current
		r.sink.Show(string(current.id))
	}
}

// prepareRecorder puts the recorder in a new tab or frame. Its commands are no part of
// the tab's batch, as a browser that refuses them can still do the task.
func (t *tab) prepareRecorder(ctx context.Context, s *session) {
	rrweb := t.window.options.Recorder
	if rrweb == "" {
		return
	}
	source := "(()=>{" + recorderScript + "\nrecorder.start(({setTimeout,clearTimeout,console,globalThis})=>{" +
		"const exports={},module={exports};\n" + rrweb + "\nreturn module.exports.record})})()"
	var b batch
	add(&b, start(ctx, s, runtime.AddBinding, runtime.AddBindingParams{Name: recorderBinding}))
	add(&b, start(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: source}))
	go func() { _ = b.wait() }()
}

// followRecorder must come after followTraffic, whose listeners it adds to.
func (t *tab) followRecorder(s *session) {
	w := t.window
	if w.options.Recorder == "" {
		return
	}
	onRecorderEvent(w, s, runtime.BindingCalled.Method, func(r *recorder, e runtime.EventBindingCalled) {
		if e.Name == recorderBinding {
			r.sink.Add(string(t.id), e.Payload)
		}
	})
	t.followAssets(s)
}

// onRecorderEvent adds to an event's listener one that runs, under the window's lock, while a recording is made.
func onRecorderEvent[E any](w *Window, s *session, method string, listener func(*recorder, E)) {
	alsoOn(s, method, func(e E) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.recorder != nil {
			listener(w.recorder, e)
		}
	})
}
