package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/engine"
)

func (p *program) plansCommand() *cobra.Command {
	var asJSON, all bool
	show := func(print func([]plan.Plan)) func(*cobra.Command, []string) error {
		return p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			plans, err := client.Plans(ctx, strings.Join(args, ""))
			if err == nil && asJSON {
				return p.printJSON(map[string][]plan.Plan{"plans": append([]plan.Plan{}, plans...)})
			} else if err == nil {
				print(plans)
			}
			return err
		})
	}
	parent := &cobra.Command{Use: "plans", Short: "List, show and remove what errand remembers", Example: "  errand plans\n  errand plans rm localhost:3000"}
	cmd := withList(parent, "List the plans", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print the plans in full, as JSON")
		cmd.RunE = show(p.listPlans)
	})
	one := &cobra.Command{
		Use: "show PLAN", Short: "Show a plan: by its id or key, or the start of one", Args: takes(1, 1),
		Example: "  errand plans show 3fa9c1", RunE: show(p.showPlans),
	}
	one.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	remove := &cobra.Command{
		Use: "rm PLAN|SITE...", Aliases: []string{"remove"}, Short: "Forget plans", Args: takes(0, math.MaxInt),
		Example: "  errand plans rm 3fa9c1\n  errand plans rm localhost:3000\n  errand plans rm --all",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, names []string) error {
			if all == (len(names) > 0) || slices.Contains(names, "") {
				return usageError{errors.New(`give either the plans to forget or --all; "errand plans" lists them`)}
			} else if all {
				names = []string{""}
			}
			for _, name := range names {
				n, err := client.RemovePlans(ctx, name)
				if err != nil {
					return err
				}
				p.stderr.line("Forgot " + journal.Count(n, "plan") + ".")
			}
			return nil
		}),
	}
	remove.Flags().BoolVar(&all, "all", false, "forget every plan")
	cmd.AddCommand(one, remove)
	return cmd
}

func (p *program) listPlans(plans []plan.Plan) {
	if len(plans) == 0 {
		p.stderr.line("There are no plans yet. Each step of a run that succeeds becomes one.")
		return
	}
	rows := [][]string{{"PLAN", "SITE", "PAGE", "FROM", "USES", "STEP"}}
	for _, r := range plans {
		step := page.Shorten(oneLine(r.Step), 60)
		if r.Choice != nil {
			step = page.Shorten(oneLine(r.Choice.Clause), 30) + " → " + page.Shorten(oneLine(r.Choice.Step), 60)
		}
		rows = append(rows, []string{r.ID, page.Shorten(r.Site, 28), page.Shorten(r.Page, 28), originOf(r), fmt.Sprint(r.Uses), step})
	}
	p.printTable(rows)
}

func (p *program) showPlans(plans []plan.Plan) {
	out := p.stdout
	fact := func(name, text string) {
		if text != "" {
			out.line("  " + out.paint(dim, fmt.Sprintf("%-8s", name)) + oneLine(text))
		}
	}
	for n, r := range plans {
		if n > 0 {
			out.line("")
		}
		out.line(out.paint(bold, oneLine(r.Step)))
		fact("plan", fmt.Sprintf("%s, learned from the %s on %s, and used %s since", r.ID, originOf(r), r.Learned.Local().Format("Jan 2 15:04"), journal.Count(r.Uses, "time")))
		fact("page", r.Site+r.Page)
		if c := r.Choice; c != nil {
			fact("choice", journal.Choice{Clause: c.Clause, Step: c.Step}.String())
		}
		for i, s := range r.Params {
			value := fmt.Sprintf("was %q", s.Value)
			if s.Secret {
				value = "a secret"
			}
			fact(fmt.Sprintf("{{%d}}", i+1), value)
		}
		for i, action := range r.Actions {
			fact(fmt.Sprint(i+1, "."), strings.TrimSuffix(action.String()+" → "+effectsOf(action), " → "))
		}
		fact("steps", r.Steps)
		fact("proof", r.ExpectText)
		if a := r.Answer; a != nil && *a == (plan.Answer{}) {
			fact("answer", "takes a model's reasoning")
		} else if a != nil {
			fact("answer", fmt.Sprintf("is read by %q", oneLine(a.Row+" "+a.Also+" "+a.Column+a.Before)))
		}
	}
}

func originOf(p plan.Plan) string {
	if p.Choice != nil {
		return "user"
	}
	return string(p.Source)
}

func effectsOf(action plan.Action) string {
	words := map[plan.Effect]string{plan.Sends: "sends a change", plan.Leaves: "leaves the page", plan.TogglesLabel: "changes its name"}
	var effects []string
	for _, effect := range action.Effects {
		effects = append(effects, words[effect])
	}
	return strings.Join(effects, ", ")
}
