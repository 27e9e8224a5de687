// Package session keeps a process alive between commands, so that each can go on in the browser where the last one stopped.
//
// A session has a record and a lock in the home folder, and a socket in a temporary folder that only its user can enter.
// The lock alone says whether it is alive: a record can outlive its process, and a process id can be reused.
package session

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
)

// Session is known by its name and by the folder that it was started in. It need not be running.
type Session struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	home   string
}

// Find returns the session that a command in this folder means. That is the folder's own, unless it has none and
// a folder above it, in the same Git repository, has one. Give the folder's full path, with no links in it.
func Find(home, folder, name string) Session {
	for _, candidate := range withinRepository(folder) {
		if s := (Session{name, candidate, home}); exists(s.file(recordFile)) {
			return s
		}
	}
	return Session{name, folder, home}
}

// withinRepository lists a folder and those above it, up to the root of its repository.
func withinRepository(folder string) (folders []string) {
	// Some people keep their whole home folder in Git, which does not make it one project.
	userHome, _ := os.UserHomeDir()
	for above := folder; above != userHome && above != filepath.Dir(above); above = filepath.Dir(above) {
		if folders = append(folders, above); exists(filepath.Join(above, ".git")) {
			return folders
		}
	}
	return []string{folder}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// These are the extensions of a session's files.
const (
	recordFile = ".json"
	// aliveFile is locked by the session's process, and turnFile by a command that starts, joins or closes it.
	aliveFile, turnFile = ".lock", ".turn"
	// logFile is the process's standard error.
	logFile = ".log"
)

func folderIn(home string) string { return filepath.Join(home, "sessions") }

func (s Session) file(extension string) string {
	id := sha256.Sum256([]byte(s.Folder + "\x00" + s.Name))
	return filepath.Join(folderIn(s.home), fmt.Sprintf("%x%s", id[:8], extension))
}

func (s Session) lock(extension string) (lock *disk.Lock, err error) {
	if err = os.MkdirAll(folderIn(s.home), 0o700); err == nil {
		lock, err = disk.Acquire(s.file(extension))
	}
	return lock, disk.Explain(err, "keep the session", s.home, "ERRAND_HOME")
}

func (s Session) alive() bool { return disk.Held(s.file(aliveFile)) }

// record is all that is stored of a session.
type record struct {
	Session
	// Flags outlast the process, so that one such as --allow still holds when the session starts again.
	Flags []string `json:"flags"`
	// PID and Scratch, the folder of the socket, are empty once the process has ended in good order.
	PID     int    `json:"pid,omitempty"`
	Scratch string `json:"scratch,omitempty"`
}

const scratchPrefix = "errand-session-"

func (r record) socket() string { return filepath.Join(r.Scratch, "socket") }

func readRecord(path string) (r record, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, err
}

// record is empty for a session that has none.
func (s Session) record() (record, error) {
	r, err := readRecord(s.file(recordFile))
	if r.Session = s; err != nil && !errors.Is(err, fs.ErrNotExist) {
		return r, fmt.Errorf("could not read %s: %w; remove that file", s.file(recordFile), err)
	}
	return r, nil
}

func (r record) save() error {
	text, _ := json.Marshal(r) // it holds only text and a number
	return disk.Explain(disk.Replace(r.file(recordFile), text), "keep the session", r.home, "ERRAND_HOME")
}

// retire removes what the session's process needed, and the record too unless it has flags.
func (r record) retire() error {
	if strings.HasPrefix(filepath.Base(r.Scratch), scratchPrefix) {
		_ = os.RemoveAll(r.Scratch) // the system clears what is left in its temporary folder
	}
	_ = os.Remove(r.file(logFile)) // Windows keeps one that is open, for the next process to write over
	if r.PID, r.Scratch = 0, ""; len(r.Flags) > 0 {
		return r.save()
	}
	if err := os.Remove(r.file(recordFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// State says whether a session has a process.
type State string

// A session that has Ended is listed only for its flags.
const (
	Running State = "running"
	Ended   State = "ended"
	Crashed State = "crashed"
)

// Info describes a session. PID is 0 unless it is running.
type Info struct {
	Session
	State State    `json:"state"`
	PID   int      `json:"pid"`
	Flags []string `json:"flags"`
}

// List returns the sessions of a home, by folder and name.
func List(home string) ([]Info, error) {
	entries, err := os.ReadDir(folderIn(home))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	list := []Info{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != recordFile {
			continue
		}
		r, err := readRecord(filepath.Join(folderIn(home), entry.Name()))
		if err != nil {
			continue // it has just ended
		}
		r.home = home
		info := Info{Session: r.Session, State: Ended, Flags: append([]string{}, r.Flags...)}
		if r.alive() {
			info.State, info.PID = Running, r.PID
		} else if r.PID != 0 {
			info.State = Crashed
		}
		list = append(list, info)
	}
	slices.SortFunc(list, func(a, b Info) int { return cmp.Or(cmp.Compare(a.Folder, b.Folder), cmp.Compare(a.Name, b.Name)) })
	return list, nil
}
