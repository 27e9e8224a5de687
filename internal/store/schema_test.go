package store

import (
	"slices"
	"strconv"
	"testing"

	"github.com/errand/errand/internal/core/plan"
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

func TestPlansFromBeforeTheirStepsWereListedAreFound(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx, folder := open(), t.Context(), "sqlite"
		steps := []string{`Click "Zoë \ <b>"`, "Type {{1}}\ninto Name", "Click \x00"}
		for _, step := range steps {
			must(t, s.SavePlan(ctx, plan.Plan{Step: step, Choice: &plan.Choice{Step: "another"}}.On("shop.test"), ""))
		}
		if s.shared() {
			folder = "postgres"
		}
		script, err := migrations.ReadFile("migrations/" + folder + "/00014_plan_steps.sql")
		must(t, err)
		for _, statement := range []string{
			`DROP INDEX IF EXISTS plans_by_step`, `ALTER TABLE plans DROP COLUMN step`,
			`INSERT INTO plans (id, site, key, used_ms, body) VALUES ('damaged', 'other.test', '', 0, '{"step":')`, string(script),
		} {
			_, err := s.db.ExecContext(ctx, statement)
			must(t, err)
		}
		planned, err := s.PlannedSteps(ctx, "shop.test")
		if slices.Sort(planned); err != nil || !slices.Equal(planned, []string{"", steps[0], steps[1]}) {
			t.Errorf("the steps are %q: %v", planned, err)
		}
		if plans, err := s.PlansOf(ctx, "shop.test", []string{"", steps[1]}); len(plans) != 2 {
			t.Errorf("found %+v: %v", plans, err)
		}
	})
}

func TestNotesAreLookedUpAlikeInAShortTableAndALongOne(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, notes := open(), map[string]string{}
		for i := range 60 {
			notes[strconv.Itoa(i)] = strconv.Itoa(i * i)
		}
		must(t, s.SetNotes(t.Context(), notes))
		for _, keys := range []int{1, 100} {
			noted, err := s.Notes(t.Context(), keys)
			must(t, err)
			for key, want := range map[string]string{"7": "49", "59": "3481", "60": ""} {
				if got, err := noted(key); got != want || err != nil {
					t.Errorf("for %d keys, %s has %q: %v", keys, key, got, err)
				}
			}
		}
	})
}
