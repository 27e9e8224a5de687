package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// runState is one run in progress.
type runState struct {
	window  Page
	journal *journal.Journal
	options Options

	step          int
	page          *page.Snapshot
	last          planner.ActionResult
	pendingInputs pendingInputs
	retries       int
	actions       int
	results       []planner.ActionResult
	events        []journal.Event
	clock         clock
	resumePoint   resumePoint
	watch         watch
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

func (s *runState) Page() *page.Snapshot       { return s.page }
func (s *runState) Last() planner.ActionResult { return s.last }
func (s *runState) Answer(text string)         { s.Record(journal.Event{Kind: journal.Answered, Text: text}) }

// Record journals an event of the current step, after what the browser has noted meanwhile.
func (s *runState) Record(event journal.Event) {
	for _, e := range append(s.window.Notes(), event) {
		e.Step = cmp.Or(e.Step, s.step)
		if e.Action != nil {
			e.Action = s.redacted(e.Action)
		}
		if e.Kind == journal.ActionStarted {
			s.actions++
			e.Entry, e.Aside = journal.EntryOf(*e.Action), e.Action.Aside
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

func (s *runState) open(ctx context.Context) error {
	defer s.clock.spend(seeing)()
	if err := errors.Join(s.window.BlockWrites(ctx, s.options.Rehearse), s.setFilter(ctx)); err != nil {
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

func (s *runState) look(ctx context.Context, read func(context.Context) (*page.Snapshot, error)) error {
	defer s.clock.spend(seeing)()
	snapshot, err := read(ctx)
	if err == nil {
		s.see(snapshot, false)
	}
	return err
}

func (s *runState) see(snapshot *page.Snapshot, acted bool) {
	snapshot.Follow(s.page, acted)
	s.page = snapshot
}

func (s *runState) address() string {
	if s.page == nil {
		return ""
	}
	return cmp.Or(s.window.Address(), s.page.URL)
}

// lateFailure is a failure that comes to light after its step has been called done.
type lateFailure struct {
	step int
	error
}

func (o lateFailure) Unwrap() error { return o.error }

func (s *runState) beginStep(source journal.Source) {
	s.step++
	s.Record(journal.Event{Kind: journal.StepStarted, Source: source, Snapshot: s.page})
}

func (s *runState) finishStep(err error) error {
	if s.stopped {
		err = nil
	}
	if err = cmp.Or(err, s.journalErr); err == nil {
		s.Record(journal.Event{Kind: journal.StepFinished, Status: journal.Succeeded})
		return nil
	}
	s.Record(journal.Event{Kind: journal.StepFinished, Status: journal.Failed, Text: err.Error(), Suggestions: suggestionsOf(err)})
	culprit := s.step
	if late, ok := errors.AsType[lateFailure](err); ok && late.step != s.step {
		culprit = late.step
		s.Record(journal.Event{Kind: journal.StepFinished, Step: culprit, Status: journal.Failed, Text: err.Error()})
	}
	return fmt.Errorf("step %d: %w", culprit, err)
}
