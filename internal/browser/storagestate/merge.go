package storagestate

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Change is what one run did to a sign-in.
type Change struct {
	// Loaded is the state that the run began with, and Left the one that it ended with.
	Loaded, Left State
}

// SignedIn reports whether the run made a sign-in of its own.
func (c Change) SignedIn() bool { return c.Left.Began != c.Loaded.Began }

// Onto makes the change to what is saved now, which other runs may have changed meanwhile, and reports whether that
// altered it. What the run left as it found it stays as it is saved. Where both have changed one cookie, item or
// record, a new sign-in wins, then a removal, and then this run.
func (c Change) Onto(saved State, now time.Time) (State, bool) {
	m := &merger{signedIn: c.SignedIn(), outdated: saved.Began != c.Loaded.Began}
	merged := State{Began: saved.Began, Origins: map[string]Origin{}}
	merged.Secrets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(saved.Secrets, c.Left.Secrets))))
	merged.Cookies = m.cookies(c.Loaded.Cookies, c.Left.Cookies, saved.Cookies, now)
	for _, origins := range []map[string]Origin{saved.Origins, c.Left.Origins} {
		for name := range origins {
			if _, done := merged.Origins[name]; !done {
				merged.Origins[name] = m.origin(c.Loaded.Origins[name], c.Left.Origins[name], saved.Origins[name])
			}
		}
	}
	maps.DeleteFunc(merged.Origins, func(_ string, o Origin) bool { return o.Empty() })
	if m.signedIn && m.altered {
		merged.Began = c.Left.Began
	}
	return merged, m.altered
}

type merger struct {
	// signedIn says that this run made a sign-in, and outdated that another has since this one loaded its own.
	signedIn, outdated bool
	altered            bool
}

// entry returns a thing's key among its like, and its content, which is never "".
type entry[T any] func(T) (key, content string)

func contents[T any](all []T, describe entry[T]) (keys []string, byKey map[string]string) {
	byKey = make(map[string]string, len(all))
	for _, one := range all {
		key, content := describe(one)
		keys, byKey[key] = append(keys, key), content
	}
	return keys, byKey
}

// merge keeps the order of saved, and adds to its end.
func merge[T any](m *merger, loaded, left, saved []T, describe entry[T]) []T {
	_, was := contents(loaded, describe)
	ourKeys, ours := contents(left, describe)
	theirKeys, theirs := contents(saved, describe)
	wins := func(key string) bool {
		changed := ours[key] != was[key] && ours[key] != theirs[key]
		contested := theirs[key] != was[key]
		won := changed && (!contested || m.signedIn || !m.outdated && theirs[key] != "")
		m.altered = m.altered || won
		return won
	}
	places := make(map[string]int, len(left))
	for at, key := range ourKeys {
		places[key] = at
	}
	merged := []T{}
	for at, key := range theirKeys {
		if !wins(key) {
			merged = append(merged, saved[at])
		} else if place, kept := places[key]; kept {
			merged = append(merged, left[place])
		}
	}
	for at, key := range ourKeys {
		if theirs[key] == "" && wins(key) {
			merged = append(merged, left[at])
		}
	}
	return merged
}

func cookieEntry(c Cookie) (key, content string) {
	return fmt.Sprintf("%q %q %q %v", c.Name, c.Domain, c.Path, c.Partition), "=" + c.Value
}

// cookies go by their values, so that a run which was only given more time with a token cannot bring it back.
func (m *merger) cookies(loaded, left, saved []Cookie, now time.Time) []Cookie {
	// One that has run out was not removed by anyone.
	live := func(all []Cookie) []Cookie { return except(all, func(c Cookie) bool { return c.expired(now) }) }
	merged := merge(m, live(loaded), live(left), live(saved), cookieEntry)
	for i, kept := range merged {
		for _, ours := range left {
			same := ours.Name == kept.Name && ours.Value == kept.Value && ours.Domain == kept.Domain && ours.Path == kept.Path
			if same && ours.Expires > max(kept.Expires, 0)+1 {
				merged[i].Expires, m.altered = ours.Expires, true
			}
		}
	}
	return merged
}

func (m *merger) origin(loaded, left, saved Origin) Origin {
	item := func(i Item) (key, content string) { return i[0], "=" + i[1] }
	return Origin{
		Local:     merge(m, loaded.Local, left.Local, saved.Local, item),
		Session:   merge(m, loaded.Session, left.Session, saved.Session, item),
		Databases: m.databases(loaded.Databases, left.Databases, saved.Databases),
	}
}

// databases are merged by the record while they have one schema, and otherwise whole.
func (m *merger) databases(loaded, left, saved []Database) []Database {
	var merged []Database
	for _, theirs := range saved {
		named := func(d Database) bool { return d.Name == theirs.Name }
		alike := func(d Database) bool { return named(d) && d.schema() == theirs.schema() }
		ours, was := slices.IndexFunc(left, alike), slices.IndexFunc(loaded, alike)
		if ours < 0 || was < 0 && slices.ContainsFunc(loaded, named) {
			continue
		}
		theirs.Stores = slices.Clone(theirs.Stores)
		for i, store := range theirs.Stores {
			var before []Record
			if was >= 0 {
				before = loaded[was].Stores[i].Records
			}
			theirs.Stores[i].Records = merge(m, before, left[ours].Stores[i].Records, store.Records, store.entry)
		}
		merged = append(merged, theirs)
	}
	rest := func(all []Database) []Database {
		return except(all, func(d Database) bool {
			return slices.ContainsFunc(merged, func(done Database) bool { return done.Name == d.Name })
		})
	}
	return append(merged, merge(m, rest(loaded), rest(left), rest(saved), Database.entry)...)
}

func (s Store) entry(r Record) (key, content string) { return s.keyOf(r), r.content() }

func (d Database) entry() (key, content string) {
	digest := sha256.New()
	for _, s := range d.Stores {
		_, records := contents(s.Records, s.entry)
		_, _ = fmt.Fprint(digest, records) // in the order of their keys
	}
	return d.Name, fmt.Sprintf("%s %x", d.schema(), digest.Sum(nil))
}
