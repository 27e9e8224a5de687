package planner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Flow returns the full path, with no link in it, of a flow that a step calls. Its name is from a folder, or with "" from the run's own.
func (r Access) Flow(name, folder string) (string, error) {
	if r.Confined {
		return r.confinedFlow(name, folder)
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(name), "~/") {
		name = filepath.Join(home, name[2:])
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	// Whoever reads a file that is missing says so.
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	return filepath.Abs(name)
}

// confinedFlow says the same of a file outside the server's folder whether or not it exists.
func (r Access) confinedFlow(name, folder string) (string, error) {
	if r.Folder == "" {
		return "", fmt.Errorf("could not run %s: this server lends no files; start it with --files FOLDER, or put the flow's steps in the task", name)
	}
	within := filepath.Join(folder, name)
	if filepath.IsAbs(name) {
		within = name
	}
	root, _ := filepath.Abs(r.Folder)
	resolved, _ := filepath.EvalSymlinks(root)
	for _, base := range []string{root, resolved} {
		if rel, err := filepath.Rel(base, within); err == nil && filepath.IsAbs(within) && filepath.IsLocal(rel) {
			within = rel
		}
	}
	path, err := r.confinedFile(within)
	if err != nil {
		return "", fmt.Errorf("there is no flow %q in the server's --files folder, which lends no hidden file and none outside it; give its path from there", name)
	}
	return path, nil
}
