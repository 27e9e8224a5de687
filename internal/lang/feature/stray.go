package feature

import (
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/errand/errand/internal/core/english"
)

// Gherkin takes any text under a heading for a description. So a slip in the keyword of a first step, or of a first
// scenario, would leave that out without a word.

// checkNoStrayScenario looks at the description of a feature or a rule.
func (r *reader) checkNoStrayScenario(description string, heading *messages.Location) {
	headings := slices.Concat(r.dialect.ScenarioKeywords(), r.dialect.ScenarioOutlineKeywords(), r.dialect.BackgroundKeywords())
	lines := strings.Split(description, "\n")
	for i, line := range lines {
		switch {
		case i+1 < len(lines) && opensLike(line, headings) && opensWith(lines[i+1], r.dialect.StepKeywords()):
			r.complainOfLine(line, heading, "this line is no heading, so its steps would not be run; start it with %q, with the colon", r.scenarioKeyword())
		case opensWith(line, r.dialect.Keywords["then"]):
			r.complainOfLine(line, heading, "this step is in no scenario, so it would not be run; put a line with %q above the steps, or start each with #", r.scenarioKeyword())
		default:
			continue
		}
		return
	}
}

// checkNoStrayStep looks at the description of a scenario or a background. Its later lines may be the middle of a sentence.
func (r *reader) checkNoStrayStep(description string, heading *messages.Location) {
	for i, line := range strings.Split(description, "\n") {
		if opensLike(line, r.dialect.StepKeywords()) && (i == 0 || english.Read(line)[1:].Skip(":").StartsWith(doers)) {
			r.complainOfLine(line, heading, "this line is taken for a description, and would not be run; correct its keyword and that word's capital letter, or start it with #")
			return
		}
	}
}

func (r *reader) scenarioKeyword() string {
	keywords := r.dialect.ScenarioKeywords()
	return keywords[len(keywords)-1] + ":"
}

// complainOfLine finds a line of a description, for which the parser gives no place.
func (r *reader) complainOfLine(line string, heading *messages.Location, format string, values ...any) {
	below := slices.IndexFunc(r.lines[heading.Line:], func(l string) bool { return strings.TrimSpace(l) == strings.TrimSpace(line) })
	r.complain(&messages.Location{Line: heading.Line + int64(below) + 1}, format, values...)
}

// opensWith passes over the keyword "*", which is also a description's bullet.
func opensWith(line string, keywords []string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool {
		return keyword != "* " && strings.HasPrefix(strings.TrimSpace(line), keyword)
	})
}

// opensLike reports whether a line's first word is that of a keyword, in any case of letters or with a slip.
func opensLike(line string, keywords []string) bool {
	words := english.Read(line)
	return len(words) > 0 && !words[0].Quoted && slices.ContainsFunc(keywords, func(keyword string) bool {
		first := english.Read(keyword)[0].Word
		return keyword != "* " && (words[0].Word == first || english.Slip(words[0].Word, first))
	})
}
