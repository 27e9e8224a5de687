package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand"
	"github.com/errand/errand/internal/demo"
	"github.com/errand/errand/internal/page"
)

func (p *program) snapshotCommand() *cobra.Command {
	var asJSON, full bool
	var profile profileFlag
	cmd := &cobra.Command{
		Use:   "snapshot URL",
		Short: "Print what errand sees on a page",
		Args:  takes(1, 1),
		RunE: p.onClient(func(ctx context.Context, client *errand.Client, args []string) error {
			snapshot, err := client.Profile(string(profile)).Snapshot(ctx, args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return p.printJSON(snapshot)
			}
			budget := page.DefaultBudget
			if full {
				budget = 0
			}
			p.stdout.line(strings.TrimRight(printable(snapshot.Render(budget, "")), "\n"))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every element, with its box, as JSON")
	cmd.Flags().BoolVar(&full, "full", false, "lift the token budget")
	return profile.register(cmd)
}

func (p *program) demoCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch errand create a project in a practice tracker",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := flags.settings(cmd)
			if err != nil {
				return err
			}
			// The tracker has a new port each time, so its sign-ins would only pile up.
			s.ForgetSignIns = true
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return fmt.Errorf("could not serve the practice tracker: %w; allow errand to listen on 127.0.0.1", err)
			}
			server := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: 10 * time.Second}
			go func() { _ = server.Serve(listener) }()
			defer func() { _ = server.Close() }()

			request := errand.Request{Task: demo.Task, App: demo.App, URL: "http://" + listener.Addr().String(), Profile: string(flags.profile)}
			return p.withClient(cmd.Context(), s, func(client *errand.Client) error {
				return p.perform(cmd.Context(), client.Run, &flags, request)
			})
		},
	}
	flags.registerManner(cmd)
	return cmd
}
