// Package blob keeps files under keys such as "runs/ID/0001.png", in a folder or in an S3 bucket.
package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// ErrUnavailable is in the chain of an error that may pass if the same is tried later.
var ErrUnavailable = errors.New("it does not answer")

// Store is safe for concurrent use, from any number of processes.
type Store interface {
	// Put keeps a file in place of any with its key. A reader finds the old or the new, never a part.
	Put(ctx context.Context, key string, content io.Reader, size int64) error
	// Open fails with [fs.ErrNotExist] if there is no such file.
	Open(ctx context.Context, key string) (io.ReadCloser, error)
	// List returns the files under a folder, at any depth, in no particular order.
	List(ctx context.Context, folder string) ([]Entry, error)
	// Remove deletes the files under a folder, if there are any.
	Remove(ctx context.Context, folder string) error
	// Create makes the bucket or the folder, unless it is there.
	Create(ctx context.Context) error
	// Locate says where a key's file is, for people.
	Locate(key string) string
}

// Entry is a file in a list.
type Entry struct {
	Key  string
	Size int64
}

// Write is Put for bytes.
func Write(ctx context.Context, s Store, key string, content []byte) error {
	return s.Put(ctx, key, bytes.NewReader(content), int64(len(content)))
}

// Read returns a whole file.
func Read(ctx context.Context, s Store, key string) ([]byte, error) {
	file, err := s.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

// CheckKey keeps a key from naming the whole store, or anything outside it.
func CheckKey(key string) error {
	if !fs.ValidPath(key) || key == "." || strings.ContainsAny(key, "\\\x00") {
		return fmt.Errorf("%q cannot name a file: %w", key, fs.ErrInvalid)
	}
	return nil
}
