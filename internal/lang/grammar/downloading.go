package grammar

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
)

// fileNouns are the words for a file, each with the extensions that it stands for. With none it stands for any file.
var fileNouns = map[string]string{
	"file": "", "attachment": "", "download": "",
	"pdf": "pdf", "csv": "csv", "xlsx": "xlsx", "zip": "zip", "json": "json", "xml": "xml", "txt": "txt", "docx": "docx", "png": "png",
	"jpg": "jpg jpeg", "jpeg": "jpg jpeg", "excel": "xlsx xls", "spreadsheet": "xlsx xls ods csv",
	"image": imageExtensions, "picture": imageExtensions, "photo": imageExtensions,
}

const imageExtensions = "png jpg jpeg gif webp svg avif"

// IsFileNoun reports whether a word, in the singular or the plural, means a file and not a row: "attachment", "PDFs".
func IsFileNoun(word string) bool {
	_, found := fileNouns[strings.TrimSuffix(strings.ToLower(word), "s")]
	return found
}

// ExtensionsOf returns those that a word stands for, as "Excel", "PDFs" and ".csv" do.
func ExtensionsOf(word string) []string {
	word = strings.ToLower(strings.TrimPrefix(word, "."))
	if known := fileNouns[strings.TrimSuffix(word, "s")]; known != "" {
		return strings.Fields(known)
	}
	if word != "" && lexicon.FileExtension("."+word) == word {
		return []string{word}
	}
	return nil
}

// Downloads reports whether the intent is to get files.
func (i Intent) Downloads() bool { return i == Download || i == DownloadAll }

// AsksForDownload reports whether a step starts by asking for a file.
func AsksForDownload(step string) bool {
	words, _ := fromVerb(english.Read(step))
	return means(words, "download")
}

const (
	formatNouns english.Terms = "file|files|format|document|documents|archive|version|attachment|attachments"
	holders     english.Terms = "of|for|from|in|on|under|next to|beside|attached to|belonging to"
	everyOne    english.Terms = "all|all of|every|each|both|both of"
)

// download reads "download [all] FILE [of HOLDER] [as FORMAT]". The words may also be a button's or a record's, so it keeps those readings too.
func download(_, rest phrase) []Command {
	rest = rest.Drop("on the page|on this page|from the page|from this page")
	thing, extensions := withoutFormat(rest)
	file, every := thing.After(everyOne)
	file, holder := splitHolder(file)
	commands := doButton(english.Read("download"), thing)
	if len(commands) == 0 && !holder.Empty() && thing[max(len(thing)-2, 0):].StartsWith("that") {
		for _, c := range doButton(english.Read("download"), file) {
			c.Target = c.Target.With(locator.Near, holder)
			commands = append(commands, c)
		}
	}
	if len(commands) == 0 {
		return nil
	}
	c := commands[0]
	c.Intent, c.Exact, c.Values = Download, false, extensions
	c.Target.Words = strings.TrimSpace("download " + rest.String())

	if file = file.Skip(article).Skip("these|those|attached"); len(file) > 1 && english.Ordinal(file[0].Word) != 0 && file[:1].IsPlain() {
		c.Times, file = english.Ordinal(file[0].Word), file[1:]
	}
	// "The file report.csv", "the PDF file"
	if named := file.Skip("file|attachment|document").Skip(naming); len(named) > 0 && lexicon.FileExtension(named.Literal()) != "" {
		file = named
	} else if kind := file.Drop(formatNouns); len(kind) == 1 && ExtensionsOf(kind[0].Word) != nil {
		file = kind
	}
	isNoun := len(file) == 1 && IsFileNoun(file[0].Word)
	switch {
	case isNoun && (every || strings.HasSuffix(file[0].Word, "s")):
		c.Intent, c.Values = DownloadAll, append(c.Values, ExtensionsOf(file[0].Word)...)
	case every:
		file, holder = thing, locator.Query{}
	case len(file) > 0 && IsFileNoun(file[len(file)-1].Word) && c.Values == nil:
		// "The PDF" and "the invoice PDF" say what sort of file it must be.
		if c.Values = ExtensionsOf(file[len(file)-1].Word); len(c.Values) > 0 && len(file) > 1 {
			file = file[:len(file)-1]
		}
	}
	if c.Value, c.Destination = file.Literal(), holder; file.Is(itself) {
		c.Value = ""
	}
	return []Command{c}
}

// withoutFormat takes "as a PDF" or "in CSV format" off the end.
func withoutFormat(p phrase) (phrase, []string) {
	for at := range p {
		if format, as := p[at:].After("as|in"); as {
			if format = format.Skip("a|an").Drop(formatNouns); len(format) == 1 && len(ExtensionsOf(format.Literal())) > 0 {
				return p[:at], ExtensionsOf(format.Literal())
			}
		}
	}
	return p, nil
}

// splitHolder tells a file from the record or place that has it: "the attachment of Contract 7", "its invoice".
// A name is left whole, as it may have such a word in it.
func splitHolder(p phrase) (file phrase, holder locator.Query) {
	if rest, owned := p.After("its|their|his|her"); owned && len(rest) > 0 {
		return rest, locator.Some(locator.Pronoun)
	}
	for at, token := range p {
		if owner, owns := strings.CutSuffix(strings.ReplaceAll(token.Text, "’", "'"), "'s"); owns && !token.Quoted && at+1 < len(p) && !p[:at].Has(holders) && p[at+1:].IsPlain() {
			return p[at+1:], nounPhrase(english.Read(p[:at].String()+" "+owner), true)
		}
	}
	if s := p.Splits(holders); len(s) > 0 {
		last := s[0].Left[len(s[0].Left)-1]
		if s[0].Left.IsPlain() || s[0].Left.StartsWith(article) || IsFileNoun(last.Word) || lexicon.FileExtension(last.Text) != "" {
			return s[0].Left, nounPhrase(s[0].Right, true)
		}
	}
	return p, locator.Query{}
}
