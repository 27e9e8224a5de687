package report

import (
	"fmt"
	"path/filepath"
	"strings"
)

var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations returns the lines that make GitHub Actions mark each failure, flaky test and repair in its file.
// The workspace is the folder of the repository, from which GitHub takes the paths.
func (s Suite) Annotations(workspace string) (lines []string) {
	add := func(level string, at Place, title, message string) {
		if path, err := filepath.Abs(at.File); err == nil && workspace != "" {
			if within, err := filepath.Rel(workspace, path); err == nil {
				at.File = filepath.ToSlash(within)
			}
		}
		lines = append(lines, fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s",
			level, propertyEscaper.Replace(at.File), max(at.Line, 1), propertyEscaper.Replace(title), messageEscaper.Replace(message)))
	}
	for _, p := range s.Problems {
		add("error", p.Place, "The tests cannot be run", p.Message)
	}
	for _, t := range s.Tests {
		switch t.Status {
		case Failed:
			add("error", t.Place, t.Name, t.MainFailure().Describe())
		case Flaky:
			add("warning", t.Place, "Flaky: "+t.Name, t.MainFailure().Describe())
		}
		for _, r := range t.Repairs {
			add("warning", r.Place, "Repaired: "+t.Name, r.Step+": "+r.Change)
		}
	}
	if s.Teardown != nil {
		add("error", s.Teardown.Place, s.Teardown.Title, s.Teardown.Describe())
	}
	return lines
}
