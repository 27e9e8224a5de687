package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// runState is one run in progress.
type runState struct {
	window  Page
	journal *journal.Journal
	options Options

	// step is the journal's number for the current one, which is higher than the task's by the sub-goals that were added.
	step, added int
	// depth counts the steps that own the current one, and branches those of them that are conditions.
	depth, branches int
	loops           []openLoop
	unseen          unseen
	// blocks plans the steps that a model writes, and author is set while those are done.
	blocks planner.BlockPlanner
	author journal.Source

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
	sent          sentRequests
	toasts        toasts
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
	// A step that another owns may run many times or never, so it is not split into sub-goals.
	if event.Kind == journal.Planned && event.Task != nil && s.depth > 0 {
		event.Task, event.Drops = &journal.Task{App: event.Task.App, Type: event.Task.Type}, 0
	}
	s.recordAll(append(s.window.Notes(), event))
}

func (s *runState) recordAll(events []journal.Event) {
	for _, e := range events {
		e.Step, e.Iteration = cmp.Or(e.Step, s.step), s.iteration()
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
		// An intent holds on to a whole snapshot, and a loop may have thousands.
		if e.Action != nil && s.loops != nil {
			e.Action = new(*e.Action)
			e.Action.FieldIntent = nil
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
	s.toasts.see(snapshot)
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

func (s *runState) beginStep(number int, source journal.Source) {
	s.step = number
	started := journal.Event{Kind: journal.StepStarted, Source: source, Snapshot: s.page}
	if slices.ContainsFunc(s.loops, func(l openLoop) bool { return l.number > 1 }) {
		started.Snapshot = nil
	}
	s.Record(started)
}

// stepError is a failure that says where in the task it happened.
type stepError struct {
	step int
	// items has that of each loop around the step.
	items []string
	error
}

func (e stepError) Error() string {
	return fmt.Sprintf("%s: %s", strings.Join(append([]string{fmt.Sprint("step ", e.step)}, e.items...), ", at "), e.error)
}

func (e stepError) Unwrap() error { return e.error }

// located says where an error happened, unless it does so already.
func (s *runState) located(err error) stepError {
	if known, ok := errors.AsType[stepError](err); ok {
		return known
	}
	located := stepError{step: s.step, error: err}
	if late, ok := errors.AsType[lateFailure](err); ok {
		located.step = late.step
	}
	for _, l := range s.loops {
		located.items = append(located.items, l.label)
	}
	return located
}

func (s *runState) finishStep(err error) error {
	if s.stopped {
		err = nil
	}
	_, jumped := errors.AsType[jump](err)
	if err == nil || jumped && s.journalErr != nil {
		err, jumped = s.journalErr, false
	}
	if err == nil || jumped {
		s.Record(journal.Event{Kind: journal.StepFinished, Status: journal.Succeeded})
		return err
	}
	located := s.located(err)
	s.Record(journal.Event{Kind: journal.StepFinished, Status: journal.Failed, Text: located.error.Error(), Suggestions: suggestionsOf(err)})
	if _, late := errors.AsType[lateFailure](err); late && located.step != s.step {
		s.Record(journal.Event{Kind: journal.StepFinished, Step: located.step, Status: journal.Failed, Text: located.error.Error()})
	}
	return located
}
