// Package cli is the errand command. It reads flags, calls the engine and prints.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/config"
)

// exitStatus, as an error, ends a command that has already said what happened.
type exitStatus int

const (
	exitSucceeded   exitStatus = 0
	exitFailed      exitStatus = 1
	exitUsage       exitStatus = 2
	exitNeedsPerson exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a mistake on the command line or in the settings.
type usageError struct{ error }

func (usageError) Is(target error) bool { return target == engine.ErrUsage }

// program is what every command shares.
type program struct {
	stdin          io.Reader
	stdout, stderr *terminal
}

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// Main runs the command with these arguments, and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	defer stop()
	// The first Ctrl-C ends the run in good order; a second ends the process.
	context.AfterFunc(ctx, stop)

	p := &program{stdin: stdin, stdout: newTerminal(stdout), stderr: newTerminal(stderr)}
	root := p.rootCommand()
	if slices.Contains(args, "session") {
		p.addToolCommands(root)
	}
	root.SetArgs(protectLists(args))
	err := root.ExecuteContext(ctx)
	if status, told := errors.AsType[exitStatus](err); told || err == nil {
		return int(status)
	}

	refusal := journal.Refusal(journal.NewAddressRedactor().Redact(err.Error()))
	if ctx.Err() != nil {
		refusal = journal.Refusal("interrupted")
		refusal.Status = journal.Cancelled
	}
	p.complain(*refusal.Error)
	if wantsJSON(args) {
		_ = p.printJSON(refusal)
	}
	return int(statusOfError(ctx, err))
}

func statusOfError(ctx context.Context, err error) exitStatus {
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, engine.ErrUsage):
		return exitUsage
	}
	return exitFailed
}

// protectLists keeps a task that starts with a list's dash from being taken for a flag.
func protectLists(args []string) []string {
	protected := make([]string, len(args))
	for i, arg := range args {
		if protected[i] = arg; strings.HasPrefix(arg, "- ") {
			protected[i] = "\n" + arg
		}
	}
	return protected
}

// wantsJSON looks for the flag itself, as parsing may have failed before it got there.
func wantsJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json") || slices.Contains(args, "--json=true")
}

func loadSettings(flags map[string]config.Flag) (config.Settings, error) {
	loaded, err := config.Load(flags, ".env")
	if err != nil {
		return loaded, usageError{err}
	}
	return loaded, nil
}

// withClient gives a command a client. A browser that is slow to close does not undo the command's work.
func (p *program) withClient(ctx context.Context, s config.Settings, use func(*engine.Client) error) error {
	client, err := engine.New(ctx, s)
	if err != nil {
		return err
	}
	defer func() {
		if err := client.Close(); err != nil && s.Traces.Endpoint != "" {
			p.complain("warning: " + err.Error())
		}
	}()
	return use(client)
}

// onClient makes a command of a function that needs only the settings as they are.
func (p *program) onClient(use func(ctx context.Context, client *engine.Client, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := loadSettings(nil)
		if err != nil {
			return err
		}
		return p.withClient(cmd.Context(), s, func(client *engine.Client) error { return use(cmd.Context(), client, args) })
	}
}

func (p *program) complain(message string) {
	p.stderr.line(p.stderr.paint(red, "errand:") + " " + printable(message))
}

func (p *program) printJSON(value any) error {
	encoder := json.NewEncoder(p.stdout.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
