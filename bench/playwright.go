//go:build linux

package main

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strconv"
)

const playwrightRef = `%s "%s"[^\n]*?\[ref=(\w+)\]`

// playwrightScript is peers/helper.ts.
type playwrightScript struct {
	*server
	screenshot string
}

func (b *bench) startPlaywright(ctx context.Context, t tool, evidence bool) (driver, error) {
	w, err := b.workplace(t)
	if err != nil {
		return nil, err
	}
	var d playwrightScript
	if evidence {
		d.screenshot = w.path("step.png")
	}
	if d.server, err = b.startHelper(w); err != nil {
		return nil, err
	}
	if _, err := call[string](ctx, d.server, "launch", object{"browser": b.browser, "width": width, "height": height}); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (playwrightScript) refPattern() string { return playwrightRef }

func (d playwrightScript) open(ctx context.Context, url string) (string, error) {
	return call[string](ctx, d.server, "open", object{"url": url})
}

func (d playwrightScript) snapshot(ctx context.Context) (string, error) {
	return call[string](ctx, d.server, "snapshot", nil)
}

func (d playwrightScript) step(ctx context.Context, s step) (string, error) {
	return call[string](ctx, d.server, "step", object{"actions": s.actions, "screenshot": d.screenshot})
}

type playwrightMCP struct {
	*server
	workplace
	evidence bool
}

func (b *bench) startPlaywrightMCP(ctx context.Context, t tool, evidence bool) (driver, error) {
	w, err := b.workplace(t)
	if err != nil {
		return nil, err
	}
	config, err := json.Marshal(object{"browser": object{"browserName": "chromium", "launchOptions": object{"executablePath": b.browser}}})
	if err == nil {
		err = os.WriteFile(w.path("config.json"), config, 0o600)
	}
	if err != nil {
		return nil, err
	}
	args := []string{b.module("@playwright/mcp/cli.js"), "--headless", "--isolated", "--no-sandbox", "--config", w.path("config.json"), "--viewport-size", viewport}
	if t.name == playwrightTunedName {
		limit := strconv.FormatInt(b.limit.Milliseconds(), 10)
		args = append(args, "--timeout-settle", "0", "--timeout-action", limit, "--timeout-navigation", limit, "--codegen", "none", "--image-responses", "omit")
	}
	s, err := startMCP(ctx, w, b.node, args...)
	return playwrightMCP{s, w, evidence}, err
}

func (playwrightMCP) refPattern() string { return playwrightRef }

var snapshotLink = regexp.MustCompile(`\[Snapshot\]\(([^)]+)\)`)

// pageAfter reads the snapshot file that an action's reply names, and asks for a snapshot only if it names none.
func (d playwrightMCP) pageAfter(ctx context.Context, tool string, arguments object) (string, error) {
	reply, err := d.use(ctx, tool, arguments)
	if err != nil {
		return "", err
	}
	link := snapshotLink.FindStringSubmatch(reply)
	if link == nil {
		return d.snapshot(ctx)
	}
	content, err := os.ReadFile(d.path(link[1]))
	return string(content), err
}

func (d playwrightMCP) open(ctx context.Context, url string) (string, error) {
	return d.pageAfter(ctx, "browser_navigate", object{"url": url})
}

func (d playwrightMCP) snapshot(ctx context.Context) (string, error) {
	return d.use(ctx, "browser_snapshot", object{})
}

// step fills in one call all that comes before its last action.
func (d playwrightMCP) step(ctx context.Context, s step) (string, error) {
	first, last := s.actions[:len(s.actions)-1], s.actions[len(s.actions)-1]
	if len(first) > 0 {
		if _, err := d.use(ctx, "browser_fill_form", formOf(first...)); err != nil {
			return "", err
		}
	}
	tool, arguments := "browser_click", object{"target": last.Ref}
	if last.Verb != "click" {
		tool, arguments = "browser_fill_form", formOf(last) // it has no pause to settle, as the other tools for fields have
	}
	text, err := d.pageAfter(ctx, tool, arguments)
	if err == nil && d.evidence {
		_, err = d.use(ctx, "browser_take_screenshot", object{"scale": "css"})
	}
	return text, err
}

func formOf(actions ...action) object {
	var fields []object
	for _, a := range actions {
		field := object{"target": a.Ref, "name": a.name, "type": a.role, "value": a.Value}
		if a.Verb == "check" {
			field["value"] = "true"
		}
		fields = append(fields, field)
	}
	return object{"fields": fields}
}
