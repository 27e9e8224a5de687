package rest

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/platform/disk"
)

type dataQuery struct {
	RunID
	Format string `path:"format" enum:"csv,xlsx,json,jsonl"`
}

func (s *server) addData() {
	handle(s, route{id: "download-data", pattern: "GET /api/runs/{id}/data/{format}", summary: "Download the data that a run read, as a table", types: []string{typeOpaque}}, s.data)
}

func (s *server) data(ctx context.Context, in *dataQuery) (*huma.StreamResponse, error) {
	if _, err := s.Queue.Ended(ctx, in.ID); err != nil {
		return nil, err
	}
	result, events, err := s.Client.Journal(ctx, in.ID)
	if err != nil {
		return nil, err
	} else if result.Data == nil {
		return nil, problem(http.StatusNotFound, "run "+in.ID+` has no data; give its task a step such as "Read the table"`)
	}
	name, err := s.Client.FileName(ctx, in.ID, guide.Options{})
	if err != nil {
		return nil, err
	}
	headings := map[string][]string{}
	for _, e := range events {
		if e.Kind == journal.Answered && e.Columns != nil {
			headings[e.Text] = e.Columns
		}
	}
	return tableFile(name, in.Format, func(path string) error {
		_, err := table.WriteData(path, result.Data, headings)
		return err
	})
}

// tableFile answers with the file that write makes.
func tableFile(name, format string, write func(path string) error) (*huma.StreamResponse, error) {
	folder, err := os.MkdirTemp("", "errand-table-")
	if err != nil {
		return nil, fmt.Errorf("could not write the table: %w; free some space or set TMPDIR", err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	name = disk.SafeName(name + "." + format)
	if err := write(filepath.Join(folder, name)); err != nil {
		// The folder is the server's own business.
		return nil, problem(http.StatusBadRequest, strings.ReplaceAll(err.Error(), folder+string(filepath.Separator), ""))
	}
	content, err := os.ReadFile(filepath.Join(folder, name))
	return attachment(name, typeOpaque, content), err
}
