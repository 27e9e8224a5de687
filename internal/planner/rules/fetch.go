package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// The way from a control to its file may lead through a menu, a preview or the record's own page.

const (
	mostClicks = 4
	// preparing is how long a site that shows signs of work may take to start the download.
	preparing = time.Minute
)

// errArrived ends the search for a way to the file.
var errArrived = errors.New("the file has arrived")

// fileExecutor has each click ask for a file, and returns errArrived once one has come.
type fileExecutor struct {
	planner.Executor
	had int
}

func (x fileExecutor) hasFile() bool { return len(x.Downloads()) > x.had }

func (x fileExecutor) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	err := x.Executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		if x.hasFile() {
			return journal.Action{}, errArrived
		}
		action, err := decide(s)
		if action.Verb == step.Click {
			action.Value, action.AllowNoOp = string(step.ToDownload), true
		}
		return action, err
	})
	if err == nil && x.hasFile() {
		return errArrived
	}
	return err
}

// fetching is one file's way, so far.
type fetching struct {
	*stepExecutor
	files fileExecutor
	want  grammar.Command
	// link is the latest control that was clicked, and name the file's, if that is known.
	link fileLink
	name string
}

// fetch gets one file, and then leaves the page as it found it.
func (h *stepExecutor) fetch(ctx context.Context, c grammar.Command, source fileSource) error {
	// What "it" means afterwards is not whichever control was clicked last.
	subject := cmp.Or(source.record, source.link.Element)
	if c.Destination.Is(locator.Pronoun) || c.Object.Is(locator.Pronoun) {
		subject = h.subject
	}
	before, inner := h.Page(), *h
	f := &fetching{stepExecutor: &inner, files: fileExecutor{h.Executor, len(h.Downloads())}, want: c, name: source.link.name}
	inner.Executor = f.files
	if lexicon.FileExtension(c.Value) != "" {
		f.name = c.Value
	}
	if err := f.follow(ctx, source); !errors.Is(err, errArrived) {
		return err
	}
	formats := c.Values
	if len(formats) == 0 {
		formats = grammar.ExtensionsOf(lexicon.FileExtension(c.Value))
	}
	file := h.Downloads()[f.files.had]
	if err := cmp.Or(checkFormat(file, formats), checkNoWebPage(file, cmp.Or(f.name, file.FileName))); err != nil {
		return err
	}
	err := h.returnTo(ctx, before)
	h.subject = cmp.Or(h.Page().Refind(subject), sameRecordIn(h.Page(), subject), subject)
	return err
}

// sameRecordIn finds the record of an element on a page that has been loaded again, or returns nil.
func sameRecordIn(s *page.Snapshot, e *page.Element) *page.Element {
	record := locator.RecordOf(e)
	if record == nil {
		return nil
	}
	content := record.Content()
	if same := s.All(func(other *page.Element) bool {
		return other.Role == record.Role && len(other.Within()) == len(record.Within()) && other.Content() == content
	}); len(same) == 1 {
		return same[0]
	}
	return nil
}

// follow returns errArrived, or says why no file came.
func (f *fetching) follow(ctx context.Context, source fileSource) (err error) {
	seen, record := f.Page(), source.record
	switch link := source.link; {
	case record != nil:
		err = f.fromRecord(ctx, record)
	case link.Element == nil || !isControl(link.Element) && link.Role == "image":
		err = f.do(ctx, journal.Action{Verb: step.Download}, link.Element)
	default:
		err, record = f.click(ctx, link), locator.RecordOf(link.Element)
		// A thumbnail may do nothing, and leave the download to the record's own page.
		if last := f.Last(); err == nil && record != nil && !link.saysDownload && !link.Leads() && changedNothing(last) && !last.HasPendingTimers && len(last.After.Tabs) == len(seen.Tabs) {
			err = f.open(ctx, record)
		}
	}
	for clicks := 1; err == nil && clicks < mostClicks; clicks++ {
		var next fileLink
		if next, err = f.next(ctx, seen); err == nil {
			seen = f.Page()
			err = f.click(ctx, next)
		}
	}
	return cmp.Or(err, f.noFile())
}

func (f *fetching) click(ctx context.Context, link fileLink) error {
	f.link, f.name = link, cmp.Or(f.name, link.name)
	return f.do(ctx, journal.Action{Verb: step.Click}, link.Element)
}

