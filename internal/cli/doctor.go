package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand"
)

func (p *program) setupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "setup",
		Short: "Install a browser and the recorder, if they are missing",
		Long: "Install a browser and the recorder, if they are missing. A browser comes from the system's package manager,\n" +
			"which may ask for your password, or else is downloaded into your cache. The recorder is fetched with npm.",
		Example: "  errand setup",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(nil)
			if err != nil {
				return err
			}
			browser, err := errand.Setup(cmd.Context(), s, p.stderr.out)
			if err == nil {
				p.stderr.line(p.stderr.tick(true) + " Ready, with " + oneLine(browser))
			}
			return err
		},
	}
}

func (p *program) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Check the settings, the folders and the browser",
		Example: "  errand doctor\n  ERRAND_BROWSER=/usr/bin/chromium errand doctor",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, problem := loadSettings(nil)
			diagnoses := []errand.Diagnosis{{Subject: "errand", Found: strings.TrimPrefix(thisBuild().String(), "errand ")}, {Subject: "settings", Found: "valid", Problem: problem}}
			if problem == nil {
				diagnoses = append(diagnoses, errand.Doctor(cmd.Context(), s)...)
				diagnoses = append(diagnoses, p.diagnoseTemporal(cmd.Context(), s)...)
			}
			for _, d := range diagnoses {
				if d.Problem != nil {
					d.Found, problem = d.Problem.Error(), d.Problem
				}
				p.stdout.line(fmt.Sprintf("%s %-9s %s", p.stdout.tick(d.Problem == nil), d.Subject, hang(indent+indent+indent, printable(d.Found))))
			}
			if problem != nil {
				return statusOfError(cmd.Context(), problem)
			}
			return nil
		},
	}
}
