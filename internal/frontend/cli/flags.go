package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/textfile"
)

// runFlags are the flags of every command that does a task.
type runFlags struct {
	url, app, file            string
	vars, allow               []string
	yes, robots               bool
	out, downloads            string
	schema                    string
	json, headed, verbose     bool
	rehearse, judge           bool
	once, force, reset, clear bool
	maxRetries, maxSteps      int
	timeout                   timeout
	profile                   profileFlag
	viewport                  viewportFlag
	emulation                 emulation.Settings
	model                     modelFlag
	evidence                  string
}

func (f *runFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.url, "url", "", "the `address` to start at")
	flags.StringVar(&f.app, "app", "", "the `name` of the app to start in; see \"errand apps\"")
	flags.StringVar(&f.file, "file", "", "read the task from this `file`, or - for standard input")
	flags.StringArrayVar(&f.vars, "var", nil, "`NAME=VALUE` for {{NAME}} in the task; can be repeated")
	flags.StringVar(&f.schema, "schema", "", "a JSON Schema `file` for the result's data; takes a model unless its fields are a table's columns")
	f.registerOptions(cmd)
	f.registerMemory(cmd)
}

// registerMemory adds the flags that say what earlier runs count for.
func (f *runFlags) registerMemory(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.once, "once", false, "skip the steps that earlier runs of this task have done")
	flags.BoolVar(&f.force, "force", false, "execute every step, even with --once")
	flags.BoolVar(&f.reset, "reset-executed", false, "first mark the task's steps as not done")
	flags.BoolVar(&f.clear, "clear-cache", false, "first forget the task's plans")
}

func (f *runFlags) applyOptions(request *engine.Request) {
	request.Profile, request.Downloads = string(f.profile), f.downloads
	request.Emulation = f.emulation.Over(request.Emulation)
	request.Rehearse, request.Judge = f.rehearse, f.judge
	request.Allow, request.Yes, request.RespectRobots = f.allow, f.yes, f.robots
	request.Once, request.Force, request.ResetExecuted, request.ClearCache = f.once, f.force, f.reset, f.clear
}

// registerOptions adds the flags that say how a task is done, whichever it is.
func (f *runFlags) registerOptions(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.profile.register(cmd)
	flags.BoolVar(&f.json, "json", false, "print the result as one JSON object, whatever the outcome")
	flags.BoolVar(&f.headed, "headed", false, "show the browser")
	flags.BoolVar(&f.verbose, "verbose", false, "show each action's checks, and the page's console errors and failed requests")
	flags.IntVar(&f.maxRetries, "max-retries", config.DefaultRetries, "the most recoveries in a run, 1 to 50")
	flags.Var(&f.timeout, "timeout", "end a run after this long, as in 90s or 2m")
	flags.StringVar(&f.evidence, "evidence", "full", "full, or none to take no screenshots and no recording")
	offer(cmd, "evidence", "full", "none")
	f.viewport.register(cmd)
	registerEmulation(cmd, &f.emulation)
	f.model.register(cmd)
	flags.IntVar(&f.maxSteps, "max-steps", config.DefaultSteps, "the most turns of the model in a run")
	flags.BoolVar(&f.rehearse, "rehearse", false, "stop before the action that would commit a change, and point at it")
	flags.StringArrayVar(&f.allow, "allow", nil, "reach only this `host` and its subdomains; can be repeated")
	flags.BoolVar(&f.yes, "yes", false, "let a model pay, delete or send without asking, even if the task did not say so")
	flags.BoolVar(&f.robots, "respect-robots", false, "open no page that its site's robots.txt disallows")
	flags.BoolVar(&f.judge, "judge", false, "have the model judge the run even if no step needs it")
}

// settings lays the flags over the environment and .env.
func (f *runFlags) settings(cmd *cobra.Command) (config.Settings, error) {
	overrides := f.model.overrides()
	if cmd.Flags().Changed("headed") {
		overrides["HEADLESS"] = config.Flag{Name: "--headed", Value: strconv.FormatBool(!f.headed)}
	}
	s, err := loadSettings(overrides)
	if err != nil {
		return s, err
	}
	if err := config.CheckRetries(f.maxRetries); err != nil {
		return s, usageError{fmt.Errorf("--max-retries: %w", err)}
	}
	if err := config.CheckSteps(f.maxSteps); err != nil {
		return s, usageError{fmt.Errorf("--max-steps: %w", err)}
	}
	if err := f.viewport.apply(cmd, &s); err != nil {
		return s, err
	}
	if err := checkEmulation(cmd, &f.emulation, f.viewport); err != nil {
		return s, err
	}
	if f.evidence != "full" && f.evidence != "none" {
		return s, usageError{fmt.Errorf("--evidence is %q; use full or none", f.evidence)}
	}
	s.MaxRetries, s.MaxSteps, s.NoScreenshots = f.maxRetries, f.maxSteps, f.evidence == "none"
	return s, nil
}

// request is what the flags say of a task, without its text.
func (f *runFlags) request(cmd *cobra.Command) (engine.Request, error) {
	// An unset shell variable must not send the task to some other place.
	for name, value := range map[string]string{"url": f.url, "app": f.app, "file": f.file, "schema": f.schema, "out": f.out, "downloads": f.downloads} {
		if cmd.Flags().Changed(name) && strings.TrimSpace(value) == "" {
			return engine.Request{}, usageError{fmt.Errorf("--%s is empty; give it a value, or leave it out", name)}
		}
	}
	request := engine.Request{URL: f.url, App: f.app}
	f.applyOptions(&request)
	if f.schema != "" {
		schema, err := textfile.Read(f.schema)
		if err != nil {
			return request, usageError{fmt.Errorf("--schema: %w", err)}
		}
		request.Schema = append(json.RawMessage{}, schema...)
	}
	var err error
	if request.Vars, err = readPairs(f.vars); err != nil {
		return request, usageError{fmt.Errorf("--var %w", err)}
	}
	return request, nil
}

// readPairs reads the values of --var. Its error goes on from the flag's name.
func readPairs(pairs []string) (map[string]string, error) {
	values := map[string]string{}
	for i, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			// What was given may be a password, so it is not repeated.
			return nil, fmt.Errorf("number %d has no name or no \"=\"; write it as --var NAME=VALUE", i+1)
		}
		values[name] = value
	}
	return values, nil
}
