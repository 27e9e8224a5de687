//go:build linux

package main

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed peers
var peerFiles embed.FS

func peerFile(name string) []byte {
	content, err := fs.ReadFile(peerFiles, "peers/"+name)
	if err != nil {
		panic(err)
	}
	return content
}

// cached returns a folder in the user's cache, which install fills the first time. Its name follows from what is pinned.
func cached(name string, pins []byte, install func(folder string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "errand", "bench", fmt.Sprintf("%s-%.4x", name, sha256.Sum256(pins)))
	done := filepath.Join(folder, "installed")
	if _, err := os.Stat(done); err == nil {
		return folder, nil
	}
	fmt.Fprintf(os.Stderr, "Installing into %s\n", folder)
	if err = os.MkdirAll(folder, 0o755); err == nil {
		err = install(folder)
	}
	if err != nil {
		return "", fmt.Errorf("could not install into %s: %w", folder, err)
	}
	return folder, os.WriteFile(done, nil, 0o644)
}

// installPeers fetches the npm packages, and writes the helper and the scripts as JavaScript.
func (b *bench) installPeers(ctx context.Context) (err error) {
	if b.node, err = exec.LookPath("node"); err != nil {
		return fmt.Errorf("the peers and the tokenizer need Node.js and npm; install them: %w", err)
	}
	b.peers, err = cached("npm", peerFile("package-lock.json"), func(folder string) error {
		for _, name := range []string{"package.json", "package-lock.json"} {
			if err := os.WriteFile(filepath.Join(folder, name), peerFile(name), 0o644); err != nil {
				return err
			}
		}
		_, err := output(ctx, exec.CommandContext(ctx, "npm", "ci", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"))
		return err
	})
	if err != nil {
		return err
	}
	if err := os.Symlink(b.module(""), filepath.Join(b.folder, "node_modules")); err != nil {
		return err
	}
	return errors.Join(
		writeJavaScript(filepath.Join(b.folder, "helper.cjs"), string(peerFile("helper.ts"))),
		writeJavaScript(filepath.Join(b.folder, "scripts.cjs"), string(peerFile("scripts.ts"))))
}

func (b *bench) module(path string) string { return filepath.Join(b.peers, "node_modules", path) }

func writeJavaScript(path, typeScript string) error {
	result := api.Transform(typeScript, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatCommonJS})
	if len(result.Errors) > 0 {
		return fmt.Errorf("could not compile %s: %s", path, result.Errors[0].Text)
	}
	return os.WriteFile(path, result.Code, 0o600)
}

func (b *bench) startHelper(w workplace) (*server, error) {
	return startServer(w, b.node, filepath.Join(b.folder, "helper.cjs"))
}

// tokens counts a text in o200k_base.
func (b *bench) tokens(ctx context.Context, text string) (float64, error) {
	if b.tokenizer == nil {
		w, err := b.workplace(tool{name: "tokenizer"})
		if err != nil {
			return 0, err
		}
		if b.tokenizer, err = b.startHelper(w); err != nil {
			return 0, err
		}
	}
	return call[float64](context.WithoutCancel(ctx), b.tokenizer, "tokens", object{"text": text})
}
