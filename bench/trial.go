//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	errMissed   = errors.New("missed")
	errTimedOut = errors.New("timed out")
)

// ownTimeout is how Playwright and agent-browser say that they gave up waiting.
var ownTimeout = regexp.MustCompile(`TimeoutError|page_wedged`)

// breather comes before each timing, so that what was done before it has ended.
const breather = 100 * time.Millisecond

// trial is some work that each tool does in each round. It gives samples to several rows.
type trial struct {
	rows []row
	// peers are the names of those that take part. Every build of errand does.
	peers []string
	play  func(context.Context, *turn) error
	// prepare, if there is one, sets up what all the turns share. Its context ends with the trial.
	prepare func(context.Context, *bench) error
	// evidence asks for a picture of each step. A heavy trial has no round to warm up.
	evidence, heavy bool
}

// player is a tool in a trial. Its process lasts from round to round, as it would in a long session.
type player struct {
	tool
	driver driver
	// out is set once it has timed out, which is too slow to repeat.
	out bool
}

func (p *player) stop() {
	if p.driver != nil {
		p.driver.close()
		p.driver = nil
	}
}

// turn is one player's part of one round.
type turn struct {
	*bench
	*player
	trial  trial
	counts bool
	// pending are the chosen rows that have no sample of this turn yet.
	pending []string
}

// hold plays a trial's rounds. Each round starts with another tool.
func (b *bench) hold(ctx context.Context, t trial) {
	var ids []string
	for _, r := range t.rows {
		if slices.ContainsFunc(b.rows, func(chosen row) bool { return chosen.id == r.id }) {
			ids = append(ids, r.id)
		}
	}
	var players []*player
	for _, tool := range b.tools {
		if tool.isErrand() || slices.Contains(t.peers, tool.name) {
			players = append(players, &player{tool: tool})
		}
	}
	if len(ids) == 0 || len(players) == 0 || ctx.Err() != nil {
		return
	}
	fmt.Fprintln(os.Stderr, "Measuring", strings.Join(ids, ", "))
	if t.prepare != nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if err := t.prepare(ctx, b); err != nil {
			for _, p := range players {
				(&turn{b, p, t, true, slices.Clone(ids)}).fail(fmt.Errorf("could not prepare: %w", err), ids...)
			}
			return
		}
	}
	for round := 0; round <= b.rounds; round++ {
		for i := range players {
			if p := players[(i+round)%len(players)]; !p.out && ctx.Err() == nil && (round > 0 || b.warm && !t.heavy) {
				(&turn{b, p, t, round > 0, slices.Clone(ids)}).take(ctx)
			}
		}
	}
	for _, p := range players {
		p.stop()
	}
}

func (t *turn) take(parent context.Context) {
	ctx, cancel := context.WithTimeoutCause(parent, t.limit, errTimedOut)
	defer cancel()
	err := t.trial.play(ctx, t)
	if err == nil && t.driver != nil {
		// A page that is left open would take time from the next tool.
		_, err = t.driver.open(ctx, t.site.visit("blank", false).url)
	}
	if err == nil || parent.Err() != nil {
		return
	}
	if ownTimeout.MatchString(err.Error()) {
		err = fmt.Errorf("%w: %w", errTimedOut, err)
	}
	if errors.Is(err, errTimedOut) {
		t.out, t.counts = true, true
	}
	t.fail(err, slices.Clone(t.pending)...)
	t.stop()
}

// ready starts the tool, unless it runs, and has it load a small page.
func (t *turn) ready(ctx context.Context) error {
	if t.driver != nil {
		return nil
	}
	d, err := t.start(ctx, t.tool, t.trial.evidence)
	if err == nil {
		t.driver = d
		_, err = d.open(ctx, t.site.visit("blank", false).url)
	}
	return err
}

func (t *turn) wants(ids ...string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(t.pending, id) })
}

// settle returns the cell for a row's outcome, or nil if that does not count.
func (t *turn) settle(id string) *cell {
	wanted := t.wants(id)
	if t.pending = slices.DeleteFunc(t.pending, func(other string) bool { return other == id }); !wanted || !t.counts {
		return nil
	}
	at := place{id, t.name}
	if t.cells[at] == nil {
		t.cells[at] = &cell{}
	}
	return t.cells[at]
}

func (t *turn) record(id string, value float64) {
	if c := t.settle(id); c != nil {
		if c.samples = append(c.samples, value); t.verbose {
			fmt.Fprintf(os.Stderr, "  %s, %s: %.1f\n", id, t.name, value)
		}
	}
}

func (t *turn) fail(err error, ids ...string) {
	fmt.Fprintf(os.Stderr, "  %s, %s: %v\n", strings.Join(ids, ", "), t.name, err)
	for _, id := range ids {
		if c := t.settle(id); c != nil {
			c.failures = append(c.failures, err)
		}
	}
}

// measure times some work, and records that if the check of its text passes. A miss does not end the turn.
func (t *turn) measure(ctx context.Context, id string, work func() (string, error), check func(text string) error) (string, error) {
	pause(ctx, breather)
	began := time.Now()
	text, err := work()
	took := time.Since(began)
	if err != nil {
		return "", err
	}
	if err = check(text); err == nil {
		t.record(id, milliseconds(took))
	} else if ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if t.wants(id) {
		t.fail(err, id)
	}
	return text, os.WriteFile(filepath.Join(t.folder, t.name, id+".txt"), []byte(text), 0o600)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func shows(text, want string) error {
	if !strings.Contains(text, want) {
		return fmt.Errorf("%w: its text lacks %q", errMissed, want)
	}
	return nil
}
