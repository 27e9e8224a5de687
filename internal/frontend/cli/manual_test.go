package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/tools/manual"
)

func freshTree() *cobra.Command {
	p := &program{stdout: newTerminal(io.Discard), stderr: newTerminal(io.Discard)}
	root := p.rootCommand()
	p.addToolCommands(root)
	root.InitDefaultHelpCmd()
	return root
}

func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, everyCommand(child)...)
	}
	return all
}

// parseCall goes as far as errand does before it acts, and returns the path of the command that is meant.
func parseCall(args []string) (string, error) {
	cmd, rest, err := freshTree().Find(args)
	if err != nil {
		return "", err
	}
	cmd.InitDefaultHelpFlag()
	if err := cmd.ParseFlags(rest); err != nil || cmd.Flags().Changed("help") {
		return cmd.CommandPath(), err
	}
	// Bare errand takes any words for a task, and so would take a command that does not exist.
	if words := cmd.Flags().Args(); !cmd.HasParent() && len(words) > 0 && !strings.Contains(words[0], " ") {
		return "", fmt.Errorf("%q is neither a command nor a task", words[0])
	}
	return cmd.CommandPath(), cmd.ValidateArgs(cmd.Flags().Args())
}

func TestParseCallFindsMistakes(t *testing.T) {
	for _, line := range []string{"purge", "runs purge", "run --nope x", "export", "run --timeout soon x"} {
		if _, err := parseCall(strings.Fields(line)); err == nil {
			t.Errorf("errand %s passes", line)
		}
	}
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for _, cmd := range everyCommand(freshTree()) {
		shown := false
		for _, line := range manual.Lines(cmd.Example) {
			for _, args := range manual.Calls("errand", line) {
				path, err := parseCall(args)
				if err != nil {
					t.Errorf("the help of %q has %s: %v", cmd.CommandPath(), line, err)
				}
				shown = shown || strings.HasPrefix(path+" ", cmd.CommandPath()+" ")
			}
		}
		if !shown || !strings.Contains(cmd.UsageString(), cmd.Example) {
			t.Errorf("the help of %q shows no example of it", cmd.CommandPath())
		}
	}
}

func readManual(t *testing.T) []manual.Page {
	t.Helper()
	pages, err := manual.Read(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// TestManual in e2e runs those that can be run; this also covers those that need a key, a screen or a hosted site.
func TestEveryCommandInTheManualParses(t *testing.T) {
	for _, page := range readManual(t) {
		for _, line := range page.Commands {
			for _, args := range manual.Calls("errand", line) {
				if _, err := parseCall(args); err != nil {
					t.Errorf("%s has %s: %v", page.Path, line, err)
				}
			}
		}
	}
}

var flagName = regexp.MustCompile(`(?:^|[^\w-])--([a-z][a-z-]*)`)

// In prose a command has placeholders for its arguments, so only its names are checked.
func TestEveryCommandThatTheManualNamesExists(t *testing.T) {
	root, lowerCase := freshTree(), regexp.MustCompile(`^[a-z]+$`)
	for _, page := range readManual(t) {
		for _, span := range page.Spans() {
			words, isCall := strings.CutPrefix(strings.TrimPrefix(span, "./"), "errand ")
			if !isCall {
				continue
			}
			cmd, rest, _ := root.Find(strings.Fields(strings.Split(words, " --")[0]))
			if cmd.InitDefaultHelpFlag(); cmd.HasSubCommands() && len(rest) > 0 && lowerCase.MatchString(rest[0]) {
				t.Errorf("%s has `%s`, and there is no command %q", page.Path, span, rest[0])
			}
			for _, flag := range flagName.FindAllStringSubmatch(words, -1) {
				if cmd.Flags().Lookup(flag[1]) == nil {
					t.Errorf("%s has `%s`, and %q has no --%s", page.Path, span, cmd.CommandPath(), flag[1])
				}
			}
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	var code, flags []string
	for _, page := range readManual(t) {
		code = slices.Concat(code, page.Spans(), page.Commands)
	}
	text := strings.Join(code, "\n")
	for _, flag := range flagName.FindAllStringSubmatch(text, -1) {
		flags = append(flags, flag[1])
	}
	for _, cmd := range everyCommand(freshTree()) {
		if cmd.Name() != "list" && !strings.Contains(text, cmd.CommandPath()) {
			t.Errorf("no page names %q", cmd.CommandPath())
		}
		for _, flag := range flagName.FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !slices.Contains(flags, flag[1]) {
				t.Errorf("no page names --%s of %q", flag[1], cmd.CommandPath())
			}
		}
	}
}
