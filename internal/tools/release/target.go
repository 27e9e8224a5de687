package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

type target struct{ os, arch string }

var everyTarget = []target{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

func (t target) program() string {
	if t.os == "windows" {
		return "errand.exe"
	}
	return "errand"
}

// parseTargets takes no names for all of them.
func parseTargets(names []string) (targets []target, err error) {
	for _, name := range strings.Fields(strings.ReplaceAll(strings.Join(names, " "), ",", " ")) {
		system, arch, _ := strings.Cut(name, "/")
		if t := (target{system, arch}); !slices.Contains(everyTarget, t) {
			return nil, fmt.Errorf("%q is no target; use any of %v", name, everyTarget)
		} else if !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	if len(targets) == 0 {
		return everyTarget, nil
	}
	return targets, nil
}

func (t target) goCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	return cmd
}

// output runs a program, and has its complaints in the error if it fails.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return string(stdout), nil
}
