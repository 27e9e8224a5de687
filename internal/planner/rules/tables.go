package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/paging"
)

// selection is the records that a list's words mean.
type selection struct {
	dataset
	// kept are the indexes of those that pass its filter.
	kept []int
	test recordTest
	// walker is nil for records that an earlier step read, and for a list that the page says is empty.
	walker *paging.Walker
	paging.Result
}

func (s selection) chosen() (chosen []records.Record) {
	for _, i := range s.kept {
		chosen = append(chosen, s.records[i])
	}
	return chosen
}

// String counts them: "12 of 60 records on 6 pages".
func (s selection) String() string {
	text := journal.Count(len(s.records), "record")
	if len(s.kept) < len(s.records) {
		text = fmt.Sprintf("%d of %s", len(s.kept), text)
	}
	if s.Pages > 1 {
		text += fmt.Sprintf(" on %d pages", s.Pages)
	}
	return text
}

// stored returns the records that an earlier step read under a name.
func (p *Planner) stored(name string) (dataset, bool) {
	d, found := p.tables[task.FoldName(name)]
	return d, found
}

// selectRecords reads a list as far as its words say. The error is a *records.NotFound if the page has no such list.
func (h *stepExecutor) selectRecords(ctx context.Context, list *grammar.List, q records.Query, timeout time.Duration) (s selection, err error) {
	q.Name, q.Noun, q.Ordinal, q.Table = h.fillIn(list.Name), list.Noun, list.Ordinal, list.IsTable
	list.Filter.Walk(func(c *grammar.Condition) {
		if len(c.Fields) == 1 && c.Fields[0].Field != "" {
			q.Columns = append(q.Columns, h.fillIn(c.Fields[0].Field))
		}
	})
	var found bool
	isName := func(words string) bool { return words == list.Source }
	if s.dataset, found = h.stored(cmp.Or(list.Source, list.Name)); !found {
		if s.walker, err = paging.Open(ctx, h, q, timeout); err != nil {
			if missing, ok := errors.AsType[*records.NotFound](err); ok && missing.Empty {
				return selection{}, nil
			} else if s.dataset, found = h.stored(english.Plural(list.Noun)); !ok || !found {
				return s, err
			}
			s.walker = nil
		}
	}
	naming := records.Unnamed
	if s.noun == list.Noun || english.Singular(s.name) == list.Noun {
		naming = records.Named
	}
	if s.walker != nil {
		isName, naming = s.walker.List.IsAbout, s.walker.List.NamingOf(list.Noun)
		s.dataset = dataset{noun: list.Noun, name: s.walker.List.String(), Comparer: h.comparer()}
		var enough func(paging.Result) bool
		if list.First > 0 {
			enough = func(so paging.Result) bool {
				s.columns, s.records = so.Columns, so.Records
				kept, _, err := h.filtered(list, s.dataset, isName, naming)
				return err == nil && len(kept) >= list.First
			}
		}
		if s.Result, err = s.walker.Collect(ctx, list.AllPages, enough); err != nil {
			return s, planner.FatalError{Err: err}
		}
		if s.columns, s.records = s.Columns, s.Records; s.GoesOn && !list.ThisPage {
			h.Record(journal.Event{Kind: journal.Noted, Text: `this is one page of the list; add "on every page" for all of it`})
		}
	}
	s.kept, s.test, err = h.filtered(list, s.dataset, isName, naming)
	return s, err
}

// putBack leaves a list where a reading found it, for the steps that follow.
func (h *stepExecutor) putBack(ctx context.Context, s selection, address string) error {
	switch {
	case s.walker == nil || s.Moves == 0 && h.Page().URL == address:
		return nil
	case h.Page().URL != address:
		return h.do(ctx, journal.Action{Verb: step.Navigate, Value: address, Paging: true, Reason: "Go back to where the list was"}, nil)
	}
	return s.walker.Rewind(ctx, s.Pages > 1)
}

