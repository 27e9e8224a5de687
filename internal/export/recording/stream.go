package recording

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/errand/errand/internal/core/journal"
)

// sizeLimit ends the recording of a page that never stops changing, before it fills the disk or the player.
const sizeLimit = 200 << 20

// Stream writes a recording as it is made: gzipped JSON Lines, flushed as they come, so that a killed
// run leaves one that plays. Its methods only queue, and a failure only ends the recording early.
type Stream struct {
	path     string
	redactor *journal.Redactor
	// secrets counts those that were known from the start.
	secrets int
	wake    chan struct{}
	done    chan struct{}
	masked  atomic.Bool

	mu     sync.Mutex
	queue  []queued
	size   int
	closed bool
}

// queued puts off the work of making an event, which is too slow for the browser's reader.
type queued struct {
	at    time.Time
	tab   string
	event func() (Event, error)
}

// Create starts a stream in a new file.
func Create(path string, redactor *journal.Redactor) (*Stream, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	s := &Stream{path: path, redactor: redactor, secrets: len(redactor.Secrets()), wake: make(chan struct{}, 1), done: make(chan struct{})}
	go s.write(file)
	return s, nil
}

// Add takes an event from a page, and drops it if it is not one.
func (s *Stream) Add(tab, event string) {
	masked := s.masked.Load()
	s.enqueue(tab, len(event), func() (e Event, err error) {
		if err = json.Unmarshal([]byte(event), &e); err == nil && !e.sound() {
			err = errNoEvent
		} else if masked && e.Type != fullSnapshot {
			mask := []byte(`"$1":"` + journal.Mask + `"`)
			e.Data = begun.ReplaceAll(entered.ReplaceAll(e.Data, mask), mask)
		}
		return e, err
	})
}

// entered matches the content of a field or a text as it changes, unless rrweb has masked it. Key by key it is too short for the redactor to know.
var entered = regexp.MustCompile(`"(text|value)":"\**(?:[^"\\*]|\\.)(?:[^"\\]|\\.)*"`)

// begun matches a new text of a few characters, which is what a rich editor makes of the first keys.
var begun = regexp.MustCompile(`"(textContent)":"(?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u]){1,3}"`)

// Mask says whether a secret is being typed.
func (s *Stream) Mask(on bool) { s.masked.Store(on) }

// Show says which tab is in front from now on.
func (s *Stream) Show(tab string) {
	s.enqueue(tab, 0, func() (Event, error) { return tagged("show", nil), nil })
}

// Keep takes a style sheet, image or font.
func (s *Stream) Keep(address, base, mediaType string, content []byte) {
	s.enqueue("", len(content), func() (Event, error) {
		a := asset{URL: address, Type: mediaType}
		if base != address {
			a.Base = base
		}
		if strings.HasPrefix(mediaType, "text/") || utf8.Valid(content) {
			a.Text = string(content)
		} else {
			a.Bytes = content
		}
		return tagged("asset", &a), nil
	})
}

func (s *Stream) enqueue(tab string, size int, event func() (Event, error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.size += size; s.closed || s.size > sizeLimit {
		return
	}
	s.queue = append(s.queue, queued{time.Now(), tab, event})
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Stream) write(file *os.File) {
	defer close(s.done)
	out := newLines(file, s.redactor)
	for range s.wake {
		s.mu.Lock()
		batch := s.queue
		s.queue = nil
		s.mu.Unlock()
		for _, q := range batch {
			if e, err := q.event(); err == nil {
				e.Timestamp, e.Tab = q.at.UnixMilli(), q.tab
				out.add(e)
			}
		}
		_ = out.packer.Flush()
	}
	_ = out.close() // a stream without its end reads as cut off
}

// Close ends the stream, and redacts it again if a secret was recognised after it began.
// The error says that such a secret is still on the disk.
func (s *Stream) Close() error {
	s.enqueue("", 0, func() (Event, error) { return tagged("end", nil), nil })
	s.mu.Lock()
	s.closed = true
	close(s.wake)
	s.mu.Unlock()
	<-s.done
	if len(s.redactor.Secrets()) == s.secrets || s.rewrite() == nil {
		return nil
	}
	return os.Remove(s.path)
}

func (s *Stream) rewrite() error {
	old, err := os.Open(s.path)
	if err != nil {
		return err
	}
	draft, err := os.OpenFile(s.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return errors.Join(err, old.Close())
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	out := newLines(draft, s.redactor)
	events, _ := Streamed(old) // this errand wrote it
	for e := range events {
		out.add(e)
	}
	if err := errors.Join(out.close(), old.Close()); err != nil {
		return err
	}
	return robustio.Rename(draft.Name(), s.path)
}
