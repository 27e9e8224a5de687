package planner

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAConfinedRunCallsOnlyTheFlowsThatAreLent(t *testing.T) {
	outside, _ := filepath.EvalSymlinks(t.TempDir())
	lent := filepath.Join(outside, "lent")
	for _, name := range []string{"private.yaml", "lent/a.yaml", "lent/sub/b.yaml", "lent/.hidden/c.yaml"} {
		path := filepath.Join(outside, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, nil, 0o644) != nil {
			t.Fatal(name, err)
		}
	}
	if err := os.Symlink(filepath.Join(outside, "private.yaml"), filepath.Join(lent, "link.yaml")); err != nil {
		t.Fatal(err)
	}
	for call, want := range map[[2]string]string{
		{"a.yaml", ""}:    "a.yaml",
		{"b.yaml", "sub"}: "sub/b.yaml",
		{"../a.yaml", filepath.Join(lent, "sub")}:    "a.yaml",
		{"../private.yaml", ""}:                      "",
		{"private.yaml", outside}:                    "",
		{filepath.Join(outside, "private.yaml"), ""}: "",
		{"link.yaml", ""}:                            "",
		{"c.yaml", ".hidden"}:                        "",
	} {
		got, err := Access{Confined: true, Folder: lent}.Flow(call[0], call[1])
		if want == "" && err == nil || want != "" && got != filepath.Join(lent, want) {
			t.Errorf("%q gave %q, %v", call, got, err)
		}
	}
	if _, err := (Access{Confined: true}).Flow("a.yaml", lent); err == nil {
		t.Error("a server that lends no files gave a flow")
	}
}
