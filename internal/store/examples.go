package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"strings"

	"github.com/errand/errand/internal/core/hint"
	"github.com/errand/errand/internal/core/journal"
)

const (
	mostMatches, mostExamples = 200, 1000

	// A run can still fail after its example is kept. Of one task on one host, only the latest counts.
	offered = `id IN (SELECT max(examples.id) FROM examples JOIN runs ON runs.id = run_id WHERE status = '` +
		string(journal.Succeeded) + `' GROUP BY host, examples.task)`
)

// KeepExample keeps a run's example for as long as the run. A run's second one is ignored.
func (s *Store) KeepExample(ctx context.Context, e hint.Example) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO examples (run_id, host, task, words, outline) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		e.RunID, e.Host, e.Task, strings.Join(hint.Words(e.Task), " "), e.Outline)
	return s.explain(err, "keep the run as an example")
}

// SearchExamples returns those whose task shares a word with a goal, without vectors: this host's first, and then the best first.
func (s *Store) SearchExamples(ctx context.Context, host, goal string) ([]hint.Example, error) {
	words := hint.Words(goal)
	if len(words) == 0 {
		return nil, nil
	}
	if s.shared() {
		found, err := queryAll(ctx, s.db, scanExample, `SELECT run_id, host, task, outline, NULL FROM examples, websearch_to_tsquery('simple', $1) wanted
			WHERE to_tsvector('simple', words) @@ wanted AND `+offered+` ORDER BY host = $2 DESC, ts_rank(to_tsvector('simple', words), wanted, 1) DESC, id DESC LIMIT $3`,
			`"`+strings.Join(words, `" or "`)+`"`, host, mostMatches)
		return found, s.explain(err, "search the examples")
	}
	for i, word := range words {
		words[i] = `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	// The plus keeps SQLite from running the search once for each id.
	found, err := queryAll(ctx, s.db, scanExample, `SELECT run_id, host, task, outline, NULL FROM example_words JOIN examples ON id = example_words.rowid
		WHERE example_words MATCH $1 AND +`+offered+` ORDER BY host = $2 DESC, rank, id DESC LIMIT $3`, strings.Join(words, " OR "), host, mostMatches)
	return found, s.explain(err, "search the examples")
}

// Examples returns the latest, this host's first, with the vectors that they have from this model.
func (s *Store) Examples(ctx context.Context, host, model string) ([]hint.Example, error) {
	found, err := queryAll(ctx, s.db, scanExample, `SELECT run_id, host, task, outline, CASE WHEN vector_model = $1 THEN vector END FROM examples
		WHERE `+offered+` ORDER BY host = $2 DESC, id DESC LIMIT $3`, model, host, mostExamples)
	return found, s.explain(err, "read the examples")
}

func scanExample(rows *sql.Rows, e *hint.Example) error {
	var vector []byte
	if err := rows.Scan(&e.RunID, &e.Host, &e.Task, &e.Outline, &vector); err != nil || len(vector) == 0 {
		return err
	}
	e.Vector = make([]float32, len(vector)/4)
	_, err := binary.Decode(vector, binary.LittleEndian, e.Vector)
	return err
}

// SetVector keeps an example's vector in place of any other, or with nil forgets it.
func (s *Store) SetVector(ctx context.Context, runID, model string, vector []float32) error {
	blob, err := binary.Append(nil, binary.LittleEndian, vector)
	if err == nil {
		_, err = s.db.ExecContext(ctx, `UPDATE examples SET vector_model = $1, vector = $2 WHERE run_id = $3`, model, blob, runID)
	}
	return s.explain(err, "keep an example's vector")
}
