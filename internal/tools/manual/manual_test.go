package manual

import (
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../../..")

func pages(t *testing.T) []Page {
	t.Helper()
	all, err := Read(repository)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	anchors := map[string][]string{}
	for _, page := range pages(t) {
		anchors[page.Path] = page.Anchors()
	}
	for _, page := range pages(t) {
		for _, link := range page.Links() {
			if _, err := fs.Stat(repository, link.Path); err != nil {
				t.Errorf("%s links to %s, which is not there", page.Path, link.Path)
			} else if link.Anchor != "" && !slices.Contains(anchors[link.Path], link.Anchor) {
				t.Errorf("%s links to %s#%s; that page has only %v", page.Path, link.Path, link.Anchor, anchors[link.Path])
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	all := pages(t)
	for _, page := range all[1:] {
		if !slices.Contains(all[0].Links(), Link{Path: page.Path}) {
			t.Errorf("the README's table lacks %s", page.Path)
		}
	}
}

func TestEveryMakeTargetExists(t *testing.T) {
	makefile, err := fs.ReadFile(repository, "Makefile")
	if err != nil {
		t.Fatal(err)
	}
	targets := strings.Fields(strings.Join(firstGroups(regexp.MustCompile(`(?m)^([a-z][a-z -]*):`), string(makefile)), " "))
	for _, page := range pages(t) {
		for _, line := range append(page.Spans(), page.Commands...) {
			for _, target := range slices.Concat(Calls("make", line)...) {
				if !strings.Contains(target, "=") && !slices.Contains(targets, target) {
					t.Errorf("%s has %q, and the Makefile has no %s", page.Path, line, target)
				}
			}
		}
	}
}

func TestReadingAPage(t *testing.T) {
	page := parse("docs/a.md", "# The `.vbrec` file, and A-Z\n[b](b.md#c) [up](../README.md) [here](#d) [out](https://example.com) `[no](no.md)`\n"+
		"```sh\n# a comment\necho \"a #1\" \\\n b  # more\n```\n```go\n# not [this](x.md)\n```\n")
	if want := []Link{{"docs/b.md", "c"}, {"README.md", ""}, {"docs/a.md", "d"}}; !slices.Equal(page.Links(), want) {
		t.Errorf("the links are %v", page.Links())
	}
	if !slices.Equal(page.Anchors(), []string{"the-vbrec-file-and-a-z"}) || !slices.Equal(page.Commands, []string{`echo "a #1"  b`}) {
		t.Errorf("the anchors are %q, and the commands %q", page.Anchors(), page.Commands)
	}
}

func TestCalls(t *testing.T) {
	for line, want := range map[string][][]string{
		`./errand run --var a="b | c" 'Say "hi"' > errand`:    {{"run", "--var", "a=b | c", `Say "hi"`}},
		`KEY=$(openssl rand) errand serve &`:                  {{"serve"}},
		`A=1 errand runs && source <(errand completion bash)`: {{"runs"}, {"completion", "bash"}},
		`claude mcp add errand -- errand mcp`:                 {{"mcp"}},
		`cd errand`:                                           nil,
	} {
		if got := Calls("errand", line); !reflect.DeepEqual(got, want) {
			t.Errorf("%s calls %q, want %q", line, got, want)
		}
	}
}

func TestTroubleshootingQuotesRealMessages(t *testing.T) {
	var source strings.Builder
	for _, pattern := range []string{"*.go", "internal/*/*.go", "internal/*/*/*.go", "internal/*/*/*/*.go"} {
		names, _ := fs.Glob(repository, pattern)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			content, _ := fs.ReadFile(repository, name)
			source.Write(content)
		}
	}
	page, err := fs.ReadFile(repository, "docs/troubleshooting.md")
	messages := firstGroups(regexp.MustCompile("(?m)^\\| `([^`]+)` \\|"), string(page))
	if len(messages) == 0 {
		t.Fatal("found no message in docs/troubleshooting.md:", err)
	}
	for _, message := range messages {
		if !strings.Contains(source.String(), message) {
			t.Errorf("errand no longer says %q", message)
		}
	}
}
