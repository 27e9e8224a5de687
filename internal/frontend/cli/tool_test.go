package cli

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/frontend/mcp/inprocess"
	"github.com/errand/errand/internal/frontend/session"
	"github.com/errand/errand/internal/tools/manual"
)

// argumentsOf returns the JSON that a tool is sent for a command line, or else the error.
func argumentsOf(t *testing.T, stdin string, line ...string) string {
	at := slices.IndexFunc(agentTools(), func(tool inprocess.Tool) bool { return dashed(tool.Name) == line[0] })
	cmd, parameters := new(cobra.Command), parametersOf(agentTools()[at].Arguments)
	parameters.register(cmd)
	err := cmd.ParseFlags(line[1:])
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	var arguments json.RawMessage
	if err == nil {
		arguments, err = parameters.arguments(t.Context(), cmd.Flags().Args(), strings.NewReader(stdin))
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return string(arguments)
}

func TestACommandLineBecomesAToolsArguments(t *testing.T) {
	test, _ := json.Marshal(filepath.Join(currentFolder(), "a.yaml"))
	for _, c := range []struct{ line, stdin, want string }{
		{"open", "", `{}`},
		{"open|localhost|--var|a=b=c|--var|d=|--goal|Buy", "", `{"goal":"Buy","url":"localhost","vars":{"a":"b=c","d":""}}`},
		{"open|", "", "error: URL is empty"},
		{"open|--var|hunter2", "", "error: --var number 1 has no name"},
		{"open|--goal|a|--goal|b", "", "error: --goal is given twice"},
		{`act|Click [3]|{"do": "back"}|[{"do": "wait"}]`, "", `{"actions":[{"do":"click","element":3},{"do":"back"},{"do":"wait"}]}`},
		{"act|-", "\ufeffPress Tab\r\n\r\nGo back\r\n", `{"actions":[{"do":"press","value":"Tab"},{"do":"back"}]}`},
		{"act|-", "[\n{\"do\": \"back\"}\n]", `{"actions":[{"do":"back"}]}`},
		{"act|-", "", "error: ACTIONS is empty"},
		{"act|Go back|Frobnicate", "", "error: ACTIONS cannot be read at number 2, so none was done"},
		{"snapshot|--full|--element|[7]", "", `{"element":7,"full":true}`},
		{"resize|390|844", "", `{"height":844,"width":390}`},
		{"resize|390|tall", "", `error: HEIGHT is "tall"`},
		{"resize|390", "", "error: an argument is missing"},
		{"inspect|cookies", "", "error: WHAT is \"cookies\"; use one of console"},
		{"save-test|a.yaml|--checks|One|--checks|Two", "", `{"checks":"One\nTwo","path":` + string(test) + `}`},
		{"run-flow|a.yaml", "", `{"flow":` + string(test) + `}`},
		{"run-flow|20261225-101500-k3x9qa", "", `{"flow":"20261225-101500-k3x9qa"}`},
		{"run-task|Count|--schema|tool_test.go", "", "error: --schema needs a JSON file"},
	} {
		if got := argumentsOf(t, c.stdin, strings.Split(c.line, "|")...); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s; want %s", c.line, got, c.want)
		}
	}
}

func TestAFailedReplyGetsItsStatusFromErrandsOwnWords(t *testing.T) {
	for text, want := range map[string]toolReply{
		"1. verified: click [2]\n2. needs_input: click [3] was not done":       {Status: journal.NeedsInput},
		"needs_input: <page>sign in</page>":                                    {Status: journal.NeedsInput},
		"1. failed: click [2]\n<page>\n2. needs_input: a\nuncertain: b</page>": {Status: journal.Failed},
		"1. uncertain: click [2]":                                              {Status: journal.Failed, Uncertain: true},
		"failed: run 1, 0 model calls\nuncertain: it may have changed":         {Status: journal.Failed, Uncertain: true},
		"not finished: <page>the page does not show it</page>":                 {Status: journal.Failed},
		"the run has ended: it was finished":                                   {Status: journal.Failed},
		"no run is open":                                                       {},
	} {
		got, err := readReply(session.Reply{Text: text, Failed: true})
		if got.Status != want.Status || got.Uncertain != want.Uncertain || errors.Is(err, engine.ErrUsage) != (want.Status == "") {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestAdviceNamesCommandsAndLeavesThePageAlone(t *testing.T) {
	got := inCommands(`Call open with no url. <page>call open</page> The call ended; call result with {"call": 1, "part": 2}.`, session.Session{Name: "b"})
	want := "Run `errand session open --session b` with no url. <page>call open</page> The call ended; run `errand session result --call 1 --part 2 --session b`."
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryCommandOfTheSkillParses(t *testing.T) {
	calls := 0
	for _, line := range manual.Lines(skill) {
		if !strings.HasPrefix(line, "errand ") {
			continue
		}
		for _, args := range manual.Calls("errand", line) {
			calls++
			if _, err := parseCall(args); err != nil {
				t.Errorf("%s: %v", line, err)
			} else if args[0] == "session" && args[1] != "close" && strings.HasPrefix(argumentsOf(t, "", args[1:]...), "error") {
				t.Errorf("%s: %s", line, argumentsOf(t, "", args[1:]...))
			}
		}
	}
	if calls == 0 {
		t.Error("the skill shows no command")
	}
}
