//go:build linux

// Command bench measures errand beside its peers, and prints the table of docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/errand/errand/internal/browser/chromium"
)

// bench is one run of the harness.
type bench struct {
	tools   []tool
	rows    []row
	rounds  int
	warm    bool
	limit   time.Duration
	verbose bool
	workers workerCounts
	// folder holds all that the tools write, and peers the npm packages.
	folder, peers         string
	browser, node, python string
	site                  *site
	tokenizer             *server
	cells                 map[place]*cell
	// notes are printed under the table.
	notes []string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	b := &bench{cells: map[place]*cell{}}
	rows := flag.String("rows", "*", "the rows to measure, with commas between; a pattern such as 'snapshot-*' will do, and '!*-huge' leaves out")
	tools := flag.String("tools", "*", "the tools to run, likewise: "+strings.Join(toolNames, ", "))
	binaries := flag.String("errand", "./errand", "the errand binary, or several to compare")
	list := flag.Bool("list", false, "only list the rows")
	serve := flag.Bool("serve", false, "only serve the pages, until interrupted")
	keep := flag.Bool("keep", false, "keep the tools' folders, with errand's journals and each row's last text")
	flag.IntVar(&b.rounds, "rounds", 5, "the rounds that count")
	flag.BoolVar(&b.warm, "warm", true, "begin with a round that does not count, except on the huge page")
	flag.DurationVar(&b.limit, "timeout", 3*time.Minute, "the longest that one tool's round may take")
	flag.Func("workers", "the suite's workers for errand and for Playwright Test, as in 3,2 (default: the best of 1 to 4 for each)", b.workers.parse)
	flag.BoolVar(&b.verbose, "v", false, "print each sample")
	flag.StringVar(&b.browser, "browser", os.Getenv("ERRAND_BROWSER"), "the browser for all (default: the one that errand would choose)")
	if flag.Parse(); flag.NArg() > 0 || b.rounds < 1 {
		return errors.New("it takes only flags, and at least one round; see -help")
	}
	if b.rows, err = choose(allRows(), func(r row) string { return r.id }, *rows); err != nil {
		return fmt.Errorf("-rows: %w", err)
	}
	if *list {
		for _, r := range b.rows {
			fmt.Printf("%-20s %s\n", r.id, r.title)
		}
		return nil
	}
	b.site = serveSite()
	defer b.site.close()
	if *serve {
		for _, page := range slices.Sorted(maps.Keys(b.site.contents)) {
			fmt.Printf("%s/%s\n", b.site.URL, page)
		}
		<-ctx.Done()
		return nil
	}
	if err := errors.Join(b.chooseTools(*tools, *binaries), b.chooseBrowser(), adoptOrphans()); err != nil {
		return err
	}
	// The name is short because sockets go in it.
	if b.folder, err = os.MkdirTemp("", "eb"); err != nil {
		return err
	}
	defer func() {
		if killDescendants(); *keep {
			fmt.Fprintln(os.Stderr, "Kept", b.folder)
		} else {
			err = errors.Join(err, os.RemoveAll(b.folder))
		}
	}()
	if err := b.installPeers(ctx); err != nil {
		return err
	}
	for _, t := range trials() {
		b.hold(ctx, t)
	}
	if fmt.Print(b.report()); ctx.Err() != nil {
		fmt.Println("It was interrupted, so some figures rest on fewer rounds.")
	}
	return context.Cause(ctx)
}

// choose keeps what some pattern matches and no pattern with "!" does.
func choose[T any](all []T, name func(T) string, patterns string) (chosen []T, err error) {
	var names []string
	for _, item := range all {
		names = append(names, name(item))
	}
	wanted, unwanted := map[string]bool{}, map[string]bool{}
	for pattern := range strings.SplitSeq(patterns, ",") {
		set, found := wanted, false
		if rest, not := strings.CutPrefix(pattern, "!"); not {
			set, pattern = unwanted, rest
		}
		for _, name := range names {
			if matches, _ := path.Match(pattern, name); matches {
				set[name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("%q matches none of %s", pattern, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return unwanted[name(item)] || len(wanted) > 0 && !wanted[name(item)] }), nil
}

func (b *bench) chooseTools(patterns, binaries string) error {
	names, err := choose(toolNames, func(name string) string { return name }, patterns)
	if err != nil {
		return fmt.Errorf("-tools: %w", err)
	}
	for _, name := range names {
		if name != errandName {
			b.tools = append(b.tools, tool{name: name})
			continue
		}
		for i, binary := range strings.Split(binaries, ",") {
			t := tool{name: name}
			if i > 0 {
				t.name = fmt.Sprintf("%s-%d", name, i+1)
			}
			if t.binary, err = program(binary); err != nil {
				return fmt.Errorf("-errand: %w; run make build", err)
			}
			b.tools = append(b.tools, t)
		}
	}
	return nil
}

func (b *bench) chooseBrowser() (err error) {
	if b.browser == "" {
		b.browser, err = chromium.Find(false)
	} else {
		b.browser, err = program(b.browser)
	}
	return err
}

func program(name string) (string, error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

func (b *bench) workplace(t tool, env ...string) (workplace, error) {
	return newWorkplace(filepath.Join(b.folder, t.name), env...)
}
