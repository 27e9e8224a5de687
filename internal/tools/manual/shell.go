package manual

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// token is a word, with its quotes, or else an operator of the shell.
	token  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'|&;<>()])+|[|&;<>()]+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// Lines splits a script into its lines, less comments. Continued lines are joined, and a here-document stays with its command.
func Lines(script string) (lines []string) {
	inDocument := false
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", "")) {
		if inDocument {
			line = strings.TrimSuffix(line, "\n")
			lines[len(lines)-1] += "\n" + line
			inDocument = line != "EOF"
			continue
		}
		for _, at := range token.FindAllStringIndex(line, -1) {
			if line[at[0]] == '#' {
				line = line[:at[0]]
				break
			}
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
			inDocument = strings.HasSuffix(line, "<<'EOF'")
		}
	}
	return lines
}

// Calls returns the arguments of each call of a program in a line. One that follows "--" counts, as another program will make it.
func Calls(program, line string) (calls [][]string) {
	starts, within := true, false
	for _, word := range token.FindAllString(line, -1) {
		switch {
		case strings.ContainsAny(word[:1], "|&;<>()"):
			starts, within = !strings.ContainsAny(word[len(word)-1:], "<>"), false
		case within:
			calls[len(calls)-1] = append(calls[len(calls)-1], quoted.ReplaceAllString(word, "$1$2"))
		case starts && slices.Contains([]string{program, "./" + program}, word):
			calls, within = append(calls, []string{}), true
		default:
			starts = word == "--" || starts && strings.Contains(word, "=")
		}
	}
	return calls
}
