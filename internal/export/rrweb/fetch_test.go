//go:build unix

package rrweb

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFetchKeepsNothingButThePinnedFiles(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	archive := tar.NewWriter(packer)
	other := filepath.Join(t.TempDir(), "other.tgz")
	err := errors.Join(archive.WriteHeader(&tar.Header{Name: "package/umd/" + recorder.file}), archive.Close(), packer.Close())
	if err = errors.Join(err, os.WriteFile(other, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	for npm, want := range map[string]string{
		"":                     "install Node.js",
		"echo offline; exit 1": `said "offline"`,
		"/bin/cp '" + other + "' rrweb-record-" + Version + ".tgz": "has the SHA-256",
	} {
		bin, folder := t.TempDir(), t.TempDir()
		t.Setenv("PATH", bin)
		if npm != "" {
			if err := os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+npm), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		err := Fetch(t.Context(), folder)
		if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("with npm as %q: %v, and %d files", npm, err, len(left))
		}
	}
}
