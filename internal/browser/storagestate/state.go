// Package storagestate holds what keeps a user signed in, as plain values: cookies, web storage and IndexedDB.
// It merges the changes of runs that overlap, and reads and writes Playwright's storage state.
package storagestate

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// version 1 had no databases, and reads as it is.
const version = 2

// DatabaseLimit is the most bytes that one IndexedDB database may take as JSON. A larger one is a cache, and is not kept.
const DatabaseLimit = 5 << 20

// State is one site's sign-in. The zero value is that of someone who has never been there.
type State struct {
	// Began is when someone last signed in, in Unix nanoseconds. It tells one sign-in from the next.
	Began   int64             `json:"began,omitempty"`
	Cookies []Cookie          `json:"cookies"`
	Origins map[string]Origin `json:"origins"`
	// Secrets are those of the user's that the site has put in the above, and that an export must leave out.
	Secrets []string `json:"secrets,omitempty"`
}

// Cookie has the protocol's names, and is ours so that the stored form cannot change with a library.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, and -1 for the length of a session.
	Expires   float64   `json:"expires"`
	HTTPOnly  bool      `json:"httpOnly"`
	Secure    bool      `json:"secure"`
	SameSite  string    `json:"sameSite,omitempty"`
	Partition Partition `json:"partitionKey,omitzero"`
}

// Partition confines a cookie to the pages of one site.
type Partition struct {
	Site      string `json:"topLevelSite"`
	CrossSite bool   `json:"hasCrossSiteAncestor"`
}

func (c Cookie) expired(now time.Time) bool { return c.Expires > 0 && c.Expires <= float64(now.Unix()) }

// Item is a key of web storage, and its value.
type Item = [2]string

// Origin is what the pages of one origin have stored.
type Origin struct {
	Local     []Item     `json:"local"`
	Session   []Item     `json:"session"`
	Databases []Database `json:"databases,omitempty"`
}

// Empty reports whether they have stored nothing.
func (o Origin) Empty() bool { return len(o.Local)+len(o.Session)+len(o.Databases) == 0 }

// Empty reports whether there is nothing to keep.
func (s State) Empty() bool { return len(s.Cookies)+len(s.Origins) == 0 }

// Encode returns the stored form.
func (s State) Encode() ([]byte, error) {
	return json.Marshal(struct {
		Version int `json:"version"`
		State
	}{version, s})
}

// Decode reads the stored form, of this errand or an earlier one.
func Decode(data []byte) (State, error) {
	var stored struct {
		Version int `json:"version"`
		State
	}
	// The version is read even when the rest has another shape.
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > version:
		return State{}, fmt.Errorf("it has format %d, and this errand reads up to %d; upgrade errand", stored.Version, version)
	case err != nil:
		return State{}, fmt.Errorf("it is damaged (%w)", err)
	}
	return stored.State, nil
}

// Without returns the state less every cookie, item and record whose text holds a secret.
func (s State) Without(holdsSecret func(text string) bool) State {
	item := func(i Item) bool { return holdsSecret(i[0] + " " + i[1]) }
	record := func(r Record) bool {
		return holdsSecret(fmt.Sprintf("%s%s %s%s", r.Key, r.KeyEncoded, r.Value, r.ValueEncoded))
	}
	clean := State{Began: s.Began, Origins: map[string]Origin{}}
	clean.Cookies = except(s.Cookies, func(c Cookie) bool { return item(Item{c.Name, c.Value}) })
	for name, o := range s.Origins {
		o = Origin{except(o.Local, item), except(o.Session, item), slices.Clone(o.Databases)}
		for i := range o.Databases {
			stores := slices.Clone(o.Databases[i].Stores)
			for j := range stores {
				stores[j].Records = except(stores[j].Records, record)
			}
			o.Databases[i].Stores = stores
		}
		if !o.Empty() {
			clean.Origins[name] = o
		}
	}
	return clean
}

// Holds reports whether any cookie, item or record passes the test of Without.
func (s State) Holds(test func(text string) bool) (holds bool) {
	s.Without(func(text string) bool { holds = holds || test(text); return false })
	return holds
}

func except[T any](all []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), unwanted)
}
