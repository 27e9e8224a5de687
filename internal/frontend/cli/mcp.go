package cli

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/frontend/mcp"
)

func (p *program) mcpCommand() *cobra.Command {
	var flags agentFlags
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Offer errand to a coding agent, over MCP on standard input and output",
		Long: "Offer errand to a coding agent, over MCP on standard input and output. The agent's client starts this command.\n" +
			"The flags hold for all that the agent does, and it cannot change them.",
		Example: `  claude mcp add errand -- errand mcp
  errand mcp --allow localhost --evidence none --files ./flows`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A client that dies must not take errand with it before the runs are ended and the sign-ins saved.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			return p.withTools(cmd, &flags, func(server *mcp.Server) error {
				return server.Serve(cmd.Context(), p.stdin, p.stdout.out)
			})
		},
	}
	flags.register(cmd, "yes")
	return cmd
}

// agentFlags are the user's options for all that a coding agent does.
type agentFlags struct {
	runFlags
	files string
	// idle and patience are as in mcp.Options.
	idle     timeout
	patience time.Duration
}

// register adds the flags, with more of those that "errand run" has.
func (f *agentFlags) register(cmd *cobra.Command, more ...string) {
	shared := new(cobra.Command)
	f.registerOptions(shared)
	for _, name := range append(more, "headed", "evidence", "viewport", "model", "max-steps", "max-retries", "timeout", "allow", "respect-robots", "profile") {
		cmd.Flags().AddFlag(shared.Flags().Lookup(name))
	}
	cmd.Flags().StringVar(&f.files, "files", "", "the only `folder` for flows and uploads (default: the working folder)")
}

// withTools gives a command the server of a coding agent's tools.
func (p *program) withTools(cmd *cobra.Command, flags *agentFlags, use func(*mcp.Server) error) error {
	s, err := flags.settings(cmd)
	if err != nil {
		return err
	}
	if _, err := guard.ParseHosts(flags.allow...); err != nil {
		return usageError{fmt.Errorf("--allow: %w", err)}
	}
	options := mcp.Options{Version: thisBuild().Version, Timeout: time.Duration(flags.timeout), Idle: time.Duration(flags.idle), Patience: flags.patience}
	if options.Access.Folder, err = filesFolder(flags.files); err != nil {
		return err
	}
	flags.applyOptions(&options.Defaults)
	return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
		options.Client = client
		server := mcp.New(options)
		defer server.Close()
		return use(server)
	})
}

// filesFolder defaults to the working folder. Some clients start their servers in the root or the home folder, and those are too wide to be the default.
func filesFolder(given string) (string, error) {
	if given != "" {
		if info, err := os.Stat(given); err != nil || !info.IsDir() {
			return "", usageError{fmt.Errorf("--files: %s is no folder; make it first", given)}
		}
		return given, nil
	}
	working, err := os.Getwd()
	if home, _ := os.UserHomeDir(); err != nil || working == home || working == filepath.Dir(working) {
		return "", nil
	}
	return working, nil
}
