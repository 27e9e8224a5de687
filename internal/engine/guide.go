package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/export/video"
	"github.com/errand/errand/internal/store"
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
	return usage(outputs[format].Check(path))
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

// GuideOutline returns what can be edited in the guide of a run that has ended.
func (c *Client) GuideOutline(ctx context.Context, run store.Row) (guide.Outline, error) {
	events, err := c.guideEvents(ctx, run)
	if err != nil {
		return guide.Outline{}, err
	}
	return guide.OutlineOf(events), nil
}

// EditGuide keeps edits with a run that has ended, in place of all that it had. Every later export has them, as has the guide in its dataset.
func (c *Client) EditGuide(ctx context.Context, run store.Row, edits journal.Edits) (guide.Outline, error) {
	events, err := c.guideEvents(ctx, run)
	if err != nil {
		return guide.Outline{}, err
	}
	events = journal.WithEdits(events, edits)
	if err := guide.CheckEdits(events); err != nil {
		return guide.Outline{}, usage(err)
	}
	outline := guide.OutlineOf(events)
	if err := c.store.SetGuideEdits(ctx, run.ID, outline.Edits); err != nil {
		return guide.Outline{}, err
	}
	return outline, export.RewriteGuide(run.DatasetPath, run.ID, events)
}

func (c *Client) guideEvents(ctx context.Context, run store.Row) ([]journal.Event, error) {
	events, err := c.store.Evidence(ctx, run.ID)
	if err == nil && (len(events) == 0 || events[0].Task == nil) {
		err = usage(fmt.Errorf("run %s ended before it had a task, so it has no guide; choose another", run.ID))
	}
	return events, err
}

// FileName is what to call a run's exports, without an extension.
func (c *Client) FileName(ctx context.Context, id string, options guide.Options) (string, error) {
	events, err := c.store.Events(ctx, id)
	if err == nil {
		events, err = c.store.WithGuideEdits(ctx, id, events)
	}
	if err != nil {
		return "", err
	}
	return export.FileName(events, options), nil
}

// writeGuide writes a guide as "html", "markdown", "pdf" or "video".
func (c *Client) writeGuide(ctx context.Context, g guide.Guide, format, path string) error {
	if err := cmp.Or(outputs[format].Check(path), g.Check()); err != nil {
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
	return usage(outputs[format].Write(path, content))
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
