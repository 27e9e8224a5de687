package rest

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/export/guide"
)

// format says how an export travels. One of several files has a part: its name in a ZIP of them all.
type format struct{ suffix, mediaType, part string }

var formats = map[string]format{
	"zip":        {suffix: ".zip", mediaType: typeZIP},
	"dataset":    {suffix: "-dataset.zip", mediaType: typeZIP, part: "dataset"},
	"jsonl":      {suffix: "-actions.zip", mediaType: typeZIP, part: "actions.jsonl"},
	"markdown":   {suffix: "-guide.zip", mediaType: typeZIP, part: "guide.md"},
	"html":       {suffix: ".html", mediaType: typeHTML},
	"pdf":        {suffix: ".pdf", mediaType: "application/pdf"},
	"video":      {suffix: ".gif", mediaType: "image/gif"},
	"recording":  {suffix: recordingExtension, mediaType: typeOpaque},
	"playwright": {suffix: ".spec.ts", mediaType: typeText},
	"flow":       {suffix: ".flow.yaml", mediaType: "application/yaml"},
}

type exportQuery struct {
	RunID
	Format     string   `path:"format" enum:"zip,dataset,jsonl,markdown,html,pdf,video,recording,playwright,flow"`
	Blur       []string `query:"blur,explode" doc:"Text to make unreadable in a guide or video"`
	BlurEmails bool     `query:"blurEmails"`
}

func (q exportQuery) options() guide.Options {
	return guide.Options{Blur: q.Blur, BlurEmails: q.BlurEmails}
}

type formatList struct {
	Formats []string `json:"formats"`
}

func (s *server) addExports() {
	handle(s, route{id: "list-formats", pattern: "GET /api/runs/{id}/export", summary: "List the formats that a run can be downloaded in"},
		func(ctx context.Context, in *RunID) (*reply[formatList], error) {
			row, err := s.Queue.Ended(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			names, err := s.Client.FormatsOf(ctx, row)
			return replyWith(formatList{names}, err)
		})
	handle(s, route{id: "download-run", pattern: "GET /api/runs/{id}/download", summary: "Download a run's dataset, recording, judgement and guide", types: []string{typeZIP}},
		func(ctx context.Context, in *RunID) (*huma.StreamResponse, error) {
			return s.download(ctx, &exportQuery{RunID: *in, Format: "zip"})
		})
	handle(s, route{id: "export-run", pattern: "GET /api/runs/{id}/export/{format}", summary: "Download a run in a format, or as a flow", types: []string{typeOpaque}}, s.download)
	handle(s, route{id: "get-guide", pattern: "GET /api/runs/{id}/guide", summary: "Show a run's guide", types: []string{typeHTML}},
		func(ctx context.Context, in *RunID) (*huma.StreamResponse, error) {
			content, err := s.export(ctx, exportQuery{RunID: *in, Format: "html"})
			return inline(typeHTML, content), err
		})
}

func (s *server) download(ctx context.Context, in *exportQuery) (*huma.StreamResponse, error) {
	content, err := s.export(ctx, *in)
	if err != nil {
		return nil, err
	}
	name, err := s.Client.FileName(ctx, in.ID, in.options())
	return attachment(name+formats[in.Format].suffix, formats[in.Format].mediaType, content), err
}

func (s *server) export(ctx context.Context, in exportQuery) ([]byte, error) {
	if _, err := s.Queue.Ended(ctx, in.ID); err != nil {
		return nil, err
	}
	if in.Format == "flow" {
		flow, err := s.Client.Flow(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return flow.Encode()
	}
	select {
	case s.exporting <- struct{}{}:
		defer func() { <-s.exporting }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	folder, err := os.MkdirTemp("", "errand-export-")
	if err != nil {
		return nil, fmt.Errorf("could not export run %s: %w; free some space or set TMPDIR", in.ID, err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	f := formats[in.Format]
	path := filepath.Join(folder, in.ID+f.suffix)
	if f.part != "" {
		path = filepath.Join(folder, f.part)
	}
	if err := s.Client.Export(ctx, in.ID, in.Format, path, in.options()); err != nil {
		// The folder is the server's own business.
		p := s.explain(ctx, err)
		p.Message = strings.ReplaceAll(p.Message, folder+string(filepath.Separator), "")
		return nil, p
	}
	if f.part == "" {
		return os.ReadFile(path)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err = errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
	return packed.Bytes(), err
}
