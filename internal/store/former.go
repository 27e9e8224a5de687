package store

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/errand/errand/internal/core/journal"
)

// The first release kept progress under keys that were digests of a task as it was typed. They cannot be rewritten
// in a migration, as the passwords in a task are stored nowhere. So a task takes its progress over when it is next given.

// KeyPrefix starts every key but those of the first release, which are hexadecimal and so sort before it.
const KeyPrefix = "t"

// InheritProgress gives a task that has no progress the furthest that any of the other keys has.
func (s *Store) InheritProgress(ctx context.Context, task string, others ...string) error {
	arguments := []any{task} // its own key is in the list too, so that the list is never empty
	for _, key := range others {
		arguments = append(arguments, key)
	}
	_, err := s.db.ExecContext(ctx, `INSERT INTO progress (task, run_id, done, total, url, doubt)
		SELECT CAST($1 AS TEXT), run_id, done, total, url, doubt FROM progress WHERE task IN (`+placeholders(1, len(arguments))+`)
		ORDER BY total > 0 AND done = total DESC, doubt <> '' DESC, done DESC LIMIT 1
		ON CONFLICT (task) DO NOTHING`, arguments...)
	return s.explain(err, "look up how far the task has got")
}

// FormerStarts lists the addresses at which the first release has begun a task of these words.
func (s *Store) FormerStarts(ctx context.Context, words string) (starts []string, err error) {
	bodies, err := s.ids(ctx, `SELECT body FROM progress JOIN runs ON runs.id = progress.run_id JOIN events ON events.run_id = runs.id
		WHERE progress.task < $1 AND runs.task = $2 AND seq = (SELECT min(seq) FROM events WHERE run_id = runs.id)`, KeyPrefix, words)
	for _, body := range bodies {
		var started journal.Event
		if json.Unmarshal([]byte(body), &started) == nil && started.Task != nil && !slices.Contains(starts, started.Task.URL) {
			starts = append(starts, started.Task.URL)
		}
	}
	return starts, s.explain(err, "look up how far the task has got")
}

// FormerRows lists the keys of the notes that the first release has on the rows which it has begun for a task of these words.
func (s *Store) FormerRows(ctx context.Context, words string) ([]string, error) {
	keys, err := s.ids(ctx, `SELECT notes.key FROM notes JOIN progress ON progress.task = notes.value JOIN runs ON runs.id = progress.run_id
		WHERE progress.task < $1 AND runs.task = $2`, KeyPrefix, words)
	return keys, s.explain(err, "look up how far the batch has got")
}

// FormerKeys lists those under which the first release has stored progress.
func (s *Store) FormerKeys(ctx context.Context) ([]string, error) {
	keys, err := s.ids(ctx, `SELECT task FROM progress WHERE task < $1`, KeyPrefix)
	return keys, s.explain(err, "look up how far the batch has got")
}
