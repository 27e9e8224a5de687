package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
)

func (p *program) migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "migrate [HOME]",
		Short: "Copy a home into the store that several machines share",
		Long: "Copy the runs, plans, sign-ins, secrets, apps, flows and schedules of a home, by default ERRAND_HOME, into the store that several machines share.\n" +
			"The home stays whole, and the command can be repeated. If the home had another ERRAND_KEY, give that as ERRAND_OLD_KEY.",
		Example: "  errand migrate\n  errand migrate /backup/ada/errand",
		Args:    takes(0, 1),
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			home := append(args, client.Settings().Home)[0]
			m, err := client.Migrate(ctx, home, cmp.Or(os.Getenv("ERRAND_OLD_KEY"), client.Settings().Key), func(done, total int) {
				if p.stderr.width > 0 {
					p.stderr.meanwhile("", fmt.Sprintf("run %d of %d", done, total))
				}
			})
			if err != nil {
				return err
			}
			p.stderr.line(fmt.Sprintf("Copied %s with %s (%.1f MB), %s, %s, %s and %s. %s is as it was.", journal.Count(m.Runs, "run"), journal.Count(m.Files, "file"), float64(m.Bytes)/1e6,
				journal.Count(m.Plans, "plan"), journal.Count(m.SignIns, "sign-in"), journal.Count(m.Secrets, "secret"), journal.Count(m.Apps, "app"), oneLine(home)))
			if m.Flows > 0 {
				p.stderr.line(fmt.Sprintf("Also copied %s.", journal.Count(m.Flows, "saved flow")))
			}
			if m.Schedules > 0 {
				p.stderr.line(fmt.Sprintf(`Also copied %s. Stop any "errand serve" that still uses the home, or both will do the runs.`, journal.Count(m.Schedules, "schedule")))
			}
			for _, name := range m.NamesTaken {
				p.complain(fmt.Sprintf("left out the schedule %q, as the shared store has another of that name; add it under a new one", name))
			}
			if m.Present > 0 {
				p.stderr.line(fmt.Sprintf("The shared store had %d of the runs already.", m.Present))
			}
			if m.Unfinished > 0 {
				p.complain(fmt.Sprintf(`left out %s that had not ended; let "errand serve" finish in that home, and migrate again`, journal.Count(m.Unfinished, "run")))
			}
			for _, problem := range m.Problems {
				p.complain(problem.Error() + " (here, as ERRAND_OLD_KEY)")
			}
			if m.Unfinished+len(m.NamesTaken)+len(m.Problems) > 0 {
				return exitFailed
			}
			return nil
		}),
	}
}
