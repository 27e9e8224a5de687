package task

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// WrittenStep is a step as it stands in a text, before any value is put in.
type WrittenStep struct {
	// Text has line breaks only within quotations.
	Text string
	// Line is the one that it starts on, from 1, and Depth how many other steps own it.
	Line, Depth int
}

// Written returns the steps of a text, each with its place.
func Written(text string) (written []WrittenStep, err error) {
	s, err := scriptOf(text)
	for i, step := range s.steps {
		words := english.Read(step)
		for at := range words {
			if strings.Contains(words[at].Space, "\n") {
				words[at].Space = " "
			}
		}
		if len(words) > 0 {
			written = append(written, WrittenStep{words.String(), s.lines[i], Task{Depths: s.depths}.DepthOf(i)})
		}
	}
	return written, err
}

// LineOf returns the line of the step at an index.
func (s Script) LineOf(step int) int { return Task{Lines: s.lines}.lineOf(step) }

// FirstUse returns the line of the first step that has a variable, or 0.
func (s Script) FirstUse(name string) int {
	if at := slices.IndexFunc(s.steps, func(step string) bool { return slices.Contains(namesIn(step), name) }); at >= 0 {
		return s.LineOf(at)
	}
	return 0
}

// Quote puts a value in quotation marks that it does not hold itself. It returns "" if it holds every kind.
func Quote(text string) string { return quote(text) }
