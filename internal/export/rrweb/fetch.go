package rrweb

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
)

// Notice goes wherever the scripts do. Their packages name the licence, and hold no copy of it.
const Notice = "@rrweb/record and @rrweb/replay " + Version + ", by the contributors to https://github.com/rrweb-io/rrweb.\n" +
	"MIT licence: https://github.com/rrweb-io/rrweb/blob/master/LICENSE\n"

// Fetch puts the pinned scripts in a folder, unless they are there. It uses the
// npm client, so that the user's registry, proxy and cache apply, and runs none of the packages' code.
func Fetch(ctx context.Context, folder string) error {
	if _, err := load(os.DirFS(folder), folder); err == nil {
		return nil
	}
	if err := fetch(ctx, folder); err != nil {
		return fmt.Errorf("could not fetch rrweb %s: %w", Version, err)
	}
	return nil
}

func fetch(ctx context.Context, folder string) error {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return fmt.Errorf("%w; install Node.js, which has npm, and try again", err)
	}
	staging, err := os.MkdirTemp("", "errand-rrweb-")
	if err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder that you can write to", err)
	}
	defer func() { _ = os.RemoveAll(staging) }()
	pack := exec.CommandContext(ctx, npm, "pack", "--ignore-scripts", "--loglevel=error", recorder.pinned(), replayer.pinned())
	pack.Dir = staging
	if output, err := pack.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
		return fmt.Errorf("npm pack failed (%w) and said %q; check that npm can reach its registry", err, first)
	}
	files := map[string][]byte{"NOTICE": []byte(Notice)}
	for _, s := range []script{recorder, replayer} {
		if files[s.file], err = s.unpack(staging); err != nil {
			return fmt.Errorf("%s from npm is not the pinned package (%w); check which registry npm uses", s.pinned(), err)
		}
	}
	for name, content := range files {
		if err := disk.Replace(filepath.Join(folder, name), content); err != nil {
			return fmt.Errorf("%w; check that you can write to %s", err, folder)
		}
	}
	return nil
}

func (s script) pinned() string { return s.npmPackage + "@" + Version }

// unpack reads the script out of the archive that npm left in the folder, and checks its hash.
func (s script) unpack(folder string) ([]byte, error) {
	name := strings.NewReplacer("@", "-", "/", "-").Replace(s.pinned()[1:]) + ".tgz"
	packed, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(plain); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s: %w", s.file, err)
		}
		if header.Name != "package/umd/"+s.file {
			continue
		}
		const ample = 4 << 20
		content, err := io.ReadAll(io.LimitReader(archive, ample))
		if err == nil && digest(content) != s.sha256 {
			err = fmt.Errorf("%s has the SHA-256 %s, not %s", s.file, digest(content), s.sha256)
		}
		return content, err
	}
}
