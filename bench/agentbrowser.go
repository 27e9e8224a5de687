//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// agentBrowser is the native command, without npm's wrapper, and with one batch for all that a step needs.
type agentBrowser struct {
	workplace
	program  string
	evidence bool
}

func (b *bench) startAgentBrowser(t tool, evidence bool) (driver, error) {
	w, err := b.workplace(t, "AGENT_BROWSER_EXECUTABLE_PATH="+b.browser, "AGENT_BROWSER_NO_VERSION_CHECK=1",
		fmt.Sprintf("AGENT_BROWSER_ARGS=--no-sandbox\n--window-size=%d,%d", width, height),
		fmt.Sprintf("AGENT_BROWSER_DEFAULT_TIMEOUT=%d", b.limit.Milliseconds()),
		"AGENT_BROWSER_IDLE_TIMEOUT_MS=900000") // for a harness that was killed outright
	if err != nil {
		return nil, err
	}
	w.env = append(w.env, "AGENT_BROWSER_SOCKET_DIR="+w.folder)
	program := b.module("agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	return agentBrowser{w, program, evidence}, os.Chmod(program, 0o755)
}

func (d agentBrowser) batch(ctx context.Context, commands ...[]string) (string, error) {
	list, err := json.Marshal(commands)
	if err != nil {
		return "", err
	}
	cmd := d.command(ctx, d.program, "batch", "--bail")
	cmd.Stdin = bytes.NewReader(list)
	return output(ctx, cmd)
}

func (agentBrowser) refPattern() string { return `%s "%s" \[[^\]]*ref=(e\d+)` }

var agentBrowserSnapshot = []string{"snapshot"}

func (d agentBrowser) open(ctx context.Context, url string) (string, error) {
	return d.batch(ctx, []string{"open", url}, agentBrowserSnapshot)
}

func (d agentBrowser) snapshot(ctx context.Context) (string, error) {
	return output(ctx, d.command(ctx, d.program, agentBrowserSnapshot...))
}

func (d agentBrowser) step(ctx context.Context, s step) (string, error) {
	var commands [][]string
	for _, a := range s.actions {
		command := []string{a.Verb, "@" + a.Ref}
		if a.Value != "" {
			command = append(command, a.Value)
		}
		if commands = append(commands, command); a.Awaits != "" {
			commands = append(commands, []string{"wait", "--text", a.Awaits})
		}
	}
	if d.evidence {
		commands = append(commands, []string{"screenshot", d.path("step.png")})
	}
	return d.batch(ctx, append(commands, agentBrowserSnapshot)...)
}

// pid is the daemon's, or 0.
func (d agentBrowser) pid() int {
	content, _ := os.ReadFile(d.path("default.pid"))
	id, _ := strconv.Atoi(strings.TrimSpace(string(content)))
	return id
}

func (d agentBrowser) close() {
	if d.pid() == 0 {
		return
	}
	stopFamily(d.pid(), func() {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		_ = d.command(ctx, d.program, "close").Run() // what stays is killed
	})
	_ = os.Remove(d.path("default.pid"))
}
