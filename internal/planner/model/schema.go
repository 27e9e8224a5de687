package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// shape is as much of JSON Schema as every provider accepts.
type shape = jsonschema.Schema

type property struct {
	name string
	*shape
}

func field(name, kind, description string) property {
	return property{name, &shape{Type: kind, Description: description}}
}

func listOf(name string, item *shape) property {
	return property{name, &shape{Type: "array", Items: item}}
}

// object keeps its properties in order, so that a model gives its reason before what follows from it. The first few are required.
func object(required int, properties ...property) *shape {
	o := &shape{Type: "object", Properties: map[string]*shape{}}
	for _, p := range properties {
		o.Properties[p.name], o.PropertyOrder = p.shape, append(o.PropertyOrder, p.name)
	}
	o.Required = o.PropertyOrder[:required:required]
	return o
}

func encode(s *shape) json.RawMessage {
	encoded, _ := json.Marshal(s) // it holds only strings
	return encoded
}

func replySchema() json.RawMessage {
	goal := object(3,
		field("text", "string", "An outcome, as an instruction."),
		field("shows", "string", "Words that the page is sure to show once it is done, or empty."),
		field("changes", "boolean", "Whether it leaves something created, changed, sent or deleted."))
	action := object(2,
		property{"do", &shape{Type: "string", Enum: enum(toolNames())}},
		field("goal", "integer", "The number of the sub-goal that it serves."),
		field("why", "string", "A few words, as a step of a how-to guide."),
		field("element", "integer", ""), field("target", "string", ""),
		field("x", "number", ""), field("y", "number", ""),
		field("to", "integer", ""), field("to_x", "number", ""), field("to_y", "number", ""),
		field("value", "string", ""), field("text", "string", ""), field("data", "string", ""),
		field("commits", "boolean", "True if this action saves, sends or deletes."),
		field("varies", "boolean", "True if another day the same task could need another item or value here, as you worked it out from the page: the overdue one, a sum, a copied code."),
		field("again", "boolean", "True to repeat, on purpose, an action that has already sent a change."))
	reply := object(1,
		field("reason", "string", "What you see and intend, and any fact that you will need later."),
		field("app", "string", "First reply only: the app's name."),
		field("task_type", "string", `First reply only: two or three words, such as "create project".`),
		listOf("goals", goal), listOf("actions", action))
	reply.Required = append(reply.Required, "actions")
	return encode(reply)
}

func enum(names []string) (values []any) {
	for _, name := range names {
		values = append(values, name)
	}
	return values
}

// Schema is the user's JSON Schema for a run's data.
type Schema struct {
	text     json.RawMessage
	resolved *jsonschema.Resolved
}

// ParseSchema checks a JSON Schema. It follows no reference out of the document.
func ParseSchema(text []byte) (*Schema, error) {
	if err := checkSchemaBounds(text); err != nil {
		return nil, err
	}
	var s jsonschema.Schema
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, fmt.Errorf(`the schema is no JSON Schema: %w; write one like {"type": "object", "properties": {"price": {"type": "number"}}}`, err)
	}
	// The validator knows two drafts, and the keywords that people use mean the same in the others.
	if s.Schema = ""; strings.Contains(string(text), "json-schema.org/draft-0") {
		s.Schema = "http://json-schema.org/draft-07/schema#"
	}
	if s.Type == "" && s.Types == nil && s.Ref == "" && s.Properties == nil && s.Items == nil && s.Enum == nil && len(s.AnyOf)+len(s.OneOf)+len(s.AllOf) == 0 {
		return nil, fmt.Errorf(`the schema would allow anything, and may be an example of the data; describe it instead, starting with {"type": "object", "properties": …}`)
	}
	if err := checkTypes(&s); err != nil {
		return nil, err
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("the schema cannot be used: %w; keep all of it in the one file", err)
	}
	return &Schema{text: encode(&s), resolved: resolved}, nil
}

// Resolved is the schema as the validator has it.
func (s *Schema) Resolved() *jsonschema.Resolved { return s.resolved }

var jsonTypes = []string{"object", "array", "string", "number", "integer", "boolean", "null"}

// checkTypes refuses a type that no data could have, which the validator would blame on the model.
func checkTypes(s *shape) error {
	if s == nil {
		return nil
	}
	for _, name := range append([]string{s.Type}, s.Types...) {
		if name != "" && !slices.Contains(jsonTypes, name) {
			return fmt.Errorf("the schema has the type %q; use one of %s", name, strings.Join(jsonTypes, ", "))
		}
	}
	parts := slices.Concat([]*shape{s.Items, s.AdditionalProperties}, s.PrefixItems, s.AnyOf, s.OneOf, s.AllOf)
	for _, named := range []map[string]*shape{s.Properties, s.Defs, s.Definitions} {
		parts = slices.AppendSeq(parts, maps.Values(named))
	}
	for _, part := range parts {
		if err := checkTypes(part); err != nil {
			return err
		}
	}
	return nil
}

// read returns the model's data if it fits. Asked for a string, a model seldom quotes it twice.
func (s *Schema) read(data string) (json.RawMessage, error) {
	if err := checkNesting([]byte(data)); err != nil {
		return nil, fmt.Errorf("data %w", err)
	}
	var value any
	if json.Unmarshal([]byte(data), &value) != nil {
		quoted, _ := json.Marshal(data)
		value, data = data, string(quoted)
	}
	if err := s.resolved.Validate(value); err != nil {
		return nil, fmt.Errorf("data must be JSON that fits the schema: %w", err)
	}
	return json.RawMessage(data), nil
}
