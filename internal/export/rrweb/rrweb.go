// Package rrweb finds and fetches rrweb's recorder and replayer, which are not
// errand's code and so are not in its repository.
package rrweb

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Version is the pinned release.
const Version = "2.1.6"

// ErrMissing says how to get rrweb.
var ErrMissing = errors.New(`rrweb is not installed; "errand setup" fetches it with npm`)

// script is the one file that errand uses of an npm package.
type script struct{ npmPackage, file, sha256 string }

var (
	recorder = script{"@rrweb/record", "record.min.js", "fde9a5c5c38fc23c9f8d6429b4e74c8996156e1632f132693b68e32509dc92f0"}
	replayer = script{"@rrweb/replay", "replay.min.js", "4ab2043bf8b77f5051c2b912f92feec7c22b9556718b04dddab8fdc09d8acce9"}
)

//go:embed all:packages
var embedded embed.FS

// Scripts are rrweb's two halves, each a UMD module.
type Scripts struct {
	Recorder, Replayer string
	// Place says where they were found.
	Place string
}

// Load returns the scripts that the binary embeds, or else those in the user's cache.
func Load() (Scripts, error) {
	builtIn, _ := fs.Sub(embedded, "packages") // the name is valid
	if scripts, err := load(builtIn, "built in"); err == nil {
		return scripts, nil
	}
	cache, err := Cache()
	if err != nil {
		return Scripts{}, ErrMissing
	}
	return load(os.DirFS(cache), cache)
}

// Cache is the folder that "errand setup" fetches into.
func Cache() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "errand", "rrweb-"+Version), err
}

// load takes a damaged or outdated file for a missing one, as fetching mends both.
func load(folder fs.FS, place string) (Scripts, error) {
	record, _ := fs.ReadFile(folder, recorder.file)
	replay, _ := fs.ReadFile(folder, replayer.file)
	if digest(record) != recorder.sha256 || digest(replay) != replayer.sha256 {
		return Scripts{}, ErrMissing
	}
	return Scripts{Recorder: string(record), Replayer: string(replay), Place: place}, nil
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
