package store

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/errand/errand/internal/core/journal"
)

// Dataset is the latest run that was written to one folder, which is named by its last two parts.
type Dataset struct {
	Row
	AppFolder, TaskFolder string
	// Cover is the seq of its last screenshot, or 0.
	Cover int
}

// Datasets returns them by app and task. A run that was killed wrote no folder, so folderOf names the one that it would have.
func (s *Store) Datasets(ctx context.Context, folderOf func(id string, events []journal.Event) string) (datasets []Dataset, err error) {
	if err := s.CatchUp(ctx); err != nil {
		return nil, err
	}
	rows, err := s.rows(ctx, `WHERE (dataset, started_ms) IN (SELECT dataset, max(started_ms) FROM runs WHERE dataset > '' AND digested = 1 GROUP BY dataset)
		AND digested = 1 ORDER BY started_ms DESC, id DESC`)
	if err != nil {
		return nil, err
	}
	killed, err := s.killedRuns(ctx, folderOf)
	if err != nil {
		return nil, err
	}
	rows = append(rows, killed...)
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Started.Compare(a.Started) })
	// Runs with another SCREENSHOT_DIR wrote the same task elsewhere.
	seen := map[[2]string]bool{}
	for _, row := range rows {
		d := Dataset{Row: row, AppFolder: path.Base(path.Dir(row.Dataset)), TaskFolder: path.Base(row.Dataset)}
		if seen[[2]string{d.AppFolder, d.TaskFolder}] {
			continue
		}
		seen[[2]string{d.AppFolder, d.TaskFolder}] = true
		if err := s.db.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM events WHERE run_id = $1 AND has_screenshot = 1`, row.ID).Scan(&d.Cover); err != nil {
			return nil, s.explain(err, "list the datasets")
		}
		datasets = append(datasets, d)
	}
	slices.SortFunc(datasets, func(a, b Dataset) int {
		return cmp.Or(cmp.Compare(a.AppFolder, b.AppFolder), cmp.Compare(a.TaskFolder, b.TaskFolder))
	})
	return datasets, nil
}

// killedRuns returns the latest that had got as far as a screenshot. Such a journal has no end, or the one that journal.Abandoned writes.
func (s *Store) killedRuns(ctx context.Context, folderOf func(string, []journal.Event) string) ([]Row, error) {
	const most = 100 // as each one's journal is read
	const last = `(SELECT body FROM events WHERE run_id = runs.id ORDER BY seq DESC LIMIT 1)`
	rows, err := s.rows(ctx, `WHERE dataset = '' AND digested = 1 AND status = $1
		AND (`+last+` NOT LIKE '%"kind":"run_finished"%' OR `+last+` LIKE '%"text":"the run ended with %')
		AND EXISTS (SELECT 1 FROM events WHERE run_id = runs.id AND has_screenshot = 1) ORDER BY started_ms DESC LIMIT $2`, journal.Failed, most)
	for i := 0; i < len(rows) && err == nil; i++ {
		var events []journal.Event
		if events, err = s.Events(ctx, rows[i].ID); err == nil {
			rows[i].Dataset = folderOf(rows[i].ID, events)
		}
	}
	return rows, err
}
