package memory_test

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/harness/pagetest"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/rules"
)

// solver stands in for a model. It reaches any goal by the steps that it was given.
type solver struct {
	steps         []string
	proof, answer string
}

// asModel marks the rules' actions as a model's.
type asModel struct{ planner.Executor }

func (m asModel) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	return m.Executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		action.By = journal.Model
		return action, err
	})
}

func (s solver) Solve(ctx context.Context, executor planner.GoalExecutor, _ planner.Goal) error {
	for _, text := range s.steps {
		do, err := rules.New().Plan(text, false)
		if err != nil {
			return err
		}
		if err := do(ctx, asModel{executor}); err != nil {
			return err
		}
	}
	if s.answer != "" {
		executor.Answer(s.answer)
	}
	return planner.Do(ctx, asModel{executor}, journal.Action{Verb: step.Assert, Value: s.proof}, executor.Page().Showing(s.proof))
}

func (solver) Judge(context.Context, planner.GoalExecutor) (journal.Judgement, error) {
	return journal.Judgement{}, planner.ErrNoJudge
}

func wantStep(t *testing.T, r *pagetest.Result, source journal.Source, repair string) {
	t.Helper()
	last := r.Steps[len(r.Steps)-1]
	if repairs := strings.Join(last.Repairs, "\n"); last.Source != source || (repairs == "") != (repair == "") || !strings.Contains(repairs, repair) {
		t.Errorf("the last step is by %s with repairs %q; want %s and %q", last.Source, repairs, source, repair)
	}
}

const (
	learnedGoal, learnedTicket = "Lodge a ticket titled Fix login bug with priority High", `{"subject":"Fix login bug","priority":"High","notes":""}`
	otherGoal, otherTicket     = "Lodge a ticket titled Update docs with priority Low", `{"subject":"Update docs","priority":"Low","notes":""}`
)

// learnTicket has the solver lodge a ticket, after some other steps, and then takes the solver away.
func learnTicket(s *pagetest.Session, first ...string) {
	s.Solver = solver{
		steps: append(first, "Click Open a ticket", `Set Subject to "Fix login bug"`, "Set Priority to High", "Click Submit"),
		proof: "Filed Fix login bug as number 7",
	}
	s.Run(learnedGoal).Want(learnedTicket, "")
	s.Solver = nil
}

func TestReplay(t *testing.T) {
	for name, c := range map[string]struct {
		file, saved, fails, repair string
		mendedBy                   journal.Source
	}{
		"other values and layout": {file: "moved.html", saved: otherTicket},
		"reworded":                {file: "reworded.html", saved: otherTicket, repair: `is now button "Submit now"`, mendedBy: journal.Rules},
		"target gone":             {file: "renamed.html", fails: `remembered button "Submit" is not on the page`},
		"nothing sent":            {file: "hollow.html", fails: "has sent none now"},
		"proof missing":           {file: "silent.html", saved: otherTicket, fails: "does not show"},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, "memory/goals", func(t *testing.T, s *pagetest.Session) {
				learnTicket(s)
				s.ServeAsIndex(c.file)
				wantStep(t, s.Run(otherGoal).Want(c.saved, c.fails), cmp.Or(c.mendedBy, journal.Memory), c.repair)
			})
		})
	}
}

func TestPlanLeavesOutDetoursAndServesNoWiderGoal(t *testing.T) {
	pagetest.Test(t, "memory/goals", func(t *testing.T, s *pagetest.Session) {
		learnTicket(s, "Click Help", "Click Help")
		r := s.Run(learnedGoal).Want(learnedTicket, "")
		if slices.ContainsFunc(r.Inputs, func(input string) bool { return strings.Contains(input, "Help") }) {
			t.Errorf("the replay sent %q; want no click on Help", r.Inputs)
		}
		s.Run("Lodge a ticket titled Update docs for the mobile team with priority Low").Want("", "put each value in quotes")
	})
}

func TestTextThatTheModelWroteIsNotReusedForOtherValues(t *testing.T) {
	pagetest.Test(t, "memory/goals", func(t *testing.T, s *pagetest.Session) {
		s.Solver = solver{
			steps: []string{"Click Open a ticket", `Set Subject to "Printer"`, `Set Notes to "It jams on every page"`, "Click Submit"},
			proof: "Filed Printer as number 7",
		}
		s.Run(`Lodge a ticket titled "Printer" with a suitable note`).Want(`{"subject":"Printer","priority":"Normal","notes":"It jams on every page"}`, "")
		s.Solver = nil
		s.Run(`Lodge a ticket titled "Heating" with a suitable note`).Want("", "written for other values")
	})
}

func TestAnswerIsReadAgain(t *testing.T) {
	const site = `<table><tr><th>Product<th>Stock<tr><td>Mug<td>12<tr><td>Hose<td>5</table>
-- later.html --
<table><tr><th>Product<th>Stock<tr><td>Hose<td>31<tr><td>Mug<td>9</table>`
	pagetest.Test(t, site, func(t *testing.T, s *pagetest.Session) {
		s.Solver = solver{proof: "12", answer: "12"}
		s.Run(`What is the stock of "Mug"?`).Want("", "")
		s.Solver = nil
		s.ServeAsIndex("later.html")
		for _, c := range [][2]string{{"Mug", "9"}, {"Hose", "31"}} {
			question, want := `What is the stock of "`+c[0]+`"?`, c[1]
			if r := s.Run(question).Want("", ""); r.Answer == nil || *r.Answer != want {
				t.Errorf("%s was answered with %v; want %s", question, r.Of(journal.Answered), want)
			}
		}
	})
}

func TestWrittenStep(t *testing.T) {
	for name, c := range map[string]struct{ file, saved, fails, repair string }{
		"renamed, same test id": {file: "renamed.html", saved: `{"kept":true}`, repair: `is now button "Keep"`},
		"a twin turns up":       {file: "twin.html", saved: `{"form":"profile"}`},
		"only a neighbour":      {file: "neighbour.html", fails: `remembered button "Save".* --clear-cache`},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, "memory/written", func(t *testing.T, s *pagetest.Session) {
				wantStep(t, s.Run("Click Save").Want(`{"name":"","news":false}`, ""), journal.Rules, "")
				s.ServeAsIndex(c.file)
				wantStep(t, s.Run("Click Save").Want(c.saved, c.fails), journal.Memory, c.repair)
			})
		})
	}
}

func TestFailedRunTeachesNothing(t *testing.T) {
	pagetest.Test(t, "memory/written", func(t *testing.T, s *pagetest.Session) {
		if s.Run("Type Ada into Name. Click Launch.").Want("", "Launch"); len(s.Plans) > 0 {
			t.Errorf("it learned %v", s.Plans)
		}
	})
}
