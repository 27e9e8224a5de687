package mcp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/engine"
)

func isFlowFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

// locate returns the full path of a flow's file, which must be within the folder, also by way of links.
func (s *Server) locate(name string) (string, error) {
	if s.options.Access.Folder == "" {
		return "", errors.New(`this server has no folder for flows; keep one by giving finish vars, and run it by its run's id, or have the user start errand with --files FOLDER`)
	}
	if !isFlowFile(name) {
		return "", fmt.Errorf("the flow %q must be a path that ends in .yaml", name)
	}
	folder, err := filepath.Abs(s.options.Access.Folder)
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", fmt.Errorf("could not open the folder for flows: %w", err)
	}
	defer func() { _ = root.Close() }()
	within := filepath.Clean(name)
	if filepath.IsAbs(name) {
		within, _ = filepath.Rel(folder, name) // "" is not local
	}
	if _, err := root.Stat(within); !filepath.IsLocal(within) || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the flow %q is not within %s; give a path from there", name, folder)
	}
	return filepath.Join(folder, within), nil
}

// destination checks, before the work is done, that a flow can be written under a name. Without a name it is "".
func (s *Server) destination(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	path, err := s.locate(name)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if _, err := engine.LoadFlow(path); err != nil {
			return "", fmt.Errorf("%s is there already and is no flow; choose another name", name)
		}
	}
	return path, nil
}

// flow returns that of a file or of a run.
func (s *Server) flow(ctx context.Context, name string) (flow engine.Flow, err error) {
	switch {
	case name == "" || name == "last": // the last run may be another session's
		return flow, errors.New("give flow: a .yaml path, or the id of a run that succeeded")
	case strings.ContainsAny(name, `./\`):
		if name, err = s.locate(name); err == nil {
			flow, err = engine.LoadFlow(name)
		}
	default:
		flow, err = s.options.Client.Flow(ctx, name)
	}
	return flow, err
}
