package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var codeSpan = regexp.MustCompile("`([^`]+)`")

// examplesIn lists the code in the last column of each table, where that column is headed "example".
func examplesIn(markdown string) (examples []string) {
	inTable := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if inTable = strings.HasSuffix(line, "| example |") || inTable && strings.HasPrefix(line, "|"); !inTable {
			continue
		}
		for _, span := range codeSpan.FindAllStringSubmatch(line[strings.LastIndex(line, "| ")+1:], -1) {
			examples = append(examples, span[1])
		}
	}
	return examples
}

// TestPages runs the cases; this keeps the manual from showing what no case does.
func TestEveryExampleInTheManualIsACase(t *testing.T) {
	files, err := filepath.Glob("testdata/pages/*/*.txtar")
	check(t, err)
	var lines []string
	for _, file := range files {
		p, err := readPageFile(file)
		check(t, err)
		for _, c := range p.cases {
			if c.fails == "" {
				lines = append(lines, strings.Split(c.task, "\n")...)
			}
		}
	}
	manual, err := os.ReadFile("../docs/steps.md")
	check(t, err)
	examples := examplesIn(string(manual))
	if len(examples) == 0 {
		t.Fatal(`docs/steps.md has no table whose last column is "example"`)
	}
	for _, example := range examples {
		if !slices.Contains(lines, example) {
			t.Errorf("no case runs the example %q; make it a task line of one in testdata/pages", example)
		}
	}
}
