package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// The bounds of a loop that gives none of its own.
const mostItems, mostRounds = 10_000, 100

// openLoop is one that the run is inside.
type openLoop struct {
	planner.Loop
	// number is that of its item, from 1, and label says which that is.
	number int
	label  string
}

func (s *runState) iteration() (numbers []int) {
	for _, l := range s.loops {
		numbers = append(numbers, l.number)
	}
	return numbers
}

func (a *Agent) runLoop(ctx context.Context, s *runState, st taskStep, last bool) (err error) {
	if st.holds != nil {
		err = a.repeatUntil(ctx, s, st)
	} else {
		err = a.forEach(ctx, s, st)
	}
	if errors.Is(err, planner.ErrNoLoop) {
		return a.asOneStep(ctx, s, st, err)
	}
	if errors.Is(err, errStopLoop) {
		err = nil
	}
	completed := err == nil && !s.stopped
	return cmp.Or(err, st.loop.End(ctx, s, completed, completed && (!last || s.loops != nil)))
}

// asOneStep does words such as "Archive all invoices" as the grammar or the solver would.
func (a *Agent) asOneStep(ctx context.Context, s *runState, st taskStep, cause error) error {
	if st.plan == nil && a.solver == nil && (s.loops != nil || s.author != "" || a.memory.Covers(st.Text) != nil) {
		return cause
	}
	st.steps = nil
	err := s.explain(a.perform(ctx, s, st))
	if reason := errors.Unwrap(cause); err != nil && reason != nil && len(s.results) == 0 && a.solver == nil {
		return fmt.Errorf("%w\nAs a loop it could not be done either: %w", err, reason)
	}
	return err
}

func (a *Agent) forEach(ctx context.Context, s *runState, st taskStep) error {
	items, what, err := st.loop.Items(ctx, s)
	if most := cmp.Or(st.Most, max(st.Times, mostItems)); err == nil && len(items) > most {
		err = fmt.Errorf(`the loop has %d items, and its bound is %d; narrow it with "where", or raise the bound with "at most %[1]d times"`, len(items), most)
	}
	if err != nil {
		return s.explain(err)
	}
	todo, progress := s.itemsToDo(st, items)
	loop := &journal.Loop{Items: []journal.Item{}, Progress: progress}
	for _, i := range todo {
		loop.Items = append(loop.Items, items[i])
	}
	if left := len(items) - len(todo); left > 0 {
		what += fmt.Sprintf(", less %d that an earlier run has done or did not set out to do", left)
	}
	s.Record(journal.Event{Kind: journal.LoopStarted, Loop: loop, Text: what})
	for n, i := range todo {
		label := fmt.Sprintf("item %d of %d, %q", n+1, len(todo), items[i].Name)
		if st.Times > 0 {
			label = fmt.Sprintf("round %s of %d", items[i].Name, st.Times)
		}
		if err := a.runItem(ctx, s, st, openLoop{st.loop, n + 1, label}, i, items[i].Name); err != nil || s.stopped {
			return err
		}
	}
	if progress != nil && progress.Unsure != nil {
		s.uncertain = true
		return needsUserError("the loop's other items are done, but it is not safe to do again what an earlier run broke off: " +
			strings.Join(progress.Unsure, "; ") + ". Look at that on the site, and do by itself what is missing")
	}
	return nil
}

// itemsToDo leaves out those that an earlier run has done. It returns a progress if a later run could do the same.
func (s *runState) itemsToDo(st taskStep, items []journal.Item) (todo []int, progress *journal.LoopProgress) {
	if earlier := s.options.Loop; earlier != nil && earlier.Step == st.Step+1 && s.loops == nil {
		todo, next := earlier.Resume(items)
		return todo, &next
	}
	progress = &journal.LoopProgress{Step: st.Step + 1}
	for i, item := range items {
		todo, progress.Pending = append(todo, i), append(progress.Pending, item.Identity)
	}
	// A later run may take another branch, and a solver may write another loop.
	if s.loops != nil || s.branches > 0 {
		return todo, nil
	}
	return todo, progress
}

func (a *Agent) repeatUntil(ctx context.Context, s *runState, st taskStep) error {
	most := cmp.Or(st.Most, mostRounds)
	s.Record(journal.Event{Kind: journal.LoopStarted, Loop: &journal.Loop{Items: []journal.Item{}, Most: most}, Text: "at most " + journal.Count(most, "round")})
	for n := 1; ; n++ {
		if done, err := s.decide(ctx, st.holds); done || err != nil {
			return err
		} else if n > most {
			return fmt.Errorf(`the loop has run %s, which is its bound, and has not come to its end; if it needs more, add "at most %d times"`, journal.Count(most, "time"), 10*most)
		}
		// Whoever reloads until something happens is waiting for it.
		if n > 1 && s.last.Verb == step.Reload {
			s.window.Pause(ctx, time.Second)
		}
		if err := a.runItem(ctx, s, st, openLoop{st.loop, n, "round " + strconv.Itoa(n)}, n-1, strconv.Itoa(n)); err != nil || s.stopped {
			return err
		}
	}
}

// runItem does a loop's steps for one item. What they sent has been answered for before the next begins.
func (a *Agent) runItem(ctx context.Context, s *runState, st taskStep, l openLoop, index int, name string) error {
	outer, retries := s.loops, s.retries
	s.loops, s.results = append(slices.Clone(outer), l), nil
	defer func() { s.loops, s.retries = outer, retries }()
	s.Record(journal.Event{Kind: journal.ItemStarted, Text: name})
	end := journal.Event{Kind: journal.ItemFinished, Status: journal.Succeeded}
	s.unseen.repeating = l.number > 1
	err := l.Enter(ctx, s, index)
	if errors.Is(err, planner.ErrNoLongerFits) {
		end.Text, err = err.Error(), errSkipItem
	}
	before, events := s.resumePoint, len(s.events)
	if s.resumePoint.transientState = nil; err == nil {
		err = a.runAll(ctx, s, st.steps, false)
	}
	left, jumped := errors.AsType[jump](err)
	if (err == nil || jumped) && !s.stopped {
		err = cmp.Or(s.leave(ctx), l.Leave(ctx, s), err)
		_, jumped = errors.AsType[jump](err)
	}
	switch {
	case s.stopped:
		end.Status, err = journal.Skipped, nil
	case err != nil && !jumped:
		end.Status, err = journal.Failed, s.located(err)
	case left == errSkipItem:
		end.Status, err = journal.Skipped, nil
	}
	// What an item that sent a change leaves open on the page is of no use to later steps.
	if _, wrote := journal.MayHaveChanged(journal.WritesOf(s.events[events:])); wrote {
		s.resumePoint.transientState = nil
	}
	end.Safe = len(s.resumePoint.transientState) == 0 && !s.resumePoint.read
	s.resumePoint.transientState = append(before.transientState, s.resumePoint.transientState[:min(len(s.resumePoint.transientState), 1)]...)
	s.Record(end)
	return cmp.Or(err, s.journalErr)
}

// checkItem keeps a solver to the item that the loop is at.
func (s *runState) checkItem(action journal.Action) error {
	target := s.page.Element(action.Element)
	if s.loops != nil && target != nil && action.By != "" && !action.Paging && s.loops[len(s.loops)-1].IsOthers(target) {
		return fmt.Errorf("%s belongs to another item than %s; act only on that one", target, s.loops[len(s.loops)-1].label)
	}
	return nil
}
