// Package task turns what a user typed into steps, a place to start, and the secrets to keep out of sight.
package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/grammar"
)

// Task is a task, taken apart.
type Task struct {
	// Text is the task as it was typed.
	Text  string
	Steps []string
	// Depths has, for each step, how many others own it. It is nil if none owns any.
	Depths []int
	// Lines has, for each step, the line of the text on which it is written, from 1. The steps that a call stands for have the call's.
	Lines []int
	// URL is the address at which the text says to start, if it does.
	URL string
	// Site is that address as it is written, if the first step is said to be done there: "On shop.test, click Save".
	Site string
	// Type is a few words for what sort of task it is: "create project".
	Type string
	// Secrets are the passwords that the text gives.
	Secrets []string

	goals []bool
}

// Parse splits a task into steps, and puts the variables in for their {{names}}, which [Bind] has given them.
func Parse(text string, vars map[string]string) (Task, error) {
	s, err := scriptOf(text)
	if err != nil {
		return Task{}, err
	}
	return s.Parse(vars)
}

// Parse puts the variables in for their {{names}}, which [Script.Bind] has given them.
func (s Script) Parse(vars map[string]string) (Task, error) {
	t := Task{Text: s.text, Steps: slices.Clone(s.steps), Depths: s.depths, Lines: s.lines}
	vars = s.withLiterals(vars)
	if err := cmp.Or(s.checkOutputs(vars), checkValues(s.written(), vars)); err != nil {
		return Task{}, err
	}
	read, written := new(reader), slices.Clone(t.Steps)
	for i, step := range t.Steps {
		read.steps = append(read.steps, step)
		err := CheckBraces(step)
		if err != nil {
			return Task{}, fmt.Errorf("in step %d, %w", i+1, err)
		}
		if t.Steps[i], err = substitute(step, vars, read); err != nil {
			return Task{}, err
		}
		if t.Steps[i] != step {
			read.steps = append(read.steps, t.Steps[i])
		}
	}
	outside := append(passwordsOutsideSteps(t.Steps), s.secretsWith(vars)...)
	if err := t.takeAddress(written); err != nil {
		return Task{}, err
	}
	t.dropHeadings()
	if len(t.Steps) == 0 {
		return Task{}, errors.New(`the task is empty; say what to do, as in: errand run "Click Sign in" --url example.com`)
	}
	t.Secrets = slices.Compact(slices.Sorted(slices.Values(append(outside, secretsIn(clauses(t.Steps))...))))
	t.Type = typeOf(t.Steps)
	if _, err := t.Outline(); err != nil {
		return Task{}, errors.New(journal.NewRedactor(t.Secrets...).Redact(err.Error()))
	}
	return t, nil
}

// dropHeadings drops what only introduces the steps: "Do the following:".
func (t *Task) dropHeadings() {
	var kept Task
	for i, step := range t.Steps {
		if isHeading(step) {
			continue
		}
		kept.Lines = append(kept.Lines, t.lineOf(i))
		if kept.Steps = append(kept.Steps, step); t.Depths != nil {
			kept.Depths = append(kept.Depths, t.Depths[i])
		}
	}
	t.Steps, t.Depths, t.Lines = kept.Steps, kept.Depths, kept.Lines
}

func isHeading(step string) bool {
	if strings.HasSuffix(step, ":") && !isControl(step) {
		if readings, err := grammar.Parse(step); err != nil || grammar.Plainest(readings).Exact && !english.Read(step).StartsWith(placing) {
			return true
		}
	}
	return english.Fold(step) == "" || len(english.Read(step).Skip(english.List(".|,|;|:"))) == 0
}

// TypeWithout is Type, less any words of these secrets. Once folded into it, no redactor would know them.
func (t Task) TypeWithout(secrets []string) string {
	steps := slices.Clone(t.Steps)
	for i := range steps {
		for _, secret := range secrets {
			if secret != "" && english.Mentions(steps[i], secret) {
				steps[i] = strings.ReplaceAll(steps[i], secret, "•")
			}
		}
	}
	if slices.Equal(steps, t.Steps) {
		return t.Type
	}
	return typeOf(steps)
}

// typeOf names a task by its first words, leaving out those that vary from run to run.
func typeOf(steps []string) string {
	for _, step := range steps {
		if c, _ := grammar.ParseControl(step); c.Kind == grammar.ForEach {
			return "for each " + cmp.Or(c.List.Noun, "row")
		}
		readings, err := grammar.Parse(step)
		if err != nil {
			break
		}
		c := grammar.Plainest(readings)
		object := c.Target.Core()
		switch c.Intent {
		case grammar.Visit, grammar.Nothing:
			if len(steps) > 1 {
				continue
			}
			return "open page"
		case grammar.Create, grammar.Insert:
			object = c.Phrase
		case grammar.ReadTable:
			return firstWords("read "+cmp.Or(c.Table.Name, c.Table.Noun, "table"), 4)
		case grammar.Search:
			object = c.Value
		case grammar.Do, grammar.Submit:
			return firstWords(c.Target.Words, 3)
		}
		return firstWords(cmp.Or(intentNames[c.Intent], string(c.Intent))+" "+object, 4)
	}
	return firstWords(firstWords(steps[0], 1)+" task", 2)
}

// intentNames are the words for an intent in a task's type, where they are not its verb's. Folders of the dataset are named by them.
var intentNames = map[grammar.Intent]string{grammar.PlaceCaret: "caret", grammar.SelectText: "select", grammar.Pause: "pause", grammar.SendRequest: "send request"}

func firstWords(text string, n int) string {
	words := slices.DeleteFunc(strings.Fields(english.Fold(text)), func(word string) bool { return word == "a" || word == "an" || word == "the" })
	return strings.Join(words[:min(len(words), n)], " ")
}
