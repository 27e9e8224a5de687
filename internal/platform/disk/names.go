package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/robustio"
)

// longestName leaves room, within the 255 bytes that disks allow, for a number.
const longestName = 200

// Windows takes these for devices, in any folder and with any extension.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// SafeName turns a name that a site chose, and that may say anything, into that of a plain, visible file on any system.
func SafeName(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		// A mark that turns the text round can make "fdp.exe" look like "exe.pdf".
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name), ". ")
	if stem, extension := splitName(name); len(name) > longestName {
		name = strings.TrimRight(strings.ToValidUTF8(stem[:longestName-len(extension)], ""), ". ") + extension
	}
	switch {
	case name == "":
		return "download"
	case device.MatchString(name):
		return "_" + name
	}
	return name
}

var nameExtension = regexp.MustCompile(`(\.tar)?\.[^. ]{1,16}$`)

func splitName(name string) (stem, extension string) {
	extension = nameExtension.FindString(name)
	return strings.TrimSuffix(name, extension), extension
}

// RenameFree gives a file a name in its own folder, with a number if the name is taken, and returns its path.
// It replaces no file, even while other processes do the same there.
func RenameFree(path, name string) (string, error) {
	stem, extension := splitName(name)
	for n := 2; ; n++ {
		target := filepath.Join(filepath.Dir(path), name)
		claim, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = fmt.Sprintf("%s (%d)%s", stem, n, extension)
			continue
		} else if err != nil {
			return "", err
		}
		if err := errors.Join(claim.Close(), robustio.Rename(path, target)); err != nil {
			_ = os.Remove(target)
			return "", err
		}
		return target, nil
	}
}

// MakeFolder creates a folder if it is missing, and says why files could not be written in it.
func MakeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(folder, ".errand.*")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
