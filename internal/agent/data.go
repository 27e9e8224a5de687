package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/planner"
)

// givesData reports whether a step is the one that must fill the run's schema, if it has one.
func (a *Agent) givesData(s *runState, index int) bool {
	if s.options.Shape != nil {
		return s.depth == 0 && index == a.task.LastStep()
	}
	return s.depth == 0 && index == a.task.LastGoal()
}

// fillSchema gives the table that a step has just read the shape of the run's schema.
func (a *Agent) fillSchema(ctx context.Context, s *runState, goal planner.Goal) error {
	var table *journal.Event
	for i, e := range s.events {
		if e.Kind == journal.Answered && e.Data != nil {
			table = &s.events[i]
		}
	}
	var rows []map[string]string
	switch {
	case table != nil && table.Text == "":
		return nil // the solver has filled it
	case table == nil || json.Unmarshal(table.Data, &rows) != nil:
		return errors.New("the step read no table to fill the schema with")
	}
	data, absent, err := s.options.Shape.Fill(table.Columns, rows)
	if err != nil {
		err = fmt.Errorf("could not fill the schema: %w", err)
		// A model sees one page, and would pass its rows off as all of them.
		paged := slices.ContainsFunc(s.results, func(r planner.ActionResult) bool { return r.Paging })
		if !paged && a.mayHandOver(ctx, s, err) {
			_, err = a.solve(ctx, s, goal, err)
		}
		return err
	}
	if len(absent) > 0 && len(rows) > 0 {
		s.Record(journal.Event{Kind: journal.Noted, Text: "the data lacks " + strings.Join(absent, ", ") + ", as the table has no such column"})
	}
	s.Record(journal.Event{Kind: journal.Answered, Data: data})
	return nil
}
