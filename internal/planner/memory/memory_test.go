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

const tables = `<table><tr><th>Order<th>Customer<th>Month<th tabindex=0 onclick="">Total ▲<th>Paid<th>Seller
<tr><td>ORD-1003<td>Ada Byron<td>March<td>€1,375<td>€1,375<td>Cy Young
<tr><td>ORD-1004<td>Grace Hopper<td>March<td>€20<td>€5<td>Zed Shaw
<tr><td>ORD-1005<td>Grace Hopper<td>April<td>€0<td>€0<td>Zed Shaw</table>
<table><tr><td>Product<td>Stock<td>Shelf<tr><td>Mug<td>12 left<td><input value="B4"><tr><td>Hose<td>0 left<td><input value="C1"></table>
-- later.html --
<table><tr><th>Order<th>Customer<th>Month<th tabindex=0 onclick="">Total<th>Paid<th>Seller
<tr><td>ORD-1005<td>Grace Hopper<td>April<td>€7<td>€6<td>Cy Young
<tr><td>ORD-1004<td>Grace Hopper<td>March<td>€21<td>€8<td>Linus Berg
<tr><td>ORD-1003<td>Ada Byron<td>May<td>€1,400<td>€9<td>Zed Shaw</table>
<table><tr><td>Product<td>Stock<td>Shelf<tr><td>Hose<td>3 left<td><input value="C1"><tr><td>Mug<td>9 left<td><input value="A2"></table>`

func TestAnAnswerInARowAndColumn(t *testing.T) {
	// Without a later answer, the question must be left to a model.
	for name, c := range map[string]struct{ question, answer, then, later string }{
		"total of":               {question: "What is the total of order ORD-1003?", answer: "€1,375", later: "€1,400"},
		"another row":            {question: "What is the total of order ORD-1003?", answer: "1375", then: "What is the total of order ORD-1004?", later: "€21"},
		"the column named":       {question: "How much was paid for order 1003?", answer: "1,375", later: "€9"},
		"how many":               {question: "How many mugs are in stock?", answer: "12", later: "9 left"},
		"a sentence":             {question: "Who is Ada's seller?", answer: "Ada's seller is Cy Young.", later: "Zed Shaw"},
		"two cells name the row": {question: "Who is the seller for Grace Hopper in March?", answer: "Zed Shaw", later: "Linus Berg"},
		"in a field":             {question: "Which shelf is the Mug on?", answer: "B4", later: "A2"},
		"two columns agree":      {question: "How much is ORD-1003?", answer: "€1,375"},
		"a sum that is one cell": {question: "What is the total of Grace Hopper for March and April?", answer: "€20"},
		"a difference":           {question: "How many more mugs than hoses are in stock?", answer: "12"},
		"a name elsewhere":       {question: "Which month is the order of Ada Byron in?", answer: "March", then: "Which month is the order of Linus Berg in?"},
		"part of another name":   {question: `Who is the seller for "Ada"?`, answer: "Cy Young", then: `Who is the seller for "Grace"?`},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, tables, func(t *testing.T, s *pagetest.Session) {
				s.Solver = solver{proof: "Mug", answer: c.answer}
				s.Run(c.question).Want("", "")
				s.Solver = nil
				s.ServeAsIndex("later.html")
				r := s.Run(cmp.Or(c.then, c.question))
				if got := *cmp.Or(r.Answer, new("")); got != c.later || (r.Status == journal.Succeeded) != (c.later != "") {
					t.Errorf("the run %s with %q (%s); want %q", r.Status, got, *cmp.Or(r.Error, new("")), c.later)
				}
			})
		})
	}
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

func TestARowOfABatchAddsNoPlanOfItsOwn(t *testing.T) {
	const site = `<label>Note <input></label><button onclick="say('Ada it is')">Ada</button><button onclick="say('Bob it is')">Bob</button>`
	pagetest.Test(t, site, func(t *testing.T, s *pagetest.Session) {
		for _, name := range []string{"Ada", "Bob"} {
			s.RowValues = []string{name}
			s.Run(`Click "`+name+`"`+"\n"+`Type "`+name+`" into Note`).Want("", "")
		}
		for _, p := range s.Plans {
			if p.Step != "Type {{1}} into Note" {
				t.Errorf("there is a plan for %s", p.Step)
			}
		}
		if len(s.Plans) == 0 {
			t.Error("the step that all rows share has no plan")
		}
	})
}
