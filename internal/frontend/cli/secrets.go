package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/textfile"
)

func (p *program) secretsCommand() *cobra.Command {
	var asJSON bool
	cmd := withList(&cobra.Command{
		Use: "secrets", Short: "Keep passwords and TOTP keys for tasks to use as {{secret.NAME}}",
		Example: "  errand secrets set shop --site shop.example.com\n  errand \"On shop.example.com, sign in as ada with password {{secret.shop}}\"",
	}, "List the secrets, without their values", func(cmd *cobra.Command) {
		cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
		cmd.RunE = p.onClient(func(ctx context.Context, client *engine.Client, _ []string) error {
			secrets, err := client.Secrets(ctx)
			if err == nil && asJSON {
				return p.printJSON(map[string][]engine.Secret{"secrets": secrets})
			} else if err == nil {
				p.listSecrets(secrets)
			}
			return err
		})
	})
	cmd.AddCommand(p.setSecretCommand(), &cobra.Command{
		Use: "bind NAME HOST...", Short: "Say on which sites a stored secret may be typed", Args: takes(2, math.MaxInt),
		Example: "  errand secrets bind shop shop.example.com login.example.net",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			return p.setSecret(ctx, client, engine.Secret{Name: args[0], Sites: args[1:]}, "")
		}),
	}, &cobra.Command{
		Use: "rm NAME...", Aliases: []string{"remove"}, Short: "Remove stored secrets", Args: takes(1, math.MaxInt),
		Example: "  errand secrets rm shop",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, names []string) error {
			for _, name := range names {
				if err := client.RemoveSecret(ctx, name); err != nil {
					return err
				}
				p.stderr.line("Removed {{secret." + oneLine(name) + "}}.")
			}
			return nil
		}),
	})
	return cmd
}

func (p *program) setSecretCommand() *cobra.Command {
	var about engine.Secret
	cmd := &cobra.Command{
		Use: "set NAME", Aliases: []string{"add"}, Short: "Store a secret, encrypted; its value is asked for, or read from standard input",
		Example: "  errand secrets set shop --site shop.example.com\n  errand secrets set shop_code --totp\n  pass show shop | errand secrets set shop",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && strings.Contains(args[0], "=") {
				return misused(cmd, errors.New("a value on the command line would stay in your shell's history; give only the name, and type or pipe in the value"))
			}
			return takes(1, 1)(cmd, args)
		},
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			about.Name = strings.TrimPrefix(args[0], "secret.")
			if err := secret.CheckName(about.Name); err != nil {
				return usageError{err}
			}
			value, err := p.readSecret(ctx)
			if err != nil {
				return err
			}
			if about.Sites == nil {
				about.Sites = sitesOf(ctx, client, about.Name)
			}
			return p.setSecret(ctx, client, about, value)
		}),
	}
	cmd.Flags().StringArrayVar(&about.Sites, "site", nil, "a `host` that it may be typed on; can be repeated (default: as before, or else each task's own site)")
	cmd.Flags().BoolVar(&about.TOTP, "totp", false, "the value is an authenticator's setup key, and tasks get its code of the moment")
	return cmd
}

func sitesOf(ctx context.Context, client *engine.Client, name string) []string {
	secrets, _ := client.Secrets(ctx) // storing it will tell of any fault
	for _, s := range secrets {
		if s.Name == secret.Canonical(name) {
			return s.Sites
		}
	}
	return nil
}

func (p *program) readSecret(ctx context.Context) (value string, err error) {
	if lines := p.lineReader(); lines.keyboard != nil {
		value, err = lines.read(ctx, "Value (not shown): ", &history{}, true)
	} else {
		value, err = interruptibly(ctx, func() (string, error) {
			content, err := io.ReadAll(io.LimitReader(p.stdin, 2*secret.Longest))
			if err != nil {
				return "", err
			}
			return textfile.Decode(content, "the value")
		})
	}
	if value = strings.TrimRight(value, "\n"); value == "" && err == nil && ctx.Err() == nil {
		return "", usageError{errors.New("no value was given, so nothing is stored; type one, or pipe it in")}
	}
	return value, err
}

func (p *program) setSecret(ctx context.Context, client *engine.Client, about engine.Secret, value string) error {
	err := client.SetSecret(ctx, about, value)
	if err == nil {
		p.stderr.line(p.stderr.tick(true) + oneLine(" {{secret."+secret.Canonical(about.Name)+"}} is typed only on "+boundTo(about)+"."))
	}
	return err
}

func boundTo(s engine.Secret) string {
	return cmp.Or(strings.Join(s.Sites, ", "), "the task's own site")
}

func (p *program) listSecrets(secrets []engine.Secret) {
	if len(secrets) == 0 {
		p.stderr.line(`There are no secrets yet. Add one with "errand secrets set NAME".`)
		return
	}
	rows := [][]string{{"SECRET", "KIND", "FROM", "TYPED ON"}}
	for _, s := range secrets {
		kind := "value"
		if s.TOTP {
			kind = "TOTP key"
		}
		rows = append(rows, []string{s.Name, kind, cmp.Or(s.Setting, "stored"), cmp.Or(s.Problem, boundTo(s))})
	}
	p.printTable(rows)
}
