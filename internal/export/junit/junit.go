// Package junit writes the XML report that CI servers read.
package junit

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/errand/errand/internal/platform/disk"
)

// File is a report. Many other files end in .xml, so only its root element tells.
var File = disk.Kind{Name: "JUnit report", Start: regexp.MustCompile(`(?s)^\x{feff}?(\s|<\?.*?\?>|<!--.*?-->)*<testsuites?\b`)}

// Case is one test. It passed unless Failure or Skipped gives a reason.
type Case struct {
	Name, Class              string
	Duration                 time.Duration
	Failure, Skipped, Output string
	// File and Line say where it is written, if that is known.
	File string
	Line int
	// Flaky has the failures of the attempts before the one that passed.
	Flaky []string
}

type totals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type report struct {
	XMLName xml.Name `xml:"testsuites"`
	totals
	Suite testSuite `xml:"testsuite"`
}

type testSuite struct {
	totals
	Skipped int        `xml:"skipped,attr"`
	Cases   []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string  `xml:"name,attr"`
	Class   string  `xml:"classname,attr"`
	Time    string  `xml:"time,attr"`
	File    string  `xml:"file,attr,omitempty"`
	Line    int     `xml:"line,attr,omitempty"`
	Failure *reason `xml:"failure"`
	Skipped *reason `xml:"skipped"`
	// Flaky is Maven Surefire's element, which most CI servers know.
	Flaky  []*reason `xml:"flakyFailure"`
	Output string    `xml:"system-out,omitempty"`
}

type reason struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Write replaces a file, whole or not at all, with a report of one suite.
// A character that XML cannot hold becomes U+FFFD.
func Write(path, suite string, cases []Case) error {
	all := testSuite{totals: totals{Name: suite, Tests: len(cases)}}
	var total time.Duration
	for _, c := range cases {
		one := testCase{Name: c.Name, Class: c.Class, Time: seconds(c.Duration), File: c.File, Line: c.Line, Output: c.Output}
		for _, text := range c.Flaky {
			one.Flaky = append(one.Flaky, failure(text))
		}
		switch {
		case c.Failure != "":
			one.Failure = failure(c.Failure)
			all.Failures++
		case c.Skipped != "":
			one.Skipped = &reason{Message: c.Skipped}
			all.Skipped++
		}
		all.Cases, total = append(all.Cases, one), total+c.Duration
	}
	all.Time = seconds(total)
	content, err := xml.MarshalIndent(report{totals: all.totals, Suite: all}, "", "  ")
	if err != nil {
		return fmt.Errorf("could not write %s: %w", path, err)
	}
	return File.Write(path, []byte(xml.Header+string(content)+"\n"))
}

func failure(text string) *reason {
	firstLine, _, _ := strings.Cut(text, "\n")
	return &reason{Message: firstLine, Text: text}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