func (f *fetching) open(ctx context.Context, record *page.Element) error {
	if record = f.Page().Refind(record); record == nil {
		return nil
	}
	return f.do(ctx, journal.Action{Verb: step.Click, Reason: "Open the record that has the file"}, f.openerOf(record))
}

// fromRecord looks for a control that shows under the pointer, in the record's menu, or once the record is open.
func (f *fetching) fromRecord(ctx context.Context, record *page.Element) error {
	c := f.want
	if c.Destination.Empty() {
		c.Intent = grammar.Do
		before := f.Page()
		// It may have opened the record and found no Download there, though there is a link to the file.
		if err := f.doTo(ctx, c); errors.Is(err, errArrived) || !f.Last().Passed || f.Page().URL == before.URL && topmost(f.Page()) == nil {
			return err
		}
		return nil
	}
	if slices.ContainsFunc(record.Within(), func(e *page.Element) bool {
		return e.Up() == record && singulars(e.Column()) == singulars(c.Value) && isBlankCell(e)
	}) {
		return fmt.Errorf("the row %q has no file under %s", page.Shorten(record.Content(), 60), c.Value)
	}
	if err := f.do(ctx, journal.Action{Verb: step.Hover, Reason: "Hover over the row to show its controls"}, record); err != nil {
		return err
	}
	record = cmp.Or(f.Page().Refind(record), record)
	if links := linksFor(record.Within(), c); len(links) == 1 {
		return f.click(ctx, links[0])
	}
	if done, err := f.byMenu(ctx, record, locator.Named("download "+c.Value, "download")); done || err != nil {
		return err
	}
	return f.open(ctx, record)
}

// isBlankCell is false for one that names or counts files, which the record's own page may then offer.
func isBlankCell(cell *page.Element) bool {
	text := cell.Content()
	return !isControl(cell) && !slices.ContainsFunc(cell.Within(), isControl) && len(cell.Within()) < 2 &&
		(!strings.ContainsFunc(text, english.IsWordy) || english.Read(text).StartsWith("none|no|n/a|0"))
}

// next waits for the file, or for a control that has come up since a snapshot and offers it.
func (f *fetching) next(ctx context.Context, seen *page.Snapshot) (link fileLink, err error) {
	last, previewed := f.Last(), false
	atWork := last.HasPendingTimers || last.Wrote && last.Before.Document == last.After.Document
	for began := time.Now(); ; {
		var preview *page.Element
		var showsFile bool
		err = f.Await(ctx, planner.Timeout-time.Second, func(s *page.Snapshot) (err error) {
			if link, err = f.newLink(seen, s); isUnmet(err) && !previewed {
				if preview, showsFile = previewIn(seen, s); showsFile {
					return nil
				}
			}
			return err
		})
		if showsFile {
			// A dialog that turns out to show no file may yet bring one.
			if err := f.do(ctx, journal.Action{Verb: step.Download, Value: f.name}, preview); errors.Is(err, errArrived) {
				return link, err
			}
			previewed = true
			continue
		}
		waited := time.Since(began)
		mayCome := f.Page().Downloading || waited < preparing && showsProgress(f.newSince(seen, f.Page())) || waited < preparing/4 && atWork
		if !isUnmet(err) || !mayCome {
			return link, err
		}
	}
}

func isUnmet(err error) bool { return errors.As(err, new(planner.RetryableError)) }

// newLink returns the control for the file that a snapshot has and an earlier one did not.
func (f *fetching) newLink(seen, s *page.Snapshot) (fileLink, error) {
	switch {
	case f.files.hasFile():
		return fileLink{}, errArrived
	case s.Downloading:
		return fileLink{}, planner.RetryableError("the download is still going on")
	}
	want, fresh := f.want, f.newSince(seen, s)
	if want.Value = cmp.Or(f.name, want.Value); f.link.Element != nil {
		want.Times = 0
	}
	links := linksFor(fresh, want)
	// What a Download button brings up on its own page need not name the thing again: "Your export is ready".
	if len(links) == 0 && f.link.saysDownload && s.URL == seen.URL {
		links = linksFor(fresh, grammar.Command{Values: want.Values})
	}
	link, err := oneOf(firstOf(where(links, func(l fileLink) bool { return f.name != "" && l.saysDownload }), links), want)
	if isMissing(err) {
		return link, planner.RetryableError(f.noFile().Error())
	}
	return link, err
}

func showsProgress(elements []*page.Element) bool {
	return slices.ContainsFunc(elements, func(e *page.Element) bool { return e.Role == "progressbar" || lexicon.IsProgress(e.Shown()) })
}

