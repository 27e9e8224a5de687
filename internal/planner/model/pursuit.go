package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/planner"
)

// pursuit is the work on one goal.
type pursuit struct {
	*Planner
	stage planner.GoalStage
	goal  planner.Goal
	progress
	circles circles
	hints   []string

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
func (p *Planner) Solve(ctx context.Context, stage planner.GoalStage, goal planner.Goal) error {
	t := &pursuit{Planner: p, stage: stage, goal: goal, circles: circles{}}
	if goal.Failure != nil {
		stage.Record(run.Event{Kind: run.HandedOver, Source: run.Model, Text: forModel(goal.Failure.Error())})
	}
	if p.options.Hints != nil && !errors.Is(goal.Failure, planner.ErrReasoning) {
		t.hints = p.options.Hints(ctx, p.options.Redactor.Conceal(goal.Text))
	}
	for unreadable := false; ; {
		if p.turns >= p.options.MaxTurns {
			return fmt.Errorf("the model has not finished in %s; raise --max-steps, or split the task", run.Count(p.turns, "turn"))
		}
		p.turns++
		r, err := t.think(ctx)
		// One bad reply need not cost the work so far.
		if errors.Is(err, llm.ErrUnreadable) && !unreadable {
			if unreadable = true; stage.Retry(err.Error()) == nil {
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
func (p *pursuit) blame(err error) error {
	if p.goal.Failure != nil && p.goals == nil {
		return fmt.Errorf("%s\nThe model could not take over: %w", p.goal.Failure.Error(), err)
	}
	return err
}

// think shows the model the page, and returns what it would do.
func (p *pursuit) think(ctx context.Context) (r reply, err error) {
	if err := p.stage.Look(ctx); err != nil {
		return r, err
	}
	p.seen = p.stage.Page()
	p.visit(p.seen)
	marks := p.marks(ctx)
	first := p.goals == nil
	check := func(answer json.RawMessage) (err error) {
		if r, err = readReply(answer, first); err == nil && r.Actions[0].Do == claim {
			_, err = p.grounds(r.Actions[0])
		}
		return err
	}
	_, _, err = p.ask(ctx, p.stage.Record, func(pageTokens int) llm.Request {
		return llm.Request{Name: "turn", System: systemPrompt(), Schema: replySchema(), Parts: p.request(pageTokens, marks), Check: check}
	})
	if p.findings = nil; err == nil && first {
		p.adopt(r)
	}
	return r, err
}

// act carries out a batch of orders, up to the first that fails or no longer fits the page.
func (p *pursuit) act(ctx context.Context, r reply) (done bool, err error) {
	// The model has taken its time.
	if err := p.stage.Look(ctx); err != nil {
		return false, err
	}
	p.acted, p.lost = false, false
	if err := p.circles.note(p.seen, r.Actions); errors.Is(err, errCircling) {
		return false, p.stage.Retry(err.Error())
	} else if err != nil {
		return false, err
	}
	for i, o := range r.Actions {
		o.Why = cmp.Or(o.Why, r.Reason)
		if o.Do == claim {
			return p.settleClaim(ctx, o, i > 0)
		}
		err := p.carryOut(ctx, o)
		if err == nil {
			continue
		}
		if !p.stage.Recoverable(ctx, err) {
			return false, err
		}
		news := fmt.Sprintf("%s: %s", o, forModel(err.Error()))
		if rest := len(r.Actions) - i - 1; rest > 0 {
			news += fmt.Sprintf("; the %s after it did not run", run.Count(rest, "action"))
		}
		if _, isStale := errors.AsType[stale](err); isStale {
			p.stage.Record(run.Event{Kind: run.LookedUp, Text: "stopped before " + news})
			return false, nil
		}
		return false, p.stage.Retry(news)
	}
	return false, nil
}

func (p *pursuit) carryOut(ctx context.Context, o order) error {
	target, err := p.target(ctx, o)
	if err != nil {
		return err
	}
	if o.Do != "give_up" && o.Do != "ask_user" {
		if err := p.advanceTo(int(o.Goal)); err != nil {
			return err
		}
	}
	verb, _ := verbNamed(o.Do)
	before, deeds := p.stage.Page(), len(p.stage.Deeds())
	err = verb.do(&hand{GoalStage: p.stage, pursuit: p, order: o}, ctx, o, target)
	now := p.stage.Page()
	for _, deed := range p.stage.Deeds()[deeds:] {
		if p.acted = true; deed.Wrote && !deed.Verb.Types() {
			p.visited = nil
		}
		p.current().count(deed)
	}
	p.visit(now)
	p.lost = p.lost && target == nil || now.Document != before.Document || now.URL != before.URL && !p.stage.Last().Verb.Types()
	return err
}

func (p *pursuit) visit(s *page.Snapshot) {
	const remembered = 12
	p.visited = append(p.visited[max(len(p.visited)-remembered, 0):], s)
	if p.goals != nil {
		p.current().see(s)
	}
}

// forModel drops the advice that an error ends on, which is for someone who writes steps.
func forModel(text string) string {
	for _, advice := range []string{"; add ", "; use the words", "; say which", "; look at the site", "; check that it", "; run the task once", "; if that is", "; leave out"} {
		text, _, _ = strings.Cut(text, advice)
	}
	return text
}
