package task

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
)

// Definition is a step of a team's own, which stands for other steps.
//
// A step uses it if the whole step has the words of its Wording, in any case of letters and after any "Given", "When" or "I".
// Each {{slot}} of the wording takes a quotation, a variable, or some words with no "and", "with" or the like among them.
// Of several that fit, the one with the most words of its own wins. A definition wins over errand's own reading of the same
// words, except within its own Steps, and is not used within a flow that the task calls.
type Definition struct {
	// Wording is such as `Sign in as {{user}}`.
	Wording string
	// Steps is a task's text, which may have blocks, call flows and use other definitions.
	// Its variables are the wording's slots, and besides those the variables of the task that uses it.
	Steps string
	// Folder is where the flows that it calls are looked for. Without one, that is the task's.
	Folder string
}

// Fits reports whether a step has the definition's wording.
func (d Definition) Fits(step string) bool { return d.valuesIn(english.Read(step)) != nil }

func (d Definition) words() english.Phrase { return english.Read(d.Wording).Skip(leadIns).Drop(".") }

// valuesIn returns what a step has in the wording's slots, or nil if it has another wording.
func (d Definition) valuesIn(step english.Phrase) map[string]string {
	wording, values, tries := d.words(), map[string]string{}, 1000
	var fits func(wording, step english.Phrase) bool
	fits = func(wording, step english.Phrase) bool {
		if tries--; len(wording) == 0 || len(step) == 0 || tries < 0 {
			return len(wording)+len(step) == 0
		}
		slot := slotOf(wording[0])
		if slot == "" {
			same := wording[0].Word == step[0].Word && (!step[0].Quoted || wording[0].Text == step[0].Text)
			return same && fits(wording[1:], step[1:])
		}
		for n := 1; n <= min(len(step), lookahead); n++ {
			if isValue(step[:n]) && fits(wording[1:], step[n:]) {
				values[slot] = step[:n].Literal()
				return true
			}
		}
		return false
	}
	if len(wording) == 0 || !fits(wording, step.Skip(leadIns).Drop(".")) {
		return nil
	}
	return values
}

// slotOf returns the name of the variable that is all of a token, or "".
func slotOf(token english.Token) string {
	if token.Text == "" || braces.FindString(token.Text) != token.Text {
		return ""
	}
	_, name, _, _ := cutBraces(token.Text)
	return name
}

// definitionOf returns the one that a step uses, or nil. That with the wording within is left out.
func definitionOf(step english.Phrase, definitions []Definition, within string) (best *Definition, err error) {
	most := -1
	for i, d := range definitions {
		if d.Wording == within || d.valuesIn(step) == nil {
			continue
		}
		switch own := len(slices.DeleteFunc(d.words(), func(token english.Token) bool { return slotOf(token) != "" })); {
		case own > most:
			best, most, err = &definitions[i], own, nil
		case own == most:
			err = fmt.Errorf("the step fits both `%s` and `%s`; reword one of them", best.Wording, d.Wording)
		}
	}
	return best, err
}
