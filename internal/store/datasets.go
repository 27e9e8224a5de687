package store

import (
	"cmp"
	"context"
	"path"
	"slices"
)

// Dataset is the latest run that was written to one folder, which is named by its last two parts.
type Dataset struct {
	Row
	AppFolder, TaskFolder string
	// Cover is the seq of its last screenshot, or 0.
	Cover int
}

// Datasets returns them by app and task.
func (s *Store) Datasets(ctx context.Context) (datasets []Dataset, err error) {
	if err := s.CatchUp(ctx); err != nil {
		return nil, err
	}
	rows, err := s.rows(ctx, `WHERE (dataset, started_ms) IN (SELECT dataset, max(started_ms) FROM runs WHERE dataset > '' AND digested = 1 GROUP BY dataset)
		AND digested = 1 ORDER BY started_ms DESC, id DESC`)
	if err != nil {
		return nil, err
	}
	// Runs with another SCREENSHOT_DIR wrote the same task elsewhere.
	seen := map[[2]string]bool{}
	for _, row := range rows {
		d := Dataset{Row: row, AppFolder: path.Base(path.Dir(row.Dataset)), TaskFolder: path.Base(row.Dataset)}
		if seen[[2]string{d.AppFolder, d.TaskFolder}] {
			continue
		}
		seen[[2]string{d.AppFolder, d.TaskFolder}] = true
		if err := s.db.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM events WHERE run_id = ? AND has_screenshot = 1`, row.ID).Scan(&d.Cover); err != nil {
			return nil, s.explain(err, "list the datasets")
		}
		datasets = append(datasets, d)
	}
	slices.SortFunc(datasets, func(a, b Dataset) int {
		return cmp.Or(cmp.Compare(a.AppFolder, b.AppFolder), cmp.Compare(a.TaskFolder, b.TaskFolder))
	})
	return datasets, nil
}
