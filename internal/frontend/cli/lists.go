package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/apps"
)

// withList makes a command list things when it stands alone, and as "list".
func withList(parent *cobra.Command, short string, define func(*cobra.Command)) *cobra.Command {
	list := &cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: short}
	for _, cmd := range []*cobra.Command{parent, list} {
		cmd.Args = takes(0, 0)
		define(cmd)
	}
	list.Example = fmt.Sprintf("  errand %s list\n  errand %[1]s list --json", parent.Name())
	parent.AddCommand(list)
	return parent
}

func (p *program) printTable(rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
		}
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush()
	heading, body, _ := strings.Cut(text.String(), "\n")
	p.stdout.write(p.stdout.paint(dim, heading) + "\n" + body)
}

func (p *program) runsCommand() *cobra.Command {
	var asJSON bool
	var limit uint16
	parent := &cobra.Command{Use: "runs", Short: "List, show and remove runs", Example: "  errand runs --limit 5\n  errand runs show last"}
	cmd := withList(parent, "List the latest runs", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
		cmd.Flags().Uint16Var(&limit, "limit", 20, "list this many `runs`, or 0 for all")
		cmd.RunE = p.onClient(func(ctx context.Context, client *engine.Client, _ []string) error {
			runs, err := client.Runs(ctx, int(limit))
			if err != nil {
				return err
			}
			if asJSON {
				return p.printJSON(map[string][]store.Summary{"runs": runs})
			}
			p.printRuns(runs)
			return nil
		})
	})
	cmd.AddCommand(p.showRunCommand(), p.pruneCommand(), p.limitCommand(), &cobra.Command{
		Use:     "rm RUN...",
		Aliases: []string{"remove"},
		Short:   "Remove runs; their datasets stay",
		Example: "  errand runs rm last",
		Args:    takes(1, math.MaxInt),
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, names []string) error {
			for _, name := range names {
				id, err := client.RemoveRun(ctx, name)
				if err != nil {
					return err
				}
				p.stderr.line("Removed run " + id + ".")
			}
			return nil
		}),
	})
	return cmd
}

func (p *program) printRuns(runs []store.Summary) {
	if len(runs) == 0 {
		p.stderr.line(`There are no runs yet. Try "errand demo".`)
		return
	}
	rows := [][]string{{"RUN", "STARTED", "STATUS", "TOOK", "APP", "TASK"}}
	for _, r := range runs {
		status := string(r.Status)
		if r.Rehearsal && r.Status == journal.Succeeded {
			status = "rehearsed"
		}
		rows = append(rows, []string{
			r.ID, r.Started.Format("Jan 2 15:04"), status, duration(time.Duration(r.DurationMS) * time.Millisecond),
			page.Shorten(r.App, 24), page.Shorten(oneLine(r.Task), 50),
		})
	}
	p.printTable(rows)
}

func (p *program) showRunCommand() *cobra.Command {
	var asJSON, verbose bool
	cmd := &cobra.Command{
		Use:     "show RUN",
		Short:   `Show a run: by its id, the start or end of it, or "last"`,
		Example: "  errand runs show last --verbose\n  errand runs show k3x9qa --json",
		Args:    takes(1, 1),
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			result, events, err := client.Journal(ctx, args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return p.printJSON(result)
			}
			replay := &progress{terminal: p.stdout, verbose: verbose}
			for _, event := range events {
				replay.show(event)
			}
			replay.conclude(result)
			if result.Answer != nil {
				p.stdout.line("\n" + printable(*result.Answer))
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, `print the result as "errand run --json" did`)
	cmd.Flags().BoolVar(&verbose, "verbose", false, "show each action's checks, and the page's console errors")
	return cmd
}

func (p *program) appsCommand() *cobra.Command {
	var asJSON bool
	parent := &cobra.Command{Use: "apps", Short: "List and add the apps that a task can name", Example: "  errand apps\n  errand apps add Tracker localhost:3000"}
	cmd := withList(parent, "List the apps", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
		cmd.RunE = p.onClient(func(_ context.Context, client *engine.Client, _ []string) error {
			known, err := client.Apps()
			if err != nil {
				return err
			}
			if asJSON {
				return p.printJSON(map[string][]apps.App{"apps": known})
			}
			rows := [][]string{{"APP", "FROM", "ADDRESS"}}
			for _, app := range known {
				from := "errand"
				if app.Own {
					from = "you"
				}
				rows = append(rows, []string{app.Name, from, app.URL})
			}
			p.printTable(rows)
			return nil
		})
	})
	cmd.AddCommand(&cobra.Command{
		Use:     "add NAME URL",
		Aliases: []string{"set"},
		Short:   "Add an app, or point a known one at your own workspace",
		Example: "  errand apps add Linear https://linear.app/acme",
		Args:    takes(2, 2),
		RunE: p.onClient(func(_ context.Context, client *engine.Client, args []string) error {
			app, err := client.AddApp(args[0], args[1])
			if err == nil {
				p.stderr.line(oneLine(fmt.Sprintf(`A task that says "in %s" now starts at %s`, app.Name, app.URL)))
			}
			return err
		}),
	}, &cobra.Command{
		Use:     "rm NAME",
		Aliases: []string{"remove"},
		Short:   "Remove an app that you added",
		Example: "  errand apps rm Tracker",
		Args:    takes(1, 1),
		RunE: p.onClient(func(_ context.Context, client *engine.Client, args []string) error {
			err := client.RemoveApp(args[0])
			if err == nil {
				p.stderr.line("Removed your app " + oneLine(args[0]) + ".")
			}
			return err
		}),
	})
	return cmd
}
