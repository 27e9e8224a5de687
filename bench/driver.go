//go:build linux

package main

import (
	"context"
	"fmt"
	"regexp"
)

// driver is a running tool with one page.
type driver interface {
	// open loads a page and returns its whole text, as snapshot does for the page that is open.
	open(ctx context.Context, url string) (string, error)
	snapshot(ctx context.Context) (string, error)
	// step acts, waits as the tool sees fit, reads the page again, and returns what the tool tells of it.
	step(ctx context.Context, s step) (string, error)
	// refPattern matches an element in a snapshot, given its role and name, and captures its handle.
	refPattern() string
	pid() int
	close()
}

type step struct {
	actions []action
	// whole asks for the page's whole text from a tool that would tell only what changed.
	whole bool
}

type action struct {
	// Verb is click, check, fill or select.
	Verb  string `json:"verb"`
	Ref   string `json:"ref"`
	Value string `json:"value"`
	// Awaits is a text to wait for, for the tools that have no wait of their own.
	Awaits     string `json:"awaits"`
	role, name string
}

// aim gives an action the handle of the nth element with its role and name, from 0.
func aim(d driver, snapshot string, a action, nth int) (action, error) {
	found := regexp.MustCompile(fmt.Sprintf(d.refPattern(), a.role, a.name)).FindAllStringSubmatch(snapshot, nth+1)
	if len(found) <= nth {
		return a, fmt.Errorf("%w: the snapshot has %d of %s %q: %.600s", errMissed, len(found), a.role, a.name, snapshot)
	}
	a.Ref = found[nth][1]
	return a, nil
}

const (
	errandName          = "errand"
	agentBrowserName    = "agent-browser"
	playwrightMCPName   = "pw-mcp"
	playwrightTunedName = "pw-mcp-tuned"
	playwrightName      = "pw-script"
	browserUseName      = "browser-use"
	browserUseTunedName = "browser-use-tuned"
)

var toolNames = []string{errandName, agentBrowserName, playwrightMCPName, playwrightTunedName, playwrightName, browserUseName, browserUseTunedName}

// tool is a column of the table. Only a build of errand has a binary.
type tool struct{ name, binary string }

func (t tool) isErrand() bool { return t.binary != "" }

// start runs a tool. With evidence it keeps a picture of each step.
func (b *bench) start(ctx context.Context, t tool, evidence bool) (driver, error) {
	switch {
	case t.isErrand():
		return b.startErrand(ctx, t, evidence)
	case t.name == agentBrowserName:
		return b.startAgentBrowser(t, evidence)
	case t.name == playwrightName:
		return b.startPlaywright(ctx, t, evidence)
	}
	return b.startPlaywrightMCP(ctx, t, evidence)
}
