package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// download gets one file, and passes only once that has arrived.
func (h *stepExecutor) download(ctx context.Context, c grammar.Command) error {
	had := len(h.Downloads())
	if h.wasBrought(c) {
		had -= len(h.Last().Downloads)
		if err := checkFormat(h.Downloads()[had], c.Values); err != nil {
			return err
		}
		return h.confirmDownloads(ctx, had, "")
	}
	var source fileSource
	if !h.needsNoControl(h.Page(), c) {
		look := patiently(func(s *page.Snapshot) (_ locator.Match, err error) {
			source, err = h.fileSource(s, c)
			return locator.Match{Element: cmp.Or(source.link.Element, source.record), Score: source.score}, err
		})
		if err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error { _, err := look(s); return err }); err != nil {
			return err
		}
	}
	if err := h.fetch(ctx, c, source); err != nil {
		return err
	}
	return h.confirmDownloads(ctx, had, "")
}

// wasBrought reports whether the click before has brought the file already: "Click Export and download the file".
func (h *stepExecutor) wasBrought(c grammar.Command) bool {
	last := h.Last()
	return isAnyFile(c) && c.Destination.Empty() && c.Times == 0 && len(last.Downloads) > 0 && last.Number != h.downloadedAt && last.On != nil && last.On == h.subject
}

// needsNoControl reports whether the file is there already, or is what the tab shows.
func (h *stepExecutor) needsNoControl(s *page.Snapshot, c grammar.Command) bool {
	showsFile := !slices.ContainsFunc(s.Elements, isControl) && (s.FileFrom > 0 || fileNameAt(s.URL) != "" || strings.HasPrefix(s.URL, "blob:"))
	return h.wasBrought(c) || showsFile && (isAnyFile(c) && c.Destination.Empty() || foldFileName(fileNameAt(s.URL)) == foldFileName(c.Value))
}

// downloadAll gets each file that the page links to, once.
func (h *stepExecutor) downloadAll(ctx context.Context, c grammar.Command) error {
	var links []fileLink
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) (err error) {
		links, err = h.allFileLinks(s, c)
		return err
	})
	if err != nil {
		return err
	}
	had := len(h.Downloads())
	for i, link := range links {
		// The way to an earlier file may have led over another page.
		if link.Element = h.Page().Refind(link.Element); link.Element == nil || link.Snapshot().Document != links[i].Snapshot().Document {
			err = h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
				now, _ := h.allFileLinks(s, c)
				if len(now) != len(links) || now[i].Caption() != links[i].Caption() {
					return planner.RetryableError(fmt.Sprintf("the list of files changed after %d of %d; name the others one by one", i, len(links)))
				}
				link = now[i]
				return nil
			})
		}
		one := c
		if one.Value = ""; err == nil {
			err = h.fetch(ctx, one, fileSource{link: link})
		}
		if err != nil {
			return err
		}
	}
	remark := ""
	if more := nextPage(h.finder(h.Page())); more != nil {
		remark = fmt.Sprintf(" (those of this page; the list goes on behind %s)", more)
	}
	return h.confirmDownloads(ctx, had, remark)
}

func (h *stepExecutor) allFileLinks(s *page.Snapshot, c grammar.Command) (links []fileLink, err error) {
	elements := outsideMenus(s.Elements)
	if !c.Destination.Empty() {
		if elements, _, err = h.holder(s, c.Destination); err != nil {
			return nil, err
		}
	}
	all := eachFileOnce(fileLinksIn(elements, c.Values))
	// A button beside the files, such as "Download all", would bring them a second time.
	links = firstOf(where(all, func(l fileLink) bool {
		return l.name != "" || locator.RecordOf(l.Element) != nil || l.Leads() && !strings.Contains(strings.ToLower(l.Caption())+" ", " all ")
	}), all)
	if len(c.Values) > 0 {
		if unknown := where(links, func(l fileLink) bool { return l.extension == "" }); len(unknown) > 0 {
			return nil, fmt.Errorf(`%s does not say whether its file is a .%s; write "Download all files", or name each one`, unknown[0].Element, c.Values[0])
		}
		links = where(links, func(l fileLink) bool { return slices.Contains(c.Values, l.extension) })
	}
	// Where a column holds the attachments, the other columns' files are something else.
	links = firstOf(where(links, func(l fileLink) bool {
		return singulars(c.Value) == "attachment" && singulars(l.Column()) == "attachment"
	}), links)
	if len(links) == 0 {
		return nil, &locator.Missing{Words: c.Target.Words, What: "link to a file"}
	}
	return links, nil
}

// confirmDownloads journals the files that have arrived since the run had so many.
func (h *stepExecutor) confirmDownloads(ctx context.Context, had int, remark string) error {
	files := h.Downloads()
	h.downloadedAt = h.Last().Number
	claim := &step.Assertion{Test: step.DownloadCount, Value: strconv.Itoa(len(files))}
	return h.do(ctx, journal.Action{Verb: step.Assert, Value: tellOf(files[had:]) + remark, Claim: claim}, nil)
}