func (h *stepExecutor) readTable(ctx context.Context, c grammar.Command) error {
	t, address := c.Table, h.Page().URL
	q := records.Query{}
	for _, name := range t.Columns {
		if !isLinkColumn(name) {
			q.Columns = append(q.Columns, h.fillIn(name))
		}
	}
	s, err := h.selectRecords(ctx, &t.List, q, planner.Timeout)
	if err == nil && (!h.final() || h.loops != nil) {
		err = h.putBack(ctx, s, address)
	}
	if err != nil {
		return err
	}
	if t.Aggregate != "" {
		return h.aggregate(ctx, c, s)
	}
	out, err := h.project(s, t)
	if err != nil {
		return err
	}
	if err := h.do(ctx, journal.Action{Verb: step.Assert, Value: "read " + s.String()}, nil); err != nil {
		return err
	}
	if c.Value != "" {
		out.name = c.Value
		h.tables[task.FoldName(c.Value)] = out
	}
	h.report(cmp.Or(c.Value, h.nameOf(t)), out)
	return nil
}

// report adds records to the run's data.
func (h *stepExecutor) report(name string, d dataset) {
	var names []string
	for _, c := range d.columns {
		names = append(names, c.Name)
	}
	rows := make([][]string, len(d.records))
	for i, r := range d.records {
		for _, name := range names {
			rows[i] = append(rows[i], r.Field(name).Text)
		}
	}
	h.Record(journal.Event{Kind: journal.Answered, Text: name, Columns: names, Data: journal.EncodeRows(names, rows)})
}

// nameOf names a table that its step does not, apart from those of other steps.
func (p *Planner) nameOf(t *grammar.Table) string {
	base := cmp.Or(t.Name, english.Plural(t.Noun), "table")
	for n, name := 2, base; ; n++ {
		if owner, taken := p.tableNames[name]; !taken || owner == t {
			p.tableNames[name] = t
			return name
		}
		name = fmt.Sprint(base, " ", n)
	}
}

func isLinkColumn(name string) bool {
	return english.Read(english.Fold(name)).Is("link|links|url|urls|href|link address|web address")
}

// project keeps the columns that a step asks for, under the names that it gives them.
func (h *stepExecutor) project(s selection, t *grammar.Table) (dataset, error) {
	out, chosen := dataset{noun: s.noun, Comparer: s.Comparer}, s.chosen()
	out.records = make([]records.Record, len(chosen))
	add := func(name string, field func(records.Record) records.Field) {
		out.columns = append(out.columns, records.Column{Name: name})
		for i, r := range chosen {
			f := field(r)
			f.Column = name
			out.records[i].Fields, out.records[i].Link = append(out.records[i].Fields, f), r.Link
		}
	}
	names := slices.Clone(t.Columns)
	for _, c := range records.DataColumns(s.columns, s.records) {
		if t.Columns == nil {
			names = append(names, c.Name)
		}
	}
	hasLinks := false
	for _, name := range names {
		if t.Columns != nil {
			name = h.fillIn(name)
		}
		column, err := s.column(name)
		switch {
		case len(s.columns) == 0:
		case err != nil && isLinkColumn(name):
			add(name, func(r records.Record) records.Field { return records.Field{Text: r.Link} })
			continue
		case err != nil:
			return out, err
		}
		add(name, func(r records.Record) records.Field { return r.Field(column) })
		if t.Links && slices.ContainsFunc(chosen, func(r records.Record) bool { return r.Field(column).Link != "" }) {
			hasLinks = true
			add(name+" link", func(r records.Record) records.Field { return records.Field{Text: r.Field(column).Link} })
		}
	}
	if t.Links && !hasLinks {
		add("Link", func(r records.Record) records.Field { return records.Field{Text: r.Link} })
	}
	return out, nil
}

func (h *stepExecutor) aggregate(ctx context.Context, c grammar.Command, s selection) error {
	t, text := c.Table, strconv.Itoa(len(s.kept))
	if t.Aggregate != grammar.Count {
		var figures records.Figures
		column, err := s.column(h.fillIn(t.Columns[0]))
		if err == nil || len(s.columns) == 0 {
			figures, err = s.Figures(s.chosen(), column)
		}
		switch {
		case err != nil:
		case t.Aggregate == grammar.Sum:
			text = figures.Sum()
		case t.Aggregate == grammar.Average:
			text, err = figures.Average()
		case t.Aggregate == grammar.Highest:
			text, err = figures.Highest()
		default:
			text, err = figures.Lowest()
		}
		if err != nil {
			return fmt.Errorf("cannot take the %s of %s: %w", t.Aggregate, t.Columns[0], err)
		}
	}
	if err := h.do(ctx, journal.Action{Verb: step.Read, Value: text, Reason: fmt.Sprintf("Take the %s of %s", t.Aggregate, s)}, nil); err != nil {
		return err
	}
	h.noteReading(c.Value, string(t.Aggregate), text)
	return nil
}
