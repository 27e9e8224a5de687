package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const dataFile = "data.txt"

// script runs Bash in the data folder of the running app.
func (s *server) script(ctx context.Context, text string) ([]byte, error) {
	cmd := s.bash(ctx, s.data, s.port, "-euo", "pipefail", "-c", text)
	cmd.Env = append(cmd.Env, "URL="+s.url)
	return cmd.Output()
}

// startWith starts the app, and runs a script that adds rows to it.
func (a app) startWith(ctx context.Context, script string) (*server, error) {
	s, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := s.script(ctx, script); err != nil {
		s.stop()
		return nil, fmt.Errorf("adding rows: %w", err)
	}
	return s, nil
}

func serve(ctx context.Context, a app, _ options) (tally, error) {
	archive, err := a.tasks(dataFile)
	if err != nil {
		return nil, err
	}
	s, err := a.startWith(ctx, string(archive.Comment))
	if err != nil {
		return nil, err
	}
	defer s.stop()
	fmt.Println(s.url)
	<-ctx.Done()
	return nil, nil
}

// table is rows of cells, by their headings.
type table []map[string]string

// lines has a line for each row, with its cells under these headings.
func (t table) lines(headings ...string) string {
	lines := make([]string, len(t))
	for i, row := range t {
		for _, heading := range headings {
			lines[i] += "|" + row[heading]
		}
	}
	return strings.Join(lines, "\n")
}

func (t table) headings() []string {
	all := map[string]string{}
	for _, row := range t {
		maps.Copy(all, row)
	}
	return slices.Sorted(maps.Keys(all))
}

// judgeRows compares the data of a run that succeeded with the rows that a script prints.
func (s *server) judgeRows(ctx context.Context, script string, data json.RawMessage) (verdict, string, error) {
	out, err := s.script(ctx, script)
	if err != nil {
		return "", "", fmt.Errorf("running %q: %w", script, err)
	}
	var want, got table
	if err := json.Unmarshal(out, &want); err != nil {
		return "", "", fmt.Errorf("reading the rows of %q: %w", script, err)
	}
	if json.Unmarshal(data, &got) != nil || len(got) == 0 {
		return wrong, fmt.Sprintf("the run succeeded, and its data is %.200s, not %d rows", data, len(want)), nil
	}
	if why := difference(want, got); why != "" {
		return wrong, fmt.Sprintf("the run succeeded with %d rows of %d, and %s", len(got), len(want), why), nil
	}
	return right, "", nil
}

// difference says how got departs from want, on the columns of want. It is empty if they agree.
func difference(want, got table) string {
	offered := got.headings()
	var columns []string
	for _, heading := range want.headings() {
		at := slices.IndexFunc(offered, func(other string) bool {
			if strings.HasPrefix(heading, "?") {
				return len(linesOnlyIn(want.lines(heading), got.lines(other))) == 0
			}
			return strings.EqualFold(heading, other)
		})
		if at < 0 {
			return fmt.Sprintf("no column is %q; the first row is %q", heading, got[0])
		}
		columns = append(columns, offered[at])
	}
	wanted, read := want.lines(want.headings()...), got.lines(columns...)
	missing, stray := linesOnlyIn(wanted, read), linesOnlyIn(read, wanted)
	if len(missing)+len(stray) == 0 {
		return ""
	}
	return fmt.Sprintf("lacks %d such as %q, and has %d others such as %q",
		len(missing), missing[:min(3, len(missing))], len(stray), stray[:min(3, len(stray))])
}
