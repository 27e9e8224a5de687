package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// withoutLicence are the modules that are known to hold none, as docs/install.md says. Temporal's SDK links this one.
var withoutLicence = []string{"github.com/nexus-rpc/nexus-proto-annotations v0.1.0"}

// notice is the licence texts of one work that the binary holds.
type notice struct{ work, text string }

func render(notices []notice) []byte {
	var text bytes.Buffer
	text.WriteString("errand holds code of the works below, under their own licences.\n")
	for _, n := range notices {
		fmt.Fprintf(&text, "\n%s\n%s\n%[1]s\n%[3]s", strings.Repeat("=", 80), n.work, n.text)
	}
	return text.Bytes()
}

// goNotices covers Go itself, and each module that is linked for the target.
func goNotices(ctx context.Context, t target) ([]notice, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	packages, err := output(t.goCommand(ctx, "list", "-deps", "-f", format, mainPackage))
	if err != nil {
		return nil, err
	}
	toolchain, err := output(t.goCommand(ctx, "env", "GOVERSION", "GOROOT"))
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	// Some systems' packages keep Go's licence beside its root.
	if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
		root = filepath.Dir(root)
	}
	return noticesOf(fmt.Sprintf("Go %s\t%s\t%[2]s\n%s", strings.TrimPrefix(version, "go"), root, packages))
}

// noticesOf takes a line for each package: its work, the work's folder and its own.
// Any folder from the one to the other can have a licence, as copied code keeps its own.
func noticesOf(packages string) (notices []notice, err error) {
	folders := map[string][]string{}
	for line := range strings.Lines(packages) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 {
			for folder := fields[2]; len(folder) >= len(fields[1]); folder = filepath.Dir(folder) {
				folders[fields[0]] = append(folders[fields[0]], folder)
			}
		}
	}
	for _, work := range slices.Sorted(maps.Keys(folders)) {
		slices.Sort(folders[work])
		text, err := licencesIn(slices.Compact(folders[work])...)
		if err != nil {
			return nil, err
		}
		if text == "" && slices.Contains(withoutLicence, work) {
			text = "\nThis module holds no licence text.\n"
		} else if text == "" {
			return nil, fmt.Errorf("found no licence of %s in %s; drop it, or look into its terms and add it to withoutLicence", work, folders[work][0])
		}
		notices = append(notices, notice{work, text})
	}
	return notices, nil
}

var licenceName = regexp.MustCompile(`(?i)^([\w]+[-_.])?(licen[cs]es?|copying|copyright|notices?|patents)([-_.].*)?$`)

// licencesIn names each file by its path from the first folder.
func licencesIn(folders ...string) (string, error) {
	var text strings.Builder
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			content, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&text, "\n-- %s --\n%s\n", filepath.ToSlash(path[len(folders[0])+1:]), bytes.TrimRight(content, " \r\n"))
		}
	}
	return text.String(), nil
}
