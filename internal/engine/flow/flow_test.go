package flow

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// first is a flow as version 1 writes it. Every later errand must read it.
const first = `# A flow for errand. Run it with: errand flow run FILE
version: 1
task: Lodge a ticket titled {{title}}
url: http://localhost:3000/tickets?open=1
vars:
  title: Fix login bug
plans:
  - step: Lodge a ticket titled {{1}}
    slots: [{name: subject, value: Fix login bug}]
    page: /tickets
    source: model
    actions:
      - do: set
        target: {role: textbox, name: Subject, section: New ticket}
        value: '{{1}}'
      - do: click
        target: {role: button, name: Submit, test_id: submit, not: [Submit later]}
        effects: [sends]
    proof: Filed {{1}}
`

func TestAFlowReadsBackAsItWasWritten(t *testing.T) {
	f, err := Parse(first)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := f.Encode(); string(again) != first {
		t.Errorf("it is written as:\n%s", again)
	}
}

func TestATaskWithAnEmojiKeepsItsLines(t *testing.T) {
	const steps = "Click \"🚀 Launch\"\nClick Save\n"
	encoded, _ := Flow{Version: firstVersion, Task: steps}.Encode()
	if f, err := Parse(string(encoded)); err != nil || f.Task != steps || !strings.Contains(string(encoded), "\n  Click \"🚀 Launch\"\n") {
		t.Errorf("it is written as:\n%s", encoded)
	}
}

func TestABadFlowIsNamedWithItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"version: 1", "version: 3\nnovelty: true", "line 2: it has version 3, from a newer errand"},
		{"version: 1\n", "timeout: soon\n", "line 2: write a length of time"},
		{"version: 1\n", "device: toaster\n", "line 2: "},
		{"task: Lodge a ticket titled {{title}}", "task: {{title}}", "line 3: "},
		{"task: Lodge a ticket titled {{title}}", "task: ''", "line 3: it has no task"},
		{"url: http", "url: gopher", "line 4: "},
		{"vars:", "variables:", `line 5: there is no field "variables"`},
		{"  title: Fix", "\ttitle: Fix", "line 6: found character that cannot start any token; indent with spaces"},
		{first, "```yaml\n" + first + "```", "line 1: found character that cannot start any token; remove the Markdown fence"},
		{"version: 1", "version:\u00a01", "line 3: mapping values are not allowed in this context; replace its no-break spaces"},
		{"source: model", "source: me", "line 11: the source"},
		{"source: model", "source: rules\n    choice: {clause: Click Edit}", "line 12: a choice needs"},
		{"do: click", "do: smash", `line 16: there is no action "smash"`},
		{"{role: button, ", "{", "line 16: click needs a target"},
		{"value: '{{1}}'", "value: '{{2}}'", "line 13: this action uses a slot"},
		{"[sends]", "[explodes]", "line 16: the effects"},
		{"plans:", "guide:\n  path: guide.docx\nplans:", "line 8: could not tell a guide's format"},
		{"plans:", "guide:\n  captions:\n    Click Submit: ''\nplans:", "line 9: the caption"},
		{first, "name,title\n", "line 1: it is no flow"},
		{"proof: Filed {{1}}\n", "proof: Filed {{1}}\n---\ntask: More\n", "line 20: a second document"},
		{"# A flow", "# " + strings.Repeat("x", mostBytes), "line 1: it is larger than 1 MB"},
		{"task: Lodge", "task: " + strings.Repeat("x", 70_000), "line 3: the task has 70026 bytes"},
		{"Fix login bug\n", strings.Repeat("[", 40) + strings.Repeat("]", 40) + "\n", "line 6: this is nested more than 32 deep"},
		{"Fix login bug\n", strings.Repeat("[", 500_000), "line 6: exceeded max depth"},
		{"vars:\n", "vars: &v\n  again: *v\n", "line 6: this is nested more than 32 deep, or holds an alias of itself"},
		{"vars:\n", "vars:\n" + strings.Repeat("  a: b\n", 1000), "line 6: this has 1001 fields"},
		{"plans:", laughs() + "plans:", "line 7: with its aliases written out"},
		{"source: model", "source: model\n    about: [&a " + strings.Repeat("x", 100_000) + strings.Repeat(", *a", 10_000) + "]", "line 12: with its aliases written out"},
		{first, "", "line 1: it is no flow"},
	} {
		if _, err := Parse(strings.Replace(first, c[0], c[1], 1)); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("with %.80q the error is %v; want %s…", c[1], err, c[2])
		}
	}
}

// laughs is one line that stands for ten thousand million values.
func laughs() string {
	line := "a: [&a0 ha"
	for i := range 10 {
		line += fmt.Sprintf(", &a%d [%s]", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	return line + "]\n"
}

func TestAnotherAddress(t *testing.T) {
	f := Flow{URL: "http://localhost:3000/tickets?open=1", Task: "Go to http://localhost:3000/help"}
	for address, want := range map[string]string{
		"staging.example.com":              "https://staging.example.com/tickets?open=1",
		"https://staging.example.com/desk": "https://staging.example.com/desk",
	} {
		if got, err := f.At(address); err != nil || got.URL != want || got.Task != "Go to https://staging.example.com/help" {
			t.Errorf("at %s it is %+v (%v)", address, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(first)
	f.Add("version: 1\ntask: a\nplans: [&a {step: a, source: rules, proof: b}, *a]")
	f.Fuzz(func(t *testing.T, text string) {
		flow, err := Parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		encoded, err := flow.Encode()
		if _, againErr := Parse(string(encoded)); (err != nil || againErr != nil) && len(encoded) <= mostBytes {
			t.Errorf("it is written as %q, which does not read back: %v, %v", encoded, err, againErr)
		}
		for _, p := range flow.Plans {
			if !reflect.DeepEqual(p.On("a").On("a"), p.On("a")) {
				t.Errorf("the plan has no one id: %+v", p)
			}
		}
	})
}
