package cli

import (
	"github.com/spf13/cobra"
)

// completionCommand stands in for cobra's own, which has no examples and takes a mistyped shell for a wish to see its help.
func completionCommand() *cobra.Command {
	parent := &cobra.Command{
		Use: "completion", Short: "Print the script that completes errand's commands in a shell", Args: takes(0, 0),
		Example: "  source <(errand completion bash)",
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, shell := range []struct {
		name, example string
		write         func(root *cobra.Command, described bool) error
	}{
		{"bash", "errand completion bash > ~/.local/share/bash-completion/completions/errand", func(root *cobra.Command, described bool) error {
			return root.GenBashCompletionV2(root.OutOrStdout(), described)
		}},
		{"zsh", "errand completion zsh > ~/.zfunc/_errand   # with ~/.zfunc in your fpath", func(root *cobra.Command, described bool) error {
			if described {
				return root.GenZshCompletion(root.OutOrStdout())
			}
			return root.GenZshCompletionNoDesc(root.OutOrStdout())
		}},
		{"fish", "errand completion fish > ~/.config/fish/completions/errand.fish", func(root *cobra.Command, described bool) error {
			return root.GenFishCompletion(root.OutOrStdout(), described)
		}},
		{"powershell", "errand completion powershell | Out-String | Invoke-Expression", func(root *cobra.Command, described bool) error {
			if described {
				return root.GenPowerShellCompletionWithDesc(root.OutOrStdout())
			}
			return root.GenPowerShellCompletion(root.OutOrStdout())
		}},
	} {
		var bare bool
		cmd := &cobra.Command{
			Use: shell.name, Short: "Print the script for " + shell.name, Example: "  " + shell.example, Args: takes(0, 0),
			RunE: func(cmd *cobra.Command, _ []string) error { return shell.write(cmd.Root(), !bare) },
		}
		cmd.Flags().BoolVar(&bare, "no-descriptions", false, "offer the words without their descriptions")
		parent.AddCommand(cmd)
	}
	return parent
}

// offer has the shell complete a flag, which must exist, with these values.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
