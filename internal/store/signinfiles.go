package store

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
)

// An earlier errand kept each sign-in as a plain file, which starts with this.
const signInHeader = "errand sign-in 1\n"

var signInFileName = regexp.MustCompile(`^([a-z0-9._]*?)(?:_(\d+))?-[0-9a-f]{16}$`)

// TakeInSignInFiles moves those files into a profile, sealed. Names are those that their sites may have.
// A file that is not one of them is left alone.
func (s *Store) TakeInSignInFiles(ctx context.Context, profile string, names func() []string, seal func(SignIn, []byte) ([]byte, error)) error {
	folder := filepath.Join(s.home, "sign-ins")
	if s.shared() || !exists(folder) {
		return nil
	}
	// Without the lock, a slower process could put back what a faster one has taken in and removed.
	lock, err := disk.Acquire(folder + ".lock")
	if err != nil {
		return s.explain(err, "encrypt the sign-ins")
	}
	defer lock.Release()
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return s.explain(err, "encrypt the sign-ins")
	}
	for _, file := range files {
		path := filepath.Join(folder, file.Name())
		if !signInFileName.MatchString(file.Name()) {
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return s.explain(err, "read the sign-in "+path)
		}
		state, ours := bytes.CutPrefix(content, []byte(signInHeader))
		if ours {
			in := SignIn{Profile: profile, ID: file.Name(), Site: siteOf(file.Name(), names())}
			if in.Sealed, err = seal(in, state); err != nil {
				return err
			}
			if _, err := s.SwapSignIn(ctx, in); err != nil {
				return err
			}
		}
		// A power cut can leave an empty file.
		if ours || len(content) == 0 {
			if err := os.Remove(path); err != nil {
				return s.explain(err, "remove the plain sign-in "+path)
			}
		}
	}
	_ = os.Remove(folder) // if it is empty
	return nil
}

// siteOf finds the name that a file's was made from. Failing that, the file's serves until the sign-in is next saved.
func siteOf(id string, names []string) string {
	parts := signInFileName.FindStringSubmatch(id)
	host := strings.ReplaceAll(parts[1], "_", "-")
	for _, site := range append(names, host, host+":"+parts[2], host+"-"+parts[2]) {
		if SignInID(site) == id {
			return site
		}
	}
	return id
}
