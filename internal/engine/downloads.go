package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/errand/errand/internal/platform/disk"
)

// checkDownloads makes the folder that a request names for its downloads.
func (r Request) checkDownloads() error {
	if r.Downloads == "" {
		return nil
	}
	err := disk.MakeFolder(r.Downloads)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // without the name of the file that was tried
	}
	if err != nil {
		return fmt.Errorf("could not keep downloads in %s: %w; name a folder that you can write to", r.Downloads, err)
	}
	return nil
}

// keepDownloads has them saved in the request's folder, or else with the run.
func (s *Session) keepDownloads(ctx context.Context, request Request, record *record) (err error) {
	folder := request.Downloads
	if folder == "" {
		if folder, err = record.writer.Downloads(); err != nil {
			return err
		}
	}
	return s.window.DownloadTo(ctx, folder)
}
