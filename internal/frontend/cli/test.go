package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/suite"
	"github.com/errand/errand/internal/engine/suite/app"
	"github.com/errand/errand/internal/export/junit"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/platform/config"
)

// testFlags are those of "errand test".
type testFlags struct {
	runFlags
	options              suite.Options
	shard, junit, report string
	watch, here, list    bool
}

func (p *program) testCommand() *cobra.Command {
	flags := testFlags{runFlags: runFlags{maxRetries: config.DefaultRetries, maxSteps: config.DefaultSteps}}
	cmd := &cobra.Command{
		Use: "test [PATH...]", Short: "Run a suite of tests: flows and Gherkin features",
		Long: "Run the flows and .feature files in some folders, or else those of the project that errand.yaml describes.\n" +
			"Each test starts in a clean window. All files are checked before a browser starts.\n\n" +
			"Exit status: 0 no test failed, 1 some failed, 2 wrong usage or a mistake in the files, 130 interrupted.",
		Example: `  errand test
  errand test tests/cart.feature:12 --url localhost:3000 --headed
  errand test --tag "smoke and not slow" --shard 1/4 --junit junit.xml --report report`,
		RunE: func(cmd *cobra.Command, args []string) error { return p.test(cmd, &flags, args) },
	}
	set, o := cmd.Flags(), &flags.options
	set.StringVar(&flags.url, "url", "", "the `address` of the copy of the app to test")
	set.StringVar(&o.Environment, "env", "", "the `name` of one of the project's environments")
	set.StringArrayVar(&flags.vars, "var", nil, "`NAME=VALUE` for {{NAME}} in the tests; can be repeated")
	set.StringArrayVar(&o.Selection.Tags, "tag", nil, "run the tests with this `tag`, or \"smoke and not slow\"; can be repeated")
	set.StringVar(&o.Selection.Grep, "grep", "", "run the tests whose name has this `text`")
	set.StringVar(&flags.shard, "shard", "", "run one of several parts of the suite, as `I/N`")
	set.IntVar(&o.Parallel, "parallel", 0, "how many `tests` to run at a time, 1 to 32 (default: one for each core, from 2 to 8)")
	set.IntVar(&o.Retries, "retries", 0, "try a failed test again up to this `many` times, and report it as flaky if it passes")
	set.Var(&flags.timeout, "timeout", "end a test after this long (default 5m)")
	set.StringVar(&flags.junit, "junit", "", "write a JUnit XML report to this `file`")
	set.StringVar(&flags.report, "report", "", "write an HTML report to this `folder`")
	set.BoolVar(&flags.json, "json", false, "print the result as one JSON object, whatever the outcome")
	set.BoolVar(&flags.watch, "watch", false, "run tests again when their files change, until Ctrl-C")
	set.BoolVar(&o.Update, "update", false, "write repaired plans back into the tests' files")
	set.BoolVar(&flags.list, "list", false, "check the tests and list them, without running any")
	set.BoolVar(&flags.here, "here", false, "run the tests on this machine, even if there are workers")
	set.BoolVar(&flags.headed, "headed", false, "show the browser, and run one test at a time")
	set.BoolVar(&flags.verbose, "verbose", false, "show each test's steps")
	set.StringVar(&flags.evidence, "evidence", "full", "full, or none to take no screenshots and no recording")
	offer(cmd, "evidence", "full", "none")
	set.StringArrayVar(&o.Allow, "allow", nil, "reach only this `host` and its subdomains; can be repeated")
	set.BoolVar(&o.Yes, "yes", false, "let a model pay, delete or send without asking, even if the test did not say so")
	flags.viewport.register(cmd)
	flags.model.register(cmd)
	registerEmulation(cmd, &flags.emulation)
	return cmd
}

// read completes the options.
func (f *testFlags) read(cmd *cobra.Command, paths []string) error {
	// An unset shell variable must not send the tests to another environment, or have other tests run.
	for _, name := range []string{"env", "grep", "shard", "junit", "report"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return usageError{fmt.Errorf("--%s is empty; give it a value, or leave it out", name)}
		}
	}
	given, err := f.request(cmd)
	if err != nil {
		return err
	}
	o := &f.options
	if f.shard != "" {
		if err := o.Selection.Shard.UnmarshalText([]byte(f.shard)); err != nil {
			return usageError{fmt.Errorf("--shard is %q; %w", f.shard, err)}
		}
	}
	if o.Parallel == 0 && cmd.Flags().Changed("parallel") {
		return usageError{errors.New("--parallel is 0; use 1 to 32")}
	} else if o.Parallel == 0 && f.headed {
		o.Parallel = 1
	}
	o.Paths, o.URL, o.Vars, o.Emulation, o.Timeout = paths, given.URL, given.Vars, given.Emulation, time.Duration(f.timeout)
	o.Outputs = []string{f.junit, f.report}
	f.here = f.here || machineFlagOf(cmd) != ""
	if f.report != "" {
		if err := report.CheckFolder(f.report); err != nil {
			return usageError{err}
		}
	}
	// Its folder may be the report's, which has only now been made.
	if f.junit != "" {
		if err := junit.File.Check(f.junit); err != nil {
			return usageError{err}
		}
	}
	return nil
}

// tester is "errand test" at work.
type tester struct {
	*program
	flags  *testFlags
	client *engine.Client
	host   suite.Host
}

