package store

import (
	"slices"
	"testing"

	"github.com/errand/errand/internal/harness/services/servicestest"
)

func TestEveryMigrationIsWrittenForBothDatabases(t *testing.T) {
	names := func(folder string) (list []string) {
		scripts, err := migrations.ReadDir("migrations/" + folder)
		must(t, err)
		for _, script := range scripts {
			list = append(list, script.Name())
		}
		return list
	}
	if home, shared := names("sqlite"), names("postgres"); !slices.Equal(home, shared) {
		t.Errorf("SQLite has %v, and PostgreSQL %v", home, shared)
	}
}

func TestPostgreSQLHasEveryColumnOfAHome(t *testing.T) {
	shared, err := openShared(t, servicestest.New(t)).ids(t.Context(),
		`SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = current_schema()`)
	must(t, err)
	home, err := open(t, t.TempDir()).ids(t.Context(), `SELECT t.name || '.' || c.name FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.strict`)
	if must(t, err); !slices.Contains(home, "runs.id") {
		t.Fatalf("a home has the columns %v", home)
	}
	for _, column := range home {
		if !slices.Contains(shared, column) {
			t.Errorf("PostgreSQL lacks %s", column)
		}
	}
}
