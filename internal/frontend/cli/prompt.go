package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/textfile"
)

// prompt does one task a line. A person can try again after a failure; a
// script's later lines rest on its earlier ones, so it stops at the first.
func (p *program) prompt(cmd *cobra.Command, flags *runFlags) error {
	ctx := cmd.Context()
	s, err := flags.settings(cmd)
	if err != nil {
		return err
	}
	request, err := flags.request(cmd)
	if err != nil {
		return err
	}
	lines := p.lineReader()
	typed := lines.keyboard != nil
	request.Ask, request.Pick = lines.asker(), lines.picker(flags.json)
	if typed {
		p.stderr.line(p.stderr.paint(dim, `Type a task; each goes on from the last. Start with an address or an app: "Search for Lighthouse on Wikipedia".`))
		p.stderr.line(p.stderr.paint(dim, `↑ brings back earlier tasks; "exit" or Ctrl-D leaves.`))
	}

	return p.withClient(ctx, s, func(client *engine.Client) error {
		window := client.NewSession()
		defer func() { _ = window.Close() }()
		lines.history.recall(ctx, client)
		opened := false
		for tasks := 0; ; tasks++ {
			request.Task, err = lines.nextTask(ctx)
			switch {
			case errors.Is(err, io.EOF) && tasks == 0 && !typed:
				return misused(cmd, errors.New("there is no task, as an argument or on standard input"))
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			}
			err := p.perform(ctx, func(ctx context.Context, request engine.Request) (journal.Result, error) {
				result, err := window.Run(ctx, request)
				opened = opened || result.FinalURL != ""
				return result, err
			}, flags, request)
			if err != nil && (!typed || ctx.Err() != nil) {
				return err
			}
			if _, told := errors.AsType[exitStatus](err); err != nil && !told {
				p.complain(err.Error())
			}
			// The flags say where to begin, not where every task does.
			if opened {
				request.URL, request.App = "", ""
			}
		}
	})
}

// nextTask returns the next line that is not blank, or io.EOF.
func (r *lineReader) nextTask(ctx context.Context) (string, error) {
	for typed := r.keyboard != nil; ; {
		if typed {
			r.stderr.line("")
		}
		line, err := r.read(ctx, r.stderr.paint(cyan, "errand ›")+" ", &r.history, false)
		if typed && err != nil {
			r.stderr.line("")
		}
		line, textErr := textfile.ReadFrom(strings.NewReader(line), "standard input")
		switch line = strings.TrimSpace(line); {
		case textErr != nil:
			return "", usageError{textErr}
		case slices.Contains([]string{"exit", "quit"}, strings.ToLower(line)):
			return "", io.EOF
		case line != "":
			return line, nil
		case err != nil:
			return "", err
		}
	}
}
