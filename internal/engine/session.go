package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/planner/widget"
	"github.com/errand/errand/internal/store"
)

// Session does one task after another, each from where the last left the page.
// A task on another site gets a fresh window, with that site's sign-in.
// It is not safe for concurrent use.
type Session struct {
	client *Client
	window *browser.Window
	start  startTarget
	// environment is what the window emulates. A task that asks for another gets a fresh window.
	environment emulation.Environment
	// signIn is the stay on the site that the window is on, and stays are its earlier ones since the last save.
	signIn stay
	stays  []stay
	// isolation is that of its latest request.
	isolation *Isolation
	// browser is the one that it was last opened in.
	browser *browser.Browser
	// A password of an earlier task can still be on the page, so one redactor serves all.
	redactor *journal.Redactor
	// recorder is rrweb's script, if the session's runs are recorded.
	recorder string
	// allowedHosts are the hosts that it can connect to, and sites are those that the latest task named.
	allowedHosts, sites []string
	// numbered counts the elements of interactive runs, so that no number is used twice.
	numbered *int
	// trail is what those have done, and width and height are the viewport that one has asked for.
	trail         trail
	width, height int
}

// NewSession returns a session, whose window opens with its first task. Close it when done.
func (c *Client) NewSession() *Session {
	return &Session{client: c, redactor: journal.NewAddressRedactor()}
}

// Close closes the window. The client's browser stays.
func (s *Session) Close() error {
	if s.window == nil {
		return nil
	}
	defer func() { s.window = nil }()
	return s.window.Close()
}

// Run is [Client.Run], and leaves the window open unless the task closes it.
func (s *Session) Run(ctx context.Context, request Request) (result journal.Result, err error) {
	c := s.client
	ctx, trace := c.beginTrace(ctx)
	defer func() { trace.end(result) }()
	j, err := c.prepare(request, s.current())
	s.isolation = request.Isolation
	var claim store.TaskClaim
	if err = usage(err); err == nil {
		claim, err = c.claim(ctx, j)
		defer claim.Release()
	}
	if err == nil {
		j, err = c.withBuiltIns(ctx, j, s.current())
	}
	err = cmp.Or(err, usage(s.registerSecrets(&j)))
	if err == nil {
		_, err = browserOptions(c.settings)
		err = usage(err)
	}
	if err == nil && request.interactive == nil && request.Isolation == nil {
		err = usage(cmp.Or(export.CheckRoot(c.settings.Dataset), request.checkDownloads()))
	}
	if err == nil {
		err = s.attachModel(ctx, &j)
	}
	if err == nil {
		err = s.installGuard(&j)
	}
	if err == nil {
		err = c.loadPlans(context.WithoutCancel(ctx), &j)
	}
	var cp checkpoint
	if err == nil {
		cp, err = c.checkpointOf(context.WithoutCancel(ctx), j)
	}
	if err == nil {
		cp, err = c.checkCalled(context.WithoutCancel(ctx), j, cp)
	}
	if err != nil {
		err = redacted{err, s.redactor.Redact(err.Error())}
		return journal.Refusal(err.Error()), err
	}
	record, err := c.beginRecord(ctx, request.attempt, s.redactor, func(e journal.Event) {
		if trace.follow(e); request.OnEvent != nil {
			request.OnEvent(e)
		}
	})
	if err != nil {
		return journal.Refusal(err.Error()), err
	}
	record.writer.Under(claim)
	ctx = widget.WithMeanings(ctx, request.Meanings)
	if request.Isolation == nil {
		record.track = s.keepingAddress(ctx, j, cp, c.keepingBuiltIns(ctx, j, cp, c.tracker(ctx, j, cp, record.writer.ID)))
	}
	record.failOn(s.perform(browser.WithPermit(ctx, record.writer.Permit), j, cp, record))
	record.failOn(record.writer.Flush())
	record.failOn(record.hideLateSecrets())
	if record.status() == journal.Succeeded && !request.Rehearse && request.Isolation == nil && !record.reassigned(ctx) {
		record.failOn(c.savePlans(ctx, record.writer.ID, j, record.events()))
	}
	// A dataset shows a whole task.
	if request.RowKey != "" || request.Isolation != nil || request.interactive != nil || cp.blocker != "" || s.interrupted(ctx, j, record) || cp.skipped(len(j.task.Steps)) == len(j.task.Steps) {
		return record.conclude(""), nil
	}
	return record.conclude(c.settings.Dataset), nil
}

