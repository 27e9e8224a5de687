package cli

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner/transcript"
)

// recordFlags are those of "record".
type recordFlags struct {
	out        string
	vars, json bool
	profile    profileFlag
}

func (p *program) recordCommand() *cobra.Command {
	var flags recordFlags
	cmd := &cobra.Command{
		Use: "record URL|APP --out FLOW", Short: "Do a task yourself once, and get it as a flow and a guide", Args: takes(1, 1),
		Long: "Do a task yourself, in a browser that errand opens. Each step is printed as you go.\n" +
			"Close the tab, or press Ctrl-C, to write the flow.",
		Example: "  errand record localhost:3000 --out new-project.yaml\n  errand record Linear --out new-issue.yaml --vars",
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.out == "" {
				return misused(cmd, errors.New("there is no file to write the flow to; name one, as in --out flow.yaml"))
			}
			s, err := loadSettings(nil)
			if err != nil {
				return err
			}
			s.Headed = true
			return p.withClient(cmd.Context(), s, func(client *engine.Client) error { return p.record(cmd.Context(), client, args[0], flags) })
		},
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "write the flow to this `file`")
	cmd.Flags().BoolVar(&flags.vars, "vars", false, "make a variable of each value that you enter, without asking")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the result as one JSON object, whatever the outcome")
	return flags.profile.register(cmd)
}

func (p *program) record(ctx context.Context, client *engine.Client, target string, flags recordFlags) error {
	list := &stepList{terminal: p.stderr}
	result, err := client.Profile(string(flags.profile)).Record(ctx, target, engine.RecordOptions{
		Path: flags.out, OnSteps: list.show, OnNote: list.note,
		OnOpen: func(address string) {
			p.stderr.line(p.stderr.paint(bold, "Recording") + " " + p.stderr.paint(dim, address))
			p.stderr.line("Do the task in the browser. Then close its tab, or press Ctrl-C here.")
		},
		Variables: func(values []transcript.Value) []string { return p.chooseVariables(ctx, values, flags) },
	})
	// Ctrl-C is the way to end a recording, so an error is not to be told as an interruption.
	if err != nil && result.ID == "" {
		return err
	}
	(&progress{terminal: p.stderr}).conclude(result)
	if err != nil {
		p.complain(err.Error())
	} else if len(result.Steps) > 0 {
		p.stderr.line(oneLine("Saved. Repeat it with: errand flow run " + flags.out))
	}
	if flags.json {
		err = errors.Join(err, p.printJSON(result))
	}
	if err != nil || result.Status != journal.Succeeded {
		return exitFailed
	}
	return nil
}

// chooseVariables asks which values are to be variables, if there is someone to ask.
func (p *program) chooseVariables(ctx context.Context, values []transcript.Value, flags recordFlags) (names []string) {
	lines, out := p.lineReader(), p.stderr
	if flags.vars {
		names, _ = variablesIn("all", values)
		return names
	}
	if len(values) == 0 || lines.picker(flags.json) == nil {
		return nil
	}
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), stopSignals...)
	defer stop()
	out.line("\nWhich values should be variables, so that a run can give others?")
	for i, v := range values {
		out.line(fmt.Sprintf("  %s %s  %s", out.paint(cyan, fmt.Sprint(i+1, ".")), oneLine(v.Name), out.paint(dim, page.Shorten(oneLine(v.Text), 60))))
	}
	for {
		answer, err := lines.read(ctx, `Type their numbers, or "all", or press Enter for none `+out.paint(cyan, "›")+" ", &history{}, false)
		if err != nil {
			return nil
		}
		if names, err = variablesIn(answer, values); err == nil {
			return names
		}
		out.line(printable(err.Error()))
	}
}

// variablesIn reads an answer that names values by their numbers or their names.
func variablesIn(answer string, values []transcript.Value) (names []string, err error) {
	for _, word := range strings.FieldsFunc(strings.ToLower(answer), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '.' }) {
		before := len(names)
		for i, v := range values {
			if word == "all" || word == v.Name || word == strconv.Itoa(i+1) {
				names = append(names, v.Name)
			}
		}
		if len(names) == before && word != "none" {
			return nil, fmt.Errorf("%q is none of the values; give numbers from 1 to %d", word, len(values))
		}
	}
	return names, nil
}

// stepList prints a demonstration's steps. A later input may change an earlier step, which a terminal then shows in its place.
type stepList struct {
	*terminal
	shown []string
	// erasable counts the last of them that have a row each, with nothing printed since.
	erasable int
}

func (l *stepList) show(steps []transcript.Step) {
	const rows = 10 // those further up may have left the screen
	same := 0
	for same < min(len(steps), len(l.shown)) && steps[same].Text == l.shown[same] {
		same++
	}
	switch stale := len(l.shown) - same; {
	case stale > 0 && stale <= min(l.erasable, rows):
		l.write(fmt.Sprintf("\x1b[%dA\x1b[J", stale))
		l.erasable -= stale
	case stale > 0:
		l.line(l.paint(dim, fmt.Sprintf("  ↶ %s taken back", journal.Count(stale, "step"))))
		l.erasable = 0
	}
	l.shown = l.shown[:same]
	for _, s := range steps[same:] {
		l.shown = append(l.shown, s.Text)
		l.line(l.paint(cyan, fmt.Sprintf("%3d.", len(l.shown))) + " " + oneLine(s.Text))
		// No character takes more columns than it has bytes.
		if l.erasable++; len(s.Text)+len("100. ") >= l.width {
			l.erasable = 0
		}
		if s.Doubt != "" {
			l.note(s.Doubt)
		}
	}
}

func (l *stepList) note(text string) {
	l.line("     " + l.paint(yellow, "!") + " " + oneLine(text))
	l.erasable = 0
}
