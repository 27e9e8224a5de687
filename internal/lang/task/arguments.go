package task

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// A call's values get into its steps as variables, so that they are put in once, and as all others are.

// giveValues binds the variables of a flow, whose steps are those from first on, and returns what is left of the call's words.
func (e *expander) giveValues(first int, file string, f Flow, words english.Phrase) (next english.Phrase, err error) {
	own := Script{layout: layout{steps: e.steps[first:]}, literals: e.literals}
	names := own.Variables()
	given, next, err := cutValues(words, names)
	if err != nil {
		return nil, err
	}
	values := e.references(given)
	for _, name := range names {
		saved, isSaved := Lookup(f.Vars, name)
		switch _, isGiven := Lookup(given, name); {
		case isGiven:
		case isSaved:
			values[name] = e.literal(saved)
		case !IsBuiltIn(name) && !strings.HasPrefix(name, SecretPrefix):
			return nil, fmt.Errorf("{{%s}} has no value; add `with %[1]s VALUE` to the step", name)
		}
	}
	for _, name := range namesIn(own.written()) {
		if _, isLiteral := e.literals[name]; !isLiteral && !slices.Contains(names, name) {
			e.outputs[FoldName(name)] = file
		}
	}
	return next, e.bind(first, values)
}

// references rewrites values so that they are nothing but variables.
func (e *expander) references(values map[string]string) map[string]string {
	written := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value, plain, done := values[name], func(text string) string { return FillFrom(text, nil) }, 0
		for _, at := range braces.FindAllStringIndex(value, -1) {
			before, variable, after, _ := cutBraces(value[at[0]:at[1]])
			if variable == "" {
				continue
			}
			if text := plain(value[done:at[0]]) + before; text != "" {
				written[name] += e.literal(text)
			}
			written[name], done = written[name]+"{{"+variable+"}}", at[1]-len(after)
		}
		if done < len(value) || value == "" {
			written[name] += e.literal(plain(value[done:]))
		}
	}
	return written
}

func (e *expander) literal(value string) string {
	name := fmt.Sprint("#value", len(e.literals)+1)
	e.literals[name] = value
	return "{{" + name + "}}"
}

// bind puts references in for the variables of the steps from first on.
func (e *expander) bind(first int, values map[string]string) (err error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if IsSecretName(name) {
			e.secrets = append(e.secrets, values[name])
		}
	}
	for i := first; i < len(e.steps) && err == nil; i++ {
		read := &reader{steps: e.inScope(first, i)}
		e.steps[i] = braces.ReplaceAllStringFunc(e.steps[i], func(match string) string {
			before, name, after, _ := cutBraces(match)
			value, given := Lookup(values, name)
			if !given || name == "" || err != nil {
				return match
			}
			if at := slices.IndexFunc(namesIn(value), read.reads); at >= 0 {
				err = fmt.Errorf("it has a {{%s}} of its own where it uses {{%s}}; read the value under another name first, and give it that", namesIn(value)[at], name)
			}
			if e.size += len(value); e.size > mostFilledBytes {
				err = fmt.Errorf("with its values put in, it has more than %d bytes; shorten them", mostFilledBytes)
			}
			return before + value + after
		})
	}
	return err
}

// inScope returns the steps, from first on, that may have given a variable its value by the one at an index.
// A loop that has ended has no item any more.
func (e *expander) inScope(first, at int) (steps []string) {
	if !HasBraces(e.steps[at]) {
		return nil
	}
	depth := e.depths[at]
	for i := at; i >= first; i-- {
		c, _ := grammar.ParseControl(e.steps[i])
		if owns := e.depths[i] < depth || i == at && c.Body != ""; owns || i < at && !c.IsLoop() {
			steps = append(steps, e.steps[i])
		}
		depth = min(depth, e.depths[i])
	}
	return steps
}
