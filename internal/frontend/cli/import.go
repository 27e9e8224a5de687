package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/lang/task"
)

func (p *program) importFlowCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use: "import FILE --out FLOW", Short: "Make a flow of the JSON that the Recorder in Chrome's DevTools exports", Args: takes(1, 1),
		Example: "  errand flow import recording.json --out new-project.yaml",
		RunE:    func(_ *cobra.Command, args []string) error { return p.importFlow(args[0], out) },
	}
	cmd.Flags().StringVar(&out, "out", "", "write the flow to this `file`")
	return cmd
}

func (p *program) importFlow(recording, out string) error {
	if out == "" {
		return usageError{errors.New("the flow needs a file; name it, as in --out new-project.yaml")}
	}
	flow, notes, err := engine.ImportFlow(recording, out)
	if err != nil {
		return err
	}
	for _, note := range notes {
		p.stderr.line(oneLine("! " + note + "."))
	}
	for _, variable := range flow.Variables() {
		name := strings.TrimPrefix(variable, task.SecretPrefix)
		p.stderr.line(oneLine(fmt.Sprintf("The flow has {{%s}} in place of a secret, which %s still holds. Store it with: errand secrets set %s", variable, recording, name)))
	}
	p.stderr.line(oneLine("Saved. Read it, and repeat it with: errand flow run " + out))
	return nil
}
