package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/errand/errand/internal/frontend/mcp"
	"github.com/errand/errand/internal/frontend/mcp/inprocess"
	"github.com/errand/errand/internal/frontend/session"
	"github.com/errand/errand/internal/platform/config"
)

func (p *program) sessionCommand() *cobra.Command {
	var asJSON bool
	parent := &cobra.Command{
		Use: "session", Short: "Drive a browser that stays open between commands",
		Long: "Drive a browser that stays open between commands, with the tools that \"errand mcp\" has.\n" +
			"The first command starts the session of the working folder. \"errand skill\" explains them to a coding agent.\n\n" +
			"Exit status: 0 succeeded, 1 failed, 2 wrong usage or settings, 3 needs a person, 130 interrupted.",
		Example: `  errand session open localhost:3000
  errand session act "Click New project"
  errand session close`,
	}
	parent.AddCommand(p.startSessionCommand(), p.closeSessionCommand())
	return withList(parent, "List the sessions of all folders", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
		cmd.RunE = func(*cobra.Command, []string) error { return p.listSessions(asJSON) }
	})
}

// sessionFlags are those of every command on one session.
type sessionFlags struct {
	name string
	json bool
}

func (f *sessionFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.name, "session", "s", "", "the session's `name`, to have several in one folder")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as one JSON object, whatever the outcome")
}

var sessionName = regexp.MustCompile(`^\w[\w.-]*$`)

// find refuses an empty name, so that an unset shell variable cannot lead to another agent's session.
func (f *sessionFlags) find(cmd *cobra.Command) (session.Session, error) {
	name := f.name
	if !cmd.Flags().Changed("session") {
		name = cmp.Or(os.Getenv(session.NameSetting), session.DefaultName)
	}
	if !sessionName.MatchString(name) {
		return session.Session{}, usageError{fmt.Errorf("the session's name is %q; use the letters A to Z, digits, dots, dashes and underscores", name)}
	}
	home, err := homeFolder()
	if err != nil {
		return session.Session{}, err
	}
	return session.Find(home, currentFolder(), name), nil
}

func homeFolder() (string, error) {
	s, err := loadSettings(nil)
	if err == nil {
		s, err = config.Settings{Home: s.Home}.Complete()
	}
	if err != nil {
		return "", usageError{err}
	}
	return filepath.Abs(s.Home)
}

func (p *program) sessionClient(s session.Session) session.Client {
	return session.Client{
		Session: s,
		Warn:    func(warning string) { p.complain("warning: " + warning) },
		Launch: func(flags []string) error {
			return s.Spawn(append([]string{"session", "start", "--foreground", "--session=" + s.Name}, flags...)...)
		},
	}
}

// asOwn makes a session's error this command's, with the right exit status.
func asOwn(err error) error {
	if _, conflict := errors.AsType[*session.ConflictError](err); conflict {
		return usageError{err}
	}
	if launch, ok := errors.AsType[*session.LaunchError](err); ok && strings.HasPrefix(launch.Output, "errand: ") {
		if err = errors.New(strings.TrimPrefix(launch.Output, "errand: ")); launch.Status == int(exitUsage) {
			return usageError{err}
		}
	}
	return err
}

func (p *program) startSessionCommand() *cobra.Command {
	var which sessionFlags
	var foreground bool
	// A command waits for as long as its work takes.
	flags := agentFlags{idle: timeout(30 * time.Minute), patience: math.MaxInt64}
	cmd := &cobra.Command{
		Use: "start", Short: "Start a session with flags that hold until it is closed", Args: takes(0, 0),
		Long: "Start a session with flags that hold until it is closed. Without such flags there is no need to, as any command starts it.",
		Example: `  errand session start --allow localhost --evidence none
  errand session start --session review --headed --idle 2h`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := which.find(cmd)
			if err != nil {
				return err
			}
			if time.Duration(flags.idle) < time.Second {
				return usageError{fmt.Errorf("--idle is %s; give at least 1s", &flags.idle)}
			}
			if flags.files != "" {
				flags.files = fromCurrentFolder(flags.files)
			}
			ready := func() error {
				return p.printReply(which.json, succeeded(fmt.Sprintf("The session %q of %s is running.", s.Name, s.Folder)))
			}
			if foreground {
				return asOwn(p.serveSession(cmd, &flags, s, ready))
			}
			if err := p.sessionClient(s).Start(cmd.Context(), lastingFlags(cmd)); err != nil {
				return asOwn(err)
			}
			return ready()
		},
	}
	which.register(cmd)
	// There is no --yes, as it would approve for whoever uses the session later.
	flags.register(cmd)
	cmd.Flags().Var(&flags.idle, "idle", "end the session when no command has come for this long")
	cmd.Flags().BoolVar(&foreground, "foreground", false, "be the session's process, and do not leave one in the background")
	return cmd
}

// lastingFlags spells out, in order of their names, the flags that were given for the session itself.
func lastingFlags(cmd *cobra.Command) (flags []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "session" || flag.Name == "json" || flag.Name == "foreground" {
			return
		}
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(pflag.SliceValue); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			flags = append(flags, "--"+flag.Name+"="+value)
		}
	})
	return flags
}

// serveSession is the life of a session's process.
func (p *program) serveSession(cmd *cobra.Command, flags *agentFlags, s session.Session, ready func() error) error {
	// The command that waits to hear of the start may have gone.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	if err := os.Chdir(s.Folder); err != nil {
		return err
	}
	server, err := s.Listen(lastingFlags(cmd))
	if err != nil {
		return err
	}
	defer server.Close()
	return p.withTools(cmd, flags, func(tools *mcp.Server) error {
		client, err := inprocess.Connect(cmd.Context(), tools.Serve)
		if err != nil {
			return err
		}
		defer client.Close()
		if err := ready(); err != nil {
			return err
		}
		server.Serve(cmd.Context(), time.Duration(flags.idle), func(ctx context.Context, tool string, arguments json.RawMessage) (session.Reply, error) {
			result, err := client.Call(ctx, tool, arguments)
			return session.Reply(result), err
		})
		return nil
	})
}

func (p *program) closeSessionCommand() *cobra.Command {
	var which sessionFlags
	cmd := &cobra.Command{
		Use: "close", Short: "End a session and its browser", Args: takes(0, 0),
		Example: "  errand session close\n  errand session close --session review",
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := which.find(cmd)
			if err != nil {
				return err
			}
			running, err := s.Close(cmd.Context())
			if err != nil {
				return err
			}
			state := "was not running"
			if running {
				state = "is closed"
			}
			return p.printReply(which.json, succeeded(fmt.Sprintf("The session %q of %s %s.", s.Name, s.Folder, state)))
		},
	}
	which.register(cmd)
	return cmd
}

func (p *program) listSessions(asJSON bool) error {
	home, err := homeFolder()
	if err != nil {
		return err
	}
	sessions, err := session.List(home)
	switch {
	case err != nil:
		return err
	case asJSON:
		return p.printJSON(map[string][]session.Info{"sessions": sessions})
	case len(sessions) == 0:
		p.stderr.line(`There is no session. "errand session open URL" starts one.`)
		return nil
	}
	rows := [][]string{{"NAME", "STATE", "FOLDER", "FLAGS"}}
	for _, s := range sessions {
		rows = append(rows, []string{s.Name, string(s.State), s.Folder, strings.Join(s.Flags, " ")})
	}
	p.printTable(rows)
	return nil
}
