package rules

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// fileLink is a link, button or menu item that offers a file.
type fileLink struct {
	*page.Element
	// name and extension are the file's, if the control tells them.
	name, extension string
	// saysDownload is true of one that is made for downloading, and not only named after the file.
	saysDownload bool
}

var fileAddress = english.Pattern(`(?i)/(download|attachment)s?/[^/?#]|/download($|\?)|[?&]download(=|$)`)

// fileLinksIn returns the controls that offer a file. A link that mentions one of the wanted formats does.
func fileLinksIn(elements []*page.Element, formats []string) (links []fileLink) {
	for _, e := range elements {
		if !isControl(e) || e.Is(page.Editable|page.Checkable|page.Inert|page.Disabled) || e.Has("row", "columnheader", "combobox", "tab") || e.Type == "file" {
			continue
		}
		caption := e.Caption()
		link := fileLink{Element: e, name: cmp.Or(fileNameIn(caption), fileNameIn(strings.Join(e.Aliases, " ")), fileNameAt(e.Href)), saysDownload: saysDownload(e)}
		if lexicon.DoesOtherThanFetch(caption) && foldFileName(caption) != foldFileName(fileNameAt(e.Href)) || !link.saysDownload && onlyScrolls(e) {
			continue
		}
		link.extension = cmp.Or(lexicon.FileExtension(link.name), formatIn(caption))
		isFormat := link.extension != "" && link.isBare() || slices.Contains(formats, link.extension) && e.Leads()
		if link.name != "" || link.saysDownload || isFormat || e.Leads() && (fileAddress().MatchString(e.Href) || link.extension != "" && strings.Contains(caption, "(")) {
			links = append(links, link)
		}
	}
	return links
}

// onlyScrolls reports whether a link leads to a part of its own page.
func onlyScrolls(link *page.Element) bool {
	address, fragment, _ := strings.Cut(link.Href, "#")
	own, _, _ := strings.Cut(link.Snapshot().URL, "#")
	return address == own && fragment != "" && !strings.ContainsAny(fragment, "/=!")
}

func saysDownload(e *page.Element) bool {
	words := english.Read(english.Fold(e.Caption() + " " + strings.Join(e.Aliases, " ")))
	return words.Has("download") || (e.Leads() || e.Caption() == "") && slices.Contains(strings.Fields(e.Hints), "download")
}

// fileNameIn returns the file's name in a text such as "Download Q1 plan.pdf (2 MB)", or "".
func fileNameIn(text string) string {
	words := english.Read(text).Skip("download|open|view|preview|save|:")
	for i, word := range words {
		if lexicon.FileExtension(word.Text) != "" && !strings.HasPrefix(word.Text, ".") && !strings.HasPrefix(word.Text, "(") {
			return words[:i+1].Literal()
		}
	}
	return ""
}

func fileNameAt(address string) string {
	if u, err := url.Parse(address); err == nil && lexicon.FileExtension(u.Path) != "" {
		return path.Base(u.Path)
	}
	return ""
}

// formatIn returns the extension that a text names, as "Export to Excel" does, or "".
func formatIn(text string) string {
	if english.Read(english.Fold(text)).Has("comma separated|comma delimited") {
		return "csv"
	}
	for word := range strings.FieldsSeq(english.Fold(text)) {
		if extensions := grammar.ExtensionsOf(word); grammar.IsFileNoun(word) && len(extensions) > 0 && len(extensions) <= 2 {
			return extensions[0]
		}
	}
	return ""
}

// isBare reports whether the control says nothing of what is in the file: "Download", "Export as PDF".
func (l fileLink) isBare() bool {
	const filler = "download|export|save|get|as|to|in|a|an|the|this|it|now|here|format|document|original|raw|copy|comma|separated|delimited|values|text"
	return !slices.ContainsFunc(english.Read(english.Fold(l.Caption())), func(t english.Token) bool {
		return !english.Phrase{t}.Is(filler) && !grammar.IsFileNoun(t.Word)
	})
}

func (l fileLink) isNamed(name string) bool {
	return foldFileName(l.name) == foldFileName(name) || foldFileName(fileNameAt(l.Href)) == foldFileName(name)
}

// mentions reports whether the control, its file, its column or its label has the words.
func (l fileLink) mentions(words string) bool {
	about := []string{l.Caption(), l.name, l.Column(), l.Label}
	if all := l.Snapshot().Elements; l.Column() == "" {
		for _, e := range slices.Backward(all[max(l.Index()-4, 0):l.Index()]) {
			if isControl(e) && !e.Contains(l.Element) {
				break
			} else if e.Shown() != "" {
				about = append(about, e.Shown())
				break
			}
		}
	}
	return slices.ContainsFunc(about, func(text string) bool { return english.Mentions(singulars(text), singulars(words)) })
}

func singulars(text string) string {
	words := strings.Fields(english.Fold(text))
	for i, word := range words {
		words[i] = english.Singular(word)
	}
	return strings.Join(words, " ")
}

