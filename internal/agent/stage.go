package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
)

// stage is one run in progress.
type stage struct {
	window  *browser.Window
	journal *run.Journal
	options Options

	step    int
	page    *page.Snapshot
	last    planner.Deed
	ledger  ledger
	retries int
	actions int
	deeds   []planner.Deed
	events  []run.Event
	clock   clock
	footing footing
	watch   watch
	// solved says that the solver has had a hand in the run, and replayed that a goal has been done from memory.
	solved, replayed bool
	// entered says that a field has been given a value, and stopped that a rehearsal has reached its end.
	entered, stopped bool
	// shown is the snapshot that the latest screenshot and marks are of.
	shown      *page.Snapshot
	screenshot []byte
	texts      []page.Text

	// signsItself says that a sign-in page is the task's own business.
	signsItself bool

	closed bool
	// uncertain says that an action may have taken effect and nothing shows whether it did.
	uncertain bool
	// unconfirmed, if it is set, lets the run go on only to checks.
	unconfirmed *unconfirmed
	journalErr  error
}

func (s *stage) Page() *page.Snapshot { return s.page }
func (s *stage) Last() planner.Deed   { return s.last }
func (s *stage) Answer(text string)   { s.Record(run.Event{Kind: run.Answered, Text: text}) }

// Record journals an event of the current step, after what the browser has noted meanwhile.
func (s *stage) Record(event run.Event) {
	for _, e := range append(s.window.Notes(), event) {
		e.Step = cmp.Or(e.Step, s.step)
		if e.Action != nil {
			e.Action = s.discreet(e.Action)
		}
		if e.Kind == run.ActionStarted {
			s.actions++
			e.Entry, e.Aside = run.EntryOf(*e.Action), e.Action.Aside
			if target := s.page.Element(e.Action.Element); target != nil {
				e.Text = target.ShortName()
			}
		}
		s.events = append(s.events, e)
		if err := s.journal.Add(e); s.journalErr == nil {
			s.journalErr = err
		}
	}
}

func (s *stage) open(ctx context.Context) error {
	defer s.clock.spend(seeing)()
	if err := errors.Join(s.window.HoldWrites(ctx, s.options.Rehearse), s.setGate(ctx)); err != nil {
		return err
	}
	if s.options.URL != "" {
		if err := s.window.Visit(ctx, s.options.URL); err != nil {
			return err
		}
		s.watch.landing = s.window.Address()
	}
	if err := s.look(ctx, s.window.Snapshot); err != nil {
		return err
	}
	s.observe(ctx)
	return nil
}

func (s *stage) look(ctx context.Context, read func(context.Context) (*page.Snapshot, error)) error {
	defer s.clock.spend(seeing)()
	snapshot, err := read(ctx)
	if err == nil {
		s.see(snapshot, false)
	}
	return err
}

func (s *stage) see(snapshot *page.Snapshot, acted bool) {
	snapshot.Follow(s.page, acted)
	s.page = snapshot
}

func (s *stage) address() string {
	if s.page == nil {
		return ""
	}
	return cmp.Or(s.window.Address(), s.page.URL)
}

// overruled is a failure that comes to light after its step has been called done.
type overruled struct {
	step int
	error
}

func (o overruled) Unwrap() error { return o.error }

func (s *stage) beginStep(source run.Source) {
	s.step++
	s.Record(run.Event{Kind: run.StepStarted, Source: source, Snapshot: s.page})
}

func (s *stage) finishStep(err error) error {
	if s.stopped {
		err = nil
	}
	if err = cmp.Or(err, s.journalErr); err == nil {
		s.Record(run.Event{Kind: run.StepFinished, Status: run.Succeeded})
		return nil
	}
	s.Record(run.Event{Kind: run.StepFinished, Status: run.Failed, Text: err.Error()})
	culprit := s.step
	if late, ok := errors.AsType[overruled](err); ok && late.step != s.step {
		culprit = late.step
		s.Record(run.Event{Kind: run.StepFinished, Step: culprit, Status: run.Failed, Text: err.Error()})
	}
	return fmt.Errorf("step %d: %w", culprit, err)
}
