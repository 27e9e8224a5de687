package disk

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Kind is a sort of file that the user can have errand write. It replaces only an empty file or one of its own
// sort, as a slip on the command line or a shell's wildcard can put any file's name in an output's place.
type Kind struct {
	// Name is what a message calls it, after "is no".
	Name string
	// Endings are those of the names that only such files have.
	Endings []string
	// Start matches the start of such a file, whatever its name.
	Start *regexp.Regexp
}

// startLength is how much of a file Start sees.
const startLength = 64 << 10

// Check says why Write would fail, so that no work is done in vain.
func (k Kind) Check(path string) error {
	if err := CheckOutput(path); err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil && !k.mayReplace(path) {
		return Occupied(path, k.Name)
	}
	return nil
}

// Write is [WriteOutput] that leaves a file of another kind alone.
func (k Kind) Write(path string, content []byte) error {
	if err := k.Check(path); err != nil {
		return err
	}
	return WriteOutput(path, content)
}

// WritePrivate is Write for a file that only its owner may read.
func (k Kind) WritePrivate(path string, content []byte) error {
	if err := k.Check(path); err != nil {
		return err
	}
	return explainOutput(Replace(followed(path), content), path)
}

func (k Kind) mayReplace(path string) bool {
	if slices.Contains(k.Endings, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, err := io.ReadAll(io.LimitReader(file, startLength))
	return err == nil && (len(bytes.TrimSpace(start)) == 0 || k.Start != nil && k.Start.Match(start))
}

// Occupied is the refusal to replace a file that is not what would be written.
func Occupied(path, kind string) error {
	return fmt.Errorf("%s is there already and is no %s, so it is left as it is; choose another name, or remove it", path, kind)
}
