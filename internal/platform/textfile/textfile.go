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

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/errand/errand/internal/platform/disk"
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
// order mark. It reads UTF-8, UTF-16 and UTF-32 with their marks, and takes
// other text for Windows-1252. The name is for errors.
func ReadFrom(source io.Reader, name string) (string, error) {
	content, err := disk.ReadAtMost(source, sizeLimit)
	if errors.Is(err, disk.ErrTooLarge) {
		return "", fmt.Errorf("could not read %s: it is larger than 1 MB; check that it is the right file", name)
	} else if err != nil {
		return "", fmt.Errorf("could not read %s: %w", name, err)
	}
	text, err := Decode(content, name)
	return unicodeBreaks.Replace(text), err
}

// Decode is ReadFrom for data of any size. It leaves Unicode's line separators, which end no record.
func Decode(content []byte, name string) (string, error) {
	decoded, ok := toUTF8(content)
	text := tidy.Replace(strings.TrimRight(string(decoded), "\x00"))
	if !ok || strings.ContainsFunc(text, isBinary) || strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "%PDF-") {
		return "", fmt.Errorf("could not read %s: it is not plain text in one encoding; save it as plain text in UTF-8", name)
	}
	return text, nil
}

func isBinary(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f", r) }

// toUTF8 goes by the byte order mark. BOMOverride knows no UTF-32, whose decoder fails at once without its mark.
func toUTF8(content []byte) (decoded []byte, ok bool) {
	if utf8.Valid(content) {
		return content, true
	}
	decoded, err := utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder().Bytes(content)
	if err != nil {
		decoded, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), content)
	}
	// The decoders replace what they cannot read, and report no error.
	return decoded, err == nil && !bytes.ContainsRune(decoded, utf8.RuneError)
}
