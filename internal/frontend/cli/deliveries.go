package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/schedule"
)

func (p *program) deliveriesCommand() *cobra.Command {
	var asJSON bool
	var limit uint16
	cmd := &cobra.Command{
		Use: "deliveries NAME", Short: "List the messages to a schedule's webhook, and what became of them", Args: takes(1, 1),
		Example: "  errand schedules deliveries report",
		RunE: p.onSchedules(func(ctx context.Context, s *schedule.Scheduler, args []string) error {
			list, _, err := s.Deliveries(ctx, args[0], 0, int(cmp.Or(limit, math.MaxUint16)))
			if err == nil && asJSON {
				return p.printJSON(map[string][]schedule.Delivery{"deliveries": list})
			} else if err == nil {
				p.printDeliveries(list)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print them as JSON, with their messages")
	cmd.Flags().Uint16Var(&limit, "limit", 20, "list this many `messages`, or 0 for all")
	return cmd
}

func (p *program) printDeliveries(list []schedule.Delivery) {
	if len(list) == 0 {
		p.stderr.line("The schedule has sent no messages.")
		return
	}
	rows := [][]string{{"MESSAGE", "MADE", "TYPE", "STATUS", "ATTEMPTS", "NEXT", "ERROR"}}
	for _, d := range list {
		next := "none"
		if d.Next != nil {
			next = d.Next.Local().Format(momentFormat)
		}
		rows = append(rows, []string{d.ID, d.Message.Timestamp.Local().Format("Jan 2 15:04"), string(d.Message.Type), d.Status, strconv.Itoa(d.Attempts), next, d.Error})
	}
	p.printTable(rows)
}

func (p *program) resendCommand() *cobra.Command {
	return &cobra.Command{
		Use: "resend NAME", Short: "Try again now the messages that did not reach a schedule's webhook", Args: takes(1, 1),
		Example: "  errand schedules resend report",
		RunE: p.onSchedules(func(ctx context.Context, s *schedule.Scheduler, args []string) error {
			count, err := s.Resend(ctx, args[0])
			if err == nil {
				p.stderr.line(fmt.Sprintf("The server will try %s again.", journal.Count(count, "message")))
			}
			return err
		}),
	}
}
