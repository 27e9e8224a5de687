package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/schedule"
	"github.com/errand/errand/internal/jobs/webhook"
)

const momentFormat = "Mon Jan 2 15:04:05 MST"

// withSchedules gives a command the schedules of the home, or those that several machines share.
func (p *program) withSchedules(ctx context.Context, client *engine.Client, use func(*queue.Queue, *schedule.Scheduler) error) error {
	options := queue.Options{Access: workingFolder}
	if client.Settings().Cluster.Enabled() {
		return p.withCluster(ctx, client, options, func(c *cluster.Cluster) error { return use(c.Queue, c.Schedules) })
	}
	q := queue.New(client, options)
	return use(q, schedule.New(client, q, p.logger()))
}

func (p *program) onSchedules(use func(context.Context, *schedule.Scheduler, []string) error) func(*cobra.Command, []string) error {
	return p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
		return p.withSchedules(ctx, client, func(_ *queue.Queue, s *schedule.Scheduler) error { return use(ctx, s, args) })
	})
}

func (p *program) schedulesCommand() *cobra.Command {
	var asJSON bool
	parent := &cobra.Command{
		Use: "schedules", Aliases: []string{"schedule"}, Short: "Have a flow done at set times",
		Example: "  errand schedules\n  errand schedules add report.yaml --cron \"30 9 * * MON-FRI\" --zone Europe/Paris",
	}
	cmd := withList(parent, "List the schedules", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print them as JSON")
		cmd.RunE = p.onSchedules(func(ctx context.Context, s *schedule.Scheduler, _ []string) error {
			list, err := s.List(ctx)
			if err == nil && asJSON {
				return p.printJSON(map[string][]schedule.Schedule{"schedules": list})
			} else if err == nil {
				p.printSchedules(list)
			}
			return err
		})
	})
	cmd.AddCommand(p.addScheduleCommand(), p.deliveriesCommand(), p.resendCommand(), p.pauseCommand(), p.resumeCommand(), p.runNowCommand(), &cobra.Command{
		Use: "rm NAME...", Aliases: []string{"remove"}, Short: "End schedules", Args: takes(1, math.MaxInt),
		Example: "  errand schedules rm report",
		RunE: p.onSchedules(func(ctx context.Context, s *schedule.Scheduler, names []string) error {
			for _, name := range names {
				if err := s.Remove(ctx, name); err != nil {
					return err
				}
				p.stderr.line("Removed " + oneLine(name) + ".")
			}
			return nil
		}),
	})
	return cmd
}

func (p *program) printSchedules(list []schedule.Schedule) {
	if len(list) == 0 {
		p.stderr.line(`There are no schedules. "errand schedules add" makes one.`)
		return
	}
	rows := [][]string{{"NAME", "WHEN", "ZONE", "NEXT", "LAST RUN", "STATUS", "TASK"}}
	for _, s := range list {
		next := "none"
		if s.Next != nil {
			next = s.Next.Local().Format(momentFormat)
		} else if s.Paused {
			next = "paused"
		}
		rows = append(rows, []string{oneLine(s.Name), oneLine(s.Cron), s.Zone, next, cmp.Or(s.LastRun, "none"), string(s.LastStatus), page.Shorten(oneLine(s.Task), 50)})
	}
	p.printTable(rows)
	for _, s := range list {
		if s.Next != nil && time.Since(*s.Next) > time.Minute {
			p.complain(s.Name + ` is overdue, as no server is running; start "errand serve"`)
		} else if s.Problem != "" {
			p.complain(s.Name + " made no run at its latest time: " + s.Problem)
		}
		if s.Obstacle != "" {
			p.complain(s.Name + " cannot run its saved flow: " + s.Obstacle)
		}
		if s.Undelivered > 0 {
			p.complain(fmt.Sprintf("%s could not deliver %s to %s; see why with: errand schedules deliveries %[1]q", s.Name, journal.Count(s.Undelivered, "message"), s.Webhook))
		}
	}
}

