// Package textfile reads text however an editor or a shell saved it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// No task or list of settings is this long; a device or a film would be.
const sizeLimit = 1 << 20

// A mark can also be in the middle, where two files were joined. \x1a ended files in DOS.
var tidy = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

var unicodeBreaks = strings.NewReplacer("\u2028", "\n", "\u2029", "\n")

// Read returns a file's text, as ReadFrom does.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("could not read %s: %w; check its name and folder", path, fs.ErrNotExist)
	}
	if err != nil {
		return "", fmt.Errorf("could not read %s: %w; check its permissions", path, errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return "", fmt.Errorf("could not read %s: it is a folder; name a text file", path)
	}
	return ReadFrom(file, path)
}

// ReadFrom returns all the text as UTF-8, with \n for line ends and no byte
// order mark. It reads UTF-8, -16 and -32, and takes other text for
// Windows-1252. The name is for errors.
func ReadFrom(source io.Reader, name string) (string, error) {
	content, err := io.ReadAll(io.LimitReader(source, sizeLimit+1))
	if err != nil {
		return "", fmt.Errorf("could not read %s: %w", name, err)
	}
	if len(content) > sizeLimit {
		return "", fmt.Errorf("could not read %s: it is larger than 1 MB; check that it is the right file", name)
	}
	text, err := Decode(content, name)
	return unicodeBreaks.Replace(text), err
}

// Decode is ReadFrom for data of any size. It leaves Unicode's line separators, which end no record.
func Decode(content []byte, name string) (string, error) {
	decoded, err := encodingOf(content).NewDecoder().Bytes(content)
	text := tidy.Replace(strings.TrimRight(string(decoded), "\x00"))
	if err != nil || strings.ContainsFunc(text, isBinary) || strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "%PDF-") {
		return "", fmt.Errorf("could not read %s: it is not plain text in one encoding; save it as plain text in UTF-8", name)
	}
	return text, nil
}

func isBinary(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f", r) }

func encodingOf(content []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(content, []byte(mark)) }
	// Without a mark, UTF-16 shows in the zero that is half of each ASCII character.
	var zeros [2]int
	for i, b := range content {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(half int) bool { return zeros[half] > len(content)/8 && zeros[half] > 4*zeros[1-half] }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case starts("\xef\xbb\xbf"), utf8.Valid(content):
		return unicode.UTF8
	}
	return charmap.Windows1252
}
