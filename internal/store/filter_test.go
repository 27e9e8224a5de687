package store

import (
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

func TestRunsAreFoundAsAListShowsThem(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s := t.Context(), open()
		greeting := journal.Task{Query: "Greet {{who}}\nType {{password}}", Vars: map[string]string{"who": "Émile Strauß", "password": journal.Mask}}
		must(t, s.Enqueue(ctx, Job{ID: NewID(), Request: []byte("sealed")}, Submission{}, greeting, 10))
		succeeded := journal.Event{Kind: journal.Finished, Status: journal.Succeeded}
		begin(t, s, "Pay", succeeded).Close()
		begin(t, s, "Try", journal.Event{Kind: journal.Rehearsed, Text: "click Pay"}, succeeded).Close()
		begin(t, s, "Lose "+strings.Repeat("x ", 3000), journal.Event{Kind: journal.Finished, Status: journal.Failed, Text: `"the \"shop\"" is closed`}).Close()
		begin(t, s, "Doubt", journal.Event{Kind: journal.Finished, Status: journal.Failed, Uncertain: true}).Close()
		defer begin(t, s, "Work").Close()
		defer begin(t, s, "Ask", journal.Event{Kind: journal.Asked, Question: &journal.Question{Text: "Which?"}}).Close()
		check := func() {
			t.Helper()
			for _, c := range []struct {
				filter Filter
				title  string
			}{
				{Filter{Words: "emile strauss"}, "Greet Émile Strauß\nType {{password}}"},
				{Filter{Words: "Greet Émile Strauß. Type {{password}}"}, "Greet"},
				{Filter{Words: `“The "shop"” is closed.`}, "Lose"},
				{Filter{States: []string{"succeeded"}}, "Pay"},
				{Filter{States: []string{"rehearsed"}}, "Try"},
				{Filter{States: []string{"failed"}}, "Lose"},
				{Filter{States: []string{"uncertain"}, Statuses: []journal.Status{journal.Failed}}, "Doubt"},
				{Filter{States: []string{"running"}}, "Work"},
				{Filter{States: []string{"waiting", "needs_input"}}, "Ask"},
			} {
				rows, total, err := s.Page(ctx, c.filter, 0, 5)
				if must(t, err); total != 1 || !strings.HasPrefix(rows[0].Title, c.title) {
					t.Errorf("%+v: want only %q, got %.500v", c.filter, c.title, rows)
				}
			}
		}
		check()
		// So the migration leaves the runs of an earlier errand.
		_, err := s.db.ExecContext(ctx, `UPDATE runs SET digested = 0, rehearsal = 0, search = '' WHERE digested = 1`)
		must(t, err)
		check()
	})
}

func TestASessionLastsUntilItExpiresOrIsRemoved(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s := t.Context(), open()
		must(t, s.AddSession(ctx, "kept", time.Now().Add(time.Hour)))
		must(t, s.AddSession(ctx, "removed", time.Now().Add(time.Hour)))
		must(t, s.AddSession(ctx, "expired", time.Now().Add(-time.Hour)))
		must(t, s.RemoveSession(ctx, "removed"))
		other := open()
		for _, hash := range []string{"kept", "removed", "expired", "unknown"} {
			if has, err := other.HasSession(ctx, hash); has != (hash == "kept") || err != nil {
				t.Errorf("the session %q: %t, %v", hash, has, err)
			}
		}
	})
}
