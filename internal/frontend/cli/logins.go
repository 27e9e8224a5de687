package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/disk"
)

func (p *program) loginCommand() *cobra.Command {
	var profile profileFlag
	var plain bool
	cmd := &cobra.Command{
		Use:   "login APP|URL",
		Short: "Sign in once, in a visible browser, for later runs",
		Example: `  errand login Linear
  errand login --profile work localhost:3000
  errand login --plain Notion`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(nil)
			if err != nil {
				return err
			}
			s.Headed = true
			return p.withClient(cmd.Context(), s, func(client *engine.Client) error {
				login := client.Profile(string(profile)).Login
				if plain {
					login = client.Profile(string(profile)).LoginPlain
				}
				return p.tellSaved(login(cmd.Context(), args[0], p.awaitEnter))
			})
		},
	}
	cmd.Flags().BoolVar(&plain, "plain", false, "use a browser with no automation, for a site that refuses any other")
	return profile.register(cmd)
}

func (p *program) awaitEnter() <-chan struct{} {
	p.stderr.line("Sign in in the browser; open any link that you are sent in a new tab of it. Then press Enter here, or close its window.")
	pressed := make(chan struct{})
	go func() {
		// Without a keyboard there is only the window to wait for.
		if _, err := bufio.NewReader(p.stdin).ReadString('\n'); err == nil {
			close(pressed)
		}
	}()
	return pressed
}

func (p *program) tellSaved(saved engine.SignIn, err error) error {
	if err != nil {
		return err
	}
	p.stderr.line(p.stderr.tick(true) + " " + oneLine(fmt.Sprintf("Saved the sign-in for %s, in the profile %s.", saved.Site, saved.Profile)))
	for _, lack := range saved.Lacks {
		p.stderr.line("  Left out: " + oneLine(lack) + ".")
	}
	return nil
}

func (p *program) loginsCommand() *cobra.Command {
	var asJSON bool
	var profile profileFlag
	parent := &cobra.Command{
		Use: "logins", Aliases: []string{"sign-ins"}, Short: "List, remove, import and export sign-ins",
		Example: "  errand logins\n  errand logins --profile work --json",
	}
	cmd := withList(parent, "List the sign-ins", func(cmd *cobra.Command) {
		profile.register(cmd).Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
		cmd.RunE = p.onClient(func(ctx context.Context, client *engine.Client, _ []string) error {
			all, err := client.SignIns(ctx)
			if err != nil {
				return err
			}
			all = slices.DeleteFunc(all, func(s engine.SignIn) bool { return profile != "" && !strings.EqualFold(s.Profile, string(profile)) })
			if asJSON {
				return p.printJSON(map[string][]engine.SignIn{"sign_ins": all})
			}
			p.printSignIns(all)
			return nil
		})
	})
	cmd.AddCommand(p.forgetCommand(), p.importLoginCommand(), p.exportLoginCommand())
	return cmd
}

func (p *program) printSignIns(all []engine.SignIn) {
	if len(all) == 0 {
		p.stderr.line(`There are no sign-ins yet. Make one with "errand login".`)
		return
	}
	rows := [][]string{{"SITE", "PROFILE", "SAVED"}}
	for _, s := range all {
		rows = append(rows, []string{s.Site, s.Profile, s.Saved.Format("Jan 2 15:04")})
	}
	p.printTable(rows)
}

func (p *program) forgetCommand() *cobra.Command {
	var profile profileFlag
	var all bool
	cmd := &cobra.Command{
		Use: "rm APP|URL...", Aliases: []string{"remove"}, Short: "Remove sign-ins; the sites are not told",
		Example: "  errand logins rm Linear\n  errand logins rm --all --profile work",
		Args: func(cmd *cobra.Command, args []string) error {
			if all {
				return takes(0, 0)(cmd, args)
			}
			return takes(1, math.MaxInt)(cmd, args)
		},
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, sites []string) error {
			if all {
				return client.Profile(string(profile)).Remove(ctx)
			}
			for _, site := range sites {
				if err := client.Profile(string(profile)).Forget(ctx, site); err != nil {
					return err
				}
				p.stderr.line("Removed the sign-in for " + oneLine(site) + ".")
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "remove the whole profile, with the folder of its plain browser")
	return profile.register(cmd)
}

func (p *program) importLoginCommand() *cobra.Command {
	var profile profileFlag
	return profile.register(&cobra.Command{
		Use: "import APP|URL FILE", Short: "Take a site's sign-in from Playwright's storage state; - is standard input",
		Example: "  errand logins import localhost:3000 playwright/.auth/user.json", Args: takes(2, 2),
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			content, err := interruptibly(ctx, func() (string, error) { return p.readStorageState(args[1]) })
			if err != nil {
				return usageError{fmt.Errorf("could not read the storage state: %w; give the site first, and then the file", err)}
			}
			return p.tellSaved(client.Profile(string(profile)).Import(ctx, args[0], []byte(content)))
		}),
	})
}

func (p *program) readStorageState(path string) (string, error) {
	const limit = 100 << 20
	source := p.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	content, err := disk.ReadAtMost(source, limit)
	if errors.Is(err, disk.ErrTooLarge) {
		return "", fmt.Errorf("%s is larger than %d MB", path, limit>>20)
	}
	return string(content), err
}

// storageStateFile may also be the empty object that a project keeps until it has a sign-in.
var storageStateFile = disk.Kind{Name: "storage state", Start: regexp.MustCompile(`^\s*\{\s*("(cookies|origins)"\s*:|\}\s*$)`)}

func (p *program) exportLoginCommand() *cobra.Command {
	var profile profileFlag
	return profile.register(&cobra.Command{
		Use: "export APP|URL FILE", Short: "Write a site's sign-in as Playwright's storage state; - is standard output",
		Example: "  errand logins export Linear playwright/.auth/user.json", Args: takes(2, 2),
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			content, err := client.Profile(string(profile)).Export(ctx, args[0])
			if err != nil {
				return err
			}
			if args[1] == "-" {
				_, err = p.stdout.out.Write(content)
				return err
			}
			if err := storageStateFile.WritePrivate(args[1], content); err != nil {
				return usageError{err}
			}
			p.stderr.line("Wrote " + oneLine(args[1]) + ". It is not encrypted: whoever can read it can use the account.")
			return nil
		}),
	})
}