// newSince returns what a snapshot has that an earlier one did not. A control that was only drawn again is not new, lest it be pressed twice.
func (f *fetching) newSince(seen, s *page.Snapshot) []*page.Element {
	type likeness struct{ role, caption, href string }
	old := map[likeness]bool{}
	for _, e := range seen.Elements {
		old[likeness{e.Role, e.Caption(), e.Href}] = !e.Is(page.VisuallyHidden)
	}
	elsewhere := s.URL != seen.URL && !f.Last().Wrote
	return page.Filter(outsideMenus(s.Elements), func(e *page.Element) bool {
		was := seen.Element(e.Number)
		isNew := s.Document != seen.Document || was == nil || was.Is(page.VisuallyHidden)
		return isNew && (elsewhere || s.Document == seen.Document && locator.PopupOf(e) != nil) || !old[likeness{e.Role, e.Caption(), e.Href}]
	})
}

// previewIn reports whether a new dialog, which it returns, or else the tab may be showing the file.
func previewIn(seen, s *page.Snapshot) (dialog *page.Element, found bool) {
	if s.Downloading || s.Prompt != nil || s.Document != seen.Document {
		return nil, !s.Downloading && s.Prompt == nil && strings.HasPrefix(s.URL, "blob:")
	}
	dialogs := s.All(func(e *page.Element) bool {
		return locator.PopupOf(e) == e && seen.Element(e.Number) == nil && !e.Is(page.LiveRegion) && e.Role != "tooltip" && !showsProgress(e.Within())
	})
	if len(dialogs) == 0 {
		return nil, false
	}
	return dialogs[0], true
}

func (f *fetching) noFile() error {
	if f.link.Element == nil {
		return fmt.Errorf("found no way to %s in the row, its menu or its own page; write the clicks that lead to the file", f.want.Target.Words)
	}
	if thrown := f.Last().Thrown; thrown != "" {
		return fmt.Errorf("no file arrived after the click on %s, as the page's script broke off with %s", f.link.Element, page.Shorten(thrown, 120))
	}
	return fmt.Errorf(`no file arrived after the click on %s; if the page wants more first, write those steps with "Click", and end with "Download"`, f.link.Element)
}

// returnTo closes the tab, dialog or page that the way to a file has opened.
func (h *stepExecutor) returnTo(ctx context.Context, before *page.Snapshot) error {
	if len(h.Page().Tabs) > len(before.Tabs) && h.Page().Document != before.Document {
		if err := h.do(ctx, journal.Action{Verb: step.CloseTab}, nil); err != nil {
			return err
		}
	}
	for range mostClicks {
		var err error
		switch s, dialog := h.Page(), topmost(h.Page()); {
		case dialog != nil && s.Document == before.Document && before.Element(dialog.Number) == nil && (dialog.Is(page.Modal) || dialog.Has("dialog") || s.URL != before.URL || dialog.Box.Height > s.Viewport.Height/3):
			err = h.close(ctx, grammar.Command{})
		case s.URL != before.URL && !h.Last().Wrote && len(s.Tabs) == len(before.Tabs) && !isSamePlace(s, before):
			err = h.do(ctx, journal.Action{Verb: step.Back, Reason: "Go back from the file's page"}, nil)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isSamePlace reports whether an app has only rewritten its address, and shows what it showed.
func isSamePlace(s, before *page.Snapshot) bool {
	return s.Document == before.Document && !slices.ContainsFunc(page.Diff(before, s).Vanished, isControl)
}

func checkFormat(file journal.Event, extensions []string) error {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(file.FileName), "."))
	if len(extensions) == 0 || slices.Contains(extensions, extension) {
		return nil
	}
	return planner.FatalError{Err: fmt.Errorf("expected a .%s file, but the site sent %q; name the link or button for that format", extensions[0], file.FileName)}
}

// checkNoWebPage finds a sign-in or error page that came under a file's name. Old exports for Excel and Word are HTML on purpose.
func checkNoWebPage(file journal.Event, name string) error {
	if slices.Contains([]string{"", "xls", "doc", "xml", "svg", "md", "txt"}, lexicon.FileExtension(name)) {
		return nil
	}
	content, err := os.Open(file.Text)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	start, err := io.ReadAll(io.LimitReader(content, 512))
	if err == nil && strings.HasPrefix(http.DetectContentType(start), "text/html") {
		return planner.FatalError{Err: fmt.Errorf("the site sent a web page in place of %q; open %s to see what it says", name, file.Text)}
	}
	return err
}
