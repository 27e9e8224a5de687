package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/planner/model"
	"github.com/errand/errand/internal/platform/jsonerr"
)

type (
	toolFunc func(*session, context.Context, *sdk.CallToolParamsRaw) (sdk.Content, error)
	tool     struct {
		sdk.Tool
		// do is nil for result, which only waits for the work of the others.
		do toolFunc
	}
)

// schema is as much of JSON Schema as every client's model takes.
type schema struct {
	Type        string   `json:"type"`
	Description string   `json:"description,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Items       *schema  `json:"items,omitempty"`
	Properties  fields   `json:"properties,omitempty"`
	Others      *schema  `json:"additionalProperties,omitempty"`
	Required    []string `json:"required,omitempty"`
}

type fields map[string]schema

func object(properties fields, required ...string) schema {
	return schema{Type: "object", Properties: properties, Required: required}
}

func of(kind, description string) schema { return schema{Type: kind, Description: description} }

func namedValues(description string) schema {
	return schema{Type: "object", Description: description, Others: &schema{Type: "string"}}
}

// tools are a promise: add to their names and arguments, and change none.
func tools() []tool {
	verbs, usage := model.DrivingVerbs()
	action := object(fields{
		"do":      {Type: "string", Enum: verbs},
		"element": of("integer", "its [number]"),
		"target":  of("string", `in place of element, for one not yet shown: "Save button"`),
		"value":   of("string", "may hold {{secret.NAME}}, a secret that the user bound to this site"),
		"text":    of("string", ""), "to": of("integer", ""),
		"x": of("number", "on a screenshot, in place of element"), "y": of("number", ""), "to_x": of("number", ""), "to_y": of("number", ""),
		"again": of("boolean", "send the same change twice on purpose"),
	}, "do")
	reads := &sdk.ToolAnnotations{ReadOnlyHint: true}
	return []tool{
		{sdk.Tool{
			Name:        "run_task",
			Description: "Do a whole task in a window of its own. Plain steps always work: Click New. Type \"Apollo\" into Name. Click Save. Goals and questions need errand to have a model.",
			InputSchema: object(fields{
				"task": of("string", ""), "url": of("string", "where to start"), "vars": namedValues("for {{name}} in task"),
				"schema": of("object", "JSON Schema of data to return; needs a model, unless its fields are columns"), "flow": of("string", ".yaml path to keep it at"),
			}, "task"),
		}, reading((*session).runTask)},
		{sdk.Tool{
			Name:        "run_flow",
			Description: "Replay a kept flow, with no model.",
			InputSchema: object(fields{
				"flow": of("string", ".yaml path, or the id of a run that succeeded"), "vars": namedValues("other values"), "url": of("string", "another copy of the site"),
			}, "flow"),
		}, reading((*session).runFlow)},
		{sdk.Tool{
			Name:        "open",
			Description: "Start a run that you drive with act, and get the page with numbered elements. Ends any earlier one.",
			InputSchema: object(fields{
				"url":  of("string", "omit to stay on the page"),
				"goal": of("string", "what the user wants. Paying, deleting, sending, uploads and other sites are allowed only if it names them"),
				"vars": namedValues("for {{name}} in goal and values"),
			}),
		}, reading((*session).open)},
		{sdk.Tool{
			Name:        "act",
			Description: "Do actions in order, until one fails. Returns whether each was verified, new console errors and failed requests, and what changed, with numbers, so a snapshot is seldom needed." + usage,
			InputSchema: object(fields{"actions": {Type: "array", Items: &action}}, "actions"),
		}, reading((*session).act)},
		{sdk.Tool{
			Name: "snapshot", Annotations: reads,
			Description: "Read the page: by default what is nearest the viewport.",
			InputSchema: object(fields{
				"search": of("string", "only the lines with these words"), "element": of("integer", "only this one, uncut"), "full": of("boolean", "the whole page, also what is behind a dialog"),
			}),
		}, reading((*session).snapshot)},
		{sdk.Tool{
			Name: "screenshot", Annotations: reads,
			Description: "See the viewport.",
			InputSchema: object(fields{"marks": of("boolean", "draw the numbers")}),
		}, reading((*session).screenshot)},
		{sdk.Tool{
			Name: "inspect", Annotations: reads,
			Description: "Look behind the page: its console, its requests with their bodies, its broken images, or an element's computed styles. Credentials are masked.",
			InputSchema: object(fields{
				"what":    {Type: "string", Description: "what to list", Enum: []string{"console", "network", "images", "styles"}},
				"search":  of("string", "console, network: only the entries with these words"),
				"request": of("integer", "network: this #number, with its headers and whole bodies"),
				"element": of("integer", "styles: its [number]"), "target": of("string", `styles: in place of element, words for it: "Total heading"`),
				"properties": of("string", `styles: only these, such as "color, margin-top"`),
			}, "what"),
		}, reading((*session).inspect)},
		{sdk.Tool{
			Name:        "resize",
			Description: "Set the viewport's size, and get the page.",
			InputSchema: object(fields{"width": of("integer", "in CSS pixels"), "height": of("integer", "in CSS pixels")}, "width", "height"),
		}, reading((*session).resize)},
		{sdk.Tool{
			Name: "save_test",
			Description: "Write your actions since open had a url as a test for `errand test`, also if they found a fault. " +
				"It ends by checking for console errors, failed requests and broken images.",
			InputSchema: object(fields{
				"path": of("string", ".yaml path to write"), "name": of("string", "what the test shows; default: the goal"),
				"checks": of("string", `more steps to end with, one a line: Verify that the page shows "Saved"`),
			}, "path"),
		}, reading((*session).saveTest)},
		{sdk.Tool{
			Name:        "finish",
			Description: "Check that the goal is reached and end the run. With flow or vars, keep its actions for run_flow.",
			InputSchema: object(fields{
				"proof": of("string", "a few words on the page that show it done; replays look for them"), "answer": of("string", "if the goal asks for one"),
				"flow": of("string", ".yaml path to write"), "goal": of("string", "default: that of open"),
				"vars": namedValues("name: a value you used that replays may change"),
			}),
		}, reading((*session).finish)},
		{sdk.Tool{
			Name:        "result",
			Description: "Wait for a call that is still running or has timed out, or get more of a long reply.",
			InputSchema: object(fields{
				"call": of("integer", "its number; default: the latest"), "part": of("integer", "of a long reply, from 1"), "cancel": of("boolean", "stop the call"),
			}),
		}, nil},
	}
}

// reading gives a tool its arguments.
func reading[A any](do func(*session, context.Context, A) (sdk.Content, error)) toolFunc {
	return func(s *session, ctx context.Context, request *sdk.CallToolParamsRaw) (sdk.Content, error) {
		arguments, err := argumentsOf[A](request)
		if err != nil {
			return nil, err
		}
		return do(s, ctx, arguments)
	}
}

// argumentsOf refuses one that the tool does not have, as a mistyped one would quietly do something else.
func argumentsOf[A any](request *sdk.CallToolParamsRaw) (arguments A, err error) {
	if len(request.Arguments) == 0 {
		return arguments, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(request.Arguments))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&arguments); err != nil {
		return arguments, fmt.Errorf("the arguments do not fit the schema of %s: %w", request.Name, jsonerr.Explain(err))
	}
	return arguments, nil
}

// variables takes a number or a boolean for its text, as models often send those.
type variables map[string]string

func (v *variables) UnmarshalJSON(data []byte) error {
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(data, &raw); err != nil || raw == nil {
		return err
	}
	*v = variables{}
	for name, value := range raw {
		text := string(value)
		if strings.ContainsAny(text[:1], "[{n") {
			return fmt.Errorf("vars.%s must be text", name)
		}
		_ = json.Unmarshal(value, &text) // what is no string stays as it is written
		(*v)[name] = text
	}
	return nil
}

func say(text string, err error) (sdk.Content, error) { return &sdk.TextContent{Text: text}, err }
