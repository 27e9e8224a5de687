package task

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var headingLine = regexp.MustCompile(`^(?:#{1,3}|(?i:feature|scenario):)[ \t]+(.+)`)

// Heading returns what a task calls itself in a first line such as "# Order a lamp", or "".
func Heading(text string) string {
	found := headingLine.FindStringSubmatch(strings.TrimSpace(text))
	if found == nil || len(split(found[0])) > 0 {
		return ""
	}
	return strings.TrimSpace(found[1])
}

// Comment returns a line that has some words and is no step. It is "" if they would be read as more than that.
func Comment(words string) string {
	line := "# " + strings.Join(strings.FieldsFunc(words, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	// A second sentence would be a step, and an open quotation would run on into the next line.
	const step = "Click \"a\" 'b' «c» `d` 「e」 ⟨f⟩ **g** “h”"
	if Heading(line) == "" || !slices.Equal(stepsOf(step+"\n"+line+"\n"+step), []string{step, step}) || CheckBraces(line) != nil {
		return ""
	}
	return line
}
