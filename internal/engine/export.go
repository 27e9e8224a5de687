package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/export/playwright"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/store"
)

// Formats lists those that [Client.Export] writes.
func Formats() []string {
	return []string{"dataset", "jsonl", "recording", guide.HTML, guide.Markdown, guide.PDF, guide.Video, "zip", "playwright"}
}

// FormatsOf lists those of the [Formats] that a run which has ended can be exported in, and "flow" if it can be saved as one.
func (c *Client) FormatsOf(ctx context.Context, run store.Row) ([]string, error) {
	entries, err := c.store.Entries(ctx, run.ID, 0)
	if err != nil || len(entries) == 0 || entries[0].Task == nil {
		return []string{}, err
	}
	events, pictured := make([]journal.Event, len(entries)), false
	for i, entry := range entries {
		events[i], pictured = entry.Event, pictured || entry.HasScreenshot
	}
	_, noFlow := flow.Of(events)
	lacking := map[string]bool{"recording": !run.Recorded, guide.Video: !pictured, "playwright": playwright.Check(events) != nil, "flow": noFlow != nil}
	return slices.DeleteFunc(append(Formats(), "flow"), func(format string) bool { return lacking[format] }), nil
}

var dataFormats = map[string]string{".jsonl": "jsonl", ".vbrec": "recording", ".zip": "zip", ".ts": "playwright"}

// formatOf tells a format from a path's extension, or returns "".
func formatOf(path string) string {
	if format, err := guide.FormatOf(path); err == nil {
		return format
	}
	return dataFormats[strings.ToLower(filepath.Ext(path))]
}

// Export writes a view of a run's journal. The name is as for [Client.Journal]. With no format, the path's extension says which.
// The options are for a guide or a video.
func (c *Client) Export(ctx context.Context, name, format, path string, options guide.Options) error {
	format = cmp.Or(format, formatOf(path))
	isGuide := slices.Contains([]string{guide.HTML, guide.Markdown, guide.PDF, guide.Video}, format)
	switch {
	case format == "" && path != "":
		return usage(fmt.Errorf("could not tell the format from the name %q; give --format, one of %s", path, strings.Join(Formats(), ", ")))
	case !slices.Contains(Formats(), format):
		return usage(fmt.Errorf("the format is %q; use one of %s", format, strings.Join(Formats(), ", ")))
	case path == "":
		return usage(errors.New("there is no path to write to; give one"))
	case !isGuide && (options.BlurEmails || len(options.Blur) > 0):
		return usage(fmt.Errorf("%s holds the pages as they were, and cannot be blurred; export html, markdown, pdf or video", format))
	}
	id, events, err := c.evidence(ctx, name)
	if err != nil {
		return err
	}
	if len(events) == 0 || events[0].Task == nil {
		return usage(fmt.Errorf("run %s ended before it had a task, so there is nothing to export; choose another", id))
	}
	_ = os.MkdirAll(filepath.Dir(filepath.Clean(path)), 0o755) // if it cannot be made, writing says so
	switch {
	case format == guide.Video && !guide.HasPictures(events):
		return usage(explainMissing(id, events, errNoScreenshots, "run the task again with --evidence full"))
	case isGuide:
		return c.writeGuide(ctx, guide.Of(events, options), format, path)
	case format == "dataset":
		return usage(export.DatasetAt(path, id, events))
	case format == "jsonl":
		return usage(writeActions(id, events, path))
	case format == "playwright":
		if err := playwright.Check(events); err != nil {
			return usage(fmt.Errorf("could not export run %s: %w", id, err))
		}
		return usage(outputs[format].Write(path, playwright.Test(events)))
	}
	var recording bytes.Buffer
	err = c.writeRecording(ctx, id, events, &recording)
	content := recording.Bytes()
	if format == "zip" && (err == nil || errors.Is(err, errNoRecording)) {
		content, err = export.Zip(id, events, content)
	}
	if errors.Is(err, errNoRecording) {
		return usage(err)
	} else if err != nil {
		return err
	}
	return usage(outputs[format].Write(path, content))
}

func writeActions(id string, events []journal.Event, path string) error {
	folder := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + "_screenshots"
	lines, pictures := export.Actions(id, events, folder)
	err := outputs["jsonl"].Check(path)
	for name, picture := range pictures {
		if err == nil {
			_ = os.MkdirAll(filepath.Join(filepath.Dir(path), folder), 0o755) // if it cannot be made, writing says so
			err = disk.WriteOutput(filepath.Join(filepath.Dir(path), filepath.FromSlash(name)), picture)
		}
	}
	if err != nil {
		return err
	}
	return disk.WriteOutput(path, lines)
}
