// Command release builds errand's archives and their checksums. It is run from the repository's root.
//
//	go run ./internal/tools/release [-version v1.2.3] [-out dist] [OS/ARCH...]
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/export/rrweb"
	"github.com/errand/errand/internal/platform/disk"
)

func main() {
	version := flag.String("version", "", "the release's version (default: from git)")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if err := run(*version, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(version, out string, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	targets, err := parseTargets(names)
	if err != nil {
		return err
	}
	if _, err := os.Stat(mainPackage); err != nil {
		return fmt.Errorf(`%w; run "make release" in the repository's root`, err)
	}
	var r release
	if r.stamp, err = stampOf(ctx, version); err != nil {
		return err
	}
	if r.scratch, err = os.MkdirTemp("", "errand-release-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(r.scratch) }()
	if err := os.MkdirAll(out, 0o755); err != nil {
		return fmt.Errorf("%w; choose another -out", err)
	}
	if err := rrweb.Fetch(ctx, "internal/export/rrweb/packages"); err != nil {
		return err
	}
	if err := r.gatherShared(ctx); err != nil {
		return err
	}

	var checksums strings.Builder
	for _, t := range targets {
		name, content, err := r.archive(ctx, t)
		if err == nil {
			err = disk.WriteOutput(filepath.Join(out, name), content)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Printf("%s (%.1f MB)\n", filepath.Join(out, name), float64(len(content))/1e6)
	}
	return disk.WriteOutput(filepath.Join(out, "checksums.txt"), []byte(checksums.String()))
}
