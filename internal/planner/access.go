package planner

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Access is what a run may use of the machine that it is on. The zero value is all that its user can.
type Access struct {
	// Confined is for a task that came from elsewhere. It opens no file as a page, and uploads only from Folder, if there is one.
	Confined bool
	Folder   string
	// Search has folders in which a run that is not confined looks for a file, before the working folder.
	Search []string
	// Port is errand's own on this machine, where a run could read other runs and give itself approvals.
	Port string
}

// File returns the full path of a file that a step names for uploading.
func (r Access) File(name string) (string, error) {
	if r.Confined {
		return r.confinedFile(name)
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(name), "~/") {
		name = filepath.Join(home, name[2:])
	}
	for _, folder := range r.Search {
		if path := filepath.Join(folder, name); !filepath.IsAbs(name) && isFile(path) {
			return filepath.Abs(path)
		}
	}
	path, _ := filepath.Abs(name)
	if !isFile(path) && r.Search != nil {
		return "", FatalError{Err: fmt.Errorf("there is no file %s to upload; give its path from the folder %s", name, r.Search[0])}
	} else if !isFile(path) {
		return "", FatalError{Err: fmt.Errorf("there is no file %s to upload; give its path from the working folder", path)}
	}
	return path, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// confinedFile says the same of a file outside the folder whether or not it exists.
func (r Access) confinedFile(name string) (string, error) {
	if r.Folder == "" {
		return "", FatalError{Err: fmt.Errorf(`could not upload %q: this server lends no files; start it with --files FOLDER`, name)}
	}
	if strings.Contains("/"+filepath.ToSlash(filepath.Clean(name)), "/.") && filepath.IsLocal(name) {
		return "", FatalError{Err: fmt.Errorf("could not upload %q: --files lends no hidden file, as those hold keys; copy it to another name", name)}
	}
	root, err := os.OpenRoot(r.Folder)
	if err == nil {
		defer func() { _ = root.Close() }()
		// The browser is given its files a line each.
		if info, err := root.Stat(name); err == nil && info.Mode().IsRegular() && !strings.Contains(name, "\n") {
			if path, err := filepath.EvalSymlinks(r.Folder + string(filepath.Separator) + name); err == nil {
				return filepath.Abs(path)
			}
		}
	}
	return "", FatalError{Err: fmt.Errorf("there is no file %q to upload in the server's --files folder; give its path from there", name)}
}

// Open says why an address may not be opened.
func (r Access) Open(address string) error {
	if !r.Confined || address == "" || address == "about:blank" {
		return nil
	}
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return FatalError{Err: fmt.Errorf("could not open %q: a server's runs go to web addresses only; give one with http or https", address)}
	}
	return r.Stay(address)
}

// Stay says why a run may not act on the page at an address.
func (r Access) Stay(address string) error {
	u, err := url.Parse(address)
	if err != nil || r.Port == "" {
		return nil //nolint:nilerr // what is no address is not errand's
	}
	host, port := strings.ToLower(u.Hostname()), u.Port()
	if port == "" && u.Scheme == "http" {
		port = "80"
	}
	if port == r.Port && (host == "localhost" || net.ParseIP(host).IsLoopback() || net.ParseIP(host).IsUnspecified()) {
		return FatalError{Err: errors.New("a run may not use the errand server that does it; give the address of another site")}
	}
	return nil
}
