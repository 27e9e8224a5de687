package cli

import (
	_ "embed"

	"github.com/spf13/cobra"
)

//go:embed skill.md
var skill string

func (p *program) skillCommand() *cobra.Command {
	return &cobra.Command{
		Use: "skill", Short: "Print a skill file that teaches a coding agent the session commands", Args: takes(0, 0),
		Example: "  mkdir -p .claude/skills/errand && errand skill > .claude/skills/errand/SKILL.md",
		Run:     func(*cobra.Command, []string) { p.stdout.write(skill) },
	}
}
