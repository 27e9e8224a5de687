package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/junit"
	"github.com/errand/errand/internal/export/table"
)

func (p *program) flowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "flow", Short: "Save a run as a file, and repeat it anywhere with no model",
		Args: func(cmd *cobra.Command, args []string) error {
			return cmp.Or(fileForTask(args), takes(0, 0)(cmd, args))
		},
		Example: "  errand flow save last new-issue.yaml\n  errand flow run new-issue.yaml --var title=\"Update docs\"",
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use: "save RUN FILE", Short: "Write a run that succeeded as a flow", Args: takes(2, 2),
		Example: "  errand flow save last new-issue.yaml",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			flow, err := client.SaveFlow(ctx, args[0], args[1])
			if err != nil {
				return err
			}
			var vars strings.Builder
			for _, name := range flow.Variables() {
				fmt.Fprintf(&vars, " --var %s=…", name)
			}
			p.stderr.line(oneLine(fmt.Sprintf("Saved. Repeat it with: errand flow run %s%s", args[1], &vars)))
			return nil
		}),
	}, p.runFlowCommand(), p.importFlowCommand())
	return cmd
}

// flowFlags are those of "flow run".
type flowFlags struct {
	runFlags
	each, junit, guide  string
	dates, similar      string
	parallel            int
	here, parallelGiven bool
	flow                engine.Flow
	// name is the flow's, for a report.
	name string
}

func (p *program) runFlowCommand() *cobra.Command {
	var flags flowFlags
	cmd := &cobra.Command{
		Use: "run FILE", Short: "Do a flow, once or for each row of a table", Args: takes(1, 1),
		Example: `  errand flow run new-issue.yaml --var title="Update docs" --url https://staging.example.com
  errand flow run new-issue.yaml --rehearse --guide docs/new-issue.html
  errand flow run new-issue.yaml --each issues.csv --out results.csv --junit report.xml`,
		RunE: func(cmd *cobra.Command, args []string) error { return p.runFlow(cmd, &flags, args[0]) },
	}
	flags.registerForFlow(cmd)
	set := cmd.Flags()
	set.StringVar(&flags.each, "each", "", "do it for each row of this `table`: .csv, .xlsx or .jsonl")
	flags.registerFiles(cmd, "write the data that is read, or with --each every row's outcome, to this `table`")
	set.StringVar(&flags.dates, "dates", "", "the `order` of the table's dates where a column does not show it: dmy or mdy")
	set.StringVar(&flags.similar, "similar", "", "`what` a row is that differs from an earlier one only in columns that the task does not use: new or same")
	offer(cmd, "dates", string(table.DayFirst), string(table.MonthFirst))
	offer(cmd, "similar", string(engine.SimilarIsNew), string(engine.SimilarIsSame))
	set.StringVar(&flags.junit, "junit", "", "write a JUnit XML report to this `file`")
	set.StringVar(&flags.guide, "guide", "", "write the guide to this `file`: .html, .md, .pdf, .gif, .mp4 or .webm")
	set.IntVar(&flags.parallel, "parallel", engine.DefaultParallel, "how many `rows` to do at a time, 1 to 32; with workers, the default is for each")
	set.BoolVar(&flags.here, "here", false, "do the rows on this machine, even if there are workers")
	flags.registerMemory(cmd)
	return cmd
}

