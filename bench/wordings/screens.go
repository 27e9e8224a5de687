package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/errand/errand/internal/core/journal"
)

// screen is a section of steps.txt.
type screen struct {
	name  string
	setup []string
	steps []wording
}

// wording is a step with its right answer: points with any value, a text, or one of none, true and false.
type wording struct {
	step, word string
	points     []journal.Point
	text       *string
}

var answerForm = regexp.MustCompile(`^(?:(none|true|false)|((?:\d+,\d+ *)*)(?:"(.*)")?)$`)

func (a app) screens() (screens []screen, err error) {
	archive, err := txtar.ParseFile(filepath.Join(a.folder, "steps.txt"))
	if err != nil {
		return nil, err
	}
	for _, section := range archive.Files {
		s := screen{name: section.Name}
		for line := range strings.Lines(string(section.Data)) {
			line = strings.TrimSpace(line)
			if command, found := strings.CutPrefix(line, "> "); found {
				s.setup = append(s.setup, command)
			} else if line != "" && !strings.HasPrefix(line, "#") {
				w, err := parseWording(line)
				if err != nil {
					return nil, fmt.Errorf("screen %s: %w", s.name, err)
				}
				s.steps = append(s.steps, w)
			}
		}
		screens = append(screens, s)
	}
	return screens, nil
}

func parseWording(line string) (wording, error) {
	step, answer, _ := strings.Cut(line, " => ")
	parts := answerForm.FindStringSubmatch(answer)
	if answer == "" || parts == nil {
		return wording{}, fmt.Errorf(`%q has no answer; end it with " => " and points, a quoted text, none, true or false`, line)
	}
	w := wording{step: step, word: parts[1]}
	for text := range strings.FieldsSeq(parts[2]) {
		w.points = append(w.points, parsePoint(text))
	}
	if strings.HasSuffix(answer, `"`) {
		w.text = &parts[3]
	}
	return w, nil
}

func parsePoint(text string) (p journal.Point) {
	x, y, _ := strings.Cut(text, ",")
	p.X, _ = strconv.ParseFloat(x, 64)
	p.Y, _ = strconv.ParseFloat(y, 64)
	return p
}
