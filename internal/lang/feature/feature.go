// Package feature reads a Gherkin file, with Cucumber's own parser, into scenarios of plain steps.
package feature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

// Scenario is one test: a scenario with its backgrounds, or an outline with one row of its examples.
type Scenario struct {
	Feature, Name string
	// Heading is the line of its name. Line is the same, or that of its row.
	Heading, Line int
	Tags          []string
	Steps         []Step
}

// Step is one in errand's words, without its keyword. A data table gives several, each with the line of its row.
type Step struct {
	Text string
	Line int
	// Outcome says that it stands after Then.
	Outcome bool
	// Hint says, for when it fails, how else its table could have been meant.
	Hint string
}

// Problem is a mistake on a line.
type Problem struct {
	Line    int
	Message string
}

// reader holds what the scenarios refer to by id.
type reader struct {
	lines     []string
	dialect   *gherkin.Dialect
	steps     map[string]*messages.Step
	scenarios map[string]*messages.Scenario
	rows      map[string]example
	isOwn     func(step string) bool
	problems  []Problem
}

// Parse returns a file's scenarios, and all that is wrong with it. isOwn tells the steps that a team has defined, which are not reworded.
func Parse(text string, isOwn func(step string) bool) ([]Scenario, []Problem) {
	newID := (&messages.Incrementing{}).NewId
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), newID)
	if err != nil {
		return nil, syntaxProblems(err)
	} else if document.Feature == nil {
		return nil, nil
	}
	r := &reader{steps: map[string]*messages.Step{}, scenarios: map[string]*messages.Scenario{}, rows: map[string]example{}, isOwn: isOwn}
	r.lines, r.dialect = strings.Split(text, "\n"), gherkin.DialectsBuiltin().GetDialect(document.Feature.Language)
	r.checkNoStrayScenario(document.Feature.Description, document.Feature.Location)
	for _, child := range document.Feature.Children {
		if r.index(child.Background, child.Scenario); child.Rule != nil {
			r.checkNoStrayScenario(child.Rule.Description, child.Rule.Location)
			for _, child := range child.Rule.Children {
				r.index(child.Background, child.Scenario)
			}
		}
	}
	var scenarios []Scenario
	for _, pickle := range gherkin.Pickles(*document, "", newID) {
		scenarios = append(scenarios, r.scenario(document.Feature.Name, pickle))
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return a.Line - b.Line })
	return scenarios, slices.Compact(r.problems)
}

func (r *reader) complain(at *messages.Location, format string, values ...any) {
	r.problems = append(r.problems, Problem{int(at.Line), fmt.Sprintf(format, values...)})
}

func (r *reader) index(background *messages.Background, scenario *messages.Scenario) {
	add := func(steps []*messages.Step, description string, at *messages.Location) {
		for _, step := range steps {
			r.steps[step.Id] = step
		}
		r.checkNoStrayStep(description, at)
	}
	if background != nil {
		add(background.Steps, background.Description, background.Location)
	}
	if scenario == nil {
		return
	}
	add(scenario.Steps, scenario.Description, scenario.Location)
	r.scenarios[scenario.Id] = scenario
	if len(scenario.Examples) == 0 && slices.Contains(r.dialect.ScenarioOutlineKeywords(), scenario.Keyword) {
		r.complain(scenario.Location, "this outline has no examples to fill it in; add some, or call it a scenario")
	}
	number := 0
	for _, examples := range scenario.Examples {
		if len(examples.TableBody) == 0 {
			r.complain(examples.Location, "these examples have no rows, so nothing would be run; add a row of names and one of values")
		}
		for _, row := range examples.TableBody {
			number++
			r.rows[row.Id] = exampleOf(number, examples.TableHeader, row)
		}
		if examples.TableHeader != nil {
			r.checkSlots(scenario.Steps, examples.TableHeader)
		}
	}
}

func (r *reader) scenario(feature string, pickle *messages.Pickle) Scenario {
	written := r.scenarios[pickle.AstNodeIds[0]]
	s := Scenario{Feature: feature, Name: cmp.Or(pickle.Name, feature, written.Keyword), Heading: int(written.Location.Line), Line: int(pickle.Location.Line)}
	if len(pickle.AstNodeIds) > 1 && pickle.Name == written.Name {
		s.Name += fmt.Sprintf(" (example %d)", r.rows[pickle.AstNodeIds[1]].number)
	}
	for _, tag := range pickle.Tags {
		s.Tags = append(s.Tags, tag.Name)
	}
	for _, step := range pickle.Steps {
		for _, plain := range r.step(step) {
			if plain.Outcome = step.Type == messages.PickleStepType_OUTCOME; plain.Outcome && !r.isOwn(plain.Text) {
				plain.Text = asCheck(plain.Text)
			}
			s.Steps = append(s.Steps, plain)
		}
	}
	return s
}

var syntaxError = regexp.MustCompile(`(?m)^\((\d+):\d+\): (.*)$`)

// syntaxProblems rewords the parser's complaints, which name its own tokens and repeat lines that may hold a password.
func syntaxProblems(err error) (problems []Problem) {
	for _, found := range syntaxError.FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(found[1])
		message, _, _ := strings.Cut(found[2], ", got '")
		switch {
		case strings.Contains(message, "#FeatureLine"):
			// Every later line would be wrong too.
			return []Problem{{line, `a feature file must start with a line such as "Feature: Sign-in"; add one`}}
		case strings.Contains(message, "end of file"):
			line, message = line-1, `the file ends too early; close the doc string with """, or add the scenario that the tags are for`
		case strings.HasPrefix(message, "expected:"):
			message = `this line is no Gherkin here; start it with a keyword such as Given, When, Then, And or "Scenario:", or with # for a comment`
		case strings.Contains(message, "cell count"):
			message = "this row has another number of cells than the first; give it as many"
		}
		problems = append(problems, Problem{line, message})
	}
	if problems == nil {
		return []Problem{{1, err.Error()}}
	}
	return problems
}
