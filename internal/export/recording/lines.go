package recording

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/errand/errand/internal/core/journal"
)

// A stream has its version in gzip's comment. One without a comment has version 1.
const (
	streamMark    = "errand stream %d"
	streamVersion = 1
)

// mostLineBytes leaves room for the largest page or asset that a browser sends.
const mostLineBytes = 128 << 20

// lines writes redacted events to a file. gzip keeps the first error, for close to return.
type lines struct {
	file     *os.File
	packer   *gzip.Writer
	redactor *journal.Redactor
}

func newLines(file *os.File, redactor *journal.Redactor) lines {
	packer, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	packer.Comment = fmt.Sprintf(streamMark, streamVersion)
	return lines{file, packer, redactor}
}

func (l lines) add(e Event) {
	e.Data = redact(e.Data, l.redactor)
	_ = newEncoder(l.packer).Encode(e)
}

func (l lines) close() error { return errors.Join(l.packer.Close(), l.file.Close()) }

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Streamed returns the events of a stream, as far as it is whole and within the limits.
func Streamed(stream io.Reader) (iter.Seq[Event], error) {
	plain, err := gzip.NewReader(stream)
	if err != nil {
		return func(func(Event) bool) {}, nil //nolint:nilerr // it was cut off before its first event
	}
	var found int
	if _, _ = fmt.Sscanf(plain.Comment, streamMark, &found); found > streamVersion {
		return nil, newer(found)
	}
	return func(yield func(Event) bool) {
		unread := &io.LimitedReader{R: plain}
		reader, room := bufio.NewReader(unread), int64(mostBytes)
		for range mostEvents {
			unread.N = min(room, mostLineBytes)
			line, _ := reader.ReadBytes('\n')
			room -= int64(len(line))
			var e Event
			if json.Unmarshal(line, &e) != nil || !e.sound() || !yield(e) {
				return
			}
		}
	}, nil
}
