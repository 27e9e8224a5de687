package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
)

const momentFormat = "Mon Jan 2 15:04:05 MST"

func (p *program) onCluster(use func(context.Context, *cluster.Cluster, []string) error) func(*cobra.Command, []string) error {
	return p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
		return p.withCluster(ctx, client, queue.Options{}, func(c *cluster.Cluster) error { return use(ctx, c, args) })
	})
}

func (p *program) schedulesCommand() *cobra.Command {
	var asJSON bool
	parent := &cobra.Command{
		Use: "schedules", Aliases: []string{"schedule"}, Short: "Have the workers do a flow at set times",
		Example: "  errand schedules\n  errand schedules add report.yaml --cron \"30 9 * * MON-FRI\" --zone Europe/Paris",
	}
	cmd := withList(parent, "List the schedules", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print them as JSON")
		cmd.RunE = p.onCluster(func(ctx context.Context, c *cluster.Cluster, _ []string) error {
			list, err := c.Schedules(ctx)
			if err == nil && asJSON {
				return p.printJSON(map[string][]cluster.Schedule{"schedules": list})
			} else if err == nil {
				p.printSchedules(list)
			}
			return err
		})
	})
	cmd.AddCommand(p.addScheduleCommand(), &cobra.Command{
		Use: "rm NAME...", Aliases: []string{"remove"}, Short: "End schedules", Args: takes(1, math.MaxInt),
		Example: "  errand schedules rm report",
		RunE: p.onCluster(func(ctx context.Context, c *cluster.Cluster, names []string) error {
			for _, name := range names {
				if err := c.RemoveSchedule(ctx, name); err != nil {
					return err
				}
				p.stderr.line("Removed " + oneLine(name) + ".")
			}
			return nil
		}),
	})
	return cmd
}

func (p *program) printSchedules(list []cluster.Schedule) {
	if len(list) == 0 {
		p.stderr.line(`There are no schedules. "errand schedules add" makes one.`)
		return
	}
	rows := [][]string{{"NAME", "WHEN", "ZONE", "NEXT", "LAST RUN", "TASK"}}
	for _, s := range list {
		next := "none"
		if s.Next != nil {
			next = s.Next.Local().Format(momentFormat)
		}
		rows = append(rows, []string{oneLine(s.Name), oneLine(s.Cron), s.Zone, next, cmp.Or(s.LastRun, "none"), page.Shorten(oneLine(s.Task), 50)})
	}
	p.printTable(rows)
	for _, s := range list {
		if s.Problem != "" {
			p.complain(s.Name + " made no run at its latest time: " + s.Problem)
		}
	}
}

func (p *program) addScheduleCommand() *cobra.Command {
	var flags runFlags
	var schedule cluster.Schedule
	var every timeout
	cmd := &cobra.Command{
		Use: "add FILE", Aliases: []string{"create"}, Short: "Have a flow done at set times", Args: takes(1, 1),
		Long: "Have the workers do a flow, as its file is now, at set times. A time at which its last run is still going on is skipped.",
		Example: `  errand schedules add report.yaml --cron "30 9 * * MON-FRI" --zone Europe/Paris
  errand schedules add check.yaml --every 15m --var order=1042 --name check-1042`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch length := time.Duration(every); {
			case (length == 0) == (schedule.Cron == ""):
				return usageError{errors.New(`say when with either --cron "30 9 * * MON-FRI" or --every 15m`)}
			case length%time.Second != 0:
				return usageError{fmt.Errorf("--every is %s; use whole seconds", length)}
			case length > 0:
				schedule.Cron = "@every " + inLargestUnit(length)
			}
			return p.addSchedule(cmd, &flags, schedule, args[0])
		},
	}
	set := cmd.Flags()
	set.StringVar(&schedule.Cron, "cron", "", "its `times`: minute, hour, day, month and weekday; or @hourly, @daily, @weekly")
	set.Var(&every, "every", "the time between two runs, as in 15m or 6h")
	set.StringVar(&schedule.Zone, "zone", "UTC", "the time `zone` of --cron")
	set.StringVar(&schedule.Name, "name", "", "its `name` (default: the file's)")
	flags.registerForFlow(cmd)
	for _, name := range machineFlags {
		_ = set.MarkHidden(name) // it has just been added
	}
	return cmd
}

func inLargestUnit(length time.Duration) string {
	switch {
	case length%time.Hour == 0:
		return fmt.Sprintf("%dh", length/time.Hour)
	case length%time.Minute == 0:
		return fmt.Sprintf("%dm", length/time.Minute)
	}
	return fmt.Sprintf("%ds", length/time.Second)
}

func (p *program) addSchedule(cmd *cobra.Command, flags *runFlags, schedule cluster.Schedule, path string) error {
	if name := machineFlagOf(cmd); name != "" {
		return usageError{fmt.Errorf("--%s is each worker's own to set; leave it out", name)}
	}
	flow, err := flags.loadFlow(cmd, path)
	if err != nil {
		return err
	}
	schedule.Name = cmp.Or(schedule.Name, flow.name)
	flow.given.Force = true // whatever a worker's FORCE_EXECUTE is
	ctx := cmd.Context()
	return p.withClient(ctx, flow.settings, func(client *engine.Client) error {
		return p.withCluster(ctx, client, queue.Options{Access: workingFolder}, func(c *cluster.Cluster) error {
			request, err := c.FlowRequest(flow.Flow, flow.given.URL, flow.given)
			if request.Timeout = time.Duration(flags.timeout).Seconds(); err == nil {
				schedule, err = c.AddSchedule(ctx, schedule, request)
			}
			if err == nil && flags.json {
				return p.printJSON(schedule)
			} else if err == nil {
				p.stderr.line(oneLine(fmt.Sprintf("Scheduled %s. Its first run is on %s.", schedule.Name, schedule.Next.Local().Format(momentFormat))))
			}
			return err
		})
	})
}
