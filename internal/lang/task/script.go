package task

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Script is a task cut into its steps, before its variables are put in.
// A step that calls a flow or a [Definition] is followed by the steps that it stands for, one level deeper.
type Script struct {
	// Flows are those that it calls, by the Path that [Library.Load] gave them, and Defined says that it uses a definition.
	Flows   []string
	Defined bool
	// CopyOf has the sites of called flows that were moved to the task's start.
	CopyOf []string

	text string
	layout
	// lines has, for each step, the line of the text on which it or its call is written.
	lines []int
	// literals are the values that calls spell out, under names that no task has. Like any variable's, they are only ever text.
	literals map[string]string
	// secrets are what calls give to variables whose names say that they are secret.
	secrets []string
	// outputs has, for each folded name that a flow reads from the page, the name of that flow.
	outputs map[string]string
}

// scriptOf cuts a text into steps, and looks up no call.
func scriptOf(text string) (Script, error) {
	if err := CheckSize(strings.TrimSpace(text)); err != nil {
		return Script{}, err
	}
	laid, err := layOut(text)
	if err == nil {
		err = checkSteps(laid.steps)
	}
	if err != nil {
		return Script{}, err
	}
	return Script{text: trim(text, laid.depths != nil), layout: laid, lines: lineNumbers(text, laid.steps)}, nil
}

// lineNumbers finds the line, from 1, on which each of a text's steps starts.
func lineNumbers(text string, steps []string) []int {
	var words []string
	var lines []int
	line, inTitle, tokens := 1, false, english.Read(text)
	for i, token := range tokens {
		if line += strings.Count(token.Space, "\n"); i == 0 || strings.Contains(token.Space, "\n") {
			inTitle = tokens[i:].StartsWith(gherkinTitle)
		}
		// A comment may repeat the step below it.
		if !inTitle {
			words, lines = append(words, token.Raw), append(lines, line)
		}
		line += strings.Count(token.Raw, "\n")
	}
	numbers, from := make([]int, len(steps)), 0
	for i, step := range steps {
		own := english.Read(step).Drop(":") // which a header may have been typed without
		for at := from; at+len(own) <= len(words) && len(own) > 0; at++ {
			if slices.EqualFunc(own, words[at:at+len(own)], func(token english.Token, word string) bool { return token.Raw == word }) {
				numbers[i], from = lines[at], at+len(own)
				break
			}
		}
		if numbers[i] == 0 && len(lines) > 0 {
			numbers[i] = lines[min(from, len(lines)-1)]
		}
	}
	return numbers
}

func (s Script) written() string { return strings.Join(s.steps, "\n") }

// Variables lists the names that the script takes values for. Those that its steps read from the page are not among them.
func (s Script) Variables() (names []string) {
	read := &reader{steps: s.known(nil, s.steps...)}
	for _, name := range namesIn(s.text + "\n" + s.written()) {
		if _, isLiteral := s.literals[name]; !isLiteral && !slices.Contains(names, name) && !read.reads(name) {
			names = append(names, name)
		}
	}
	return names
}

// known returns some steps with the script's literals and any of these variables put in. It is for looking at, and not for running.
func (s Script) known(vars map[string]string, steps ...string) []string {
	if steps = slices.Clone(steps); len(vars)+len(s.literals) == 0 {
		return steps
	}
	values := s.withLiterals(vars)
	for i, step := range steps {
		steps[i] = FillQuoted(step, values)
	}
	return steps
}

// FillQuoted is [FillFrom] for a step that is still to be read. Each value goes in quoted, and so cannot pass for the step's own words.
func FillQuoted(step string, vars map[string]string) string {
	return requote(step, func(token english.Token) string {
		if text := FillFrom(token.Text, vars); text != token.Text {
			return cmp.Or(quote(text), strconv.Quote(text))
		}
		return token.Raw
	})
}

func (s Script) withLiterals(vars map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, vars)
	maps.Copy(all, s.literals)
	return all
}

// secretsWith returns the values that calls give as secrets, as far as they are known before the run.
func (s Script) secretsWith(vars map[string]string) (secrets []string) {
	for _, written := range s.secrets {
		known := !slices.ContainsFunc(namesIn(written), func(name string) bool { _, given := vars[name]; return !given })
		if value := FillFrom(written, vars); known && value != "" {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// checkOutputs refuses a variable that would stand in for what a called flow reads.
func (s Script) checkOutputs(vars map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if flow := s.outputs[FoldName(name)]; flow != "" {
			return fmt.Errorf("{{%s}} is given a value, and %s reads one of that name from the page; rename one of them", name, flow)
		}
	}
	return nil
}

func (t Task) lineOf(i int) int {
	if len(t.Lines) == 0 {
		return 0
	}
	return t.Lines[min(i, len(t.Lines)-1)]
}

// isCall reports whether the step at an index only heads the steps that it stands for.
func (t Task) isCall(i int) bool { return t.DepthOf(i+1) > t.DepthOf(i) && !opensBlock(t.Steps[i]) }

// OwnSteps returns those that the task's own text has, without what its calls stand for.
func (t Task) OwnSteps() (own []string) {
	for i := 0; i < len(t.Steps); i++ {
		if own = append(own, t.Steps[i]); t.isCall(i) {
			i = t.EndOf(i) - 1
		}
	}
	return own
}
