package textfile

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const text = "Click “Café”\nType 5 € into Price\n"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-32LE":          utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":          utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			content, _ := saved.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
			if got, err := ReadFrom(strings.NewReader(content), name); got != text {
				t.Errorf("%s with %q read as %q, %v", name, lineEnd, got, err)
			}
		}
	}
}

func TestAnAccentFarIntoAFileIsRead(t *testing.T) {
	start := strings.Repeat("a", 10_000)
	for _, end := range []string{"é", "\xe9"} {
		if got, err := Decode([]byte(start+end), "file"); got != start+"é" {
			t.Errorf("%q read as %q, %v", end, strings.TrimPrefix(got, start), err)
		}
	}
}

func TestWhatIsNoTextIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"PK\x03\x04\x14\x00\x06\x00word/document.xml": "not plain text",
		`{\rtf1\ansi Click Save}`:                     "not plain text",
		"C\x00a\x00f\x00\xe9\x00":                     "save it as plain text in UTF-8", // UTF-16 with no mark
		"\xff\xfeC\x00a":                              "save it as plain text in UTF-8", // UTF-16 that is cut off
		"\xef\xbb\xbfCaf\xe9":                         "save it as plain text in UTF-8", // Windows-1252 after UTF-8's mark
		"M\x81ller":                                   "save it as plain text in UTF-8", // a DOS code page
		strings.Repeat("a", sizeLimit+1):              "larger than 1 MB",
	} {
		if _, err := ReadFrom(strings.NewReader(content), "task"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v", content, err)
		}
	}
	if _, err := Read(t.TempDir()); err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("a folder gave %v", err)
	}
	if _, err := Read(filepath.Join(t.TempDir(), "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func FuzzReadFrom(f *testing.F) {
	for _, content := range []string{"a\r\nb", "\xff\xfea\x00\r", "\xef\xbb\xbf\xff", "\x00\x00\xfe\xff\xff"} {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if text, _ := ReadFrom(bytes.NewReader(content), "file"); !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\ufeff") {
			t.Errorf("read %q", text)
		}
	})
}
