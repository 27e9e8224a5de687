package flow

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// longestGoal bounds the sentences that are tried as one goal.
const longestGoal = 12

// inWrittenSteps puts in each goal's place the steps that a model did it by, with the goal as a comment above them.
// A goal keeps its plan if steps would not do the same.
func (f Flow) inWrittenSteps() Flow {
	own, err := task.Written(f.Task)
	if err != nil || f.Schema != "" || !slices.ContainsFunc(f.Plans, isSaid) {
		return f
	}
	w := rewriting{Flow: f, standIns: standInsFor(f.Task)}
	w.add(0, task.Comment(task.Heading(f.Task)))
	for i := 0; i < len(own); {
		i += w.take(own[i:], i == 0)
	}
	rewritten := f
	rewritten.Task = strings.Join(w.lines, "\n") + "\n"
	rewritten.Plans = slices.Concat(slices.DeleteFunc(slices.Clone(f.Plans), func(p plan.Plan) bool { return slices.Contains(w.replaced, p.ID) }), w.plans)
	if steps, err := task.Written(rewritten.Task); err != nil || len(steps) != w.steps || w.replaced == nil {
		return f
	}
	return rewritten
}

func isSaid(p plan.Plan) bool {
	return p.Written != nil || p.Steps != "" && len(p.Actions) == 0
}

// rewriting is a flow's task as it is written anew.
type rewriting struct {
	Flow
	// standIns are values for the variables, which can be told again wherever a plan puts them.
	standIns map[string]string

	lines []string
	steps int
	// plans are the new steps', and replaced the ids of the goals'.
	plans    []plan.Plan
	replaced []string
}

func standInsFor(text string) map[string]string {
	standIns := map[string]string{}
	for i, name := range task.Variables(text) {
		standIns[name] = fmt.Sprintf("Zq%dqZ", i)
	}
	return standIns
}

// withVariables undoes the stand-ins.
func (w *rewriting) withVariables(text string) string {
	for name, standIn := range w.standIns {
		text = strings.ReplaceAll(text, standIn, "{{"+name+"}}")
	}
	return text
}

func (w *rewriting) add(depth int, line string) {
	if line != "" {
		w.lines = append(w.lines, strings.Repeat("  ", depth)+line)
	}
}

// take writes the first of the steps, or the goal that the first few make, and returns how many it took.
func (w *rewriting) take(own []task.WrittenStep, opening bool) int {
	depth := own[0].Depth
	var sentences []string
	for _, s := range own[:min(len(own), longestGoal)] {
		if s.Depth != depth {
			break
		}
		sentences = append(sentences, s.Text)
	}
	for n := len(sentences); n > 0; n-- {
		if goal := strings.Join(sentences[:n], "\n"); w.replace(goal, depth, opening) {
			return n
		}
	}
	w.add(depth, own[0].Text)
	w.steps++
	return 1
}

// replace reports whether the text is one goal, and has been written as steps.
func (w *rewriting) replace(goal string, depth int, opening bool) bool {
	parsed, err := task.Parse(goal, w.standIns)
	if err != nil {
		return false
	}
	// The start that a goal names is the flow's own address, which has no variables.
	if parsed = parsed.WithGoals(false); len(parsed.Steps) != 1 || parsed.URL != "" && (!opening || w.withVariables(parsed.URL) != parsed.URL) {
		return false
	}
	p, values, found := w.planFor(parsed.Steps[0])
	// A value with braces is a text that was written with them doubled, or one that an earlier step read.
	if !found || isForItsValues(p) && (w.varies() || !hasOwnValues(p, values)) || strings.Contains(strings.Join(values, " "), "{{") {
		return false
	}
	var steps []task.WrittenStep
	for _, written := range p.Written {
		steps = append(steps, task.WrittenStep{Text: w.fill(written.Text, values)})
	}
	more, err := task.Written(p.Steps)
	steps = append(steps, more...)
	unused := func(name string) bool {
		return !slices.ContainsFunc(steps, func(s task.WrittenStep) bool { return slices.Contains(task.Names(s.Text), name) })
	}
	if err != nil || slices.ContainsFunc(task.Names(goal), unused) || slices.ContainsFunc(steps, func(s task.WrittenStep) bool { return s.Text == "" }) {
		return false
	}
	w.add(depth, task.Comment(task.AsOneStep(w.withVariables(bare(parsed.Steps[0], w.standIns)))))
	for _, s := range steps {
		w.add(depth+s.Depth, s.Text)
	}
	for i, action := range p.Actions {
		if action.Target != nil && !slices.Contains(w.replaced, p.ID) {
			w.plans = append(w.plans, planOfStep(p, action, p.Written[i]))
		}
	}
	w.steps, w.replaced = w.steps+len(steps), append(w.replaced, p.ID)
	return true
}

