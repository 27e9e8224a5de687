package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/describe"
)

// scoreDescriptions describes every control that a person can see, and gives the words to the rules as a step of their own.
// A control counts as right only if it has words other than its position.
func scoreDescriptions(ctx context.Context, a app, o options) (verdicts tally, err error) {
	pages, err := a.snapshots(ctx)
	if err != nil {
		return nil, err
	}
	counted := 0
	var checks []func()
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		for _, e := range pages[name].All(isSeen) {
			verb, purpose := "Click ", locator.Click
			if e.Is(page.Checkable) {
				verb, purpose = "Toggle ", locator.Toggle
			}
			words, v := describe.ByName(e, purpose), right
			if words == "" {
				words, v = describe.Element(e, purpose), declined
				counted += min(len(words), 1)
			}
			verdicts = append(verdicts, v)
			at := len(verdicts) - 1
			checks = append(checks, func() {
				run := &dryRun{page: pages[name]}
				if failure := run.do(ctx, verb+words); words == "" || failure != nil && !errors.Is(failure, errInput) {
					verdicts[at] = declined
				} else if run.last.On == nil || !locator.IsSame(run.last.On, e) {
					verdicts[at] = wrong
				}
				if o.verbose && verdicts[at] != right {
					fmt.Printf("%s %s/%s: %s is %q\n", verdicts[at], a.name, name, describeAt(e), words)
				}
			})
		}
	}
	var running sync.WaitGroup
	for _, check := range checks {
		running.Go(check)
	}
	running.Wait()
	fmt.Printf("%s: %d of those declined can be told by their position\n", a.name, counted)
	return verdicts, nil
}

// isSeen leaves out an element that only listens for clicks, unless it shows words of its own: a person sees no control there.
func isSeen(e *page.Element) bool {
	return e.Is(page.Control) && (!e.Has("generic", "row", "listitem") || e.Shown() != "") && !e.Is(page.Inert|page.VisuallyHidden|page.Disabled) && e.Box.Width > 2 && e.Box.Height > 2
}
