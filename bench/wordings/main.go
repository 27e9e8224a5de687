// Wordings measures how often errand understands a person's first wording on real apps. See README.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
)

const usage = "usage: wordings [-apps FOLDER] steps|describe|capture|points|tasks|data|record|serve|state [-v] [-only NAME] [-errand FILE] [APP...]"

// options are the flags of a command.
type options struct {
	verbose      bool
	only, errand string
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "wordings:", err)
		os.Exit(1)
	}
}

func run() error {
	folder := flag.String("apps", "bench/wordings/apps", "the folder of the apps")
	flag.Parse()
	if flag.NArg() == 0 {
		return fmt.Errorf("no command was given; %s", usage)
	}
	var o options
	flags := flag.NewFlagSet(flag.Arg(0), flag.ExitOnError)
	flags.BoolVar(&o.verbose, "v", false, "list what went wrong")
	flags.StringVar(&o.only, "only", "", "only the screen or task of this name")
	flags.StringVar(&o.errand, "errand", "errand", "the binary that runs tasks")
	_ = flags.Parse(flag.Args()[1:]) // it exits on an error
	apps, err := findApps(*folder, flags.Args())
	if err != nil {
		return err
	}
	command, known := map[string]func(context.Context, app, options) (tally, error){
		"steps": scoreSteps, "describe": scoreDescriptions, "capture": capture, "points": drawPoints, "state": printState,
		"tasks": scoreFile("tasks.txt"), "data": scoreFile(dataFile), "record": scoreDemonstrations, "serve": serve,
	}[flag.Arg(0)]
	if !known {
		return fmt.Errorf("%q is no command; %s", flag.Arg(0), usage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var total tally
	for _, a := range apps {
		t, err := command(ctx, a, o)
		if err != nil {
			return fmt.Errorf("%s: %w", a.name, err)
		}
		t.print(a.name)
		total = append(total, t...)
	}
	if len(apps) > 1 {
		total.print("all")
	}
	return nil
}

// verdict is what came of a step, a task or a description.
type verdict string

const (
	right verdict = "right"
	// declined is an honest failure of something that could be done.
	declined verdict = "declined"
	// wrong is input to the wrong element, a wrong value, or a false success.
	wrong verdict = "WRONG"
)

type tally []verdict

func (t tally) print(name string) {
	if len(t) == 0 {
		return
	}
	counts := map[verdict]int{}
	for _, v := range t {
		counts[v]++
	}
	line := fmt.Sprintf("%-16s %5d", name, len(t))
	for _, v := range []verdict{right, declined, wrong} {
		line += fmt.Sprintf("  %s %4d (%4.1f%%)", strings.ToLower(string(v)), counts[v], 100*float64(counts[v])/float64(len(t)))
	}
	fmt.Println(line)
}
