package promise

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/errand/errand"

var source = os.DirFS("../..")

// speakers names, for each way to the outside world, the only packages that may import it.
var speakers = map[string][]string{
	"github.com/chromedp":             {"browser"},
	"github.com/openai":               {"llm/openai"},
	"github.com/anthropics":           {"llm/anthropic"},
	"google.golang.org/genai":         {"llm/gemini"},
	"database/sql":                    {"store", "postgres"},
	"modernc.org/sqlite":              {"store"},
	"github.com/pressly/goose":        {"store"},
	"github.com/jackc":                {"postgres"},
	"github.com/minio":                {"blob"},
	"go.temporal.io":                  {"temporal"},
	"github.com/spf13":                {"cli"},
	"github.com/danielgtaylor/huma":   {"server"},
	"github.com/modelcontextprotocol": {"mcp"},
}

func TestImportsPointDownTheTable(t *testing.T) {
	doc, err := fs.ReadFile(source, "docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range misplaced(orderIn(string(doc)), importsOf(t)) {
		t.Error(fault)
	}
}

func TestAMisplacedImportIsFound(t *testing.T) {
	order := orderIn("## Packages\n\n| `errand` (root) | a |\n| `store`, `llm` (with `script/`) | `not` this |\n\n## Next\n| `later` | b |")
	for want, change := range map[string]map[string][]string{
		"":                            {"llm/openai": {module + "/internal/llm", "github.com/openai/openai-go/v3"}},
		"store imports errand":        {"store": {module}},
		"llm/wire imports store":      {"llm/wire": {module + "/internal/store"}},
		"later has no place":          {"later": nil},
		"errand imports database/sql": {"errand": {"database/sql"}},
	} {
		imports := map[string][]string{"errand": {module + "/internal/store"}, "store": {"database/sql", module + "/internal/llm"}, "llm": nil}
		maps.Copy(imports, change)
		if got := strings.Join(misplaced(order, imports), "\n"); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("with %v it finds %q, want %q", change, got, want)
		}
	}
	if len(misplaced(order, map[string][]string{"errand": nil, "store": nil})) != 1 {
		t.Error("it does not find that the table names a package which is gone")
	}
}

func misplaced(order []string, imports map[string][]string) (faults []string) {
	fault := func(format string, values ...any) { faults = append(faults, fmt.Sprintf(format, values...)) }
	// A package that is not listed shares the place of the folder that it is in.
	place := func(name string) int {
		for name != "." && !slices.Contains(order, name) {
			name = path.Dir(name)
		}
		return slices.Index(order, name)
	}
	used := map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if used[place(name)] = true; place(name) < 0 {
			fault("%s has no place in the table of docs/architecture.md; list it before all that it imports", name)
		}
		for _, imported := range imports[name] {
			if inner, ours := strings.CutPrefix(imported, module); ours && place(short(inner)) >= 0 && place(short(inner)) < place(name) {
				fault("%s imports %s, which comes before it in the table of docs/architecture.md; move the code, or the package in the table", name, short(inner))
			}
			for prefix, allowed := range speakers {
				if strings.HasPrefix(imported+"/", prefix+"/") && !slices.Contains(allowed, name) {
					fault("%s imports %s; leave that to %s", name, imported, strings.Join(allowed, " or "))
				}
			}
		}
	}
	for i, name := range order {
		if !used[i] {
			fault("docs/architecture.md lists %s, which is no package; take it out", name)
		}
	}
	return faults
}

// short is a folder's name as the docs have it.
func short(folder string) string {
	if folder = strings.TrimPrefix(folder, "/"); folder == "" || folder == "." {
		return "errand"
	}
	return strings.TrimPrefix(folder, "internal/")
}

var (
	firstCell = regexp.MustCompile("(?m)^\\| (`[^|]*)")
	inTicks   = regexp.MustCompile("`([a-z0-9/]*[a-z0-9])`")
)

// orderIn reads the packages of the table, row by row and from left to right.
func orderIn(doc string) (order []string) {
	_, section, _ := strings.Cut(doc, "## Packages\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, cell := range firstCell.FindAllStringSubmatch(section, -1) {
		for _, name := range inTicks.FindAllStringSubmatch(cell[1], -1) {
			order = append(order, short(name[1]))
		}
	}
	return order
}

// importsOf reads the files of every platform, and no tests.
func importsOf(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"testdata", "node_modules"}, entry.Name())):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		own := short(path.Dir(name))
		list := imports[own]
		for _, spec := range file.Imports {
			list = append(list, strings.Trim(spec.Path.Value, `"`))
		}
		slices.Sort(list)
		imports[own] = slices.Compact(list)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
