package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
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

func (p *program) doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check the settings, the folders and the browser",
		Example: "  errand doctor\n  ERRAND_BROWSER=/usr/bin/chromium errand doctor --json",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, problem := loadSettings(nil)
			diagnoses := []engine.Diagnosis{
				{Subject: "errand", Found: strings.TrimPrefix(thisBuild().String(), "errand ")},
				{Subject: "settings", Found: "valid", Problem: problem},
			}
			if problem == nil {
				diagnoses = slices.Concat(diagnoses, engine.Doctor(cmd.Context(), s), p.diagnoseTemporal(cmd.Context(), s))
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
	return cmd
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
		p.stdout.line(fmt.Sprintf("%s %-9s %s", p.stdout.tick(c.OK), c.Subject, hang(indent+indent+indent, printable(c.Found))))
	}
	return nil
}
