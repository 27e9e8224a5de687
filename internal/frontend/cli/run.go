package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/textfile"
)

const outOfRun = "write the data that is read to this `table`: .csv, .xlsx or .json"

func (p *program) runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run TASK",
		Short: "Do a task",
		Long: "Do a task. Progress goes to stderr; the answer, or with --json the result, to stdout.\n\n" +
			"Exit status: 0 succeeded, 1 failed, 2 wrong usage or settings, 3 needs a person, 130 interrupted.",
		Example: `  errand run --url localhost:3000 "Step1: Search Lighthouse. Step2: Open first result."
  errand run --app Linear --file new-project.txt --var name=Apollo --json
  errand run --rehearse "How do I create a table in Notion?"`,
		RunE: func(cmd *cobra.Command, args []string) error { return p.run(cmd, &flags, args) },
	}
	flags.register(cmd)
	flags.registerFiles(cmd, outOfRun)
	return cmd
}

func (p *program) run(cmd *cobra.Command, flags *runFlags, args []string) error {
	s, err := flags.settings(cmd)
	if err != nil {
		return err
	}
	request, err := flags.request(cmd)
	if err != nil {
		return err
	}
	if request.Task, err = p.readTask(cmd.Context(), flags.file, args); err != nil {
		return usageError{err}
	}
	if err := flags.checkOut(); err != nil {
		return err
	}
	if flags.file != "" {
		request.Folder = filepath.Dir(flags.file)
	}
	lines := p.lineReader()
	request.Ask, request.Pick = lines.asker(), lines.picker(flags.json)
	return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
		return p.perform(cmd.Context(), client.Run, flags, request)
	})
}

func (p *program) readTask(ctx context.Context, file string, args []string) (string, error) {
	switch {
	case file == "":
		return strings.Join(args, " "), fileForTask(args)
	case len(args) > 0:
		return "", errors.New("there is both a task and --file; give only one of them")
	case file == "-":
		return interruptibly(ctx, func() (string, error) { return textfile.ReadFrom(p.stdin, "standard input") })
	}
	return textfile.Read(file)
}

// interruptibly stops waiting for a read at Ctrl-C. The read itself cannot be stopped, and ends with the process.
func interruptibly[T any](ctx context.Context, read func() (T, error)) (none T, err error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-done:
		return value, err
	}
}

type runner func(context.Context, engine.Request) (journal.Result, error)

// perform does a task and prints how it goes. For a run that did not succeed, it returns the exitStatus.
func (p *program) perform(ctx context.Context, do runner, flags *runFlags, request engine.Request) error {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	// While a question is being answered, Ctrl-C is a key and no signal.
	heed := func(err error) error {
		if errors.Is(err, errControlC) {
			interrupt()
		}
		return err
	}
	if ask := request.Ask; ask != nil {
		request.Ask = func(ctx context.Context, q journal.Question) (string, error) {
			answer, err := ask(ctx, q)
			return answer, heed(err)
		}
	}
	if pick := request.Pick; pick != nil {
		request.Pick = func(ctx context.Context, problem string, steps []string) (int, error) {
			n, err := pick(ctx, problem, steps)
			return n, heed(err)
		}
	}
	limited := ctx
	if limit := time.Duration(flags.timeout); limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than --timeout %s; allow more time", limit))
		defer cancel()
	}
	live := &progress{terminal: p.stderr, verbose: flags.verbose}
	out := &dataFile{path: flags.out, headings: map[string][]string{}}
	request.OnEvent = func(e journal.Event) { live.show(e); out.follow(e) }
	result, err := do(limited, request)
	if err != nil {
		return err
	}
	live.conclude(result)
	written, unsaved := p.saveData(out, result)
	if flags.json {
		if err := p.printJSON(result); err != nil {
			p.complain("could not print the result: " + err.Error())
			return exitFailed
		}
	} else if result.Data != nil && !written {
		p.stdout.line(printable(string(result.Data)))
	} else if result.Answer != nil {
		p.stdout.line(printable(*result.Answer))
	}
	switch {
	case result.Status == journal.Succeeded && !unsaved:
		return nil
	case result.Status == journal.NeedsInput:
		return exitNeedsPerson
	case result.Status == journal.Cancelled && ctx.Err() != nil:
		return exitInterrupted
	}
	return exitFailed
}
