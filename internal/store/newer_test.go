package store

import (
	"database/sql"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/harness/services/servicestest"
)

func filesIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		must(t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

func TestANewerHomeIsLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		mode   string
		killed bool
	}{"closed": {"WAL", false}, "killed, with its version only in the log": {"WAL", true}, "in another journal mode": {"DELETE", false}} {
		t.Run(name, func(t *testing.T) {
			theirs, home := t.TempDir(), t.TempDir()
			s, err := Open(t.Context(), theirs)
			must(t, err)
			must(t, s.Close())
			db, err := sql.Open("sqlite", filepath.Join(theirs, databaseFile))
			must(t, err)
			defer func() { _ = db.Close() }()
			_, err = db.ExecContext(t.Context(), `PRAGMA journal_mode = `+c.mode+`; INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
			if must(t, err); !c.killed {
				must(t, db.Close())
			}
			must(t, os.CopyFS(home, os.DirFS(theirs)))

			before := filesIn(t, home)
			if _, err := Open(t.Context(), home); err == nil || !strings.Contains(err.Error(), "version 999, from a newer errand") {
				t.Errorf("got %v", err)
			}
			if after := filesIn(t, home); !maps.Equal(before, after) {
				t.Errorf("the files have changed; they were %v, and are %v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
			}
		})
	}
}

// Each set of tables is made newer in turn, with the other behind, so that there is a migration to hold back.
func TestANewerSharedStoreIsLeftUntouched(t *testing.T) {
	for newer, behind := range map[string]string{"errand_version": "errand_shared_version", "errand_shared_version": "errand_version"} {
		d := servicestest.New(t)
		s := openShared(t, d)
		_, err := s.db.ExecContext(t.Context(), `INSERT INTO `+newer+` (version_id, is_applied) VALUES (999, true)`)
		must(t, err)
		_, err = s.db.ExecContext(t.Context(), `DROP TABLE `+behind)
		must(t, err)
		dump := func() (all string) {
			must(t, s.db.QueryRowContext(t.Context(), `SELECT string_agg(query_to_xml('SELECT xmin::text AS written, * FROM ' || tablename, true, false, '')::text, tablename ORDER BY tablename)
				FROM pg_tables WHERE schemaname = current_schema()`).Scan(&all))
			return all
		}
		before := dump()
		if _, err := tryShared(t, d.Settings); err == nil || !strings.Contains(err.Error(), "version 999, from a newer errand") {
			t.Errorf("with a newer %s: %v", newer, err)
		}
		if dump() != before {
			t.Errorf("with a newer %s, the tables have changed", newer)
		}
	}
}
