package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/player"
	"github.com/errand/errand/internal/export/recording"
	"github.com/errand/errand/internal/export/rrweb"
	"github.com/errand/errand/internal/store"
)

// missingArtifactError says that a run has none of the evidence that was asked for.
type missingArtifactError string

func (l missingArtifactError) Error() string      { return string(l) }
func (missingArtifactError) Is(target error) bool { return target == store.ErrNoSuchFile }

const (
	errNoRecording   missingArtifactError = "it has no recording"
	errNoScreenshots missingArtifactError = "it has no screenshots to make a video of"
)

// explainMissing says why a run has no such evidence. The remedy is for one that did get to a page.
func explainMissing(id string, events []journal.Event, what missingArtifactError, remedy string) error {
	if slices.ContainsFunc(events, func(e journal.Event) bool { return e.Kind == journal.Observed }) {
		return fmt.Errorf("could not read run %s: %w; %s", id, what, remedy)
	}
	return fmt.Errorf(`could not read run %s: %w, as it ended before a page was shown; "errand runs show %[1]s" says why`, id, what)
}

// recorder returns rrweb's recorder, or "" if runs are not to be recorded. The first run that lacks it says so.
func (c *Client) recorder(j job, record *record) string {
	if c.settings.NoScreenshots || j.request.NoScreenshots {
		return ""
	}
	scripts, err := rrweb.Load()
	if err != nil {
		// A journal that fails will fail the next event too.
		c.unrecorded.Do(func() { _ = record.Add(journal.Event{Kind: journal.Noted, Text: "not recorded: " + err.Error()}) })
	}
	return scripts.Recorder
}

// startRecording records the open window until stop is called. A run whose recording cannot be written goes on without.
func (s *Session) startRecording(ctx context.Context, record *record) (stop func()) {
	if s.recorder == "" {
		return func() {}
	}
	stream, err := recording.Create(record.writer.RecordingPath(), s.redactor)
	if err != nil {
		_ = record.Add(journal.Event{Kind: journal.Noted, Text: "not recorded: " + err.Error() + `; run "errand doctor"`})
		return func() {}
	}
	stopWindow := s.window.Record(ctx, stream)
	return func() {
		stopWindow()
		if err := stream.Close(); err != nil {
			_ = record.Add(journal.Event{Kind: journal.Noted, Text: "could not take a password out of the recording: " + err.Error() + "; delete that file"})
		}
	}
}

// writeRecording writes a run's .vbrec. If the run has none, it writes nothing, and the error matches errNoRecording.
func (c *Client) writeRecording(ctx context.Context, id string, events []journal.Event, w io.Writer) error {
	file := recording.File{Metadata: recording.Describe(id, events)}
	stream, err := c.store.Recording(ctx, id)
	if errors.Is(err, fs.ErrNotExist) {
		return explainMissing(id, events, errNoRecording, `run the task again without "--evidence none", once "errand doctor" finds rrweb`)
	}
	if err != nil {
		return fmt.Errorf("could not read the recording of run %s: %w; check that errand can reach and read it", id, err)
	}
	defer func() { _ = stream.Close() }()
	streamed, err := recording.Streamed(stream)
	if err != nil {
		return usage(fmt.Errorf("could not read the recording of run %s: %w", id, err))
	}
	if file.Events = slices.Collect(streamed); !file.Playable() {
		return explainMissing(id, nil, errNoRecording, "")
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	return file.Write(w)
}

// Player returns a web page that plays a run's recording. The name is as for [Client.Journal].
// The handler's addresses are relative, so it can be mounted under any path that ends in a slash,
// with [http.StripPrefix]. It lets anyone in: who may ask is the server's business.
func (c *Client) Player(ctx context.Context, name string) (http.Handler, error) {
	vbrec, err := c.recordingOf(ctx, name)
	if err != nil {
		return nil, err
	}
	return newPlayer(vbrec)
}

// PlayerPage is [Client.Player] as one file, which needs no server.
func (c *Client) PlayerPage(ctx context.Context, name string) ([]byte, error) {
	vbrec, err := c.recordingOf(ctx, name)
	if err != nil {
		return nil, err
	}
	script, err := replayer()
	if err != nil {
		return nil, err
	}
	return player.Page(vbrec, script), nil
}

func (c *Client) recordingOf(ctx context.Context, name string) ([]byte, error) {
	result, events, err := c.Journal(ctx, name)
	if err != nil {
		return nil, err
	}
	var vbrec bytes.Buffer
	if err := c.writeRecording(ctx, result.ID, events, &vbrec); errors.Is(err, errNoRecording) {
		return nil, usage(err)
	} else if err != nil {
		return nil, err
	}
	return vbrec.Bytes(), nil
}

// FilePlayer is [Client.Player] for a .vbrec file. One that is cut off plays as far as it goes.
func FilePlayer(path string) (http.Handler, error) {
	file, err := recording.Load(path)
	if err != nil {
		return nil, usage(err)
	}
	var vbrec bytes.Buffer
	if err := file.Write(&vbrec); err != nil {
		return nil, err
	}
	return newPlayer(vbrec.Bytes())
}

func newPlayer(vbrec []byte) (http.Handler, error) {
	script, err := replayer()
	if err != nil {
		return nil, err
	}
	return player.Handler(vbrec, script), nil
}

func replayer() (string, error) {
	scripts, err := rrweb.Load()
	if err != nil {
		return "", usage(fmt.Errorf("could not play the recording: %w", err))
	}
	return "/*! " + rrweb.Notice + "*/\n" + scripts.Replayer, nil
}

// setUpRecorder only warns of a failure, as runs work without a recorder.
func setUpRecorder(ctx context.Context, progress io.Writer) {
	if _, err := rrweb.Load(); err == nil {
		return
	}
	cache, err := rrweb.Cache()
	if err == nil {
		_, _ = fmt.Fprintf(progress, "Fetching rrweb %s with npm, to record runs, into %s\n", rrweb.Version, cache)
		err = rrweb.Fetch(ctx, cache)
	}
	if err != nil {
		_, _ = fmt.Fprintf(progress, "Runs will not be recorded: %v\n", err)
	}
}

func recorderFound() string {
	scripts, err := rrweb.Load()
	if err != nil {
		return "none, so runs are not recorded: " + err.Error()
	}
	return fmt.Sprintf("rrweb %s (%s)", rrweb.Version, scripts.Place)
}
