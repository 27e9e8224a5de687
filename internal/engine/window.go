package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/planner/widget"
	"github.com/errand/errand/internal/store"
)

// Window does one task after another, each from where the last left the page.
// A task on another site gets a fresh window, with that site's sign-in.
// It is not safe for concurrent use.
type Window struct {
	client *Client
	open   *browser.Window
	place  place
	signIn loadedSignIn
	// browser is the one that it was last opened in.
	browser *browser.Browser
	// A password of an earlier task can still be on the page, so one redactor serves all.
	redactor *journal.Redactor
	// recorder is rrweb's, if the window's runs are recorded.
	recorder string
	// only are the hosts that it can connect to, and sites the latest task's own.
	only, sites []string
	// numbered counts its elements once it has been driven.
	numbered *int
}

// Window returns a window that opens with its first task. Close it when done.
func (c *Client) Window() *Window { return &Window{client: c, redactor: journal.NewAddressRedactor()} }

// Close closes the window. The client's browser stays.
func (w *Window) Close() error {
	if w.open == nil {
		return nil
	}
	defer func() { w.open = nil }()
	return w.open.Close()
}

// Run is [Client.Run], and leaves the window open unless the task closes it.
func (w *Window) Run(ctx context.Context, request Request) (result journal.Result, err error) {
	c := w.client
	ctx, trace := c.beginTrace(ctx)
	defer func() { trace.end(result) }()
	j, err := c.prepare(request, w.here())
	err = cmp.Or(err, w.hide(&j))
	if err == nil {
		_, err = browserOptions(c.settings)
	}
	if err == nil && request.drive == nil {
		err = export.CheckRoot(c.settings.Dataset)
	}
	if err = usage(err); err == nil {
		err = w.engage(ctx, &j)
	}
	if err == nil {
		err = w.arm(&j)
	}
	if err == nil {
		err = c.recall(context.WithoutCancel(ctx), &j)
	}
	var claim store.TaskClaim
	if err == nil {
		claim, err = c.claim(ctx, j)
		defer claim.Release()
	}
	var k course
	if err == nil {
		k, err = c.courseOf(context.WithoutCancel(ctx), j)
	}
	if err != nil {
		err = redacted{err, w.redactor.Redact(err.Error())}
		return journal.Refusal(err.Error()), err
	}
	record, err := c.beginRecord(ctx, request.attempt, w.redactor, func(e journal.Event) {
		if trace.follow(e); request.OnEvent != nil {
			request.OnEvent(e)
		}
	})
	if err != nil {
		return journal.Refusal(err.Error()), err
	}
	record.writer.Under(claim)
	ctx = widget.WithMeanings(ctx, request.Meanings)
	record.track = w.keepingAddress(ctx, j, k, c.tracker(ctx, j, k, record.writer.ID))
	record.settle(w.perform(browser.WithPermit(ctx, record.writer.Permit), j, k, record))
	record.settle(record.writer.Flush())
	record.settle(record.hideLateSecrets())
	if record.status() == journal.Succeeded && !request.Rehearse && !record.moved(ctx) {
		record.settle(c.learn(ctx, record.writer.ID, j, record.events()))
	}
	// A dataset shows a whole task.
	if request.RowKey != "" || request.drive != nil || k.doubt != "" || w.cutShort(ctx, j, record) || k.skipped(len(j.task.Steps)) == len(j.task.Steps) {
		return record.conclude(""), nil
	}
	return record.conclude(c.settings.Dataset), nil
}

// perform journals how the task went. Its error is one that kept the journal from being whole, or the sign-in from being saved.
func (w *Window) perform(ctx context.Context, j job, k course, record *record) error {
	preamble, ends := k.preamble(len(j.task.Steps))
	for _, event := range slices.Concat([]journal.Event{{Kind: journal.Started, Task: j.started()}}, j.prelude, preamble) {
		if err := record.Add(event); err != nil {
			return err
		}
	}
	if ends {
		return nil
	}
	if w.here() == nil {
		w.recorder = w.client.recorder(j, record)
	}
	actor, err := w.newAgent(j)
	if err == nil {
		err = w.openFor(ctx, j.place)
	}
	if err == nil {
		err = w.keepDownloads(ctx, record)
	}
	if err != nil {
		return record.Add(neverBegan(ctx, err))
	}
	if !j.request.NoScreenshots {
		defer w.startRecording(ctx, record)()
	}
	defer w.offerFilm(ctx, j.request.attempt)()
	s := w.client.settings
	options := agent.Options{
		URL: j.place.url, MaxRetries: cmp.Or(j.request.MaxRetries, s.MaxRetries), Screenshots: !s.NoScreenshots && !j.request.NoScreenshots, FullPage: s.FullPage,
		Rehearse: j.request.Rehearse, Judge: j.request.Judge, Done: k.skipped(len(j.task.Steps)),
		Driven: j.request.drive != nil, Attended: s.Headed, LoginFlags: j.place.flag(),
		Guard: j.guard, Secrets: j.ring, Ask: j.request.Ask, Access: j.request.Access,
	}
	if j.request.drive != nil {
		options.MaxRetries = math.MaxInt // the driver sees each failure, and says when to stop
	}
	if options.Done > 0 {
		if options.URL, err = w.client.addressOf(ctx, k); err != nil {
			return record.Add(neverBegan(ctx, err))
		}
	}
	// A rehearsal keeps nothing, as some apps have their data in the browser's storage.
	if err := actor.Run(ctx, agentPage{w.open}, record.Journal, options); err != nil || options.Rehearse || w.cutShort(ctx, j, record) {
		return err
	}
	// Even a run that failed later may have signed in; but its own error is the one to tell.
	if _, err := w.saveSignIn(ctx); err != nil && record.status() == journal.Succeeded {
		return err
	}
	return nil
}

// agentPage is a window as an agent.Page.
type agentPage struct{ *browser.Window }

func (p agentPage) Prepare(ctx context.Context, action journal.Action) (agent.PreparedAction, error) {
	return p.Window.Prepare(ctx, action)
}

func neverBegan(ctx context.Context, err error) journal.Event {
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return journal.Event{Kind: journal.Finished, Status: journal.Cancelled, Text: "the run was cancelled before its first step"}
	case ctx.Err() != nil:
		return journal.CutOff(nil, context.Cause(ctx).Error())
	}
	return journal.Event{Kind: journal.Finished, Status: journal.Failed, Text: err.Error()}
}

func (w *Window) keepDownloads(ctx context.Context, record *record) error {
	folder, err := record.writer.Downloads()
	if err != nil {
		return err
	}
	return w.open.DownloadTo(ctx, folder)
}

// here is where the window is, or nil if it is not open.
func (w *Window) here() *place {
	if w.open == nil || w.open.IsClosed() {
		return nil
	}
	return &w.place
}

func (w *Window) openFor(ctx context.Context, at place) error {
	if w.here() != nil && w.place.site == at.site && w.place.profile == at.profile {
		w.place = at
		return nil
	}
	// A window that the person closed, or whose browser died, cannot be closed cleanly.
	_ = w.Close()
	live, err := w.client.liveBrowser(ctx)
	if err != nil {
		return err
	}
	s := w.client.settings
	w.place, w.browser = at, live
	return w.openSignedIn(ctx, live, browser.WindowOptions{Width: s.Width, Height: s.Height, SlowMo: s.SlowMo, Recorder: w.recorder, Only: w.only, Redactor: w.redactor, Numbered: w.numbered})
}
