package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/frontend/demo"
	"github.com/errand/errand/internal/platform/config"
)

func (p *program) setupCommand() *cobra.Command {
	return &cobra.Command{
		Use:        "setup",
		SuggestFor: []string{"init"},
		Short:      "Install a browser and the recorder, if they are missing",
		Long: "Install a browser and the recorder, if they are missing. A browser comes from the system's package manager,\n" +
			"which may ask for your password, or else is downloaded into your cache. The recorder is fetched with npm.",
		Example: "  errand setup",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(nil)
			if err != nil {
				return err
			}
			browser, err := engine.Setup(cmd.Context(), s, p.stderr.out)
			if err == nil {
				p.stderr.line(p.stderr.tick(true) + " Ready, with " + oneLine(browser))
			}
			return err
		},
	}
}

// configuredModel is the value of a bare --model.
const configuredModel = "configured"

func (p *program) doctorCommand() *cobra.Command {
	var asJSON bool
	var model modelFlag
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the folders and the browser, and try the model",
		Long: "Check the settings, the folders and the browser.\n" +
			"With --model, the model also does one goal on the practice tracker. That takes a few calls, which your provider may charge for.",
		Example: "  errand doctor\n  errand doctor --model\n  errand doctor --model openai:qwen2.5vl:7b\n  ERRAND_BROWSER=/usr/bin/chromium errand doctor --json",
		// A flag whose value is optional leaves a value that follows a space as an argument.
		Args: func(cmd *cobra.Command, args []string) error {
			if model == configuredModel && len(args) > 0 {
				model, args = modelFlag(args[0]), args[1:]
			}
			return takes(0, 0)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if model == configuredModel {
				model = ""
			}
			s, problem := loadSettings(model.overrides())
			diagnoses := []engine.Diagnosis{
				{Subject: "errand", Found: strings.TrimPrefix(thisBuild().String(), "errand ")},
				{Subject: "settings", Found: "valid", Problem: problem},
			}
			if problem == nil {
				diagnoses = slices.Concat(diagnoses, engine.Doctor(cmd.Context(), s), p.diagnoseTemporal(cmd.Context(), s))
			}
			if cmd.Flags().Changed("model") {
				diagnoses = slices.DeleteFunc(diagnoses, func(d engine.Diagnosis) bool { return d.Subject == "model" })
				diagnoses = append(diagnoses, p.tryModel(cmd.Context(), s, diagnoses)...)
			}
			var checks []Check
			for _, d := range diagnoses {
				if d.Problem != nil {
					d.Found, problem = d.Problem.Error(), d.Problem
				}
				checks = append(checks, Check{d.Subject, d.Problem == nil, d.Found})
			}
			if err := p.printChecks(checks, asJSON); err != nil || problem == nil {
				return err
			}
			return statusOfError(cmd.Context(), problem)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the checks as JSON")
	cmd.Flags().StringVar((*string)(&model), "model", "", "have the configured model, or this `PROVIDER:NAME`, do one goal on the practice tracker")
	cmd.Flags().Lookup("model").NoOptDefVal = configuredModel
	return cmd
}

// tryModel spends nothing while an earlier check has a problem.
func (p *program) tryModel(ctx context.Context, s config.Settings, earlier []engine.Diagnosis) []engine.Diagnosis {
	if i := slices.IndexFunc(earlier, func(d engine.Diagnosis) bool { return d.Problem != nil }); i >= 0 {
		return []engine.Diagnosis{{Subject: "model", Problem: usageError{fmt.Errorf("not tried; first put right the %s, above", earlier[i].Subject)}}}
	}
	tracker, check := demo.HandlerForGoal()
	address, stop, err := startTracker(tracker, 0)
	if err != nil {
		return []engine.Diagnosis{{Subject: "model", Problem: fmt.Errorf("%w; allow errand to listen on 127.0.0.1", err)}}
	}
	defer stop()
	live := &progress{terminal: p.stderr}
	defer p.stderr.line("")
	return engine.TryModel(ctx, s, engine.Trial{Goal: demo.Goal, App: demo.App, URL: address, Check: check, OnEvent: live.show})
}

// Check is one line of what "errand doctor" prints.
type Check struct {
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Found   string `json:"found"`
}

func (p *program) printChecks(checks []Check, asJSON bool) error {
	if asJSON {
		return p.printJSON(map[string][]Check{"checks": checks})
	}
	for _, c := range checks {
		sign := p.stdout.tick(c.OK)
		if c.Subject == "note" {
			sign = p.stdout.paint(yellow, "!")
		}
		p.stdout.line(fmt.Sprintf("%s %-9s %s", sign, c.Subject, hang(indent+indent+indent, printable(c.Found))))
	}
	return nil
}
