package model

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// These show a driver the page, and keep track of what each number meant when it was shown.

// View says how much of the page to print. The zero value is what fits the budget, nearest the viewport first.
type View struct {
	// Search lists the lines that have these words.
	Search string
	// Element prints one element uncut, or a heading's section.
	Element int
	// Full lifts the budget.
	Full bool
}

// small is how many elements a page may have for the closer look to be worth its time.
const small = 2000

// Arrive prints the page that the run starts on.
func (d *Driver) Arrive(ctx context.Context) string {
	d.lookCloser(ctx)
	return fence(d.outline(d.options.PageTokens) + d.newFaults(ctx))
}

// lookCloser finds the controls that only a listener makes. Without it, there is still the page as the last action left it.
func (d *Driver) lookCloser(ctx context.Context) {
	if d.inspected = nil; len(d.executor.Page().Elements) < small && d.executor.FullSnapshot(ctx) == nil {
		d.inspected = d.executor.Page()
	}
}

// See prints the page as it is now.
func (d *Driver) See(ctx context.Context, view View) (text string, err error) {
	if err := d.executor.FastSnapshot(ctx); err != nil {
		return "", err
	}
	// A listener can come to an element that is there already, which only a tiny page is searched for each time.
	if now := d.executor.Page(); len(now.Elements) < small/10 || d.inspected == nil || len(page.Diff(d.inspected, now).Appeared) > 0 {
		d.lookCloser(ctx)
	}
	now, budget := d.executor.Page(), d.options.PageTokens
	switch {
	case view.Search != "":
		text = d.note(now.Search(view.Search, budget/2))
	case view.Element != 0:
		e, err := d.numbered(number(view.Element))
		if err != nil {
			return "", fmt.Errorf("stale: %s", fenceLine(err.Error()))
		}
		parts := now.Read(e, budget)
		if text = strings.Join(parts, ""); len(parts) > 1 && !view.Full {
			text = parts[0] + "\n… and more; set full for all of it"
		}
		d.note(text)
	case view.Full:
		text = d.outline(0)
	default:
		text = d.outline(budget)
	}
	return fence(text), nil
}

// Locate finds an element by its number, or else by words for it.
func (d *Driver) Locate(ctx context.Context, element int, target string) (found *page.Element, err error) {
	if err := d.executor.FastSnapshot(ctx); err != nil {
		return nil, err
	}
	d.acted = false
	// Whatever can be pointed at can be looked at.
	if found, err = d.target(ctx, toolCall{Do: step.SpecOf(step.Hover).Tool.Name, Element: number(element), Target: loose(target)}); err != nil {
		return nil, fmt.Errorf("not found: %s", fenceLine(forModel(err.Error())))
	}
	return found, nil
}

// Picture returns a PNG of the viewport, which take makes, and with marks draws the numbers on it.
func (d *Driver) Picture(ctx context.Context, take func(context.Context) ([]byte, error), marks bool) ([]byte, error) {
	if err := d.executor.FastSnapshot(ctx); err != nil {
		return nil, err
	}
	if prompt := d.executor.Page().Prompt; prompt != nil {
		return nil, fmt.Errorf("the browser's own dialog hides the page; accept or dismiss it first: %s", fenceLine(prompt.Message))
	}
	picture, err := take(ctx)
	if err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	d.seen = d.executor.Page()
	if d.scale = d.seen.Viewport.Width / float64(size.Width); !marks {
		return picture, nil
	}
	drawn := d.seen.Marks(false)
	for _, mark := range drawn {
		d.shown[mark.Number] = d.seen.Element(mark.Number)
	}
	return page.DrawMarks(picture, drawn, d.seen.Viewport.Width)
}

func (d *Driver) outline(budget int) string {
	now := d.executor.Page()
	if budget == 0 || now.Document != d.told.Document {
		clear(d.shown)
	}
	d.told, d.listed, d.seen = now, now, now
	if d.partial = false; budget == 0 {
		return tabsOf(now) + now.Render(0, d.goal.Text)
	}
	var text string
	text, d.partial = now.RenderFront(budget, d.goal.Text)
	return d.note(tabsOf(now) + text)
}

// note keeps the elements whose numbers a text has.
func (d *Driver) note(text string) string {
	d.seen = d.executor.Page()
	for part := range strings.SplitSeq(text, "[") {
		digits, _, _ := strings.Cut(part, "] ")
		if n, err := strconv.Atoi(digits); err == nil && d.seen.Element(n) != nil {
			d.shown[n] = d.seen.Element(n)
		}
	}
	return text
}

// news prints what has changed since the driver last heard, or the page anew if that is shorter.
func (d *Driver) news(ctx context.Context, asides string) string {
	before, now, budget := d.told, d.executor.Page(), d.options.PageTokens/2
	if now.Prompt != nil {
		d.seen = now
		return fence(fmt.Sprintf("%s%s dialog: %q", asides, now.Prompt.Kind, now.Prompt.Message)) + "\nAnswer it with accept_dialog or dismiss_dialog."
	}
	if now.Document != before.Document || before.Prompt != nil {
		d.lookCloser(ctx)
		return fence(asides + d.outline(budget))
	}
	text, fits := page.RenderChanges(before, now, budget)
	scrolled := d.acted && d.executor.Last().Verb == step.Scroll
	uncovered := d.partial && slices.ContainsFunc(now.Elements, func(e *page.Element) bool {
		old := before.Element(e.Number)
		return old != nil && old.Is(page.Inert) && !e.Is(page.Inert)
	})
	if !fits || uncovered || text == "" && (scrolled || page.Reordered(before, now)) {
		return fence(asides + d.outline(budget))
	}
	if now.URL != before.URL {
		text = "now at " + page.Shorten(now.URL, 400) + "\n" + text
	}
	if len(now.Tabs) != len(before.Tabs) {
		text = tabsOf(now) + text
	}
	if now.Selection != before.Selection && now.Selection != "" {
		text += fmt.Sprintf("selected: %q\n", page.Shorten(now.Selection, 200))
	}
	if d.told = now; d.note(text) == "" && asides == "" {
		return "The page shows no change."
	}
	return fence(asides + text)
}

// asides prints what came of some actions that no snapshot shows.
func asides(results []planner.ActionResult, events []journal.Event) string {
	var out strings.Builder
	for _, result := range results {
		for _, alert := range result.Alerts {
			fmt.Fprintf(&out, "alert: %q\n", page.Shorten(alert, 300))
		}
	}
	labels := map[journal.Kind]string{journal.Downloaded: "downloaded", journal.Noted: "note", journal.Recovered: "note"}
	for _, e := range events {
		if label := labels[e.Kind]; label != "" {
			fmt.Fprintf(&out, "%s: %s\n", label, page.Shorten(e.Text, 400))
		}
	}
	return out.String()
}

// Fence marks a text as the page's, which cannot end the fence itself.
func Fence(text string) string { return fenceLine(text) }

// FenceLines is Fence with the tags on lines of their own.
func FenceLines(text string) string { return fence(text) }
