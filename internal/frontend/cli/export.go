package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/guide"
)

func (p *program) exportCommand() *cobra.Command {
	var format, out string
	var options guide.Options
	cmd := &cobra.Command{
		Use: "export RUN", Short: "Write a run as a guide, a video, a recording, a dataset or a test", Args: takes(1, 1),
		Example: `  errand export last --out guide.html --blur-emails
  errand export last --format video --out demo.gif
  errand export last --format playwright --out new-issue.spec.ts`,
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
			if out == "" {
				return usageError{errors.New("--out is missing; say where to write, as in --out guide.html")}
			}
			err := client.Export(ctx, args[0], format, out, options)
			if err == nil {
				p.stderr.line(oneLine("Wrote " + out))
			}
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "", "one of "+strings.Join(engine.Formats(), ", ")+"; by default as --out ends")
	offer(cmd, "format", engine.Formats()...)
	flags.StringVar(&out, "out", "", "the `path` to write")
	flags.StringArrayVar(&options.Blur, "blur", nil, "make this `text` unreadable in a guide or a video; can be repeated")
	flags.BoolVar(&options.BlurEmails, "blur-emails", false, "make email addresses unreadable in a guide or a video")
	return cmd
}

func (p *program) pruneCommand() *cobra.Command {
	var age, size string
	var bounds engine.RetentionPolicy
	cmd := &cobra.Command{
		Use: "prune", Short: "Remove the oldest runs; plans, sign-ins and datasets stay", Args: takes(0, 0),
		Example: "  errand runs prune --older-than 30d\n  errand runs prune --max-size 2GB --dry-run",
		RunE: p.onClient(func(ctx context.Context, client *engine.Client, _ []string) error {
			hours, badAge := measure(age, "--older-than", "30d", map[string]float64{"s": 1.0 / 3600, "m": 1.0 / 60, "h": 1, "d": 24, "w": 168})
			bytes, badSize := measure(size, "--max-size", "500MB", sizeUnits)
			if err := errors.Join(badAge, badSize); err != nil {
				return usageError{err}
			}
			bounds.Age, bounds.Size = time.Duration(hours*float64(time.Hour)), int64(bytes)
			runs, freed, err := client.PruneRuns(ctx, bounds)
			if err == nil {
				verb := "Removed"
				if bounds.DryRun {
					verb = "Would remove"
				}
				p.stderr.line(fmt.Sprintf("%s %s, of %.1f MB.", verb, journal.Count(len(runs), "run"), float64(freed)/1e6))
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&age, "older-than", "", "remove the runs of more than this `age`, as in 12h, 30d or 8w")
	cmd.Flags().StringVar(&size, "max-size", "", "remove the oldest runs until the rest fit in this `size`, as in 500MB")
	cmd.Flags().BoolVar(&bounds.DryRun, "dry-run", false, "only say how much would be removed")
	return cmd
}

var sizeUnits = map[string]float64{"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}

var amount = regexp.MustCompile(`^(\d{1,5}(?:\.\d+)?) ?([a-z]+)$`)

// measure reads a number with one of some units. An empty text is 0.
func measure(text, flag, example string, units map[string]float64) (float64, error) {
	if text == "" {
		return 0, nil
	}
	if parts := amount.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); parts != nil {
		if n, _ := strconv.ParseFloat(parts[1], 64); n*units[parts[2]] > 0 {
			return n * units[parts[2]], nil
		}
	}
	return 0, fmt.Errorf("%s is %q; write a number above 0 with its unit, as in %s", flag, text, example)
}
