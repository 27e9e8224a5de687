package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/disk"
)

// downloads are saved under the browser's ids, and get their own names once whole.
type downloads struct {
	folder  string
	running map[string]*download
	// done and failures are those since the action began.
	done, failures []string
	// wanted says that the latest action asks for a file, so that one which the browser would show is saved.
	wanted bool
}

type download struct {
	name  string
	moved time.Time
	// length is what the server announced, or 0.
	length float64
}

func (d *downloads) busyUntil() (until time.Time) {
	for _, running := range d.running {
		if stalled := running.moved.Add(writeTimeout); stalled.After(until) {
			until = stalled
		}
	}
	return until
}

// DownloadTo keeps the window's downloads in a folder, which is made with the first of them.
func (w *Window) DownloadTo(ctx context.Context, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	if err := w.repause(ctx, func() { w.downloads = downloads{folder: folder, running: map[string]*download{}} }); err != nil {
		return err
	}
	return send(ctx, w.browser.root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", BrowserContextID: w.context, DownloadPath: folder, EventsEnabled: new(true),
	})
}

// giveBackDownloads lets the user's own browser save files where it did before.
func (w *Window) giveBackDownloads(ctx context.Context) {
	if locked(w, func() string { return w.downloads.folder }) != "" {
		_ = send(ctx, w.browser.root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "default"})
	}
}

// downloadBegan is told of every window's downloads. Windows may share a folder, so each must take only its own.
func (w *Window) downloadBegan(e cdpbrowser.EventDownloadWillBegin) {
	w.update(func() {
		from := w.find(func(t *tab) bool { return t.mainFrame() == e.FrameID || t.worlds[e.FrameID] != nil })
		if w.downloads.running == nil || from == nil && !w.frames[e.FrameID] {
			return
		}
		w.downloads.running[e.GUID], w.opening = &download{name: e.SuggestedFilename, moved: time.Now()}, time.Time{}
		if p := w.person; p != nil {
			p.downloader = p.actions
		}
		if from != nil {
			from.asked, from.leaving, from.isFile = time.Time{}, time.Time{}, from.url == "about:blank"
		}
	})
}

func (w *Window) downloadMoved(e cdpbrowser.EventDownloadProgress) {
	w.update(func() {
		d := &w.downloads
		running := d.running[e.GUID]
		if running == nil {
			return
		}
		if running.moved, running.length = time.Now(), max(running.length, e.TotalBytes); e.State == "inProgress" {
			return
		}
		delete(d.running, e.GUID)
		if redactor := w.options.Redactor; redactor != nil {
			running.name = redactor.Redact(running.name)
		}
		draft, name := filepath.Join(d.folder, e.GUID), disk.SafeName(running.name)
		// The browser forgives a server that sends less than it announced.
		if e.State != "completed" || e.ReceivedBytes < running.length {
			_ = os.Remove(draft)
			d.failures = append(d.failures, fmt.Sprintf("the download of %q broke off", name))
		} else if path, err := disk.RenameFree(draft, name); err != nil {
			d.failures = append(d.failures, fmt.Sprintf("the download of %q could not be kept: %s", name, err))
		} else {
			d.done, w.notes = append(d.done, path), append(w.notes, journal.Event{Kind: journal.Downloaded, Text: path, FileName: name})
		}
	})
}
