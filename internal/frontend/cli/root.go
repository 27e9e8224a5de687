package cli

import (
	"github.com/spf13/cobra"
)

func (p *program) rootCommand() *cobra.Command {
	var flags runFlags
	var wantsVersion bool
	root := &cobra.Command{
		Use:   "errand [TASK]",
		Short: "Do a task, written in plain English, in a real browser",
		Long: "errand does a task, written in plain English, in a real browser, and proves that it did.\n" +
			"Written steps need no model; goals and questions take a key, the first time.\n" +
			"With no task, it asks for one after another, in one browser window.",
		Example: `  errand demo
  errand "Search for Lighthouse on Wikipedia, then open the first result"
  errand run --url localhost:3000 "Click New project. Type Apollo into Name. Click Create project."`,
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case wantsVersion:
				return p.printVersion(flags.json)
			case len(args) == 0 && !cmd.Flags().Changed("file") && !flags.json && flags.out == "" && flags.downloads == "":
				return p.prompt(cmd, &flags)
			case len(args) >= 1 && len(args) <= 2 && flags.url == "" && flags.app == "":
				if err := misspelt(cmd, args[0]); err != nil {
					return err
				}
			}
			return p.run(cmd, &flags, args)
		},
	}
	flags.register(root)
	flags.registerFiles(root, outOfRun)
	root.Flags().BoolVarP(&wantsVersion, "version", "v", false, "print the version")
	root.SetOut(p.stdout.out)
	root.SetErr(p.stderr.out)
	root.SetFlagErrorFunc(badFlag)

	group(root, "Do tasks:", p.runCommand(), p.recordCommand(), p.flowCommand(), p.snapshotCommand(), p.demoCommand())
	group(root, "Test your app:", p.testCommand(), p.initCommand())
	group(root, "Look at what was done:", p.runsCommand(), p.replayCommand(), p.exportCommand(), p.plansCommand())
	group(root, "Reach your apps:", p.loginCommand(), p.loginsCommand(), p.secretsCommand(), p.appsCommand())
	group(root, "Give a coding agent a browser:", p.sessionCommand(), p.skillCommand(), p.mcpCommand())
	group(root, "Serve other programs and machines:", p.serveCommand(), p.workerCommand(), p.schedulesCommand(), p.migrateCommand())
	root.SetHelpCommand(helpCommand())
	root.SetHelpCommandGroupID(group(root, "Set up:", p.setupCommand(), p.doctorCommand(), p.versionCommand(), completionCommand()))
	return root
}

// group adds commands under a heading of the help, and returns the group's id.
func group(root *cobra.Command, title string, commands ...*cobra.Command) string {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
	return title
}

// helpCommand, unlike cobra's own, has an example and refuses a command that there is not.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "help [COMMAND]", Short: "Explain a command", Example: "  errand help flow run",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			if parent, _, err := cmd.Root().Find(args); err == nil {
				for _, child := range parent.Commands() {
					if child.IsAvailableCommand() {
						names = append(names, cobra.CompletionWithDesc(child.Name(), child.Short))
					}
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err == nil && topic.HasSubCommands() {
				err = takes(0, 0)(topic, rest)
			}
			if err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}
