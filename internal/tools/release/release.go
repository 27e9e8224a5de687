package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const mainPackage = "./cmd/errand"

type release struct {
	stamp
	scratch string
	// shared are the files of every archive, and scriptNotices those of rrweb.
	shared        []file
	scriptNotices []notice
}

func (r *release) gatherShared(ctx context.Context) (err error) {
	if r.scriptNotices, err = scriptNotices(ctx, filepath.Join(r.scratch, "npm")); err != nil {
		return err
	}
	if r.shared, err = documents(os.DirFS(".")); err != nil {
		return err
	}
	own, err := r.compile(ctx, target{runtime.GOOS, runtime.GOARCH})
	if err != nil {
		return err
	}
	for _, c := range []struct{ shell, name string }{{"bash", "errand.bash"}, {"zsh", "_errand"}, {"fish", "errand.fish"}, {"powershell", "errand.ps1"}} {
		script, err := output(exec.CommandContext(ctx, own, "completion", c.shell))
		if err != nil {
			return err
		}
		r.shared = append(r.shared, file{name: "completions/" + c.name, content: []byte(script)})
	}
	return nil
}

// documents are the README and all that it links to. What trying the examples has left among them stays out.
func documents(root fs.FS) (files []file, err error) {
	names := []string{"README.md", "CHANGELOG.md", "LICENSE", ".env.example", "Dockerfile", "compose.yaml", "examples/README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/pictures/*", "examples/flows/*.yaml", "examples/flows/*.csv", "examples/*/main.go"} {
		found, _ := fs.Glob(root, pattern) // the patterns are valid
		names = append(names, found...)
	}
	for _, name := range names {
		content, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, content: content})
	}
	return files, nil
}

// compile returns the binary's path. Asked again, go finds it up to date.
func (r *release) compile(ctx context.Context, t target) (string, error) {
	binary := filepath.Join(r.scratch, t.os, t.arch, t.program())
	_, err := output(t.goCommand(ctx, "build", "-trimpath", "-ldflags="+r.linkerFlags(), "-o", binary, mainPackage))
	return binary, err
}

func (r *release) archive(ctx context.Context, t target) (name string, content []byte, err error) {
	built, err := r.compile(ctx, t)
	if err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(built)
	if err != nil {
		return "", nil, err
	}
	notices, err := goNotices(ctx, t)
	if err != nil {
		return "", nil, err
	}
	files := slices.Concat([]file{
		{name: t.program(), content: binary, executable: true},
		{name: "THIRD_PARTY_NOTICES.txt", content: render(slices.Concat(notices, r.scriptNotices))},
	}, r.shared)
	folder := fmt.Sprintf("errand_%s_%s_%s", strings.TrimPrefix(r.version, "v"), t.os, t.arch)
	for i := range files {
		files[i].name = path.Join(folder, files[i].name)
	}
	if t.os == "windows" {
		content, err = zipOf(files, r.time)
		return folder + ".zip", content, err
	}
	content, err = tarOf(files, r.time)
	return folder + ".tar.gz", content, err
}
