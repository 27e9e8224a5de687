package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/export/video"
	"github.com/errand/errand/internal/platform/disk"
)

// ErrGuideKept matches, with [errors.Is], the refusal to replace a guide with that of a run that failed, skipped steps or took no screenshots.
var ErrGuideKept = errors.New("the guide is left as it was")

// CheckGuide says why no guide could be written to a path, so that no run is made in vain. It makes the path's folder.
func CheckGuide(path string) error {
	format, err := guide.FormatOf(path)
	if err == nil && format == guide.Video {
		err = video.Check(path)
	}
	if err != nil {
		return usage(err)
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // if it cannot be made, the check says so
	return usage(disk.CheckOutput(path))
}

// RefreshGuide writes the guide of a run that did its whole task, in the format of the path's extension.
// It returns a sentence for each of the flow's edits that matched no step. The name is as for [Client.Journal].
func (c *Client) RefreshGuide(ctx context.Context, name, path string) (unmatched []string, err error) {
	format, err := guide.FormatOf(path)
	if err != nil {
		return nil, usage(err)
	}
	_, events, err := c.evidence(ctx, name)
	if err != nil {
		return nil, err
	}
	_, missing := os.Stat(path)
	switch {
	case journal.Summarize(events).Status != journal.Succeeded:
		return nil, fmt.Errorf("%w, as the run did not succeed; a run that does will write %s", ErrGuideKept, path)
	case journal.IsPartial(events):
		return nil, fmt.Errorf("%w, as the run passed over steps that were done before; use --force to write %s", ErrGuideKept, path)
	case missing == nil && !guide.HasPictures(events):
		return nil, fmt.Errorf("%w, as the run took no screenshots; use --evidence full to write %s", ErrGuideKept, path)
	}
	g := guide.Of(events, guide.Options{})
	return g.Unmatched, c.writeGuide(ctx, g, format, path)
}

// writeGuide writes a guide as "html", "markdown", "pdf" or "video".
func (c *Client) writeGuide(ctx context.Context, g guide.Guide, format, path string) error {
	if err := cmp.Or(disk.CheckOutput(path), g.Check()); err != nil {
		return usage(err)
	}
	var content []byte
	var err error
	switch format {
	case guide.HTML:
		content, err = g.HTML()
	case guide.Markdown:
		return usage(g.WriteMarkdown(path))
	case guide.PDF:
		content, err = c.printGuide(ctx, g)
	case guide.Video:
		if err := video.Check(path); err != nil {
			return usage(err)
		}
		content, err = video.Encode(ctx, g, path)
	}
	if err != nil {
		return fmt.Errorf("could not write %s: %w", path, err)
	}
	return usage(disk.WriteOutput(path, content))
}

func (c *Client) printGuide(ctx context.Context, g guide.Guide) ([]byte, error) {
	document, err := g.HTML()
	if err != nil {
		return nil, err
	}
	live, err := c.liveBrowser(ctx)
	if err != nil {
		return nil, err
	}
	return live.Print(ctx, string(document))
}
