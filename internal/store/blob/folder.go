package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/errand/errand/internal/platform/disk"
)

// Folder is a [Store] at this path. Only their owner can read its files.
type Folder string

// Locate returns the file's path.
func (f Folder) Locate(key string) string { return filepath.Join(string(f), filepath.FromSlash(key)) }

// Create implements [Store].
func (f Folder) Create(context.Context) error { return os.MkdirAll(string(f), 0o700) }

// Put implements [Store].
func (f Folder) Put(_ context.Context, key string, content io.Reader, _ int64) error {
	if err := CheckKey(key); err != nil {
		return err
	}
	return disk.ReplaceFrom(f.Locate(key), content)
}

// Open implements [Store].
func (f Folder) Open(_ context.Context, key string) (io.ReadCloser, error) {
	if err := CheckKey(key); err != nil {
		return nil, err
	}
	return os.Open(f.Locate(key))
}

// List implements [Store].
func (f Folder) List(_ context.Context, folder string) (entries []Entry, err error) {
	if err := CheckKey(folder); err != nil {
		return nil, err
	}
	err = fs.WalkDir(os.DirFS(f.Locate(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil && !entry.IsDir() {
			if info, err = entry.Info(); err == nil {
				entries = append(entries, Entry{path.Join(folder, name), info.Size()})
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // it has just gone
		}
		return err
	})
	return entries, err
}

// Remove implements [Store].
func (f Folder) Remove(_ context.Context, folder string) error {
	if err := CheckKey(folder); err != nil {
		return err
	}
	return os.RemoveAll(f.Locate(folder))
}
