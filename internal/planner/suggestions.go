package planner

import (
	"context"
	"strings"
)

// Suggestions is an error about a clause, with complete steps that would work in its place, the likeliest first.
type Suggestions struct {
	Err    error
	Clause string
	Steps  []string
}

// Error puts the steps in backquotes, as they have both other kinds of quotes, and commas, in them.
func (s *Suggestions) Error() string {
	if len(s.Steps) == 0 {
		return s.Err.Error()
	}
	return strings.TrimSuffix(s.Err.Error(), ".") + ". Try `" + strings.Join(s.Steps, "` or `") + "`"
}

func (s *Suggestions) Unwrap() error { return s.Err }

// Chooser is an Executor that can have a person pick one of the suggestions. It returns "" if nobody can or does.
type Chooser interface {
	Choose(ctx context.Context, s *Suggestions) (string, error)
}
