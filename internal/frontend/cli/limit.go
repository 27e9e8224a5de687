package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/retention"
	"github.com/errand/errand/internal/store"
)

func (p *program) limitCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "limit [SIZE|none|default]", Short: "Show or set the size over which a server removes the oldest runs", Args: takes(0, 1),
		Example: "  errand runs limit\n  errand runs limit 20GB",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			if len(args) > 0 {
				if err := setLimit(ctx, client.Store(), args[0]); err != nil {
					return err
				}
			}
			storage, err := retention.Measure(ctx, client.Store())
			if err == nil && asJSON {
				return p.printJSON(storage)
			} else if err == nil {
				p.printStorage(storage)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	return cmd
}

func setLimit(ctx context.Context, s *store.Store, size string) error {
	switch strings.ToLower(size) {
	case "default":
		return retention.ResetLimit(ctx, s)
	case "none":
		return retention.SetLimit(ctx, s, retention.NoLimit)
	}
	bytes, err := measure(size, "the limit", "20GB", sizeUnits)
	if err != nil || bytes < 1 {
		return usageError{fmt.Errorf(`the limit is %q; write a size with its unit, as in 20GB, or "none" or "default"`, size)}
	}
	return retention.SetLimit(ctx, s, int64(bytes))
}

func (p *program) printStorage(s retention.Storage) {
	p.stdout.line("The runs take " + inBytes(s.UsedBytes) + ".")
	switch {
	case s.Default:
		p.stdout.line(fmt.Sprintf("The limit is %s, and is only for scheduled runs that downloaded nothing. Those take %s.", inBytes(s.LimitBytes), inBytes(s.CountedBytes)))
	case s.LimitBytes == retention.NoLimit:
		p.stdout.line("There is no limit.")
	default:
		p.stdout.line("The limit is " + inBytes(s.LimitBytes) + ", for all runs.")
	}
	if s.ExcessRuns > 0 {
		p.stdout.line(fmt.Sprintf("A server that is running removes %s within a minute.", journal.Count(s.ExcessRuns, "run")))
	} else if s.LimitBytes != retention.NoLimit && s.CountedBytes > s.LimitBytes {
		p.stdout.line(`A schedule, a batch or --once still needs those runs. "errand runs prune" removes them all the same.`)
	}
}

func inBytes(bytes int64) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