func (p *program) runFlow(cmd *cobra.Command, flags *flowFlags, path string) error {
	flow, err := flags.loadFlow(cmd, path)
	if err != nil {
		return err
	}
	s, request := flow.settings, flow.request
	flags.flow, flags.name = flow.Flow, flow.name
	flags.parallelGiven, flags.here = cmd.Flags().Changed("parallel"), flags.here || machineFlagOf(cmd) != ""
	switch {
	case flags.each == "" && flags.dates+flags.similar != "":
		return usageError{errors.New("--dates and --similar say how to read a table; give the table with --each, or leave them out")}
	case !slices.Contains([]table.DateOrder{"", table.DayFirst, table.MonthFirst}, table.DateOrder(flags.dates)):
		return usageError{fmt.Errorf("--dates is %q; use dmy if the day comes first, or mdy if the month does", flags.dates)}
	case flags.each != "" && flags.guide != "":
		return usageError{errors.New("--guide shows one run, and --each makes many; leave out one of them")}
	case flags.parallel < 1 || flags.parallel > 32:
		return usageError{fmt.Errorf("--parallel is %d; use 1 to 32", flags.parallel)}
	case flags.junit != "":
		if err := junit.Write(flags.junit, flags.name, []junit.Case{{Name: flags.name, Failure: "the run did not get to its end"}}); err != nil {
			return usageError{err}
		}
	}
	if flags.each != "" {
		return p.runBatch(cmd.Context(), s, flags, request, flow.given.Vars)
	}
	if err := flags.checkOut(); err != nil {
		return err
	}
	if flags.guide = cmp.Or(flags.guide, flow.GuidePath()); flags.guide != "" {
		if err := engine.CheckGuide(flags.guide); err != nil {
			return err
		}
	}
	lines := p.lineReader()
	request.Ask, request.Pick = lines.asker(), lines.picker(flags.json)
	return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
		var result journal.Result
		var events []journal.Event
		written := true
		err := p.perform(cmd.Context(), func(ctx context.Context, request engine.Request) (_ journal.Result, err error) {
			show := request.OnEvent
			request.OnEvent = func(e journal.Event) {
				events = append(events, journal.Event{Kind: e.Kind, Step: e.Step, Time: e.Time})
				show(e)
			}
			if result, err = client.Run(ctx, request); err == nil && flags.guide != "" {
				written = p.refreshGuide(cmd.Context(), client, &result, flags.guide)
			}
			return result, err
		}, &flags.runFlags, request)
		if flags.junit != "" {
			if err := junit.Write(flags.junit, flags.name, stepCases(flags.name, result, events)); err != nil {
				p.complain(err.Error())
				return exitFailed
			}
		}
		if err == nil && !written {
			return exitFailed
		}
		return err
	})
}

// refreshGuide reports false if a guide that was due could not be written.
func (p *program) refreshGuide(ctx context.Context, client *engine.Client, result *journal.Result, path string) bool {
	unmatched, err := client.RefreshGuide(ctx, result.ID, path)
	notes := &progress{terminal: p.stderr}
	switch {
	case errors.Is(err, engine.ErrGuideKept):
		notes.note(yellow, "!", err.Error())
	case err != nil:
		p.complain(err.Error())
		return false
	default:
		result.Guide = path
	}
	for _, edit := range unmatched {
		notes.note(yellow, "!", edit)
	}
	return true
}

// stepCases has a case for each step, and one for the whole run. That has the time and the failure that belong to no step.
func stepCases(class string, result journal.Result, events []journal.Event) (cases []junit.Case) {
	whole, times := wholeCase(class, "the whole task", result), journal.StepTimes(events)
	for i, step := range result.Steps {
		c := junit.Case{Class: class, Name: fmt.Sprintf("%d. %s", i+1, step.Text), Duration: times[i+1], Output: strings.Join(step.Repairs, "\n")}
		switch whole.Duration = max(whole.Duration-c.Duration, 0); {
		case i == journal.FailedStep(result):
			c.Failure, whole.Failure, whole.Skipped = whole.Failure, "", fmt.Sprintf("step %d failed", i+1)
		case step.Status == journal.Failed:
			c.Skipped = fmt.Sprintf("step %d failed", journal.FailedStep(result)+1)
		case step.Status != journal.Succeeded:
			c.Skipped = "it was not executed"
		}
		cases = append(cases, c)
	}
	return append(cases, whole)
}

func wholeCase(class, name string, result journal.Result) junit.Case {
	c := junit.Case{Class: class, Name: name, Duration: time.Duration(result.DurationMS) * time.Millisecond, Output: engine.AnswerOf(result)}
	switch {
	case result.Status == "":
		c.Skipped = "the batch stopped before it"
	case result.Error != nil:
		c.Failure = *result.Error
	}
	return c
}
