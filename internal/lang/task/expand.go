package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// Library is what a task's steps can call, and where.
type Library struct {
	Definitions []Definition
	// Load returns the flow in a file, whose path is from a folder. Folder is that of the task. Without Load, nothing is a call.
	Load   func(file, folder string) (Flow, error)
	Folder string
	Sites
}

// Flow is what a call needs of a flow's file.
type Flow struct {
	// Path is the same for every name of the file.
	Path, Folder   string
	Task, URL, App string
	CopyOf         []string
	// Vars are the values that it has unless the call gives others.
	Vars map[string]string
}

// CallError is what is wrong with a call on a line of the task, or with anything that it calls in turn.
type CallError struct {
	Line int
	Err  error
}

func (e *CallError) Error() string { return e.Err.Error() }
func (e *CallError) Unwrap() error { return e.Err }

const deepestCall = 8

// Expand cuts a task into steps, and follows each call with the steps that it stands for.
func (l Library) Expand(text string) (Script, error) {
	own, err := scriptOf(text)
	if err != nil || l.Load == nil || l.Definitions == nil && !CallsFlows(text) {
		return own, err
	}
	e := &expander{Library: l, Script: Script{text: own.text, literals: map[string]string{}, outputs: map[string]string{}}}
	for i, step := range own.steps {
		err := e.add(step, Task{Depths: own.depths}.DepthOf(i), caller{folder: l.Folder, definitions: l.Definitions})
		if err != nil {
			return Script{}, &CallError{own.lines[i], err}
		}
		for len(e.lines) < len(e.steps) {
			e.lines = append(e.lines, own.lines[i])
		}
	}
	if len(e.steps) == len(own.steps) {
		return own, nil
	}
	e.CopyOf = e.moved
	return e.Script, nil
}

type expander struct {
	Library
	Script
	placement
	// size counts the bytes that values have added to the steps.
	size int
}

// caller is the task, flow or definition that a step is written in.
type caller struct {
	folder      string
	definitions []Definition
	// names are those of the calls that led to it, and ids what tells each from all others.
	names, ids []string
}

func (c caller) enter(name, id string) (caller, error) {
	c.names = append(slices.Clip(c.names), name)
	switch chain := strings.Join(c.names, " → "); {
	case slices.Contains(c.ids, id):
		return c, fmt.Errorf("the calls go round in a circle: %s; take one of them out", chain)
	case len(c.names) > deepestCall:
		return c, fmt.Errorf("the calls go more than %d deep: %s; have the task make some of them itself", deepestCall, chain)
	}
	c.ids = append(slices.Clip(c.ids), id)
	return c, nil
}

// definitionOf leaves a definition's own wording to errand, so that it can add to a step that errand knows.
func (c caller) definitionOf(step english.Phrase) (*Definition, error) {
	within := ""
	if len(c.ids) > 0 {
		within = c.ids[len(c.ids)-1]
	}
	return definitionOf(step, c.definitions, within)
}

func (c caller) isCall(step english.Phrase) bool {
	file, _ := cutCall(step)
	d, _ := c.definitionOf(step)
	return file != "" || d != nil
}

func (e *expander) emit(step string, depth int) error {
	if e.steps, e.depths = append(e.steps, step), append(e.depths, depth); len(e.steps) > mostSteps {
		return fmt.Errorf("with those that it calls, the task has more than %d steps; split it", mostSteps)
	}
	return nil
}

// add adds a step, and all that it stands for.
func (e *expander) add(step string, depth int, in caller) error {
	words := english.Read(step)
	if d, err := in.definitionOf(words); err != nil {
		return err
	} else if d != nil {
		return e.addDefined(words, *d, depth, in)
	}
	if header, body := unfold(step); header != "" && mayCall(english.Read(body), in) {
		return cmp.Or(e.emit(header, depth), e.addAll(layout{steps: split(body)}, depth+1, in))
	}
	if file, _ := cutCall(words); file != "" {
		return e.addFlow(words, "", depth, in)
	}
	for _, s := range words.Splits(clauseEnds) {
		file, _ := cutCall(s.Right)
		if site := e.siteIn(s.Left); site != "" && file != "" {
			return cmp.Or(e.emit("On "+site, depth), e.addFlow(s.Right, site, depth, in))
		}
		if (in.isCall(s.Right) || in.isCall(s.Left) && startsClause(s.Right)) && !isControl(step) {
			return e.addAll(layout{steps: []string{s.Left.String(), s.Right.String()}}, depth, in)
		}
	}
	return e.emit(step, depth)
}

