package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/config"
)

// withCluster gives a command its part in the cluster.
func (p *program) withCluster(ctx context.Context, client *engine.Client, options queue.Options, use func(*cluster.Cluster) error) error {
	c, err := cluster.Join(ctx, client, options, p.logger())
	if err != nil {
		return err
	}
	defer c.Close()
	return use(c)
}

func (p *program) workerCommand() *cobra.Command {
	var limits cluster.Limits
	var flags workFlags
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do runs from the queue that several machines share",
		Long: "Do runs from the queue that several machines share. It needs TEMPORAL_ADDRESS, ERRAND_DATABASE_URL and ERRAND_BLOB_URL.\n" +
			"Ctrl-C or SIGTERM lets the runs in hand finish first.",
		Example: "  errand worker\n  errand worker --concurrency 4 --per-site 2",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(flags.model.overrides())
			switch {
			case err != nil:
				return err
			case limits.Runs < 1:
				return usageError{fmt.Errorf("--concurrency is %d; use at least 1", limits.Runs)}
			}
			if err := flags.check(); err != nil {
				return usageError{err}
			}
			ctx := cmd.Context()
			return p.withClient(ctx, s, func(client *engine.Client) error {
				limits.PerSite, limits.Drain = flags.perSite, time.Duration(flags.drain)
				options := queue.Options{Access: planner.Access{Folder: flags.files}, AnswerTimeout: time.Duration(flags.answerTimeout)}
				return p.withCluster(ctx, client, options, func(c *cluster.Cluster) error {
					return p.joinWork(ctx, client, c, limits)
				})
			})
		},
	}
	cmd.Flags().IntVar(&limits.Runs, "concurrency", defaultRunsAtATime(), "how many `runs` this worker does at a time")
	flags.register(cmd, "the only `folder` that tasks may upload from")
	return cmd
}

// joinWork oversees the cluster's runs, and does some unless its limit is 0, until the context ends and they have drained.
func (p *program) joinWork(ctx context.Context, client *engine.Client, c *cluster.Cluster, limits cluster.Limits) error {
	stop, err := c.Oversee()
	if err != nil {
		return err
	}
	defer stop()
	if limits.Runs > 0 {
		// A worker that cannot do runs would take them from those that can, and fail them all.
		if err := client.Ready(ctx); err != nil {
			return err
		}
		drain, err := c.Work(ctx, limits)
		if err != nil {
			return err
		}
		defer drain()
		p.stderr.line(fmt.Sprintf("Taking runs, %d at a time. Press Ctrl-C to stop.", limits.Runs))
	} else if workers, err := client.Store().Workers(ctx); err == nil && workers == 0 {
		p.stderr.line(`No worker is running yet, so runs will wait. Start "errand worker" on any machine.`)
	}
	<-ctx.Done()
	return nil
}

// diagnoseTemporal is the doctor's check of the one service that the engine does not use.
func (p *program) diagnoseTemporal(ctx context.Context, s config.Settings) []engine.Diagnosis {
	if !s.Cluster.Enabled() {
		return nil
	}
	client, err := engine.New(ctx, s)
	if err != nil {
		return nil // the check of the store has told
	}
	defer func() { _ = client.Close() }()
	d := engine.Diagnosis{Subject: "workers"}
	d.Problem = p.withCluster(ctx, client, queue.Options{}, func(*cluster.Cluster) error {
		workers, err := client.Store().Workers(ctx)
		d.Found = fmt.Sprintf("%d, through %s", workers, s.Cluster)
		return err
	})
	return []engine.Diagnosis{d}
}
