package task

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// The bounds of a task, as docs/limits.md has them. Reading English takes more than linear time, so they come first.
const (
	mostBytes     = 64 << 10
	mostWords     = 10_000
	mostQuotes    = 2000
	mostSteps     = 500
	mostStepWords = 1000
	// mostFilledBytes is for the steps once their variables are in.
	mostFilledBytes = 1 << 20
	// lookahead is how many words can show that a new step starts.
	lookahead = 48
)

// CheckSize refuses a text that is too long to be a task, in one pass over it.
func CheckSize(text string) error {
	const advice = "split it into several tasks, and give long texts to type as variables"
	if len(text) > mostBytes {
		return fmt.Errorf("the task has %d bytes, and the most is %d; %s", len(text), mostBytes, advice)
	}
	words, quotes := len(strings.Fields(text)), 0
	for _, r := range text {
		if strings.ContainsRune(".,;:=", r) {
			words++
		} else if r == '`' || unicode.Is(unicode.Quotation_Mark, r) {
			quotes++
		}
	}
	if quotes > mostQuotes {
		return fmt.Errorf("the task has %d quotation marks, and the most is %d; %s", quotes, mostQuotes, advice)
	}
	if words > mostWords {
		return fmt.Errorf("the task has %d words and punctuation marks, and the most is %d; %s", words, mostWords, advice)
	}
	return nil
}

func checkSteps(steps []string) error {
	if len(steps) > mostSteps {
		return fmt.Errorf("the task has %d steps, and the most is %d; split it, or run a flow for each row of a table", len(steps), mostSteps)
	}
	for i, step := range steps {
		if words := len(english.Read(step)); words > mostStepWords {
			return fmt.Errorf("step %d has %d words, and the most is %d; split it, or put the text to type in quotes", i+1, words, mostStepWords)
		}
	}
	return nil
}

// checkValues measures what the variables would add, before any is put in.
func checkValues(text string, vars map[string]string) error {
	size := len(text)
	for _, name := range namesIn(text) {
		size += len(vars[name])
	}
	if size > mostFilledBytes {
		return fmt.Errorf("with its variables put in, the task has %d bytes, and the most is %d; shorten the values, or upload them as files", size, mostFilledBytes)
	}
	return nil
}

func startsClause(p english.Phrase) bool {
	p = p[:min(len(p), lookahead)]
	return grammar.StartsClause(p) || grammar.OpensControl(p) && p[0].Capitalised()
}
