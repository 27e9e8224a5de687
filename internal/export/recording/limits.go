package recording

import (
	"errors"
	"fmt"
	"os"

	"github.com/errand/errand/internal/platform/disk"
)

// The bounds of a recording, as docs/limits.md has them. Each leaves room for all that a Stream writes.
const (
	mostBytes         = 512 << 20
	mostEvents        = 4_000_000
	mostMetadataBytes = 16 << 20
)

var (
	errTooLarge      = fmt.Errorf("it is larger than %d MB, which errand never writes; check that it is the right file", mostBytes>>20)
	errTooManyEvents = fmt.Errorf("there are more than %d events", mostEvents)
)

// Load reads a .vbrec file, as Parse does.
func Load(path string) (File, error) {
	content, err := disk.ReadFileAtMost(path, mostBytes)
	if errors.Is(err, disk.ErrTooLarge) {
		err = errTooLarge
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		err = fmt.Errorf("%w; name a .vbrec file that you can read", failure.Err)
	}
	if err != nil {
		return File{}, fmt.Errorf("could not play %s: %w", path, err)
	}
	return Parse(content, path)
}
