//go:build linux

package main

import (
	"context"
	"encoding/json"
	"os"
	"strings"
)

// errandDriver is "errand mcp".
type errandDriver struct{ *server }

// errandWorkplace passes on Go's own settings, such as GOGC and GODEBUG, for experiments.
func (b *bench) errandWorkplace(t tool, env ...string) (workplace, error) {
	w, err := b.workplace(t, append(env, "ERRAND_BROWSER="+b.browser)...)
	for _, setting := range os.Environ() {
		if strings.HasPrefix(setting, "GO") {
			w.env = append(w.env, setting)
		}
	}
	return w, err
}

func (b *bench) startErrand(ctx context.Context, t tool, evidence bool) (driver, error) {
	w, err := b.errandWorkplace(t)
	if err != nil {
		return nil, err
	}
	level := "none"
	if evidence {
		level = "full"
	}
	s, err := startMCP(ctx, w, t.binary, "mcp", "--evidence", level, "--viewport", viewport)
	return errandDriver{s}, err
}

// runErrand runs a command of errand's to its end.
func (b *bench) runErrand(ctx context.Context, t tool, env []string, args ...string) (string, error) {
	w, err := b.errandWorkplace(t, env...)
	if err != nil {
		return "", err
	}
	return output(ctx, w.command(ctx, t.binary, args...))
}

func runArguments(url, task string) []string {
	return []string{"run", "--json", "--evidence", "none", "--viewport", viewport, "--url", url, task}
}

func errandOrder(a action) object {
	if a.Value == "" {
		return object{"do": "click", "element": json.Number(a.Ref)}
	}
	return object{"do": "set", "element": json.Number(a.Ref), "value": a.Value}
}

func (errandDriver) refPattern() string { return `\[(\d+)\] %s "%s"` }

func (d errandDriver) open(ctx context.Context, url string) (string, error) {
	if _, err := d.use(ctx, "open", object{"url": url}); err != nil {
		return "", err
	}
	return d.snapshot(ctx) // open prints only what fits a budget
}

// snapshot fetches every part of a long reply, as the peers give the whole page.
func (d errandDriver) snapshot(ctx context.Context) (string, error) {
	var whole strings.Builder
	text, err := d.use(ctx, "snapshot", object{"full": true})
	for part := 2; err == nil; part++ {
		if whole.WriteString(text); strings.HasSuffix(text, "</page>") {
			break
		}
		text, err = d.use(ctx, "result", object{"part": part})
	}
	return whole.String(), err
}

func (d errandDriver) step(ctx context.Context, s step) (string, error) {
	var orders []object
	for _, a := range s.actions {
		orders = append(orders, errandOrder(a))
	}
	changes, err := d.use(ctx, "act", object{"actions": orders})
	if err != nil || !s.whole {
		return changes, err
	}
	return d.snapshot(ctx)
}
