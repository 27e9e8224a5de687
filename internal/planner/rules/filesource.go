package rules

import (
	"cmp"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// fileSource is where a download starts: at a control, or else at a record whose row shows none.
type fileSource struct {
	link   fileLink
	record *page.Element
	score  float64
}

func (h *stepExecutor) fitDownload(s *page.Snapshot, c grammar.Command) (float64, error) {
	if c.Intent == grammar.DownloadAll || h.needsNoControl(s, c) {
		return locator.Sure, nil
	}
	source, err := h.fileSource(s, c)
	if err != nil && !isMissing(err) {
		return plausible, nil
	}
	return source.score, err
}

// isAnyFile reports whether a command leaves it to the page which file it is: "Download the attachment".
func isAnyFile(c grammar.Command) bool { return c.Value == "" || grammar.IsFileNoun(c.Value) }

func (h *stepExecutor) fileSource(s *page.Snapshot, c grammar.Command) (fileSource, error) {
	among := func(elements []*page.Element, c grammar.Command) (fileSource, error) {
		link, err := oneOf(linksFor(elements, c), c)
		return fileSource{link: link, score: 1}, err
	}
	if !c.Destination.Empty() {
		elements, record, err := h.holder(s, c.Destination)
		if err == nil {
			if source, err := among(elements, c); !isMissing(err) || record == nil && isAnyFile(c) {
				return source, err
			} else if record != nil {
				return fileSource{record: record, score: indirect}, nil
			}
		}
		// The words may be one name: "the list of users".
		source, missing := h.byDownloadButton(s, c)
		if missing != nil || isAnyFile(c) && source.score < locator.Sure || source.score < plausible {
			return fileSource{}, cmp.Or(err, noFileLink(c))
		}
		return source, nil
	}
	if subject := s.Refind(h.subject); subject != nil && c.Value == "" && !c.Object.Empty() && len(linksFor([]*page.Element{subject}, c)) > 0 {
		return among([]*page.Element{subject}, c)
	}
	named := where(eachFileOnce(fileLinksIn(s.Elements, c.Values)), func(l fileLink) bool {
		return c.Value != "" && !isAnyFile(c) && (l.isNamed(c.Value) || english.Fold(l.Caption()) == english.Fold(c.Value) && (len(c.Values) == 0 || slices.Contains(c.Values, l.extension)))
	})
	if len(named) > 0 {
		link, err := oneOf(named, c)
		return fileSource{link: link, score: 1}, err
	}
	// The thing is a record, and any file of its will do: "Download Budget 2031".
	if !c.Object.Empty() && !grammar.IsFileNoun(c.Value) {
		ofRecord := c
		if ofRecord.Times = 0; lexicon.FileExtension(c.Value) == "" {
			ofRecord.Value = ""
		}
		elements, record, err := h.holder(s, c.Object)
		if err != nil && !isMissing(err) {
			return fileSource{}, err
		}
		if source, err := among(elements, ofRecord); !isMissing(err) && (record != nil || err == nil && (source.link.isBare() || c.Value == "")) {
			return source, err
		}
		if source, err := h.byDownloadButton(s, c); record == nil || !isMissing(err) {
			return h.orByName(s, c, source, err)
		}
		return fileSource{record: record, score: indirect}, nil
	}
	// "The invoice" is not the file of whichever row has a Download button.
	elements := outsideMenus(s.Elements)
	if dialog := topmost(s); dialog != nil && len(linksFor(dialog.Within(), c)) > 0 {
		elements = dialog.Within()
	}
	links := linksFor(elements, c)
	if c.Times == 0 {
		links = firstOf(where(links, func(l fileLink) bool { return english.Fold(l.Caption()) == english.Fold("download "+c.Value) }), links)
	}
	if !isAnyFile(c) {
		links = where(links, func(l fileLink) bool { return l.mentions(c.Value) || !locator.IsInList(l.Element) })
	}
	if len(links) > 0 {
		link, err := oneOf(links, c)
		return fileSource{link: link, score: 1}, err
	}
	source, err := h.byDownloadButton(s, c)
	return h.orByName(s, c, source, err)
}

// byDownloadButton finds the control whose words mean the whole clause, as Export does for "Download the list".
func (h *stepExecutor) byDownloadButton(s *page.Snapshot, c grammar.Command) (fileSource, error) {
	c.Intent = grammar.Do
	found, err := h.target(s, c)
	if err != nil {
		return fileSource{}, err
	}
	// A name that is nearly a file's is another file's.
	if name := fileNameIn(found.Caption()); name != "" && lexicon.FileExtension(c.Value) != "" && foldFileName(name) != foldFileName(c.Value) {
		return fileSource{}, noFileLink(c)
	}
	return fileSource{link: fileLink{Element: found.Element, saysDownload: true}, score: found.Score}, nil
}

// orByName falls back on a link or picture that has the thing's own name, and does not show that it leads to a file.
func (h *stepExecutor) orByName(s *page.Snapshot, c grammar.Command, source fileSource, err error) (fileSource, error) {
	if !isMissing(err) || c.Value == "" {
		return source, err
	}
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool {
		return (e.Leads() || e.Role == "image") && !lexicon.DoesOtherThanFetch(e.Caption())
	}
	found, missing := finder.Find(grammar.Target(c.Value).Or(locator.Named(c.Value), 0), locator.Look)
	if missing != nil || found.Score < locator.Sure || lexicon.FileExtension(c.Value) != "" && foldFileName(found.Caption()) != foldFileName(c.Value) {
		return source, err
	}
	return fileSource{link: fileLink{Element: found.Element}, score: plausible}, nil
}

// holder returns the elements of the record, dialog, section or page that words name, and the record if it is one.
func (h *stepExecutor) holder(s *page.Snapshot, d locator.Query) (elements []*page.Element, record *page.Element, err error) {
	finder, dialog := h.finder(s), topmost(s)
	whole := func(e *page.Element) []*page.Element { return append([]*page.Element{e}, e.Within()...) }
	if (d.Is(locator.Pronoun) || english.Read(d.Words).Is("that row|this row|its row|the same row")) && h.unfiltered == nil {
		switch record = locator.RecordOf(finder.Subject); {
		case dialog != nil && (record == nil || record.Is(page.Inert) || !dialog.Contains(record) && dialog.Born() > record.Born()):
			return dialog.Within(), nil, nil
		case record != nil:
			return whole(record), record, nil
		case locator.RecordOf(h.subject) != nil && h.subject.Snapshot().URL == s.URL:
			return nil, nil, &locator.Missing{Words: d.Words, What: "record"} // the other rows' files are not its
		}
		return outsideMenus(s.Elements), nil, nil
	}
	thing, err := h.thing(s, d)
	if err == nil {
		record = locator.RecordOf(thing.Element)
	}
	switch {
	case record != nil && (len(fileLinksIn(whole(record), nil)) > 0 || !finder.IsPageOf(d) || locator.IsInList(thing.Element) && record.Role == "row"):
		return whole(record), record, nil
	case (err == nil || isMissing(err)) && finder.IsPageOf(d) && (err != nil || thing.Role != "heading" || thing.Level <= 1):
		return outsideMenus(s.Elements), nil, nil
	case err != nil && !isMissing(err):
		return nil, nil, err
	}
	place, missing := finder.Find(d, locator.Place)
	switch {
	case missing != nil || place.Score < plausible || locator.RecordOf(place.Element) != nil:
		return nil, nil, cmp.Or(err, missing, error(&locator.Missing{Words: d.Words, What: "record"}))
	case place.Role == "heading":
		return sectionOf(place.Element), nil, nil
	}
	return whole(place.Element), nil, nil
}

// sectionOf returns what stands under a heading, up to the next of its rank.
func sectionOf(heading *page.Element) []*page.Element {
	rest := heading.Snapshot().Elements[heading.Index()+1:]
	if end := slices.IndexFunc(rest, func(e *page.Element) bool { return e.Role == "heading" && e.Level <= heading.Level }); end >= 0 {
		rest = rest[:end]
	}
	return outsideMenus(rest)
}
