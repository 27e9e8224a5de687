package suite

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/lang/task"
)

// Check finds all that can be known to be wrong without a browser, in the tests of every shard. Its error is [Problems].
func (s *Suite) Check(ctx context.Context, client *engine.Client) error {
	unused := maps.Clone(s.options.Vars)
	for _, t := range s.everything() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for _, name := range s.check(ctx, client, t) {
			maps.DeleteFunc(unused, func(given, _ string) bool { return task.FoldName(given) == task.FoldName(name) })
		}
	}
	if s.problems != nil {
		return Problems(slices.SortedStableFunc(slices.Values(s.problems), func(a, b report.Problem) int {
			return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
		}))
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		s.Notes = append(s.Notes, fmt.Sprintf("None of these tests uses {{%s}}, which --var gives", name))
	}
	return nil
}

// everything returns the tests that are not skipped, and what is run for their sake.
func (s *Suite) everything() (all []*test) {
	for _, t := range s.tests {
		if !t.has(skipTag) && len(t.steps) > 0 {
			all = append(all, s.withPreamble(t))
		}
	}
	for _, hook := range []*test{s.beforeAll, s.afterAll, s.afterEach} {
		if hook != nil {
			all = append(all, hook)
		}
	}
	for _, t := range all {
		if signIn := s.signIns[s.signInFor(t)]; signIn != nil && !slices.Contains(all, signIn) {
			all = append(all, signIn)
		}
	}
	return all
}

// check notes a test's problems, and returns the names of the variables that it is given.
func (s *Suite) check(ctx context.Context, client *engine.Client, t *test) []string {
	job, err := s.jobOf(t, nil)
	if err != nil {
		s.complain(t.place, "%s", err)
		return nil
	}
	for _, mistake := range client.Check(ctx, job.Request) {
		message := mistake.Message
		if name := mistake.Variable; name != "" {
			message = fmt.Sprintf("{{%s}} has no value; give it one under vars, with --var, or with a step such as: Read the Total as %[1]s", name)
		} else if mistake.NoStart {
			message = errNoAddress.Error()
		}
		s.complain(t.steps.placeOf(mistake.Line, t.place), "%s", message)
	}
	return slices.Collect(maps.Keys(job.Request.Vars))
}
