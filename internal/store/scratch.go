package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// The browser writes downloads, and the recorder its stream, to a folder on this machine.
// In a home that is the run's own. With a shared store it is scratch, and the files are copied.

// copyEvery bounds what is lost of a recording when its machine dies.
const copyEvery = 5 * time.Second

func (s *Store) scratchRoot() string { return filepath.Join(s.home, "scratch") }

// acquire makes the writer's folder, and has its run read as live.
func (w *Writer) acquire() (err error) {
	s := w.store
	if w.folder = s.folder(w.ID); s.shared() {
		w.folder = filepath.Join(s.scratchRoot(), fmt.Sprint(w.ID, ".", w.attempt))
	}
	if err := os.MkdirAll(w.folder, 0o700); err != nil {
		return err
	}
	if !s.shared() {
		return w.lock()
	}
	w.copied = map[string]fs.FileInfo{}
	release := func() {}
	if w.lease = s.leaseOf(w.ID); w.lease == nil {
		if w.lease, err = s.takeLease(w.ctx, "run-"+w.ID); w.lease == nil {
			return cmp.Or(err, ErrClaimed)
		}
		release = w.lease.release
	}
	ctx, stop := context.WithCancel(w.ctx)
	go w.copyRecording(ctx)
	w.release = func() {
		stop()
		w.copying.Lock()
		defer w.copying.Unlock()
		// Whoever started a run on this machine was told where its downloads are.
		if _ = os.Remove(w.RecordingPath()); os.Remove(w.folder) != nil && w.attempt > 0 {
			_ = os.RemoveAll(w.folder)
		}
		release()
	}
	return nil
}

func (w *Writer) copyRecording(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(copyEvery):
			_ = w.copy(ctx, recordingFile) // the last copy tells
		}
	}
}

// Flush puts the recording and the downloads, as they are now, where other machines find them.
func (w *Writer) Flush() error {
	err := w.copy(w.ctx, recordingFile)
	downloads, _ := os.ReadDir(w.downloads()) // there may be none
	for _, file := range downloads {
		err = errors.Join(err, w.copy(w.ctx, downloadsFolder+"/"+file.Name()))
	}
	return w.store.explain(err, "keep the run's files")
}

// copy stores a file of the scratch folder, if it is there and has changed.
func (w *Writer) copy(ctx context.Context, name string) error {
	if !w.store.shared() {
		return nil
	}
	w.copying.Lock()
	defer w.copying.Unlock()
	file, err := os.Open(filepath.Join(w.folder, filepath.FromSlash(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if old := w.copied[name]; err != nil || old != nil && old.Size() == info.Size() && old.ModTime().Equal(info.ModTime()) {
		return err
	}
	if err = w.put(ctx, runKey(w.ID, name), file, info.Size()); err == nil {
		w.copied[name] = info
	}
	return err
}

func (w *Writer) put(ctx context.Context, key string, content io.ReaderAt, size int64) error {
	return w.store.db.retry(ctx, func() error {
		if err := w.Permit(ctx); err != nil {
			return err
		}
		return w.store.files.Put(ctx, key, io.NewSectionReader(content, 0, size), size)
	})
}

// Permit returns nil while the run is this process's to do, and ErrFenced once it may have gone to another.
// In an outage it waits until it knows. A lock on a file cannot be lost, so on one machine it is always nil.
func (w *Writer) Permit(ctx context.Context) error {
	return cmp.Or(w.lease.check(ctx), w.claim.check(ctx))
}

// SweepScratch removes what workers that were killed have left on this machine.
func (s *Store) SweepScratch(ctx context.Context) {
	folders, _ := os.ReadDir(s.scratchRoot()) // there may be none
	for _, folder := range folders {
		id, number, _ := strings.Cut(folder.Name(), ".")
		if attempt, _ := strconv.Atoi(number); attempt > 0 {
			if job, err := s.Job(ctx, id); errors.Is(err, ErrNoJob) || err == nil && job.Attempt > attempt {
				_ = os.RemoveAll(filepath.Join(s.scratchRoot(), folder.Name()))
			}
		}
	}
}