// perform journals how the task went. Its error is one that kept the journal from being whole, or the sign-in from being saved.
func (s *Session) perform(ctx context.Context, j job, cp checkpoint, record *record) error {
	preamble, ends := cp.preamble(len(j.task.Steps))
	for _, event := range slices.Concat([]journal.Event{{Kind: journal.Started, Task: j.started()}}, j.prelude, preamble) {
		if err := record.Add(event); err != nil {
			return err
		}
	}
	if ends {
		return nil
	}
	if s.current() == nil {
		s.recorder = s.client.recorder(j, record)
	}
	actor, err := s.newAgent(j)
	if err == nil {
		err = s.openFor(ctx, j.start, j.environment)
	}
	if err == nil {
		err = s.keepDownloads(ctx, j.request, record)
	}
	if err != nil {
		return record.Add(neverBegan(ctx, err))
	}
	if !j.request.NoScreenshots {
		defer s.startRecording(ctx, record)()
	}
	defer s.offerScreencast(ctx, j.request.attempt)()
	settings := s.client.settings
	options := agent.Options{
		URL: j.start.url, MaxRetries: cmp.Or(j.request.MaxRetries, settings.MaxRetries), Screenshots: !settings.NoScreenshots && !j.request.NoScreenshots, FullPage: settings.FullPage,
		Rehearse: j.request.Rehearse, Judge: j.request.Judge, Done: cp.skipped(len(j.task.Steps)), Loop: cp.loop(),
		Driven: j.request.interactive != nil, Attended: settings.Headed, LoginFlags: j.start.flag(),
		Shape: j.shape, Guard: j.guard, Secrets: j.ring, Ask: j.request.Ask, Pick: j.request.Pick, Access: j.request.Access,
	}
	if isolation := j.request.Isolation; isolation != nil {
		options.Test, options.SignedOut = true, isolation.SignIn == nil
	}
	if j.request.interactive != nil {
		options.MaxRetries = math.MaxInt // the driver sees each failure, and says when to stop
	}
	if options.Done > 0 {
		if options.URL, err = s.client.addressOf(ctx, cp); err != nil {
			return record.Add(neverBegan(ctx, err))
		}
	}
	// A rehearsal keeps nothing, as some apps have their data in the browser's storage.
	if err := actor.Run(ctx, agentPage{s.window, s, j}, record.Journal, options); err != nil || options.Rehearse || s.interrupted(ctx, j, record) {
		return err
	}
	// Even a run that failed later may have signed in; but its own error is the one to tell.
	if _, err := s.saveSignIn(ctx); err != nil && record.status() == journal.Succeeded {
		return err
	}
	return nil
}

// agentPage is a window as an agent.Page.
type agentPage struct {
	*browser.Window
	session *Session
	job     job
}

func (p agentPage) Visit(ctx context.Context, address string) error {
	if err := p.session.arrive(ctx, p.job, address); err != nil {
		return err
	}
	return p.Window.Visit(ctx, address)
}

func (p agentPage) Prepare(ctx context.Context, action journal.Action) (agent.PreparedAction, error) {
	if action.Verb == step.Navigate {
		if err := p.session.arrive(ctx, p.job, action.Value); err != nil {
			return nil, err
		}
	}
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

// current returns where the window is, or nil if it is not open.
func (s *Session) current() *startTarget {
	if s.window == nil || s.window.IsClosed() {
		return nil
	}
	return &s.start
}

func (s *Session) openFor(ctx context.Context, at startTarget, environment emulation.Environment) error {
	if s.current() != nil && s.start.site == at.site && s.start.profile == at.profile && s.environment == environment {
		s.start = at
		return nil
	}
	// A window that the person closed, or whose browser died, cannot be closed cleanly.
	_ = s.Close()
	live, err := s.client.liveBrowser(ctx)
	if err != nil {
		return err
	}
	settings := s.client.settings
	s.start, s.browser, s.environment = at, live, environment
	return s.openSignedIn(ctx, live, browser.WindowOptions{
		Width: cmp.Or(s.width, settings.Width), Height: cmp.Or(s.height, settings.Height), Emulation: environment, SlowMo: settings.SlowMo,
		Recorder: s.recorder, Only: s.allowedHosts, Redactor: s.redactor, Numbered: s.numbered, Logged: s.numbered != nil,
	})
}
