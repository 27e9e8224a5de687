package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/jobs/schedule"
)

func (p *program) pauseCommand() *cobra.Command {
	return p.controlCommand("pause", "Have a schedule let its times pass", func(ctx context.Context, s *schedule.Scheduler, name string) (string, error) {
		paused, err := s.Pause(ctx, name)
		return fmt.Sprintf("Paused %s.", paused.Name), err
	})
}

func (p *program) resumeCommand() *cobra.Command {
	return p.controlCommand("resume", "Have a paused schedule go on from its next time", func(ctx context.Context, s *schedule.Scheduler, name string) (string, error) {
		resumed, err := s.Resume(ctx, name)
		if err != nil || resumed.Next == nil {
			return "It has been paused again meanwhile.", err
		}
		return fmt.Sprintf("The next run of %s is on %s.", resumed.Name, resumed.Next.Local().Format(momentFormat)), nil
	})
}

func (p *program) runNowCommand() *cobra.Command {
	return p.controlCommand("run", "Queue a run of a schedule now", func(ctx context.Context, s *schedule.Scheduler, name string) (string, error) {
		run, err := s.RunNow(ctx, name)
		return fmt.Sprintf(`Queued run %s, for "errand serve" or a worker to do.`, run.ID), err
	})
}

// controlCommand does something to one schedule, and says what came of it.
func (p *program) controlCommand(verb, short string, act func(context.Context, *schedule.Scheduler, string) (string, error)) *cobra.Command {
	return &cobra.Command{
		Use: verb + " NAME", Short: short, Args: takes(1, 1), Example: "  errand schedules " + verb + " report",
		RunE: p.onSchedules(func(ctx context.Context, s *schedule.Scheduler, names []string) error {
			outcome, err := act(ctx, s, names[0])
			if err == nil {
				p.stderr.line(oneLine(outcome))
			}
			return err
		}),
	}
}
