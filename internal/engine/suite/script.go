package suite

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/lang/task"
)

// script is some steps, each with the place where it is written. Scripts from several files can be joined into one task.
type script []step

type step struct {
	text  string
	depth int
	place report.Place
	// hint is added to its failure.
	hint string
}

// aboutLine matches an error that counts lines within the task, and not within its file.
var aboutLine = regexp.MustCompile(`^line (\d+) (.*)`)

func (l *loader) readScript(in source, text *yaml.Node) (steps script) {
	if text.Kind == yaml.AliasNode {
		text = text.Alias
	}
	written, err := task.Written(text.Value)
	if err != nil {
		at, message := in.line(text.Line), err.Error()
		if found := aboutLine.FindStringSubmatch(message); found != nil {
			line, _ := strconv.Atoi(found[1])
			at, message = in.within(text, line, ""), "this line "+found[2]
		}
		l.complain(at, "%s", message)
	}
	for _, w := range written {
		steps = append(steps, step{text: w.Text, depth: w.Depth, place: in.within(text, w.Line, w.Text)})
	}
	return steps
}

// String is the script as a task. Its bullets keep a step that cannot be read from being taken for the rest of the one before.
func (s script) String() string {
	var text strings.Builder
	for _, st := range s {
		text.WriteString(strings.Repeat("  ", st.depth) + "- " + st.text + "\n")
	}
	return text.String()
}

// placeOf returns the place of a line of the script's String, or otherwise if it has no such line.
func (s script) placeOf(line int, otherwise report.Place) report.Place {
	if st, found := s.stepAt(line); found {
		return st.place
	}
	return otherwise
}

func (s script) stepAt(line int) (step, bool) {
	for _, st := range s {
		height := 1 + strings.Count(st.text, "\n")
		if line >= 1 && line <= height {
			return st, true
		}
		line -= height
	}
	return step{}, false
}
