package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/platform/textfile"
)

const (
	format  = "vbrec"
	version = 1
)

var errNoEvent = errors.New("it lacks a timestamp or data")

func newer(found int) error {
	return fmt.Errorf("it has version %d, from a newer errand; upgrade errand", found)
}

// File is the content of a .vbrec.
type File struct {
	Metadata Metadata
	Events   []Event
}

// Playable reports whether the recording got as far as a page.
func (f File) Playable() bool {
	return slices.ContainsFunc(f.Events, func(e Event) bool { return e.Type == fullSnapshot && !e.Framed })
}

func (e Event) sound() bool { return bytes.HasPrefix(e.Data, []byte("{")) }

// Write writes the metadata first and then an event a line, so that any start of the file is of use.
func (f File) Write(w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps the first error, for Flush to return
	encoder := newEncoder(out)
	_, _ = fmt.Fprintf(out, `{"format":%q,"version":%d,"metadata":`, format, version)
	err := encoder.Encode(f.Metadata)
	_, _ = out.WriteString(`,"events":[` + "\n")
	for i, e := range f.Events {
		if i > 0 {
			_ = out.WriteByte(',')
		}
		err = errors.Join(err, encoder.Encode(e))
	}
	_, _ = out.WriteString("]}\n")
	return errors.Join(err, out.Flush())
}

// Parse reads a .vbrec. Of one that is cut off it returns the events that are whole. The name is for errors.
func Parse(content []byte, name string) (File, error) {
	const again = `export it again with "errand export RUN --format recording"`
	var r reader
	text, err := textfile.Decode(withoutHalfCharacter(content), name)
	if err == nil {
		r.decoder = json.NewDecoder(strings.NewReader(text))
		err = r.read()
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("found an unexpected %s", wrong.Value)
	}
	cut := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case len(bytes.TrimSpace(content)) == 0:
		err = errors.New("it is empty; " + again)
	case r.format != format && (err == nil || !strings.Contains(text, `"`+format+`"`)):
		err = errors.New(`it is not a recording of errand's, which is JSON with "format": "vbrec"; name a .vbrec file or a run`)
	case r.version > version:
		err = newer(r.version)
	case err != nil && !cut:
		err = fmt.Errorf("it is damaged in %s (%w); %s", r.part, err, again)
	case !r.Playable():
		err = errors.New("it ends before its first page; " + again)
	case r.version < 1 || r.Metadata.Steps == nil:
		err = errors.New("it lacks its version or its metadata; " + again)
	default:
		return r.File, nil
	}
	return File{}, fmt.Errorf("could not play %s: %w", name, err)
}

// withoutHalfCharacter keeps UTF-8 that was cut inside a character from passing for another encoding.
func withoutHalfCharacter(content []byte) []byte {
	for end := len(content); end > 0 && end > len(content)-utf8.UTFMax; end-- {
		if utf8.Valid(content[:end]) {
			return content[:end]
		}
	}
	return content
}

// reader decodes piece by piece, and keeps what came before an error.
type reader struct {
	File
	decoder *json.Decoder
	format  string
	version int
	// part is what is being read, for errors.
	part string
}

func (r *reader) read() error {
	r.part = "its start"
	if err := r.expect('{'); err != nil {
		return err
	}
	for r.decoder.More() {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		switch r.part = fmt.Sprintf("%q", key); key {
		case "format":
			err = r.decoder.Decode(&r.format)
		case "version":
			err = r.decoder.Decode(&r.version)
		case "metadata":
			err = r.readMetadata()
		case "events":
			err = r.readEvents()
		default:
			err = r.decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
	r.part = "its end"
	if err := r.expect('}'); err != nil {
		return err
	}
	if r.decoder.More() {
		return errors.New("more follows the recording")
	}
	return nil
}

func (r *reader) readMetadata() error {
	var raw json.RawMessage
	if err := r.decoder.Decode(&raw); err != nil {
		return err
	}
	if len(raw) > mostMetadataBytes {
		return fmt.Errorf("that is larger than %d MB", mostMetadataBytes>>20)
	}
	return json.Unmarshal(raw, &r.Metadata)
}

func (r *reader) readEvents() error {
	if err := r.expect('['); err != nil {
		return err
	}
	for r.decoder.More() {
		var e Event
		r.part = fmt.Sprintf("event %d", len(r.Events)+1)
		if err := r.decoder.Decode(&e); err != nil {
			return err
		}
		if !e.sound() || e.Timestamp <= 0 {
			return errNoEvent
		}
		if r.Events = append(r.Events, e); len(r.Events) > mostEvents {
			return errTooManyEvents
		}
	}
	return r.expect(']')
}

func (r *reader) expect(want json.Delim) error {
	found, err := r.decoder.Token()
	if err == nil && found != want {
		err = fmt.Errorf("found no %q", want)
	}
	return err
}
