//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// reading takes a page's first snapshot, one after a small change, and one after all its content was made anew.
func reading(page string) func(context.Context, *turn) error {
	return func(ctx context.Context, t *turn) error {
		if err := t.ready(ctx); err != nil {
			return err
		}
		v := t.site.visit(page, true)
		isWhole := func(text string) error { return shows(text, v.last) }
		snapshot := func() (string, error) { return t.driver.snapshot(ctx) }
		text, err := t.measure(ctx, "load-"+page, func() (string, error) { return t.driver.open(ctx, v.url) }, isWhole)
		if err != nil {
			return err
		}
		if id := "tokens-" + page; t.wants(id) && t.counts {
			if err := isWhole(text); err != nil {
				return err
			}
			count, err := t.tokens(ctx, text)
			if err != nil {
				return err
			}
			t.record(id, count)
		}
		if id := "words-" + page; t.wants(id) {
			t.record(id, wordsKept(string(v.html[0]), text))
		}
		for _, kind := range []string{"snapshot", "redraw"} {
			if id := kind + "-" + page; t.wants(id) {
				if err = v.change(ctx, kind); err == nil {
					_, err = t.measure(ctx, id, snapshot, isWhole)
				}
				if err != nil {
					return err
				}
			}
		}
		t.record("memory-"+page, ownMemory(t.driver.pid()))
		return nil
	}
}

var (
	tagPattern  = regexp.MustCompile(`<[^>]*>`)
	wordPattern = regexp.MustCompile(`\w+`)
)

// wordsKept is the percentage of the words in a page's main part that a snapshot has, repeats included.
// It shows whether a tool saves tokens by leaving text out.
func wordsKept(html, snapshot string) float64 {
	_, html, _ = strings.Cut(html, "<main>")
	html, _, _ = strings.Cut(html, "</main>")
	left := map[string]int{}
	for _, word := range wordPattern.FindAllString(snapshot, -1) {
		left[word]++
	}
	words, kept := wordPattern.FindAllString(tagPattern.ReplaceAllString(html, " "), -1), 0
	for _, word := range words {
		if left[word]--; left[word] >= 0 {
			kept++
		}
	}
	return 100 * float64(kept) / float64(len(words))
}

// starting times a new process and a new browser, up to the form's snapshot.
func starting(ctx context.Context, t *turn) error {
	for _, id := range []string{"cold", "cold-cli"} {
		if !t.wants(id) {
			continue
		}
		v, finish := t.site.visit("form", false), t.stop
		_, err := t.measure(ctx, id, func() (text string, err error) {
			if id == "cold-cli" && t.isErrand() {
				text, finish, err = t.snapshotByCommand(ctx, v)
				return text, err
			}
			d, err := t.start(ctx, t.tool, false)
			if err != nil {
				return "", err
			}
			t.driver = d
			return d.open(ctx, v.url)
		}, func(text string) error { return shows(text, v.last) })
		if finish(); err != nil {
			return err
		}
	}
	return nil
}

// snapshotByCommand returns once the page's last line is printed, as no peer's time has the closing of its browser.
func (t *turn) snapshotByCommand(ctx context.Context, v *visit) (text string, finish func(), err error) {
	w, err := t.errandWorkplace(t.tool)
	if err != nil {
		return "", func() {}, err
	}
	cmd := w.command(ctx, t.binary, "snapshot", v.url, "--full", "--viewport", viewport)
	out, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", func() {}, err
	}
	finish = func() {
		_, _ = io.Copy(io.Discard, out)
		_ = cmd.Wait()
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if text += lines.Text() + "\n"; strings.Contains(lines.Text(), v.last) {
			return text, finish, nil
		}
	}
	return "", finish, fmt.Errorf("errand snapshot ended before the page's last line: %s", tail(text))
}
