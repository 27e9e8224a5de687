package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

const webFolder = "testdata/web"

var installLibraries = sync.OnceValue(func() error {
	lock, err := os.ReadFile(filepath.Join(webFolder, "package-lock.json"))
	if err != nil {
		return err
	}
	stamp := filepath.Join(webFolder, "node_modules", ".installed-lock.json")
	if installed, _ := os.ReadFile(stamp); bytes.Equal(installed, lock) {
		return nil
	}
	install := exec.Command("npm", "ci", "--ignore-scripts")
	install.Dir = webFolder
	if err := execute(install); err != nil {
		return err
	}
	return os.WriteFile(stamp, lock, 0o644)
})

func needLibraries(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil {
		chromiumtest.Skip(t, "this page is made of npm packages, and npm is not on PATH; install Node.js")
	}
	check(t, installLibraries())
}

var bundles sync.Map // entry point → func() (map[string][]byte, error)

// bundle compiles an entry point in testdata/web, once. For radix.tsx it returns /bundles/radix.js
// and, if there are styles, /bundles/radix.css.
func bundle(t *testing.T, entry string) map[string][]byte {
	t.Helper()
	build, _ := bundles.LoadOrStore(entry, sync.OnceValues(func() (map[string][]byte, error) { return compile(entry) }))
	files, err := build.(func() (map[string][]byte, error))()
	check(t, err)
	return files
}

func compile(entry string) (map[string][]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{filepath.Join(webFolder, entry)},
		Bundle:            true,
		Outdir:            scratch, // names the output; nothing is written
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		JSX:               api.JSXAutomatic,
		Conditions:        []string{"style"},
		Loader:            map[string]api.Loader{".woff": api.LoaderDataURL, ".woff2": api.LoaderDataURL, ".ttf": api.LoaderDataURL},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("%s does not compile:\n%s", entry, strings.Join(messages, ""))
	}
	files := map[string][]byte{}
	for _, file := range result.OutputFiles {
		files["/bundles/"+filepath.Base(file.Path)] = file.Contents
	}
	return files, nil
}
