package model

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/step"
)

func TestAReplyMayBeLooselyTyped(t *testing.T) {
	r, err := readReply([]byte(`{"actions": [{"do": " Set ", "element": "[12]", "value": 4.5, "goal": "1", "x": null}]}`), false)
	if err != nil || r.Actions[0].String() != `set [12] "4.5"` {
		t.Errorf("got %v, %v", r.Actions, err)
	}
}

var badReplies = map[string]string{
	`{"reason": ` + strings.Repeat("[", 100_000): "nested more than 64 deep",
	`[]`:                            "does not fit the schema",
	`{"actions": [{"do": "back"}]}`: "needs 1 to 12 goals",
	`{"goals": [{"text": "a"}]}`:    "needs 1 to 30 actions",
	`{"goals": [{"text": " "}], "actions": [{"do": "back"}]}`:                     "needs its text",
	`{"goals": [{"text": "a"}], "actions": [{"do": "back"}, {"do": "fly"}]}`:      `action 2: there is no action "fly"`,
	`{"goals": [{"text": "a"}], "actions": [{"do": "click", "x": 0, "y": 0}]}`:    "needs element or target",
	`{"goals": [{"text": "a"}], "actions": [{"do": "set", "x": 5, "y": 5}]}`:      "needs element or target",
	`{"goals": [{"text": "a"}], "actions": [{"do": "click", "element": "Save"}]}`: "use target",
	`{"goals": [{"text": "a"}], "actions": [{"do": "click", "element": "NaN"}]}`:  "is no number",
	`{"goals": [{"text": "a"}], "actions": [{"do": "navigate"}]}`:                 "needs value",
	`{"goals": [{"text": "a"}], "actions": [{"do": "task_complete"}]}`:            "needs text",
}

func TestABadReplyIsToldWhatToMend(t *testing.T) {
	for answer, want := range badReplies {
		if _, err := readReply([]byte(answer), true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s gave %v; want %q", answer, err, want)
		}
	}
}

// The loop indexes a reply's goals and actions, and calls each action's verb, without looking again.
func FuzzReadReply(f *testing.F) {
	for answer := range badReplies {
		f.Add(answer, true)
	}
	f.Add(`{"goals": [{"text": 1}], "actions": [{"do": "CLICK", "element": "#3"}, {"do": "task_complete", "text": {}}]}`, true)
	f.Add(`{"actions": [{"do": "drag", "x": 1, "y": "2", "to_x": 3e8, "to_y": null}]}`, false)
	f.Fuzz(func(t *testing.T, answer string, first bool) {
		r, err := readReply([]byte(answer), first)
		if err != nil {
			return
		}
		if len(r.Actions) == 0 || len(r.Actions) > mostActions || first && len(r.Goals) == 0 {
			t.Fatalf("accepted %d goals and %d actions", len(r.Goals), len(r.Actions))
		}
		for _, o := range r.Actions {
			v := o.tool()
			if v.do == nil && o.Do != completionClaim || v.Wants(step.Target|step.NamedTarget) && !o.aimed() || !strings.HasPrefix(o.String(), v.Tool.Name) {
				t.Errorf("accepted %s", o)
			}
		}
	})
}

const priced = `{"type": "object", "properties": {"price": {"type": "number"}}, "required": ["price"]}`

var badSchemas = map[string]string{
	`{"$ref": "#"}`: "in a circle",
	`{"type": "object", "anyOf": [{"not": {"$ref": "#/$defs/a~1b"}}], "$defs": {"a/b": {"$ref": "#"}}}`: "in a circle",
	`{"items": {"$anchor": "it", "allOf": [{"$ref": "#it"}]}}`:                                          "in a circle",
	`{"$id": "https://a.test/it.json", "$ref": "it.json"}`:                                              "in a circle",
	doubling():                        "more than 10000 parts",
	strings.Repeat(`{"items":`, 5000): "nested more than 64 deep",
	strings.Repeat(" ", 70_000):       "has 70000 bytes",
	`{"type": "Object"}`:              `the type "Object"`,
	`{"items": {"properties": {"price": {"type": "float"}}}}`: `the type "float"`,
	``:                                    "no JSON Schema",
	`{"type": "object",}`:                 "no JSON Schema",
	`{"price": 4.5}`:                      "example of the data",
	`{"$ref": "other.json"}`:              "in the one file",
	`{"type": "string", "pattern": "(a"}`: "cannot be used",
}

// doubling is a small schema that would hold a value against a million million parts.
func doubling() string {
	text := `{"$ref": "#/$defs/0", "$defs": {`
	for i := range 40 {
		text += fmt.Sprintf(`"%d": {"allOf": [{"$ref": "#/$defs/%d"}, {"$ref": "#/$defs/%[2]d"}]},`, i, i+1)
	}
	return text + `"40": {}}}`
}

func TestABadSchemaIsRefused(t *testing.T) {
	for text, want := range badSchemas {
		if _, err := ParseSchema([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s gave %v; want %q", text, err, want)
		}
	}
}

func TestDataMustFitTheSchema(t *testing.T) {
	for _, c := range []struct{ schema, data, want string }{
		{priced, `{"price": 4.5}`, `{"price": 4.5}`},
		{priced, `{"price": "4.5"}`, ""},
		{priced, `about 4.5`, ""},
		{`{"type": "array", "items": {"$ref": "#"}}`, `[[], [[]]]`, `[[], [[]]]`},
		{`{"type": "array"}`, strings.Repeat("[", 65) + strings.Repeat("]", 65), ""},
		{`{"type": "string"}`, `Orla Venn`, `"Orla Venn"`},
		{`{"$schema": "http://json-schema.org/draft-04/schema#", "type": "array"}`, `[1]`, `[1]`},
		{`{"$schema": "https://json-schema.org/draft/2019-09/schema", "type": "array"}`, `[1]`, `[1]`},
	} {
		s, err := ParseSchema([]byte(c.schema))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := s.read(c.data); string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s by %s gave %s, %v; want %q", c.data, c.schema, got, err, c.want)
		}
	}
}

func FuzzParseSchema(f *testing.F) {
	for text := range badSchemas {
		f.Add(text, "{}")
	}
	f.Add(priced, `{"price": 4.5}`)
	f.Add(`{"type": ["string", "null"], "enum": ["a", null]}`, "a")
	f.Add(`{"$defs": {"tree": {"type": "array", "items": {"$ref": "#/$defs/tree"}}}, "$ref": "#/$defs/tree"}`, "[[], [[]]]")
	f.Fuzz(func(t *testing.T, text, data string) {
		s, err := ParseSchema([]byte(text))
		if err != nil {
			return
		}
		if !json.Valid(s.text) {
			t.Errorf("the model would be shown %q", s.text)
		}
		if got, err := s.read(data); err == nil && !json.Valid(got) {
			t.Errorf("the result's data would be %q", got)
		}
	})
}
