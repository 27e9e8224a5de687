//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

type place struct{ row, tool string }

// cell is what one tool made of one row.
type cell struct {
	samples  []float64
	failures []error
}

// median has no figure to compare unless every round passed.
func (c *cell) median() (value float64, clean bool) {
	if c == nil || len(c.samples) == 0 {
		return 0, false
	}
	sorted := slices.Sorted(slices.Values(c.samples))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2, len(c.failures) == 0
}

func (c *cell) String() string {
	if c == nil {
		return ""
	}
	value, clean := c.median()
	if clean {
		return figure(value)
	}
	how := "failed"
	for _, known := range []error{errMissed, errTimedOut} {
		if errors.Is(errors.Join(c.failures...), known) {
			how = known.Error()
		}
	}
	if len(c.samples) == 0 {
		return how
	}
	return fmt.Sprintf("%s (%s %d of %d)", figure(value), how, len(c.failures), len(c.failures)+len(c.samples))
}

func figure(value float64) string {
	text := fmt.Sprintf("%.0f", value)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// report is the table, in Markdown, and what it was measured on.
func (b *bench) report() string {
	tools := slices.DeleteFunc(slices.Clone(b.tools), func(t tool) bool {
		return !slices.ContainsFunc(b.rows, func(r row) bool { return b.cells[place{r.id, t.name}] != nil })
	})
	var out strings.Builder
	line := func(cells ...string) { fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | ")) }
	head := []string{"row", "work"}
	for _, t := range tools {
		head = append(head, t.name)
	}
	head = append(head, "best peer ÷ errand", "target", "met")
	line(head...)
	line(slices.Repeat([]string{"---"}, len(head))...)
	for _, r := range b.rows {
		cells := []string{"`" + r.id + "`", r.title}
		var ratios, verdicts []string
		for _, t := range tools {
			if cells = append(cells, b.cells[place{r.id, t.name}].String()); t.isErrand() {
				ratio, verdict := b.judge(r, t)
				ratios, verdicts = append(ratios, ratio), append(verdicts, verdict)
			}
		}
		line(append(cells, joinBuilds(ratios), r.target.String(), joinBuilds(verdicts))...)
	}
	version, _ := exec.Command(b.browser, "--version").Output()
	load, _ := os.ReadFile("/proc/loadavg")
	fmt.Fprintf(&out, "\nMedians, in ms unless the row says otherwise. Rounds: %d. %s, %s, %d cores, load %.4s at the end.\n",
		b.rounds, strings.TrimSpace(string(version)), viewport, runtime.NumCPU(), load)
	for _, note := range b.notes {
		fmt.Fprintln(&out, note)
	}
	return out.String()
}

func joinBuilds(texts []string) string {
	if strings.Join(texts, "") == "" {
		return ""
	}
	return strings.Join(texts, " / ")
}

func (t target) String() string {
	var parts []string
	if t.times > 0 {
		parts = append(parts, fmt.Sprintf("≥ %g×", t.times))
	}
	if t.of != "" {
		parts = append(parts, fmt.Sprintf("≤ %g× its `%s`", t.most, t.of))
	} else if t.most > 0 {
		parts = append(parts, fmt.Sprintf("≤ %g", t.most))
	}
	return strings.Join(parts, "; ")
}

// judge holds a build of errand against the best peer that passed every round, and against each part of the target.
func (b *bench) judge(r row, build tool) (ratio, verdict string) {
	c := b.cells[place{r.id, build.name}]
	own, clean := c.median()
	switch {
	case c == nil || r.target.unranked || !clean && r.target == target{}:
		return "", ""
	case !clean:
		return "", "no"
	}
	var peers []float64
	for _, t := range b.tools {
		if value, clean := b.cells[place{r.id, t.name}].median(); clean && !t.isErrand() {
			peers = append(peers, value)
		}
	}
	if len(peers) > 0 {
		ratio = fmt.Sprintf("%.2f×", slices.Min(peers)/own)
	}
	answer := map[bool]string{true: "yes", false: "no"}
	var verdicts []string
	if r.target.times > 0 && len(peers) == 0 {
		verdicts = append(verdicts, "no peer")
	} else if r.target.times > 0 {
		verdicts = append(verdicts, answer[slices.Min(peers) >= own*r.target.times])
	}
	switch base, known := b.cells[place{r.target.of, build.name}].median(); {
	case known:
		verdicts = append(verdicts, fmt.Sprintf("%s (%.2f×)", answer[own <= base*r.target.most], own/base))
	case r.target.of != "":
		verdicts = append(verdicts, "not measured")
	case r.target.most > 0:
		verdicts = append(verdicts, answer[own <= r.target.most])
	}
	return ratio, strings.Join(verdicts, "; ")
}
