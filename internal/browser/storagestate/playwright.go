package storagestate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// storageState is the file of Playwright's browserContext.storageState().
type storageState struct {
	Cookies []playwrightCookie `json:"cookies"`
	Origins []playwrightOrigin `json:"origins"`
}

type playwrightCookie struct {
	Cookie
	// URL stands for a domain and a path, in a file that someone wrote.
	URL           string `json:"url,omitempty"`
	PartitionSite string `json:"partitionKey,omitempty"`
	CrossSite     *bool  `json:"_crHasCrossSiteAncestor,omitempty"`
}

type playwrightOrigin struct {
	Origin       string           `json:"origin"`
	LocalStorage []playwrightItem `json:"localStorage"`
	IndexedDB    []Database       `json:"indexedDB,omitempty"`
}

type playwrightItem struct {
	Name  *string `json:"name"`
	Value *string `json:"value"`
}

// Playwright returns the state as Playwright's storage state, which has no place for session storage.
func (s State) Playwright() ([]byte, error) {
	file := storageState{Cookies: []playwrightCookie{}, Origins: []playwrightOrigin{}}
	for _, c := range s.Cookies {
		c.SameSite = cmp.Or(c.SameSite, "Lax")
		written := playwrightCookie{Cookie: c, PartitionSite: c.Partition.Site}
		if c.Partition.Site != "" {
			written.CrossSite = &c.Partition.CrossSite
		}
		file.Cookies = append(file.Cookies, written)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Origins)) {
		o := playwrightOrigin{Origin: name, LocalStorage: []playwrightItem{}, IndexedDB: s.Origins[name].Databases}
		for _, item := range s.Origins[name].Local {
			o.LocalStorage = append(o.LocalStorage, playwrightItem{&item[0], &item[1]})
		}
		if len(o.LocalStorage)+len(o.IndexedDB) > 0 {
			file.Origins = append(file.Origins, o)
		}
	}
	text, err := json.MarshalIndent(file, "", "  ")
	return append(text, '\n'), err
}

// FromPlaywright reads a storage state. Its errors quote no value, as any may be a token.
func FromPlaywright(text []byte) (State, error) {
	var file storageState
	if err := json.Unmarshal(text, &file); err != nil {
		return State{}, explain(err, text)
	}
	s := State{Origins: map[string]Origin{}}
	for i, written := range file.Cookies {
		c, err := written.read()
		if err != nil {
			return State{}, fmt.Errorf("cookie %d %w", i+1, err)
		}
		key, _ := cookieEntry(c)
		s.Cookies = append(except(s.Cookies, func(old Cookie) bool { other, _ := cookieEntry(old); return other == key }), c)
	}
	for i, written := range file.Origins {
		name := OriginOf(written.Origin)
		o, err := written.read()
		switch _, twice := s.Origins[name]; {
		case name == "":
			return State{}, fmt.Errorf(`origin %d is not an address such as "https://example.com"`, i+1)
		case twice:
			return State{}, fmt.Errorf("%s is listed twice", name)
		case err != nil:
			return State{}, fmt.Errorf("in %s, %w", name, err)
		case !o.Empty():
			s.Origins[name] = o
		}
	}
	if s.Empty() {
		return State{}, errors.New(`it has no "cookies" and no "origins" with anything in them`)
	}
	return s, nil
}

func explain(err error, text []byte) error {
	line := func(offset int64) int { return bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) + 1 }
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(wrong.Value, " ")
		field := strings.NewReplacer("Cookie.", "", "KeyPaths.", "").Replace(wrong.Field)
		return fmt.Errorf("line %d: %s cannot be a JSON %s", line(wrong.Offset), cmp.Or(field, "a storage state"), found)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", line(broken.Offset), err)
	}
	return err
}

// OriginOf returns the origin of a web address as a browser writes it, or "".
func OriginOf(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" {
		return ""
	}
	usual, web := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	if !web || strings.ContainsAny(u.Host, "%") || strings.Contains(u.Hostname(), ":") != strings.HasPrefix(u.Host, "[") {
		return ""
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(u.Host), ":"+usual), ":")
}

var sameSites = map[string]string{"": "", "unspecified": "", "strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None"}

func (p playwrightCookie) read() (Cookie, error) {
	c := p.Cookie
	if u, err := url.Parse(p.URL); err == nil && c.Domain == "" {
		c.Domain, c.Secure = u.Hostname(), c.Secure || u.Scheme == "https"
		c.Path = cmp.Or(c.Path, u.Path[:strings.LastIndex(u.Path, "/")+1])
	}
	c.Domain, c.Path = strings.ToLower(strings.TrimSpace(c.Domain)), cmp.Or(c.Path, "/")
	if p.PartitionSite != "" {
		c.Partition = Partition{p.PartitionSite, p.CrossSite == nil || *p.CrossSite}
	}
	if c.Expires <= 0 {
		c.Expires = -1
	}
	const year10000 = 253402300800
	var known bool
	switch c.SameSite, known = sameSites[strings.ToLower(c.SameSite)]; {
	case c.Name+c.Value == "":
		return c, errors.New(`has no "name"`)
	case c.Domain == "" || strings.ContainsAny(c.Domain, "/ "):
		return c, errors.New(`has no "domain" such as "example.com"`)
	case !known:
		return c, errors.New(`has a "sameSite" that is not Strict, Lax or None`)
	case c.Expires >= year10000:
		return c, errors.New(`has an "expires" that is not in seconds since 1970`)
	}
	return c, nil
}

func (p playwrightOrigin) read() (o Origin, err error) {
	for i, item := range p.LocalStorage {
		if item.Name == nil || item.Value == nil {
			return o, fmt.Errorf(`item %d of localStorage lacks its "name" or its "value"`, i+1)
		}
		o.Local = append(o.Local, Item{*item.Name, *item.Value})
	}
	for _, d := range p.IndexedDB {
		if err := d.complete(); err != nil {
			return o, fmt.Errorf("the database %q %w", d.Name, err)
		}
		o.Databases = append(o.Databases, d)
	}
	return o, nil
}

// complete checks a database that someone gave us, and gives it the lists that it lacks.
func (d *Database) complete() error {
	d.Stores = append([]Store{}, d.Stores...)
	for i := range d.Stores {
		s := &d.Stores[i]
		s.Indexes, s.Records = append([]Index{}, s.Indexes...), append([]Record{}, s.Records...)
		if slices.ContainsFunc(d.Stores[:i], func(other Store) bool { return other.Name == s.Name }) {
			return fmt.Errorf("has two stores named %q", s.Name)
		}
		if slices.ContainsFunc(s.Indexes, func(index Index) bool { return len(index.list()) == 0 }) {
			return fmt.Errorf(`has an index without a "keyPath" in %q`, s.Name)
		}
		if slices.ContainsFunc(s.Records, func(r Record) bool { return len(s.list())+len(r.Key)+len(r.KeyEncoded) == 0 }) {
			return fmt.Errorf(`has a record without a "key" in %q`, s.Name)
		}
	}
	switch encoded, _ := json.Marshal(d); {
	case d.Version < 1:
		return errors.New(`has no "version"`)
	case len(encoded) > DatabaseLimit:
		return fmt.Errorf("is larger than the %d MB that errand keeps of one", DatabaseLimit>>20)
	}
	return nil
}
