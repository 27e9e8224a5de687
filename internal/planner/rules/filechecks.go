package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/lang/grammar"
)

// testFiles reports whether a claim about the run's downloads is true, and says what it found. It ignores Not.
func (h *stepExecutor) testFiles(claim grammar.Claim, has matcher) (holds bool, found string, err error) {
	files := h.Downloads()
	isNamed := func(file journal.Event) bool {
		return claim.Edge.Holds(foldFileName(file.FileName), foldFileName(claim.Value))
	}
	switch {
	case h.Page().Downloading:
		return false, "", errors.New("a download is still going on")
	case claim.Test == step.DownloadCount:
		return claim.Value == strconv.Itoa(len(files)), tellOf(files), nil
	case claim.Test == step.Downloaded && slices.ContainsFunc(files, isNamed):
		at := slices.IndexFunc(files, isNamed)
		return true, tellOf(files[at : at+1]), nil
	case claim.Test == step.Downloaded:
		return false, tellOf(files), nil
	case len(files) == 0:
		return false, "", errors.New(`no file has been downloaded; add a step such as "Download the report" before this one`)
	}
	file := files[len(files)-1]
	if claim.Test == step.FileNamed {
		return isNamed(file), fmt.Sprintf("the downloaded file is named %q", file.FileName), nil
	}
	text, err := table.Text(file.Text)
	switch {
	case err != nil:
		return false, "", fmt.Errorf("could not read the text of %q: %w; check its name instead", file.FileName, err)
	case english.Spells(text, claim.Value), claim.Not && has(text, claim.Value):
		return true, fmt.Sprintf("%q contains %q", file.FileName, claim.Value), nil
	}
	start := strings.Join(strings.Fields(page.Shorten(text, 160)), " ")
	return false, fmt.Sprintf("%q does not contain %q, and reads %q", file.FileName, claim.Value, start), nil
}

// expectedOfFiles is expected for a claim about downloads.
func expectedOfFiles(claim grammar.Claim) string {
	want := map[step.Edge]string{"": "a name with %q in it", step.Whole: "the name %q", step.AtStart: "a name that starts with %q", step.AtEnd: "a name that ends with %q"}[claim.Edge]
	switch {
	case claim.Test == step.DownloadCount:
		want = "a count of " + claim.Value
	case claim.Test == step.FileContains:
		want = fmt.Sprintf("the text %q", claim.Value)
	case claim.Value == "":
		want = "a file"
	default:
		want = fmt.Sprintf(want, claim.Value)
	}
	if claim.Not {
		return "not to find " + want
	}
	return want
}

func foldFileName(name string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimSpace(name)))
}

// tellOf says which files were downloaded.
func tellOf(files []journal.Event) string {
	const most = 5
	var names []string
	for _, file := range files[:min(len(files), most)] {
		names = append(names, strconv.Quote(file.FileName))
	}
	switch {
	case len(files) == 0:
		return "no file was downloaded"
	case len(files) == 1:
		return names[0] + " was downloaded"
	case len(files) > most:
		names = append(names, "…")
	}
	return fmt.Sprintf("%d files were downloaded: %s", len(files), strings.Join(names, ", "))
}

// hasJustDownloaded reports whether the latest action, or the step that it ended, brought a file.
func (h *stepExecutor) hasJustDownloaded() bool {
	last := h.Last()
	return len(last.Downloads) > 0 || last.Number > 0 && last.Number == h.downloadedAt
}