// bare takes off the quotation marks that the variables' values were put in with.
func bare(step string, standIns map[string]string) string {
	for _, standIn := range standIns {
		step = strings.ReplaceAll(step, `"`+standIn+`"`, standIn)
	}
	return step
}

// planFor finds the one plan that fits a goal, if that has been said as steps.
func (w *rewriting) planFor(goal string) (only plan.Plan, values template.Values, found bool) {
	for _, p := range w.Plans {
		if given, fits := template.Fit(p.Step, p.Values(), goal); fits && found {
			return only, nil, false
		} else if fits {
			only, values, found = p, given, true
		}
	}
	return only, values, found && isSaid(only)
}

// varies reports whether a run can give the flow other values.
func (w *rewriting) varies() bool {
	return slices.ContainsFunc(w.Names(), func(name string) bool { return !strings.HasPrefix(name, task.SecretPrefix) })
}

// isForItsValues reports whether the model wrote or chose something that other values would need anew.
func isForItsValues(p plan.Plan) bool {
	return p.Steps != "" || slices.ContainsFunc(p.Actions, func(action plan.Action) bool { return action.DependsOn != "" })
}

func hasOwnValues(p plan.Plan, values template.Values) bool {
	return slices.EqualFunc(p.Params, values, func(param plan.Param, value string) bool { return param.Secret || param.Value == value })
}

// fill puts a goal's values into the slots of a step. It returns "" for one that cannot be quoted.
func (w *rewriting) fill(step string, values template.Values) string {
	var escaped template.Values
	for _, value := range values {
		escaped = append(escaped, strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
	}
	tokens := english.Read(step)
	for i, token := range tokens {
		switch {
		case template.Used(token.Text) == nil:
		case tokens.StartsWith("go to"):
			tokens[i].Raw = w.withVariables(escaped.Fill(token.Raw))
		default:
			if tokens[i].Raw = describe.Value(w.withVariables(values.Fill(token.Text))); tokens[i].Raw == "" {
				return ""
			}
		}
	}
	return tokens.String()
}

var quotedSlot = regexp.MustCompile(`"(\{\{\d+\}\})"`)

// planOfStep keeps an action's fingerprint for its written step, as if the rules had learned it.
func planOfStep(of plan.Plan, action plan.Action, written plan.WrittenStep) plan.Plan {
	kept, slots := plan.Plan{Page: written.Page, Source: journal.Rules}, make(template.Values, len(of.Params))
	for _, slot := range template.Used(written.Text) {
		if slots[slot] == "" {
			kept.Params = append(kept.Params, of.Params[slot])
			slots[slot] = fmt.Sprintf("{{%d}}", len(kept.Params))
		}
	}
	// A slot stands for its quotation marks too, but not in the words for a target.
	text := slots.Fill(written.Text)
	kept.Step = quotedSlot.ReplaceAllString(text, "$1")
	action = plan.Action{Verb: action.Verb, Target: action.Target, Effects: action.Effects}.With(slots)
	if readings, err := grammar.Parse(text); err == nil {
		action.Description = grammar.Plainest(readings).Target.Words
	}
	kept.Actions = []plan.Action{action}
	return kept
}
