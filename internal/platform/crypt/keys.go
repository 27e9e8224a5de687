package crypt

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/errand/errand/internal/platform/disk"
)

// ShortestKey is the least length of a key that the user gives. It is not stretched, so it must not be a password.
const ShortestKey = 32

// Keys finds the key when it is first needed. It is safe for concurrent use.
type Keys struct {
	home string

	mu     sync.Mutex
	places []*place
}

// place is where a key may be. Its read returns "" if there is none, and its write is nil if errand cannot put one there.
type place struct {
	name  string
	read  func() (key, error)
	write func(key) error

	asked bool
	held  key
}

// New returns the keys of a home: the OS keyring's, else the setting, else a file that only its owner can read.
func New(home, setting string) *Keys {
	if absolute, err := filepath.Abs(home); err == nil {
		home = absolute
	}
	return &Keys{home: home, places: []*place{keyringPlace(home), settingPlace(setting), filePlace(filepath.Join(home, "key"))}}
}

// Shared returns keys that are the setting alone, for data that other machines must open.
func Shared(setting string) *Keys { return &Keys{places: []*place{settingPlace(setting)}} }

// Place says where the key is, or returns "" if there is none yet.
func (k *Keys) Place() (string, error) {
	_, found, err := k.find(func(key) bool { return true })
	if found == nil {
		return "", err
	}
	return found.name, nil
}

func settingPlace(setting string) *place {
	return &place{name: "ERRAND_KEY", read: func() (key, error) { return key(setting), nil }}
}

func filePlace(path string) *place {
	return &place{
		name:  path,
		write: func(fresh key) error { return disk.Replace(path, []byte(fresh+"\n")) },
		read: func() (key, error) {
			content, err := os.ReadFile(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return "", fmt.Errorf("could not read errand's key: %w; make that file yours to read", err)
			}
			return key(strings.TrimSpace(string(content))), nil
		},
	}
}

// find returns the first key that fits. Before it gives up it asks again, as another process may have made one.
func (k *Keys) find(fits func(key) bool) (held key, found *place, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, again := range []bool{false, true} {
		for _, p := range k.places {
			if p.held == "" && p.asked == again {
				if p.held, err = p.read(); err != nil {
					return "", nil, err
				}
				p.asked = true
			}
			if p.held != "" && fits(p.held) {
				return p.held, p, nil
			}
		}
	}
	return "", nil, nil
}

func (k *Keys) current() (key, *place, error) {
	anyKey := func(key) bool { return true }
	if held, found, err := k.find(anyKey); found != nil || err != nil {
		return held, found, err
	}
	if k.home == "" {
		return "", nil, errors.New("there is no key to encrypt with; set ERRAND_KEY, to the same on every machine")
	}
	// Two first runs must not each make a key.
	lock, err := disk.Acquire(filepath.Join(k.home, "key.lock"))
	if err != nil {
		return "", nil, disk.Explain(err, "make a key", k.home, "ERRAND_HOME")
	}
	defer lock.Release()
	for _, p := range k.places {
		if held, found, err := k.find(anyKey); found != nil || err != nil {
			return held, found, err
		}
		if p.write != nil {
			err = p.write(key(rand.Text() + rand.Text()))
		}
	}
	if err != nil {
		return "", nil, disk.Explain(err, "make a key", k.home, "ERRAND_HOME")
	}
	return k.find(anyKey)
}
