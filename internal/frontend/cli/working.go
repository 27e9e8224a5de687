package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
)

// Kubernetes kills a process 30 s after SIGTERM, and the runs that are cut short must be put back before that.
const defaultDrain = 25 * time.Second

const maxPerSite = 10_000

// workFlags are those of the commands that do queued runs.
type workFlags struct {
	files                string
	model                modelFlag
	drain, answerTimeout timeout
	perSite              int
}

func (f *workFlags) register(cmd *cobra.Command, filesUsage string) {
	f.drain, f.answerTimeout = timeout(defaultDrain), timeout(queue.DefaultAnswerTimeout)
	f.model.register(cmd)
	set := cmd.Flags()
	set.StringVar(&f.files, "files", "", filesUsage+" (default: none)")
	set.Var(&f.drain, "drain", "how long runs may go on after Ctrl-C or SIGTERM")
	set.IntVar(&f.perSite, "per-site", cluster.DefaultPerSite, "with several machines, how many `runs` all together do on one site at a time; 0 is no limit")
	set.Var(&f.answerTimeout, "answer-timeout", "how long a run waits for an answer or approval")
}

func (f *workFlags) check() error {
	if info, err := os.Stat(f.files); f.files != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--files is %q, which is no folder; name the one that tasks may upload from", f.files)
	}
	if f.perSite < 0 || f.perSite > maxPerSite {
		return fmt.Errorf("--per-site is %d; use 1 to %d, or 0 for no limit", f.perSite, maxPerSite)
	}
	if f.answerTimeout == 0 {
		return errors.New("--answer-timeout is 0; give a length of time, as in 10m")
	}
	return nil
}

func defaultRunsAtATime() int { return min(max(runtime.GOMAXPROCS(0), 2), 8) }

func (p *program) logger() *slog.Logger { return slog.New(slog.NewTextHandler(p.stderr.out, nil)) }
