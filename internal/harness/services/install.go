package services

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// ErrNoMicromamba says that a program is missing and cannot be installed.
var ErrNoMicromamba = errors.New("micromamba is not on PATH")

// Install fetches what is missing. It returns the folder of Temporal's and SeaweedFS's programs, and that of PostgreSQL's.
func Install(ctx context.Context) (programs, postgresBin string, err error) {
	if programs, err = FromCondaForge(ctx, "services", "weed", "temporalio-cli", "seaweedfs"); err != nil {
		return "", "", err
	}
	// Root's cache is closed to the user that PostgreSQL would run as.
	if _, err := exec.LookPath("apt-get"); err == nil && os.Geteuid() == 0 && installedPostgres() == "" {
		script := "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql"
		if err := Run(exec.CommandContext(ctx, "sh", "-c", script)); err != nil {
			return "", "", err
		}
	}
	if postgresBin = installedPostgres(); postgresBin == "" {
		postgresBin, err = FromCondaForge(ctx, "postgresql", "initdb", "postgresql")
	}
	return programs, postgresBin, err
}

// installedPostgres also looks where Debian keeps the server's programs, which is not on PATH.
func installedPostgres() string {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(slices.Max(found))
	}
	if found, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(found)
	}
	return ""
}

// FromCondaForge installs packages in the user's cache unless that has their program, and returns the program's folder.
func FromCondaForge(ctx context.Context, name, program string, packages ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(cache, "errand", "test", name)
	bin := filepath.Join(prefix, "bin")
	if _, err := os.Stat(filepath.Join(bin, program)); err == nil {
		return bin, nil
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("%v must come from conda-forge, and %w; install it", packages, ErrNoMicromamba)
	}
	arguments := append([]string{"create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge"}, packages...)
	return bin, Run(exec.CommandContext(ctx, "micromamba", arguments...))
}

// Run runs a command to its end, and puts its output in the error.
func Run(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return nil
}
