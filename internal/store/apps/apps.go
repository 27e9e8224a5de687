// Package apps knows where a task starts that says "in Linear": a list of
// names and addresses, which the user can extend and overrule.
package apps

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/textfile"
	"github.com/errand/errand/internal/platform/weburl"
)

const (
	fileName    = "apps.json"
	fileVersion = 1
)

// App is a name for an address.
type App struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	// Own says that the user added it.
	Own bool `json:"own,omitempty"`
}

// List is the known apps, by name.
type List []App

type file struct {
	Version int  `json:"version"`
	Apps    List `json:"apps"`
}

// Storage keeps the apps that the user added.
type Storage interface {
	Own() (List, error)
	// Change loses no other change that is made at the same time.
	Change(edit func(List) (List, error)) error
}

// Home is the storage in this home folder.
type Home string

// Load returns the user's apps, and the built-in ones that they do not replace.
func Load(storage Storage) (List, error) {
	list, err := storage.Own()
	if err != nil {
		return nil, err
	}
	for i := range list {
		list[i].Own = true
	}
	for _, app := range builtIn {
		if _, replaced := list.Named(app.Name); !replaced {
			list = append(list, app)
		}
	}
	slices.SortFunc(list, func(a, b App) int { return strings.Compare(key(a.Name), key(b.Name)) })
	return list, nil
}

// Names lists the apps' names.
func (l List) Names() []string {
	names := make([]string, len(l))
	for i, app := range l {
		names[i] = app.Name
	}
	return names
}

// Named returns the app of this name, whatever its case and spacing.
func (l List) Named(name string) (App, bool) {
	if i := slices.IndexFunc(l, func(app App) bool { return key(app.Name) == key(name) }); i >= 0 {
		return l[i], true
	}
	return App{}, false
}

// At returns the app that an address belongs to. Of several on one host, it is
// the one whose own address is the longest start of this one.
func (l List) At(address string) (App, bool) {
	host, path := split(address)
	var best App
	bestScore := -1
	for _, app := range l {
		appHost, appPath := split(app.URL)
		score := 0
		if strings.HasPrefix(path, appPath) {
			score = len(appPath)
		}
		if host != "" && appHost == host && (score > bestScore || score == bestScore && app.Own && !best.Own) {
			best, bestScore = app, score
		}
	}
	return best, bestScore >= 0
}

// Host is an address's host and port, as a name for a site that is no known app.
func Host(address string) string {
	host, _ := split(address)
	return host
}

func split(address string) (host, path string) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", ""
	}
	host = strings.TrimPrefix(strings.ToLower(parsed.Host), "www.")
	host = strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return host, strings.TrimSuffix(parsed.Path, "/") + "/"
}

func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Add gives a name to an address, in place of any that it had.
func Add(storage Storage, name, address string) (App, error) {
	name = strings.Join(strings.Fields(name), " ")
	if key(name) == "" || strings.Contains(name, "://") {
		return App{}, fmt.Errorf(`%q cannot be an app's name; give the name and then the address, as in "errand apps add Linear https://linear.app/acme"`, name)
	}
	address, err := weburl.Parse(address)
	if err != nil {
		return App{}, err
	}
	if known, ok := List(builtIn).Named(name); ok {
		name = known.Name
	}
	app := App{Name: name, URL: address}
	return app, storage.Change(func(own List) (List, error) { return append(own.without(name), app), nil })
}

// Remove forgets one of the user's apps. A built-in one of that name returns.
func Remove(storage Storage, name string) error {
	return storage.Change(func(own List) (List, error) {
		if _, ok := own.Named(name); !ok {
			return nil, fmt.Errorf(`could not remove %q: it is not an app that you added; "errand apps" marks those`, name)
		}
		return own.without(name), nil
	})
}

func (l List) without(name string) List {
	return slices.DeleteFunc(l, func(app App) bool { return key(app.Name) == key(name) })
}

// Change implements [Storage].
func (h Home) Change(edit func(List) (List, error)) error {
	home := string(h)
	explain := func(err error) error { return disk.Explain(err, "save the list of apps", home, "ERRAND_HOME") }
	if err := os.MkdirAll(home, 0o700); err != nil {
		return explain(err)
	}
	lock, err := disk.Acquire(filepath.Join(home, fileName+".lock"))
	if err != nil {
		return explain(err)
	}
	defer lock.Release()
	own, err := h.Own()
	if err != nil {
		return err
	}
	if own, err = edit(own); err != nil {
		return err
	}
	content, err := json.MarshalIndent(file{fileVersion, own}, "", "  ")
	if err != nil {
		return err
	}
	return explain(disk.Replace(filepath.Join(home, fileName), append(content, '\n')))
}

// Own implements [Storage].
func (h Home) Own() (List, error) {
	path := filepath.Join(string(h), fileName)
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var saved file
	err = json.Unmarshal([]byte(text), &saved)
	if saved.Version > fileVersion {
		return nil, fmt.Errorf("%s has version %d, from a newer errand; upgrade errand, or set ERRAND_HOME to another folder", path, saved.Version)
	}
	for i := 0; i < len(saved.Apps) && err == nil; i++ {
		saved.Apps[i].URL, err = weburl.Parse(saved.Apps[i].URL)
	}
	if err != nil {
		return nil, fmt.Errorf("could not read the apps in %s: %w; correct the file, or remove it", path, err)
	}
	return saved.Apps, nil
}
