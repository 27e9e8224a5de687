package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// "make release" has the linker set these.
var releaseVersion, releaseCommit, releaseDate string

// Build says which errand this is. Commit and Date, which is the commit's, are empty if the build did not record them.
type Build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Date     string `json:"date"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() Build {
	info, _ := debug.ReadBuildInfo()
	return buildOf(cmp.Or(info, &debug.BuildInfo{}))
}

func buildOf(info *debug.BuildInfo) Build {
	stamps := map[string]string{}
	for _, setting := range info.Settings {
		stamps[setting.Key] = setting.Value
	}
	version := cmp.Or(releaseVersion, info.Main.Version)
	if version == "" || version == "(devel)" {
		version = "devel"
	}
	return Build{
		Version: version, Commit: cmp.Or(releaseCommit, stamps["vcs.revision"]), Date: cmp.Or(releaseDate, stamps["vcs.time"]),
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
}

func (b Build) String() string {
	var origin string
	if b.Commit != "" {
		origin = fmt.Sprintf("commit %.12s of %.10s, ", b.Commit, b.Date)
	}
	return fmt.Sprintf("errand version %s (%s%s, %s)", b.Version, origin, b.Go, b.Platform)
}

func (p *program) versionCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "version", Short: "Print the version, and what it was built from", Args: takes(0, 0),
		Example: "  errand version\n  errand version --json",
		RunE:    func(*cobra.Command, []string) error { return p.printVersion(asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	return cmd
}

func (p *program) printVersion(asJSON bool) error {
	if asJSON {
		return p.printJSON(thisBuild())
	}
	p.stdout.line(thisBuild().String())
	return nil
}
