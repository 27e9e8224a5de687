package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/planner"
)

// goalLoop is the work on one goal.
type goalLoop struct {
	*Planner
	executor planner.GoalExecutor
	goal     planner.Goal
	progress
	loopDetector loopDetector
	hints        []string
	// firstStep is the number of the step at which the goal began.
	firstStep int

	// seen is the page that the model was last shown, and scale the size on it of one of the picture's pixels.
	seen  *page.Snapshot
	scale float64
	// shown has the elements that a driver was told of, as they were then, and listed the page of its latest outline.
	shown  map[int]*page.Element
	listed *page.Snapshot
	// visited holds the pages that a claim may quote: those since the latest change was sent.
	visited []*page.Snapshot
	// findings are the results of looking things up, for the next request only.
	findings []string
	// acted says that this batch has done something, and lost that it has left the page which the model saw.
	acted, lost bool
}

// Solve reasons and acts until the model claims the goal, or something stops it.
func (p *Planner) Solve(ctx context.Context, executor planner.GoalExecutor, goal planner.Goal) error {
	t := &goalLoop{Planner: p, executor: executor, goal: goal, loopDetector: loopDetector{}, firstStep: firstStepOf(executor)}
	if goal.Failure != nil {
		executor.Record(journal.Event{Kind: journal.HandedOver, Source: journal.Model, Text: forModel(withoutSuggestions(goal.Failure))})
	}
	if p.options.Hints != nil && !errors.Is(goal.Failure, planner.ErrReasoning) {
		t.hints = p.options.Hints(ctx, p.options.Redactor.Conceal(goal.Text))
	}
	for unreadable := false; ; {
		if p.turns >= p.options.MaxTurns {
			return fmt.Errorf("the model has not finished in %s; raise --max-steps, or split the task", journal.Count(p.turns, "turn"))
		}
		p.turns++
		r, err := t.think(ctx)
		// One bad reply need not cost the work so far.
		if errors.Is(err, llm.ErrUnreadable) && !unreadable {
			if unreadable = true; executor.Retry(err.Error()) == nil {
				continue
			}
		}
		if unreadable = false; err != nil {
			return t.blame(err)
		}
		if done, err := t.act(ctx, r); done || err != nil {
			return err
		}
	}
}

// blame keeps the rules' own error in sight when the model could not even start on their step.
func (p *goalLoop) blame(err error) error {
	if p.goal.Failure != nil && p.goals == nil {
		return fmt.Errorf("%w\nThe model could not take over: %w", p.goal.Failure, err)
	}
	return err
}

// think shows the model the page, and returns what it would do.
func (p *goalLoop) think(ctx context.Context) (r reply, err error) {
	if err := p.executor.FullSnapshot(ctx); err != nil {
		return r, err
	}
	p.seen = p.executor.Page()
	p.visit(p.seen)
	marks := p.marks(ctx)
	first := p.goals == nil
	check := func(answer json.RawMessage) (err error) {
		if r, err = readReply(answer, first); err == nil && r.Actions[0].Do == completionClaim {
			_, err = p.evidence(r.Actions[0])
		}
		return err
	}
	_, _, err = p.ask(ctx, p.executor.Record, func(pageTokens int) llm.Request {
		return llm.Request{Name: "turn", System: systemPrompt(), Schema: replySchema(), Parts: p.request(pageTokens, marks), Check: check}
	})
	if p.findings = nil; err == nil && first {
		p.adopt(r)
	}
	return r, err
}

// act carries out a batch of tool calls, up to the first that fails or no longer fits the page.
func (p *goalLoop) act(ctx context.Context, r reply) (done bool, err error) {
	// The model has taken its time.
	if err := p.executor.FullSnapshot(ctx); err != nil {
		return false, err
	}
	p.acted, p.lost = false, false
	if err := p.loopDetector.note(p.seen, r.Actions); errors.Is(err, errLooping) {
		return false, p.executor.Retry(err.Error())
	} else if err != nil {
		return false, err
	}
	for i, o := range r.Actions {
		o.Why = cmp.Or(o.Why, r.Reason)
		if o.Do == completionClaim {
			return p.settleClaim(ctx, o, i > 0)
		}
		err := p.carryOut(ctx, o)
		// Data in a schema's shape is still the model's to give.
		if err == nil && o.Do == stepsTool && (p.options.Schema == nil || !p.goal.Last) {
			p.finishBySteps()
			return true, nil
		} else if err == nil {
			continue
		}
		if !p.executor.Recoverable(ctx, err) {
			return false, err
		}
		news := fmt.Sprintf("%s: %s", o.on(p.seen), forModel(err.Error()))
		if rest := len(r.Actions) - i - 1; rest > 0 {
			news += fmt.Sprintf("; the %s after it did not run", journal.Count(rest, "action"))
		}
		if _, isStale := errors.AsType[stale](err); isStale {
			p.executor.Record(journal.Event{Kind: journal.LookedUp, Text: "stopped before " + news})
			return false, nil
		}
		return false, p.executor.Retry(news)
	}
	return false, nil
}

func (p *goalLoop) carryOut(ctx context.Context, o toolCall) error {
	target, err := p.target(ctx, o)
	if err != nil {
		return err
	}
	if o.Do != "give_up" && o.Do != "ask_user" {
		if err := p.advanceTo(int(o.Goal)); err != nil {
			return err
		}
	}
	before, results := p.executor.Page(), len(p.executor.Results())
	err = o.tool().do(&toolExecutor{GoalExecutor: p.executor, goalLoop: p, toolCall: o}, ctx, o, target)
	now := p.executor.Page()
	for _, result := range p.executor.Results()[results:] {
		if p.acted = true; result.Wrote && !result.Verb.Types() {
			p.visited = nil
		}
		p.current().count(result)
	}
	p.visit(now)
	p.lost = p.lost && target == nil || now.Document != before.Document || now.URL != before.URL && !p.executor.Last().Verb.Types()
	return err
}

func (p *goalLoop) visit(s *page.Snapshot) {
	const remembered = 12
	p.visited = append(p.visited[max(len(p.visited)-remembered, 0):], s)
	if p.goals != nil {
		p.current().see(s)
	}
}

// withoutSuggestions leaves out the steps that are offered to a person. A model could take a near miss among them for an instruction.
func withoutSuggestions(err error) string {
	if offer, ok := errors.AsType[*planner.Suggestions](err); ok {
		return strings.Replace(err.Error(), offer.Error(), offer.Err.Error(), 1)
	}
	return err.Error()
}

// forModel drops the advice that an error ends on, which is for someone who writes steps.
func forModel(text string) string {
	for _, advice := range []string{"; add ", "; use the words", "; say which", "; look at the site", "; check that it", "; run the task once", "; if that is", "; leave out"} {
		text, _, _ = strings.Cut(text, advice)
	}
	return text
}
