package suite

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/weburl"
)

var (
	//go:embed template/project.yaml
	projectTemplate string
	//go:embed template/home.yaml
	firstTest []byte
)

// Init writes a project's file and a first test, and returns their paths. It replaces no file.
func Init(folder, address, start string) (written []string, err error) {
	if address, err = weburl.Parse(cmp.Or(address, "localhost:3000")); err != nil {
		return nil, engine.Usage(fmt.Errorf("--url: %w", err))
	}
	for _, name := range projectFiles {
		if path := filepath.Join(folder, name); exists(path) {
			return nil, engine.Usage(fmt.Errorf("%s is there already, and is left as it is; edit it, or remove it first", path))
		}
	}
	field := func(name, value string) string {
		line, _ := yaml.Marshal(map[string]string{name: value}) // text can always be written
		return string(line)
	}
	text := strings.Replace(projectTemplate, "url: ADDRESS\n", field("url", address), 1)
	if start != "" {
		text = strings.Replace(text, "# start: npm run dev\n", field("start", start), 1)
	}
	_ = os.MkdirAll(filepath.Join(folder, "tests"), 0o755) // if it cannot be made, writing says so
	if test := filepath.Join(folder, "tests", "home.yaml"); !exists(test) {
		if err := disk.WriteOutput(test, firstTest); err != nil {
			return nil, engine.Usage(err)
		}
		written = []string{test}
	}
	path := filepath.Join(folder, ProjectFile)
	return append([]string{path}, written...), engine.Usage(disk.WriteOutput(path, []byte(text)))
}
