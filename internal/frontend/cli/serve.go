package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/frontend/dashboard"
	"github.com/errand/errand/internal/frontend/mcp"
	"github.com/errand/errand/internal/frontend/rest"
	"github.com/errand/errand/internal/frontend/rest/peer"
	"github.com/errand/errand/internal/jobs/library"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

// shutdownGrace is how long requests may take to finish once the runs have ended.
const shutdownGrace = time.Second

type serveFlags struct {
	workFlags
	addr            string
	workers, length int
}

func (p *program) serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:        "serve",
		SuggestFor: []string{"dashboard"},
		Short:      "Serve the dashboard and the REST API, and do the runs that they queue",
		Long: "Serve the dashboard, the REST API and MCP, and do the runs that they and the schedules queue.\n" +
			"Other users, and any address but loopback, need ERRAND_TOKEN. Ctrl-C or SIGTERM lets the runs in hand finish first.",
		Example: `  errand serve
  curl localhost:8080/api/runs -d '{"task": "Search for Lighthouse on Wikipedia"}'
  ERRAND_TOKEN=$(openssl rand -hex 32) errand serve --addr 0.0.0.0:8080 --workers 4`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(flags.model.overrides())
			if err != nil {
				return err
			}
			if s.Cluster.Enabled() && !cmd.Flags().Changed("workers") {
				flags.workers = 0
			}
			if !s.Cluster.Enabled() && cmd.Flags().Changed("per-site") {
				return usageError{errors.New("--per-site is for several machines, and this server is by itself; bound its runs with --workers")}
			}
			if err := flags.check(s); err != nil {
				return usageError{err}
			}
			listener, err := net.Listen("tcp", flags.addr)
			if err != nil {
				return usageError{fmt.Errorf("could not serve: %w; choose another --addr", err)}
			}
			defer func() { _ = listener.Close() }()
			return p.withClient(cmd.Context(), s, func(client *engine.Client) error { return p.serve(cmd.Context(), client, listener, flags) })
		},
	}
	set := cmd.Flags()
	set.StringVar(&flags.addr, "addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on")
	set.IntVar(&flags.workers, "workers", defaultRunsAtATime(), "how many runs to do at a time; with several machines, none unless given")
	set.IntVar(&flags.length, "queue", queue.DefaultLength, "how many runs may wait")
	flags.register(cmd, "the only `folder` that tasks may upload from, and MCP keep flows in")
	return cmd
}

func (f serveFlags) check(s config.Settings) error {
	if _, _, err := net.SplitHostPort(f.addr); err != nil {
		return fmt.Errorf("--addr is %q; write it as HOST:PORT, as in 127.0.0.1:8080", f.addr)
	}
	switch {
	case s.Token == "" && !rest.IsLoopback(f.addr):
		return fmt.Errorf(`other machines could reach %s, and use your browser and sign-ins; set ERRAND_TOKEN, as "openssl rand -hex 32" gives, or serve on 127.0.0.1`, f.addr)
	case f.workers < 0:
		return fmt.Errorf("--workers is %d; use 1 or more, or 0 to leave the runs to another server", f.workers)
	case f.length < 1:
		return fmt.Errorf("--queue is %d; use at least 1", f.length)
	}
	return f.workFlags.check()
}

// serve answers until the context has ended and the pool has drained.
func (p *program) serve(ctx context.Context, client *engine.Client, listener net.Listener, flags serveFlags) error {
	log := p.logger()
	at := listener.Addr().(*net.TCPAddr)
	access := planner.Access{Folder: flags.files}
	if client.Settings().Token == "" {
		access.Port = fmt.Sprint(at.Port)
	}
	examples, stopPractice, err := rest.Practice(ctx, client.Store())
	if err != nil {
		return err
	}
	defer stopPractice()
	if flags.workers > 0 {
		if err := client.WarmUp(ctx); err != nil {
			log.Warn("runs will fail until there is a browser: " + err.Error())
		}
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	work, err := p.runnerFor(ctx, client, access, flags, log)
	if err != nil {
		return err
	}
	defer work.close()
	q := work.queue
	flows := library.New(ctx, client, q)
	defer flows.Close()
	agents := mcp.New(mcp.Options{Client: client, Access: access, Version: thisBuild().Version, Runner: mcp.Queued(q), Draining: ctx.Done()})
	handler := rest.New(rest.Options{
		Client: client, Queue: q, Schedules: work.schedules, Flows: flows, Token: client.Settings().Token, Dashboard: dashboard.Handler(), MCP: agents.Handler(),
		Version: thisBuild().Version, Workers: flags.workers, Examples: examples, Ping: work.ping, Draining: ctx.Done(), Log: log,
	})
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError)}
	web.BaseContext = func(net.Listener) context.Context {
		return store.WithOutageTimeout(context.Background(), outageTimeout)
	}
	web.ConnContext = peer.Note
	broken := make(chan error, 1)
	go func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			broken <- fmt.Errorf("could not go on serving: %w; start errand again", err)
			fail(err)
		}
	}()
	if at.IP.IsUnspecified() {
		at = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: at.Port}
	}
	p.stdout.line("http://" + at.String())
	p.stderr.line("Open that address for the dashboard; the API is described at /openapi.json. Press Ctrl-C to stop.")
	drained := make(chan struct{})
	defer context.AfterFunc(ctx, func() {
		defer close(drained)
		log.Info("stopping once the runs in hand have ended; another Ctrl-C stops at once", "within", time.Duration(flags.drain))
		// An agent's call waits for its run, whichever process does that.
		agents.Drain(time.Duration(flags.drain))
	})()

	if err := work.run(ctx); err != nil {
		_ = web.Close()
		return err
	}
	<-drained
	agents.Close()
	// Streams of runs that still wait would never finish.
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if web.Shutdown(closing) != nil {
		_ = web.Close()
	}
	select {
	case err := <-broken:
		return err
	default:
		return nil
	}
}