// isSameFile reports whether two controls lead to one file, as a thumbnail, a name and a Download button may.
func (l fileLink) isSameFile(other fileLink) bool {
	own, _, _ := strings.Cut(l.Href, "#")
	others, _, _ := strings.Cut(other.Href, "#")
	if l.Leads() && own == others {
		return true
	}
	together := locator.RecordOf(l.Element) == locator.RecordOf(other.Element)
	if own, _, _ = strings.Cut(own, "?"); l.Leads() && other.Leads() && locator.RecordOf(l.Element) == nil {
		together = together && strings.HasPrefix(others, own) && fileNameAt(own) != ""
	}
	return together && l.name != "" && other.isNamed(l.name)
}

// eachFileOnce keeps for each file the control that is likeliest to download it.
func eachFileOnce(links []fileLink) (kept []fileLink) {
	for _, link := range links {
		at := slices.IndexFunc(kept, link.isSameFile)
		// A record that names one file and has one plain Download button has one file.
		if record := locator.RecordOf(link.Element); at < 0 && record != nil {
			if pair := where(links, func(l fileLink) bool { return record.Contains(l.Element) }); len(pair) == 2 && pair[0].saysDownload != pair[1].saysDownload &&
				slices.ContainsFunc(pair, func(l fileLink) bool { return l.saysDownload && l.isBare() && l.extension == "" }) {
				at = slices.IndexFunc(kept, func(l fileLink) bool { return record.Contains(l.Element) })
			}
		}
		if at < 0 {
			kept = append(kept, link)
		} else if old := kept[at]; link.saysDownload && !old.saysDownload || old.Caption() == "" && !old.saysDownload {
			link.name, link.extension = cmp.Or(link.name, old.name), cmp.Or(link.extension, old.extension)
			kept[at] = link
		} else {
			kept[at].name, kept[at].extension = cmp.Or(old.name, link.name), cmp.Or(old.extension, link.extension)
		}
	}
	return kept
}

// linksFor returns the controls among some elements that fit a download best, one for each file.
func linksFor(elements []*page.Element, c grammar.Command) []fileLink {
	links := where(eachFileOnce(fileLinksIn(elements, c.Values)), func(l fileLink) bool {
		return len(c.Values) == 0 || l.extension == "" || slices.Contains(c.Values, l.extension)
	})
	bare := where(links, func(l fileLink) bool { return l.isBare() && (l.Caption() != "" || l.name == "") })
	switch {
	case lexicon.FileExtension(c.Value) != "":
		links = firstOf(where(links, func(l fileLink) bool { return l.isNamed(c.Value) }), where(bare, func(l fileLink) bool { return l.name == "" }))
	case c.Value == "" && c.Destination.Empty():
		// A ticket called "Export invoices as CSV" is not "this as CSV".
		links = where(links, func(l fileLink) bool {
			return l.name != "" || l.saysDownload || l.isBare() || !locator.IsInList(l.Element) || fileAddress().MatchString(l.Href)
		})
	case singulars(c.Value) == "attachment":
		links = firstOf(where(links, func(l fileLink) bool { return l.mentions(c.Value) }), links)
	case c.Value != "" && !grammar.IsFileNoun(c.Value):
		links = firstOf(where(links, func(l fileLink) bool { return l.mentions(c.Value) }), bare)
	}
	return firstOf(where(links, func(l fileLink) bool { return slices.Contains(c.Values, l.extension) }), links)
}

func where(links []fileLink, test func(fileLink) bool) []fileLink {
	return slices.DeleteFunc(slices.Clone(links), func(l fileLink) bool { return !test(l) })
}

func firstOf(preferred, others []fileLink) []fileLink {
	if len(preferred) > 0 {
		return preferred
	}
	return others
}

// oneOf returns the only link, or the one at the command's position.
func oneOf(links []fileLink, c grammar.Command) (fileLink, error) {
	at := c.Times - 1
	if c.Times < 0 {
		at = len(links) + c.Times
	}
	switch {
	case c.Times == 0 && len(links) == 1:
		return links[0], nil
	case c.Times == 0 && len(links) > 1:
		tie := &locator.Ambiguous{Words: c.Target.Words}
		for _, link := range links {
			tie.Candidates = append(tie.Candidates, link.Element)
		}
		return fileLink{}, tie
	case at < 0 || at >= len(links):
		return fileLink{}, noFileLink(c)
	}
	return links[at], nil
}

func noFileLink(c grammar.Command) error {
	return &locator.Missing{Words: c.Target.Words, What: "link or button"}
}

// outsideMenus leaves out the app's own header, menus and footer, where "Download our app" is.
func outsideMenus(elements []*page.Element) []*page.Element {
	return page.Filter(elements, func(e *page.Element) bool {
		return locator.PopupOf(e) != nil || e.Closest(func(around *page.Element) bool {
			isFooter := slices.Contains(strings.Fields(around.Hints), "footer") && around.Box.Width > 0.9*e.Snapshot().Viewport.Width && locator.RecordOf(around) == nil
			return (isFooter || around.Has("banner", "navigation", "contentinfo")) && around.Closest(func(content *page.Element) bool { return content.Has("main", "article") }) == nil
		}) == nil
	})
}
