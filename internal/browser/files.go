package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/errand/errand/internal/core/journal"
)

// chooser is a file input that is waiting for its files.
type chooser struct {
	session *session
	input   cdp.BackendNodeID
}

// upload gives files to the target, to the input that a click on it opens, or without one to the input that is waiting.
func (m *PreparedAction) upload(ctx context.Context, paths []string) (err error) {
	t, w := m.tab, m.window
	params, s := dom.SetFileInputFilesParams{Files: paths}, t.session
	if m.element != nil && m.element.Type == "file" {
		s = m.target.world.session
		if params.ObjectID, err = m.target.object(ctx); err != nil {
			return &journal.ActionabilityError{Target: m.action.Target, Problem: journal.Gone}
		}
	} else {
		if m.element != nil {
			w.update(func() { t.chooser = nil })
			if err := m.click(ctx); err != nil {
				return err
			}
		}
		if !w.await(ctx, 2*time.Second, func() bool { return t.chooser != nil }) {
			if m.element != nil {
				return m.dropFiles(ctx, paths)
			}
			return fmt.Errorf("%s did not ask for a file; name the control that does", m.action.Target)
		}
		w.update(func() { s, params.BackendNodeID, t.chooser = t.chooser.session, t.chooser.input, nil })
	}
	_, err = ask(ctx, t, s, dom.SetFileInputFiles, params)
	m.attached = err == nil
	return err
}

// downloads are saved under the browser's ids, and get their own names once whole.
type downloads struct {
	folder  string
	running map[string]*download
	// done and failures are those since the action began.
	done, failures []string
}

type download struct {
	name  string
	moved time.Time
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
	w.update(func() { w.downloads = downloads{folder: folder, running: map[string]*download{}} })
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

func (w *Window) downloadBegan(e cdpbrowser.EventDownloadWillBegin) {
	w.update(func() {
		from := w.find(func(t *tab) bool { return t.mainFrame() == e.FrameID || t.worlds[e.FrameID] != nil })
		if w.downloads.running == nil || from == nil && !w.traffic.acting {
			return
		}
		w.downloads.running[e.GUID], w.opening = &download{name: e.SuggestedFilename, moved: time.Now()}, time.Time{}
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
		if running.moved = time.Now(); e.State == "inProgress" {
			return
		}
		delete(d.running, e.GUID)
		if redactor := w.options.Redactor; redactor != nil {
			running.name = redactor.Redact(running.name)
		}
		path := freePath(d.folder, running.name)
		if e.State != "completed" {
			d.failures = append(d.failures, fmt.Sprintf("the download of %q broke off", running.name))
		} else if os.Rename(filepath.Join(d.folder, e.GUID), path) == nil { // else it was another window's
			d.done = append(d.done, path)
			w.note(journal.Downloaded, path)
		}
	})
}

// freePath makes a path in the folder from a name that the page chose, and that may say anything.
func freePath(folder, name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name), ". ")
	if !filepath.IsLocal(name) {
		name = "download"
	}
	extension := filepath.Ext(name)
	path := filepath.Join(folder, name)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension))
	}
}
