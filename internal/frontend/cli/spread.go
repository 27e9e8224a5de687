package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/planner"
)

// machineFlags set up this machine's browser, model and folders, and so cannot go to a worker with a request.
var machineFlags = []string{"headed", "viewport", "model", "downloads"}

func machineFlagOf(cmd *cobra.Command) string {
	for _, name := range machineFlags {
		if cmd.Flags().Changed(name) {
			return name
		}
	}
	return ""
}

// workingFolder lets a request name a file from here, which each worker must then have in its --files.
var workingFolder = planner.Access{Folder: "."}

// doRows has the workers do a batch if there are any, and otherwise does it here.
func (p *program) doRows(ctx context.Context, client *engine.Client, flags *flowFlags, work engine.Batch) (err error) {
	workers := 0
	if client.Settings().Cluster.Enabled() && !flags.here {
		if workers, err = client.Store().Workers(ctx); err != nil {
			return err
		} else if workers == 0 {
			p.stderr.line("No worker is running, so this machine does the rows.")
		}
	}
	if workers == 0 {
		_, err = client.RunBatch(ctx, work)
		return err
	}
	if !flags.parallelGiven {
		work.Parallel *= workers
	}
	// The batch bounds its own rows, so it needs no room in the queue.
	return p.withCluster(ctx, client, queue.Options{Access: workingFolder, Length: math.MaxInt}, func(c *cluster.Cluster) error {
		p.stderr.line(fmt.Sprintf("Spreading the rows over %s, %d at a time.", journal.Count(workers, "worker"), work.Parallel))
		abort, stop := onSecondSignal()
		defer stop()
		_, err := c.RunBatch(ctx, abort, work, flags.flow, flags.url)
		return err
	})
}

// onSecondSignal ends a context in place of the process, whose end would not stop the workers. A third signal ends the process.
func onSecondSignal() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, stopSignals...)
	go func() {
		defer cancel()
		defer signal.Stop(signals)
		for range 2 {
			select {
			case <-signals:
			case <-ctx.Done():
			}
		}
	}()
	return ctx, cancel
}
