package disk

import (
	"errors"
	"io"
	"os"
)

// ErrTooLarge says that there is more to read than the limit allows.
var ErrTooLarge = errors.New("it is too large")

// ReadAtMost reads all of a source that has up to so many bytes. It reads nothing of a file that has more.
func ReadAtMost(source io.Reader, limit int64) ([]byte, error) {
	if file, is := source.(*os.File); is {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
			return nil, ErrTooLarge
		}
	}
	// A pipe has no size to ask for, and a file may grow.
	content, err := io.ReadAll(io.LimitReader(source, limit+1))
	if int64(len(content)) > limit {
		return nil, ErrTooLarge
	}
	return content, err
}

// ReadFileAtMost is [ReadAtMost] for the file at a path.
func ReadFileAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAtMost(file, limit)
}
