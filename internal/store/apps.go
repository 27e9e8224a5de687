package store

import (
	"context"
	"encoding/json"

	"github.com/errand/errand/internal/store/apps"
)

const appsNote = "apps"

// Apps is where the user's own apps are kept.
func (s *Store) Apps() apps.Storage {
	if s.shared() {
		return sharedApps{s}
	}
	return apps.Home(s.home)
}

type sharedApps struct{ store *Store }

func (a sharedApps) read() (note string, own apps.List, err error) {
	if note, err = a.store.Note(context.Background(), appsNote); note != "" {
		err = a.store.explain(json.Unmarshal([]byte(note), &own), "read the apps")
	}
	return note, own, err
}

func (a sharedApps) Own() (apps.List, error) {
	_, own, err := a.read()
	return own, err
}

// Change starts over if another machine was faster.
func (a sharedApps) Change(edit func(apps.List) (apps.List, error)) error {
	for {
		old, own, err := a.read()
		if err == nil {
			own, err = edit(own)
		}
		if err != nil {
			return err
		}
		edited, _ := json.Marshal(own) // it is all text
		swapped, err := changed(a.store.db.ExecContext(context.Background(), `INSERT INTO notes (key, value) VALUES ($1, $2)
			ON CONFLICT (key) DO UPDATE SET value = $2 WHERE notes.value IN ($2, $3)`, appsNote, string(edited), old))
		if swapped || err != nil {
			return a.store.explain(err, "save the list of apps")
		}
	}
}
