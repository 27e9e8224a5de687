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

// schema is the part of a JSON Schema that the user docs show.
type schema struct {
	Ref        string `json:"$ref"`
	Type       json.RawMessage
	Enum       []json.RawMessage
	Default    json.RawMessage
	Items      *schema
	Properties map[string]*schema
	Required   []string
}

// addSchema follows each reference into the named schemas, whose names are not recorded.
func (f facts) addSchema(at string, s *schema, named map[string]*schema) {
	if s != nil && s.Ref != "" {
		s = named[path.Base(s.Ref)]
	}
	if s == nil {
		return
	}
	fact := at + " " + strings.NewReplacer(`"`, "", " ", "").Replace(string(s.Type))
	// A member that becomes required changes this line, and so reads as a break.
	if len(s.Required) > 0 {
		fact += fmt.Sprint(" that needs ", slices.Sorted(slices.Values(s.Required)))
	}
	if f.add("%s", fact); s.Default != nil {
		f.add("%s is by default %s", at, s.Default)
	}
	for _, value := range s.Enum {
		f.add("%s may be %s", at, value)
	}
	for name, member := range s.Properties {
		f.addSchema(at+"."+name, member, named)
	}
	f.addSchema(at+"[]", s.Items, named)
}

func routeFacts(t *testing.T) facts {
	s, _ := newUser(t).serve(t, "--workers", "0")
	return routesIn(t, s.ask(t, http.MethodGet, "/openapi.json", ""))
}

// routesIn records what each route takes, its statuses, and the body of an error. jsonFacts has the other replies that the docs show.
func routesIn(t *testing.T, openAPI string) facts {
	type body struct {
		Content map[string]struct{ Schema *schema }
	}
	var document struct {
		Components struct{ Schemas map[string]*schema }
		Paths      map[string]map[string]struct {
			Parameters []struct {
				Name, In string
				Required bool
				Schema   *schema
			}
			RequestBody body
			Responses   map[string]body
		}
	}
	check(t, json.Unmarshal([]byte(openAPI), &document))
	f, named := facts{}, document.Components.Schemas
	for address, operations := range document.Paths {
		for method, o := range operations {
			route, needed := strings.ToUpper(method)+" "+address, []string{}
			for _, p := range o.Parameters {
				if p.In != "path" || p.Schema.Enum != nil {
					f.addSchema(route+" "+p.In+" "+p.Name, p.Schema, named)
				}
				if p.In != "path" && p.Required {
					needed = append(needed, p.Name)
				}
			}
			for _, content := range o.RequestBody.Content {
				f.addSchema(route+" body", content.Schema, named)
			}
			for status := range o.Responses {
				if status != "default" {
					f.add("%s needs %s and gives %s", route, slices.Sorted(slices.Values(needed)), status)
				}
			}
			for _, content := range o.Responses["default"].Content {
				f.addSchema("error", content.Schema, named)
			}
		}
	}
	return f
}

func toolFacts(t *testing.T) facts {
	cmd := newUser(t).command(t, "mcp")
	cmd.Stdin = nil
	session, err := sdk.NewClient(&sdk.Implementation{Name: "compat"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	check(t, err)
	defer func() { _ = session.Close() }()
	f := facts{}
	for tool, err := range session.Tools(t.Context(), nil) {
		check(t, err)
		text, err := json.Marshal(tool.InputSchema)
		check(t, err)
		var arguments schema
		check(t, json.Unmarshal(text, &arguments))
		f.addSchema(tool.Name, &arguments, nil)
	}
	return f
}

func TestAChangeToARouteIsFound(t *testing.T) {
	const document = `{"paths": {"/runs": {"post": {"parameters": [{"name": "wait", "in": "query", "schema": {"type": "number"}}],
		"requestBody": {"content": {"json": {"schema": {"$ref": "#/Request"}}}},
		"responses": {"202": {}, "default": {"content": {"json": {"schema": {"$ref": "#/Problem"}}}}}}}},
		"components": {"schemas": {
		"Request": {"type": "object", "properties": {"task": {"type": "string"}, "evidence": {"enum": ["full", "none"]}}},
		"Problem": {"type": "object", "properties": {"code": {"enum": ["conflict"]}}}}}}`
	read := func(text string) facts { return routesIn(t, text) }
	wantJudged(t, read(document),
		edited(document, read, "/runs → /jobs", "post → put", "202 → 200", "number → string", `"in" → "required": true, "in"`, `"task" → "text"`, `, "none" → `,
			`"object", "properties" → "object", "required": ["task"], "properties"`, "conflict → clash"),
		edited(document, read, `"none" → "none", "some"`, `"task": → "url": {"type": "string"}, "task":`))
	if changed := read(document).without(read(strings.ReplaceAll(document, "Request", "Submission"))); len(changed) > 0 {
		t.Errorf("renaming a schema changes %q", changed)
	}
}
