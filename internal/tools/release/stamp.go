package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// stamp is what "errand version" says. Its time is the commit's, so that a commit always gives the same archives.
type stamp struct {
	version, commit string
	time            time.Time
}

var versionForm = regexp.MustCompile(`^v\d+\.\d+\.\d+(?:[-+][0-9A-Za-z.+-]+)?$`)

// stampOf names a release after the latest tag, unless it is given a version.
func stampOf(ctx context.Context, version string) (stamp, error) {
	git := func(args ...string) string {
		text, _ := output(exec.CommandContext(ctx, "git", args...)) // there may be no git, no repository or no tag
		return strings.TrimSpace(text)
	}
	s := stamp{version: version, commit: git("rev-parse", "--verify", "HEAD"), time: time.Now()}
	if committed, err := time.Parse(time.RFC3339, git("show", "--no-patch", "--format=%cI", "HEAD")); err == nil {
		s.time = committed
	}
	s.time = s.time.UTC().Truncate(time.Second)
	if s.version == "" {
		s.version = git("describe", "--tags", "--match=v[0-9]*", "--dirty")
	}
	if s.version == "" && s.commit != "" {
		s.version = "v0.0.0-" + s.time.Format("20060102150405") + "-" + git("describe", "--always", "--exclude=*", "--abbrev=12", "--dirty")
	}
	if s.version = "v" + strings.TrimPrefix(s.version, "v"); !versionForm.MatchString(s.version) {
		return s, fmt.Errorf(`the version is %q; tag the commit, or give one, as in "make release VERSION=v1.2.3"`, s.version[1:])
	}
	return s, nil
}

func (s stamp) linkerFlags() string {
	const set = " -X github.com/errand/errand/internal/frontend/cli.release"
	return "-s -w" + set + "Version=" + s.version + set + "Commit=" + s.commit + set + "Date=" + s.time.Format(time.RFC3339)
}
