package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/frontend/demo"
)

func (p *program) demoCommand() *cobra.Command {
	var flags runFlags
	var serve bool
	var port uint16
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch errand create a project in a practice tracker",
		Long: "Watch errand create a project in a practice tracker, which it serves on this machine. No key is needed.\n" +
			"With --serve the tracker stays up, for tasks of your own; it forgets them when it stops.",
		Example: "  errand demo\n  errand demo --headed\n  errand demo --serve",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case serve:
				return p.serveTracker(cmd.Context(), port)
			case cmd.Flags().Changed("port"):
				return misused(cmd, errors.New("--port goes with --serve"))
			}
			return p.showDemo(cmd, &flags)
		},
	}
	cmd.Flags().BoolVar(&serve, "serve", false, "only serve the tracker, until Ctrl-C")
	cmd.Flags().Uint16Var(&port, "port", 3000, "the `port` on 127.0.0.1 for --serve, or 0 for any that is free")
	flags.registerOptions(cmd)
	return cmd
}

func (p *program) showDemo(cmd *cobra.Command, flags *runFlags) error {
	s, err := flags.settings(cmd)
	if err != nil {
		return err
	}
	// The tracker has a new port each time, so its sign-ins would only pile up.
	s.ForgetSignIns = true
	address, stop, err := startTracker(demo.Handler(), 0)
	if err != nil {
		return fmt.Errorf("%w; allow errand to listen on 127.0.0.1", err)
	}
	defer stop()
	request := engine.Request{Task: demo.Task, App: demo.App, URL: address}
	flags.applyOptions(&request)
	return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
		return p.perform(cmd.Context(), client.Run, flags, request)
	})
}

// serveTracker serves until it is interrupted, which is its ordinary end.
func (p *program) serveTracker(ctx context.Context, port uint16) error {
	address, stop, err := startTracker(demo.Handler(), port)
	if err != nil {
		return usageError{fmt.Errorf("%w; choose another --port", err)}
	}
	defer stop()
	p.stdout.line(address)
	p.stderr.line(fmt.Sprintf("The practice tracker is up. Press Ctrl-C to stop. Meanwhile, try:\n  errand run --url %s %q", address, demo.Task))
	<-ctx.Done()
	return nil
}

func startTracker(tracker http.Handler, port uint16) (address string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		return "", nil, fmt.Errorf("could not serve the practice tracker: %w", err)
	}
	server := &http.Server{Handler: tracker, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}
