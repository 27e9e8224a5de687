package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/plan"
)

// plansPerKey bounds what one step keeps. The longest unused goes first.
const plansPerKey = 12

// Plans returns those of a site, or with "" of all, the most recently used first.
func (s *Store) Plans(ctx context.Context, site string) ([]plan.Plan, error) {
	plans, err := queryAll(ctx, s.db, scanPlan, `SELECT id, body FROM plans WHERE $1 IN ('', site) ORDER BY used_ms DESC, rowid DESC`, site)
	return append([]plan.Plan{}, plans...), s.explain(err, "read the plans")
}

// PlannedSteps lists the steps that a site has plans for. Among them is "" if the step of some plan is not known.
func (s *Store) PlannedSteps(ctx context.Context, site string) ([]string, error) {
	steps, err := s.ids(ctx, `SELECT DISTINCT step FROM plans WHERE site = $1`, site)
	return steps, s.explain(err, "read the plans")
}

// PlansOf returns a site's plans for some of its [Store.PlannedSteps], the most recently used first.
func (s *Store) PlansOf(ctx context.Context, site string, steps []string) ([]plan.Plan, error) {
	const mostParameters = 1000
	if len(steps) == 0 {
		return nil, nil
	} else if len(steps) > mostParameters {
		return s.Plans(ctx, site)
	}
	arguments := []any{site}
	for _, step := range steps {
		arguments = append(arguments, step)
	}
	plans, err := queryAll(ctx, s.db, scanPlan,
		`SELECT id, body FROM plans WHERE site = $1 AND step IN (`+placeholders(2, len(steps))+`) ORDER BY used_ms DESC, rowid DESC`, arguments...)
	return plans, s.explain(err, "read the plans")
}

func scanPlan(rows *sql.Rows, p *plan.Plan) error {
	var id string
	var body []byte
	if err := rows.Scan(&id, &body); err != nil {
		return err
	}
	if err := json.Unmarshal(body, p); err != nil || p.Version > plan.Version {
		return fmt.Errorf(`plan %s is damaged, or from a newer errand; upgrade errand, or run "errand plans rm --all"`, id)
	}
	return nil
}

// SavePlan keeps a plan, in place of any with its ID and of the one that it replaces, if that is not "".
func (s *Store) SavePlan(ctx context.Context, p plan.Plan, replaces string) error {
	return s.explain(s.savePlan(ctx, p, replaces), "keep the plan")
}

func (s *Store) savePlan(ctx context.Context, p plan.Plan, replaces string) error {
	body, err := json.Marshal(p)
	if err != nil {
		return err
	}
	step := p.Step
	if !utf8.ValidString(step) || strings.Contains(step, "\x00") {
		step = "" // PostgreSQL takes no such text
	}
	return s.db.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM plans WHERE id IN ($1, $2) OR site = $3 AND key = $4
			AND id NOT IN (SELECT id FROM plans WHERE site = $3 AND key = $4 AND id NOT IN ($1, $2) ORDER BY used_ms DESC LIMIT $5)`,
			p.ID, replaces, p.Site, p.Key, plansPerKey-1); err != nil {
			return err
		}
		// Another machine may have saved the same plan since.
		_, err := tx.ExecContext(ctx, `INSERT INTO plans (id, site, key, used_ms, body, step) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET used_ms = $4, body = $5`,
			p.ID, p.Site, p.Key, time.Now().UnixMilli(), string(body), step)
		return err
	})
}

// RemovePlans forgets the one with this ID, or with "" all, and returns how many there were.
func (s *Store) RemovePlans(ctx context.Context, id string) (int, error) {
	result, err := s.db.ExecContext(ctx, `DELETE FROM plans WHERE $1 IN ('', id)`, id)
	if err != nil {
		return 0, s.explain(err, "remove the plans")
	}
	n, err := result.RowsAffected()
	return int(n), err
}
