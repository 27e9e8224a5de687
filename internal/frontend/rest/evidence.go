package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

const (
	typePNG    = "image/png"
	typeJSON   = "application/json"
	typeText   = "text/plain; charset=utf-8"
	typeHTML   = "text/html; charset=utf-8"
	typeZIP    = "application/zip"
	typeOpaque = "application/octet-stream"
)

// EventID is a path's part. It is exported so that it can be embedded in inputs.
type EventID struct {
	RunID
	Seq int `path:"seq" doc:"The seq of an event that has one"`
}

type screenshotQuery struct {
	EventID
	Marks  bool `query:"marks" doc:"Draw the elements' numbers on it"`
	Target int  `query:"target" minimum:"0" doc:"The seq of the start of an action that followed it, whose target to pick out"`
}

type snapshotQuery struct {
	EventID
	Format string `query:"format" enum:"json,text" default:"json"`
}

type namedFile struct {
	RunID
	Name string `path:"name"`
}

func (s *server) addEvidence() {
	handle(s, route{id: "get-screenshot", pattern: "GET /api/runs/{id}/screenshots/{seq}", summary: "Get a screenshot", types: []string{typePNG}},
		func(ctx context.Context, in *screenshotQuery) (*huma.StreamResponse, error) {
			e, err := s.evidence(ctx, in.EventID, "screenshot", func(e journal.Event) bool { return e.Screenshot != nil })
			if err == nil && in.Marks {
				e.Screenshot, err = page.DrawMarks(e.Screenshot, e.Marks, e.Width)
			}
			if err == nil && in.Target > 0 {
				e.Screenshot, err = s.spotlight(ctx, e, EventID{in.RunID, in.Target})
			}
			return inline(typePNG, e.Screenshot), err
		})
	handle(s, route{id: "get-snapshot", pattern: "GET /api/runs/{id}/snapshots/{seq}", summary: "Get the snapshot at a step's start", types: []string{typeJSON, typeText}},
		func(ctx context.Context, in *snapshotQuery) (*huma.StreamResponse, error) {
			e, err := s.evidence(ctx, in.EventID, "snapshot", func(e journal.Event) bool { return e.Snapshot != nil })
			if err != nil {
				return nil, err
			}
			if in.Format == "text" {
				return inline(typeText, []byte(e.Snapshot.Render(0, ""))), nil
			}
			content, err := json.Marshal(e.Snapshot)
			return inline(typeJSON, content), err
		})
	handle(s, route{id: "get-download", pattern: "GET /api/runs/{id}/downloads/{name}", summary: "Get a file that a run downloaded", types: []string{typeOpaque}}, s.downloaded)
}

func (s *server) evidence(ctx context.Context, at EventID, kind string, has func(journal.Event) bool) (journal.Event, error) {
	e, err := s.Client.Store().EvidenceAt(ctx, at.ID, at.Seq)
	if err == nil && !has(e) {
		err = problem(http.StatusNotFound, fmt.Sprintf("event %d has no %s; the journal says which events do", at.Seq, kind))
	}
	return e, err
}

func (s *server) spotlight(ctx context.Context, seen journal.Event, action EventID) ([]byte, error) {
	started, err := s.evidence(ctx, action, "target", func(e journal.Event) bool { return e.TargetBox != nil })
	if err != nil {
		return nil, err
	}
	return page.Spotlight(seen.Screenshot, *started.TargetBox, seen.Width)
}

func (s *server) downloaded(ctx context.Context, in *namedFile) (*huma.StreamResponse, error) {
	if _, err := s.Client.Store().Row(ctx, in.ID); err != nil {
		return nil, err
	}
	file, err := s.Client.Store().Download(ctx, in.ID, in.Name)
	return raw(func(w http.ResponseWriter, r *http.Request) {
		defer func() { _ = file.Close() }()
		attach(w, in.Name, typeOpaque)
		if seekable, ok := file.(io.ReadSeeker); ok {
			http.ServeContent(w, r, "", time.Time{}, seekable)
		} else if _, err := io.Copy(w, file); err != nil {
			panic(http.ErrAbortHandler) // or a part would pass for the whole
		}
	}), err
}

// play serves the player under a policy of its own: its script is errand's, and it shows recorded pages in a sandbox.
func (s *server) play(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	_, err := s.Queue.Ended(r.Context(), id)
	var player http.Handler
	if err == nil {
		player, err = s.Client.Player(r.Context(), id)
	}
	if err != nil {
		s.explain(r.Context(), err).write(w)
		return
	}
	http.StripPrefix(runPath(id)+"/player", player).ServeHTTP(w, r)
}

// inline answers with content for a browser to show.
func inline(mediaType string, content []byte) *huma.StreamResponse {
	return raw(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		switch mediaType {
		case typePNG:
			w.Header().Set("Cache-Control", "private, max-age=3600")
			w.Header().Set("Vary", "Cookie") // so that a browser does not show its copy after signing out
		case typeHTML:
			w.Header().Set("Content-Security-Policy", "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'")
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

func attach(w http.ResponseWriter, name, mediaType string) {
	w.Header().Set("Content-Type", mediaType)
	header := func(name string) string {
		return mime.FormatMediaType("attachment", map[string]string{"filename": name})
	}
	disposition := header(name)
	// curl reads only a plain name, which comes first (RFC 6266, appendix D).
	if plain := notASCII.ReplaceAllString(name, "_"); plain != name {
		disposition = header(plain) + strings.TrimPrefix(disposition, "attachment")
	}
	w.Header().Set("Content-Disposition", disposition)
}

var notASCII = regexp.MustCompile(`[^\t -~]`)

// attachment answers with content for a browser to save.
func attachment(name, mediaType string, content []byte) *huma.StreamResponse {
	return raw(func(w http.ResponseWriter, r *http.Request) {
		attach(w, name, mediaType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}