func (p *program) test(cmd *cobra.Command, flags *testFlags, paths []string) error {
	settings, err := flags.settings(cmd)
	if err == nil {
		err = flags.read(cmd, paths)
	}
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	return p.withClient(ctx, settings, func(client *engine.Client) error {
		t := &tester{program: p, flags: flags, client: client}
		t.host.Say = t.say
		defer func() {
			if err := t.host.Close(); err != nil {
				p.complain(client.Redact(err.Error()))
			}
		}()
		if flags.watch {
			return t.watch(ctx)
		}
		tests, err := suite.Load(flags.options)
		return t.round(ctx, tests, err)
	})
}

// watch runs the tests, and then again after each change. Ctrl-C is its ordinary end.
func (t *tester) watch(ctx context.Context) error {
	tests, err := suite.Load(t.flags.options)
	if err != nil {
		return err
	}
	for watched := tests; ; {
		// What is saved while the tests run must count as a change.
		before := watched.Files()
		refused := errors.Is(t.round(ctx, tests, err), exitUsage)
		if ctx.Err() != nil {
			return nil
		}
		t.say("Watching for changes; Ctrl-C ends that")
		changed, interrupted := watched.AwaitChange(ctx, before)
		if interrupted != nil {
			return nil //nolint:nilerr // it was asked to end
		}
		if tests, err = suite.Load(t.flags.options); err == nil {
			// After a mistake, the other tests have yet to be run.
			if watched = tests; !refused {
				tests.Narrow(changed)
			}
		}
	}
}

// round checks and runs the tests, or else tells why they could not be loaded. It returns an exitStatus.
func (t *tester) round(ctx context.Context, tests *suite.Suite, err error) error {
	result := report.Suite{Name: "errand test", Began: time.Now(), Tests: []report.Test{}}
	if err == nil {
		result.Name, err = tests.Name(), tests.Check(ctx, t.client)
		for _, note := range tests.Notes {
			t.say(note)
		}
	}
	if err == nil && t.flags.list {
		return t.showList(tests.List())
	}
	if err == nil {
		// If errand is killed, the reports of an earlier round must not pass for those of this one.
		unfinished := result
		unfinished.Error = new("the tests did not get to their end")
		err = engine.Usage(t.writeReports(ctx, &unfinished))
	}
	if err == nil {
		err = t.host.Serve(ctx, tests.App())
	}
	if err == nil {
		err = t.withRunner(ctx, tests, func(runner suite.Runner) (err error) {
			result, err = tests.Run(ctx, runner)
			return err
		})
	}
	if err != nil {
		result.Status, result.Error, result.Tests = journal.Failed, new(t.client.Redact(err.Error())), []report.Test{}
		result.Problems, _ = errors.AsType[suite.Problems](err)
	}
	if ctx.Err() != nil {
		result.Status = journal.Cancelled
	}
	unwritten := t.writeReports(context.WithoutCancel(ctx), &result)
	t.conclude(result, err != nil)
	if unwritten != nil && (err == nil || unwritten.Error() != err.Error()) {
		t.complain(unwritten.Error())
	}
	if err == nil && unwritten == nil && result.Status == journal.Succeeded {
		return nil
	}
	return statusOfError(ctx, err)
}

// withRunner has the workers run the tests if there are any, unless the app is one that this machine starts.
func (t *tester) withRunner(ctx context.Context, tests *suite.Suite, use func(suite.Runner) error) (err error) {
	live := &testProgress{terminal: t.stderr, verbose: t.flags.verbose}
	runner := suite.Runner{Client: t.client, OnBegin: live.begin, OnStep: live.step, OnTest: live.test}
	if t.client.Settings().Cluster.Enabled() && !t.flags.here && tests.App() == (app.Options{}) {
		if runner.Workers, err = t.client.Store().Workers(ctx); err != nil {
			return err
		} else if runner.Workers == 0 {
			t.say("No worker is running, so this machine runs the tests")
		}
	}
	if live.workers = runner.Workers; runner.Workers == 0 {
		return use(runner)
	}
	return t.withCluster(ctx, t.client, queue.Options{Access: workingFolder, Length: math.MaxInt}, func(c *cluster.Cluster) error {
		defer c.WarnWithoutWorkers(ctx)()
		runner.Remote = c.RunTest
		return use(runner)
	})
}

func (t *tester) writeReports(ctx context.Context, result *report.Suite) (err error) {
	if t.flags.report != "" {
		err = result.WriteHTML(t.flags.report, func(run string) []byte {
			page, _ := t.client.PlayerPage(ctx, run) // a run with no recording has no replay
			return page
		})
	}
	if t.flags.junit != "" {
		err = errors.Join(err, result.WriteJUnit(t.flags.junit))
	}
	return err
}

func (p *program) initCommand() *cobra.Command {
	var address, start string
	cmd := &cobra.Command{
		Use: "init [FOLDER]", Short: "Start a suite of tests: write errand.yaml and a first test", Args: takes(0, 1),
		Example: "  errand init\n  errand init --url localhost:5173 --start \"npm run dev\"",
		RunE: func(_ *cobra.Command, args []string) error {
			folder := "."
			if len(args) > 0 {
				folder = args[0]
			}
			written, err := suite.Init(folder, address, start)
			if err != nil {
				return err
			}
			for _, path := range written {
				p.stderr.line("Wrote " + oneLine(path))
			}
			p.stderr.line(oneLine(strings.Join(append([]string{"Run the tests with: errand test"}, args...), " ")))
			return nil
		},
	}
	cmd.Flags().StringVar(&address, "url", "localhost:3000", "the app's `address`")
	cmd.Flags().StringVar(&start, "start", "", "the `command` that starts the app")
	return cmd
}