const clauseEnds english.Terms = ",|and|, and|then|, then|and then"

func mayCall(step english.Phrase, in caller) bool {
	return in.isCall(step) || slices.ContainsFunc(step.Splits(clauseEnds), func(s english.Split) bool { return in.isCall(s.Left) || in.isCall(s.Right) })
}

func (e *expander) addAll(some layout, depth int, in caller) error {
	for i, step := range some.steps {
		if err := e.add(step, depth+Task{Depths: some.depths}.DepthOf(i), in); err != nil {
			return err
		}
	}
	return nil
}

// called reads the steps of a flow or a definition.
func called(text string) (layout, error) {
	s, err := scriptOf(text)
	if err != nil {
		return layout{}, err
	}
	// The task that calls it goes on in the same browser.
	if last := len(s.steps) - 1; last > 0 && (Task{Depths: s.depths}).DepthOf(last) == 0 && intentOf(s.steps[last]) == grammar.CloseBrowser {
		s.steps = s.steps[:last]
	}
	if !slices.ContainsFunc(s.steps, func(step string) bool { return !isHeading(step) }) {
		return layout{}, errors.New("it has no steps; give it some")
	}
	return s.layout, CheckBraces(s.written())
}

func (e *expander) addDefined(step english.Phrase, d Definition, depth int, in caller) error {
	inner, err := in.enter("`"+d.Wording+"`", d.Wording)
	if err != nil {
		return err
	}
	inner.folder, e.Defined = cmp.Or(d.Folder, e.Folder), true
	first := len(e.steps) + 1
	own, err := called(d.Steps)
	if err == nil {
		err = cmp.Or(e.emit(step.Drop(":").String(), depth), e.addAll(own, depth+1, inner))
	}
	if err == nil {
		err = e.bind(first, e.references(d.valuesIn(step)))
	}
	return within("the step `"+d.Wording+"`", err)
}

// addFlow adds a call of a flow. The site, if there is one, is where the call says to run it.
func (e *expander) addFlow(step english.Phrase, site string, depth int, in caller) error {
	file, given := cutCall(step)
	if HasBraces(file) {
		return errors.New("a variable cannot choose the flow to run, as its steps must be known beforehand; write the file's name, under an `If` for each choice")
	}
	f, err := e.Load(file, in.folder)
	if err != nil {
		return err
	}
	inner, err := in.enter(file, f.Path)
	if err != nil {
		return err
	}
	inner.folder, inner.definitions, e.Flows = f.Folder, nil, append(e.Flows, f.Path)
	own, err := called(f.Task)
	if err == nil {
		own, err = e.place(f, own, site)
	}
	first := len(e.steps) + 1
	if err == nil {
		err = cmp.Or(e.emit(step.String(), depth), e.addAll(own, depth+1, inner))
	}
	var next english.Phrase
	if err == nil {
		next, err = e.giveValues(first, file, f, given)
	}
	if err != nil || len(next) == 0 {
		return within(file, err)
	}
	e.steps[first-1] = step.Drop(".")[:len(step.Drop("."))-len(next)].Drop(clauseEnds).String()
	return e.add(next.String(), depth, in)
}

// calledError says which flow or definition is at fault. Those that only led to it are left out.
type calledError struct{ error }

func (c calledError) Unwrap() error { return c.error }

func within(name string, err error) error {
	if _, named := errors.AsType[calledError](err); err == nil || named {
		return err
	}
	return calledError{fmt.Errorf("could not run %s: %w", name, err)}
}
