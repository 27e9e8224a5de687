package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/export/rrweb"
)

// scriptNotices covers rrweb and all that it depends on, as its scripts are bundles. None of the packages' code is run.
func scriptNotices(ctx context.Context, folder string) ([]notice, error) {
	install := exec.CommandContext(ctx, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--package-lock", "--prefix", folder,
		"@rrweb/record@"+rrweb.Version, "@rrweb/replay@"+rrweb.Version)
	if _, err := output(install); err != nil {
		return nil, fmt.Errorf("could not fetch the licences of rrweb, which takes npm and its registry: %w", err)
	}
	var lock struct {
		Packages map[string]struct{ License string }
	}
	content, err := os.ReadFile(filepath.Join(folder, "package-lock.json"))
	if err == nil {
		err = json.Unmarshal(content, &lock)
	}
	if err != nil {
		return nil, fmt.Errorf("could not read what npm installed: %w; use npm 7 or later", err)
	}

	// rrweb's own packages name the MIT licence and hold no copy of it. errand's has the same terms.
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	const opening = "Permission is hereby granted"
	_, terms, _ := strings.Cut(string(own), opening)
	notices := []notice{{"rrweb " + rrweb.Version, "\n" + rrweb.Notice + "\nCopyright (c) the contributors to rrweb\n\n" + opening + terms}}

	delete(lock.Packages, "")
	for _, path := range slices.Sorted(maps.Keys(lock.Packages)) {
		_, name, found := strings.Cut(path, "node_modules/")
		if isOwn := strings.HasPrefix(strings.TrimPrefix(name, "@"), "rr") && lock.Packages[path].License == "MIT"; isOwn || !found {
			continue
		}
		text, err := licencesIn(filepath.Join(folder, path))
		if err != nil {
			return nil, err
		} else if text == "" {
			return nil, fmt.Errorf("found no licence of %s, on which rrweb depends; it may not be shipped without one", name)
		}
		notices = append(notices, notice{name + ", on which rrweb depends", text})
	}
	return notices, nil
}