func (p *program) addScheduleCommand() *cobra.Command {
	var flags runFlags
	var spec schedule.Spec
	var every timeout
	var hook webhook.Endpoint
	cmd := &cobra.Command{
		Use: "add FILE", Aliases: []string{"create"}, Short: "Have a flow done at set times", Args: takes(1, 1),
		Long: "Have \"errand serve\", or the workers, do a flow at set times, as its file is now.\n" +
			"A time at which its last run is still going on is skipped.",
		Example: `  errand schedules add report.yaml --cron "30 9 * * MON-FRI" --zone Europe/Paris
  errand schedules add check.yaml --every 15m --var order=1042 --name check-1042
  errand schedules add price.yaml --cron @daily --webhook "$SLACK_WEBHOOK_URL"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch length := time.Duration(every); {
			case (length == 0) == (spec.Cron == ""):
				return usageError{errors.New(`say when with either --cron "30 9 * * MON-FRI" or --every 15m`)}
			case length%time.Second != 0:
				return usageError{fmt.Errorf("--every is %s; use whole seconds", length)}
			case length > 0:
				spec.Cron = "@every " + inLargestUnit(length)
			}
			if cmd.Flags().Changed("webhook") {
				spec.Webhook = &hook
			} else if hook.Secret != "" {
				return usageError{errors.New("--webhook-secret signs the messages to a webhook; give that with --webhook, or leave it out")}
			}
			return p.addSchedule(cmd, &flags, spec, args[0])
		},
	}
	set := cmd.Flags()
	set.StringVar(&spec.Cron, "cron", "", "its `times`: minute, hour, day, month and weekday; or @hourly, @daily, @weekly")
	set.Var(&every, "every", "the time between two runs, as in 15m or 6h")
	set.StringVar(&spec.Zone, "zone", "UTC", "the time `zone` of --cron")
	set.StringVar(&spec.Name, "name", "", "its `name` (default: the file's)")
	set.StringVar(&hook.URL, "webhook", "", "post to this `address`, such as Slack's, when a run fails, needs a person or reads something new")
	set.StringVar(&hook.Secret, "webhook-secret", "", "the `key` that signs those messages (default: a new one, which is printed once)")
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

func (p *program) addSchedule(cmd *cobra.Command, flags *runFlags, spec schedule.Spec, path string) error {
	if name := machineFlagOf(cmd); name != "" {
		return usageError{fmt.Errorf("--%s is for the server or worker that does the run to set; leave it out", name)}
	}
	flow, err := flags.loadFlow(cmd, path)
	if err != nil {
		return err
	}
	spec.Name = cmp.Or(spec.Name, flow.name)
	ctx := cmd.Context()
	return p.withClient(ctx, flow.settings, func(client *engine.Client) error {
		return p.withSchedules(ctx, client, func(q *queue.Queue, s *schedule.Scheduler) error {
			if spec.Request, err = q.FlowRequest(flow.Flow, flow.given.URL, flow.given); err != nil {
				return err
			}
			spec.Request.Timeout = time.Duration(flags.timeout).Seconds()
			added, err := s.Add(ctx, spec)
			if err != nil {
				return err
			} else if flags.json {
				return p.printJSON(added)
			}
			p.stderr.line(oneLine(fmt.Sprintf("Scheduled %s. Its first run is on %s.", added.Name, added.Next.Local().Format(momentFormat))))
			if !client.Settings().Cluster.Enabled() {
				p.stderr.line(`It runs only while "errand serve" does.`)
			}
			if spec.Webhook != nil && spec.Webhook.Secret == "" {
				p.stderr.line("Its messages are signed with this key, which is not shown again: " + added.WebhookSecret)
			}
			if flow.script.Flows != nil {
				p.stderr.line("The flows that it calls are read at each run, so give the server or the workers this folder as --files.")
			}
			return nil
		})
	})
}
