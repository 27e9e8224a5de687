package suite

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/suite/tagexpr"
)

// Selection narrows the tests that were found.
type Selection struct {
	// Tags are expressions, any of which a test must fit. One that starts with "not" it must fit in any case.
	Tags []string
	// Grep is some words of a test's name, its feature's or its file's, or a regular expression for those.
	Grep  string
	Shard Shard
}

func (s Selection) pick(found []*test) (picked []*test, err error) {
	var anyOf, allOf []tagexpr.Expr
	for _, text := range s.Tags {
		expr, err := tagexpr.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("--tag: %w", err)
		} else if strings.EqualFold(strings.Fields(text)[0], "not") {
			allOf = append(allOf, expr)
		} else {
			anyOf = append(anyOf, expr)
		}
	}
	grep := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(s.Grep, "")))
	// Words that some name has are meant as they are, even if they could be a pattern.
	if pattern, err := regexp.Compile("(?i)" + s.Grep); err == nil && !slices.ContainsFunc(found, func(t *test) bool { return t.matches(grep) }) {
		grep = pattern
	}
	tags := map[string]bool{}
	for _, t := range found {
		for _, tag := range t.Tags {
			tags[tag] = true
		}
		fits := func(expr tagexpr.Expr) bool { return expr(t.Tags) }
		if t.matches(grep) && (anyOf == nil || slices.ContainsFunc(anyOf, fits)) && !slices.ContainsFunc(allOf, func(expr tagexpr.Expr) bool { return !fits(expr) }) {
			picked = append(picked, t)
		}
	}
	switch {
	case found == nil:
		return nil, errors.New(`found no tests; a test is a .yaml file with a task, or a .feature file, and "errand init" writes a first one`)
	case picked == nil:
		return nil, fmt.Errorf("none of the %s fits --tag and --grep; their tags are [%s]", journal.Count(len(found), "test"), strings.Join(slices.Sorted(maps.Keys(tags)), ", "))
	}
	return picked, nil
}

// matches leaves out the test's folders, whose names many tests share.
func (t *test) matches(grep *regexp.Regexp) bool {
	file := t.place.File[strings.LastIndex(t.place.File, "/")+1:]
	return grep.MatchString(t.Name) || t.feature != "" && grep.MatchString(t.feature) || grep.MatchString(file[:max(strings.LastIndex(file, "."), 0)])
}

// Shard is one of several parts of a suite, for as many machines. The zero value is the whole.
type Shard struct{ Index, Count int }

// UnmarshalText reads "2/4".
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count {
		return errors.New("write it as I/N with I from 1 to N, as in 2/4")
	}
	return nil
}

// of deals the tests out in turn, so that the slow ones of one file do not all go to one machine.
func (s Shard) of(tests []*test) (part []*test) {
	for i, t := range tests {
		if s.Count == 0 || i%s.Count == s.Index-1 {
			part = append(part, t)
		}
	}
	return part
}
