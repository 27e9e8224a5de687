package lexicon

import (
	"path"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// The extensions of the files that sites hand out. Those of web pages are left out, and those that also end host names, such as com.
var extensions = strings.Fields("pdf doc docx odt rtf txt md log epub xls xlsx xlsm ods csv tsv ppt pptx odp json jsonl xml yaml yml toml ini sql " +
	"png jpg jpeg gif webp svg avif bmp tif tiff heic psd eps dwg dxf stl mp3 wav ogg flac m4a mp4 mov webm avi mkv " +
	"zip gz tgz bz2 xz zst 7z rar tar iso dmg exe msi deb rpm apk jar bin dat bak ics vcf eml msg ofx qif gpx kml pem crt patch diff ipynb parquet")

// FileExtension returns the extension of a name, in lower case and without its dot, or "" if the name is not a file's.
func FileExtension(name string) string {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	if !slices.Contains(extensions, extension) {
		return ""
	}
	return extension
}

const otherFileVerbs english.Terms = "delete|remove|trash|discard|archive|restore|edit|rename|replace|move|copy|duplicate|share|send|email|print|" +
	"upload|attach|detach|unlink|import|select|approve|reject|sign|publish|lock|history|actions|options|more|menu"

// DoesOtherThanFetch reports whether a control that may name a file is there to do something else with it: "Rename plan.pdf".
func DoesOtherThanFetch(name string) bool {
	words := english.Read(name)
	return words.StartsWith(otherFileVerbs) || len(words) > 0 && FileExtension(words[0].Text) == "" && IsDestructive(words[0].Text)
}
