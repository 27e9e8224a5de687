package compat

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// schema is what of a JSON Schema can break a program.
type schema struct {
	Ref                         string `json:"$ref"`
	Type                        json.RawMessage
	Enum                        []json.RawMessage
	Minimum, Maximum, MaxLength json.Number
	Default                     json.RawMessage
	Items                       *schema
	Properties                  map[string]*schema
	AdditionalProperties        json.RawMessage
	Required                    []string
}

// addSchema describes what is sent to errand, or else what comes back. A new required member
// breaks the one, and a member that is no longer always there the other.
func (f facts) addSchema(at string, s *schema, sent bool, refer func(name string)) {
	if s == nil {
		return
	}
	if s.Ref != "" {
		f.add("%s is %s", at, path.Base(s.Ref))
		refer(path.Base(s.Ref))
		return
	}
	fact := at + " " + strings.NewReplacer(`"`, "", " ", "").Replace(string(s.Type))
	if bounds := fmt.Sprintf("%s..%s%s", s.Minimum, s.Maximum, s.MaxLength); sent && bounds != ".." {
		fact += " " + bounds
	}
	if sent && len(s.Required) > 0 {
		fact += fmt.Sprint(" that needs ", slices.Sorted(slices.Values(s.Required)))
	}
	if f.add("%s", fact); s.Default != nil {
		f.add("%s is by default %s", at, s.Default)
	}
	for _, value := range s.Enum {
		f.add("%s may be %s", at, value)
	}
	for name, member := range s.Properties {
		if f.addSchema(at+"."+name, member, sent, refer); !sent && slices.Contains(s.Required, name) {
			f.add("%s.%s is always there", at, name)
		}
	}
	f.addSchema(at+"[]", s.Items, sent, refer)
	if others := new(schema); json.Unmarshal(s.AdditionalProperties, others) == nil {
		f.addSchema(at+".*", others, sent, refer)
	}
}

func routeFacts(t *testing.T) facts {
	s, _ := newUser(t).serve(t, "--workers", "0")
	return routesIn(t, s.ask(t, http.MethodGet, "/openapi.json", ""))
}

func routesIn(t *testing.T, openAPI string) facts {
	type body struct {
		Content map[string]struct{ Schema *schema }
	}
	var document struct {
		Components struct{ Schemas map[string]*schema }
		Paths      map[string]map[string]struct {
			OperationID string
			Parameters  []struct {
				Name, In string
				Required bool
				Schema   *schema
			}
			RequestBody body
			Responses   map[string]body
		}
	}
	check(t, json.Unmarshal([]byte(openAPI), &document))
	f, seen := facts{}, map[string]bool{}
	var add func(at string, s *schema, sent bool)
	add = func(at string, s *schema, sent bool) {
		f.addSchema(at, s, sent, func(name string) {
			if at := map[bool]string{true: "sent ", false: "returned "}[sent] + name; !seen[at] {
				seen[at] = true
				add(at, document.Components.Schemas[name], sent)
			}
		})
	}
	for address, operations := range document.Paths {
		for method, o := range operations {
			route, needed := strings.ToUpper(method)+" "+address, []string{}
			for _, p := range o.Parameters {
				if add(route+" "+p.In+" "+p.Name, p.Schema, true); p.Required {
					needed = append(needed, p.Name)
				}
			}
			f.add("%s is %s and needs %s", route, o.OperationID, slices.Sorted(slices.Values(needed)))
			for _, content := range o.RequestBody.Content {
				add(route+" body", content.Schema, true)
			}
			for status, response := range o.Responses {
				f.add("%s gives %s", route, status)
				for mediaType, content := range response.Content {
					f.add("%s gives %s %s", route, status, mediaType)
					add(route+" gives "+status, content.Schema, false)
				}
			}
		}
	}
	return f
}

func toolFacts(t *testing.T) facts {
	cmd := newUser(t).command(t, "mcp")
	cmd.Stdin = nil
	session, err := sdk.NewClient(&sdk.Implementation{Name: "promise"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	check(t, err)
	defer func() { _ = session.Close() }()
	f := facts{}
	for tool, err := range session.Tools(t.Context(), nil) {
		check(t, err)
		text, err := json.Marshal(tool.InputSchema)
		check(t, err)
		var arguments schema
		check(t, json.Unmarshal(text, &arguments))
		f.addSchema(tool.Name, &arguments, true, func(string) {})
	}
	return f
}

func TestAChangeToARouteIsFound(t *testing.T) {
	const document = `{"paths": {"/runs": {"post": {"operationId": "queue", "parameters": [{"name": "wait", "in": "query", "schema": {"type": "number", "maximum": 60}}],
		"requestBody": {"content": {"json": {"schema": {"$ref": "#/Request"}}}}, "responses": {"202": {"content": {"json": {"schema": {"$ref": "#/Run"}}}}}}}},
		"components": {"schemas": {
		"Request": {"type": "object", "properties": {"task": {"type": "string"}, "evidence": {"enum": ["full", "none"]}}},
		"Run": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}, "steps": {"type": "array", "items": {"type": "integer"}}}}}}}`
	read := func(text string) facts { return routesIn(t, text) }
	wantJudged(t, read(document),
		edited(document, read, "/runs → /jobs", "post → put", "202 → 200", "60 → 30", `"in" → "required": true, "in"`, `"task" → "text"`, `, "none" → `,
			`"object", "properties" → "object", "required": ["task"], "properties"`, `["id"] → []`, "integer → string"),
		edited(document, read, `"none" → "none", "some"`, `["id"] → ["id", "steps"]`, `"task": → "url": {"type": "string"}, "task":`))
}
