package compat

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/platform/config"
)

func commandFacts(t *testing.T) facts {
	f, u := facts{}, newUser(t)
	var visit func(path ...string)
	visit = func(path ...string) {
		help := u.errand(t, append(path, "--help")...)
		f.addHelp(strings.Join(append([]string{"errand"}, path...), " "), help)
		// The shell's completion lists the commands, however the help groups them.
		if strings.Contains(help, "[command]") || path == nil {
			for line := range strings.Lines(u.errand(t, slices.Concat([]string{"__complete"}, path, []string{""})...)) {
				if name, _, described := strings.Cut(line, "\t"); described && name != "help" {
					visit(slices.Concat(path, []string{name})...)
				}
			}
		}
	}
	visit()
	return f
}

var (
	flagLine  = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S+)?  `)
	aliasLine = regexp.MustCompile(`Aliases:\n  [\w-]+, (.*)`)
)

func (f facts) addHelp(command, help string) {
	f.add("%s", command)
	if found := aliasLine.FindStringSubmatch(help); found != nil {
		for alias := range strings.SplitSeq(found[1], ", ") {
			f.add("%s is also %s", command, alias)
		}
	}
	for _, found := range flagLine.FindAllStringSubmatch(help, -1) {
		if found[2] == "--help" {
			continue
		}
		if f.add("%s %s %s", command, found[2], map[bool]string{true: "VALUE"}[found[3] != ""]); found[1] != "" {
			f.add("%s %s is also %s", command, found[2], found[1])
		}
	}
}

func TestAChangeToACommandIsFound(t *testing.T) {
	const help = "Aliases:\n  rm, remove\n\nFlags:\n  -f, --file path   read it\n      --json        print it\n"
	read := func(text string) facts {
		f := facts{}
		f.addHelp("errand rm", text)
		return f
	}
	wantJudged(t, read(help),
		edited(help, read, "remove → delete", "-f, →    ", "--file path → --file", "--json → --json style", "--json → --as-json"),
		edited(help, read, "remove → remove, delete", "print it\n → print it\n      --all   every one\n"))
}

var exampleLine = regexp.MustCompile(`(?m)^#? ?([A-Z][A-Z0-9_]+)=`)

// settingFacts has the settings of .env.example that errand does read, which shows in that it objects to a flawed value.
func settingFacts(t *testing.T) facts {
	example, err := os.ReadFile("../../.env.example")
	check(t, err)
	f, u := facts{}, newUser(t)
	for _, found := range exampleLine.FindAllStringSubmatch(string(example), -1) {
		name := found[1]
		if os.Getenv(name) != "" { // it would win over the file
			f.add("%s", name)
		}
		// Some are read only beside another.
		for _, beside := range []string{
			"", "ERRAND_MODEL=openai", "ERRAND_MODEL=azure", "ERRAND_MODEL=gemini", "ERRAND_MODEL=anthropic", "OTEL_EXPORTER_OTLP_ENDPOINT=http://localhost",
			"TEMPORAL_ADDRESS=localhost\nERRAND_DATABASE_URL=postgres://localhost\nERRAND_BLOB_URL=s3://bucket", "ERRAND_SECRET_SHOP=value",
		} {
			for _, flawed := range []string{`"unclosed`, "?"} {
				check(t, os.WriteFile(u.path(".env"), []byte(beside+"\n"+name+"="+flawed+"\n"), 0o600))
				loaded, err := config.Load(nil, u.path(".env"))
				shop := config.Secrets(loaded)["shop"]
				if err != nil && strings.Contains(err.Error(), name+" (from") || strings.HasSuffix(name, "_SHOP") && (shop.Value == "?" || shop.Sites == "?") {
					f.add("%s", name)
				}
			}
		}
	}
	return f
}
