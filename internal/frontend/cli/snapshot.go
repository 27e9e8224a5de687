package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
)

func (p *program) snapshotCommand() *cobra.Command {
	var asJSON, full bool
	var profile profileFlag
	var viewport viewportFlag
	cmd := &cobra.Command{
		Use:     "snapshot URL",
		Short:   "Print what errand sees on a page",
		Long:    "Print what errand sees on a page, or at an app's address: the words by which a step can name its target.",
		Example: "  errand snapshot localhost:3000\n  errand snapshot localhost:3000 --viewport 390x844 --json",
		Args:    takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(nil)
			if err != nil {
				return err
			}
			if err := viewport.apply(cmd, &s); err != nil {
				return err
			}
			return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
				snapshot, err := client.Profile(string(profile)).Snapshot(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				if asJSON {
					return p.printJSON(snapshot)
				}
				budget := page.DefaultBudget
				if full {
					budget = 0
				}
				p.stdout.line(strings.TrimRight(printable(snapshot.Render(budget, "")), "\n"))
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every element, with its box, as JSON")
	cmd.Flags().BoolVar(&full, "full", false, "lift the token budget")
	viewport.register(cmd)
	return profile.register(cmd)
}
