package client

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/errand/errand/internal/llm"
)

// readAnswer looks in the tool calls and then in the text, whichever was asked for.
func readAnswer(request llm.Request, response llm.Response) (json.RawMessage, error) {
	var first error
	for _, text := range append(slices.Clone(response.Arguments), response.Text) {
		answer, problem := answerIn(request, text)
		if problem == nil {
			return answer, nil
		}
		if first == nil {
			first = problem
		}
	}
	return nil, first
}

// answerIn judges only the last object that is not empty. Those before it are drafts or
// quotations from the page, and falling back on one would act on what the model did not mean.
func answerIn(request llm.Request, text string) (json.RawMessage, error) {
	objects, err := extractObjects(unquote([]byte(text)))
	if err != nil {
		return nil, err
	}
	for len(objects) > 1 && string(objects[len(objects)-1]) == "{}" {
		objects = objects[:len(objects)-1]
	}
	answer := unwrapCall(objects[len(objects)-1], request.Name)
	if request.Check == nil {
		return answer, nil
	}
	return answer, request.Check(answer)
}

// unwrapCall opens a tool call that a server passed on as text.
func unwrapCall(object json.RawMessage, tool string) json.RawMessage {
	var call struct {
		Name                  string
		Arguments, Parameters json.RawMessage
	}
	if json.Unmarshal(object, &call) != nil || call.Name != tool {
		return object
	}
	for _, inner := range []json.RawMessage{call.Arguments, call.Parameters} {
		if objects, _ := extractObjects(unquote(inner)); len(objects) == 1 {
			return objects[0]
		}
	}
	return object
}

// unquote undoes a second encoding, as a JSON string.
func unquote(text []byte) string {
	var inner string
	if json.Unmarshal(text, &inner) == nil {
		return inner
	}
	return string(text)
}

// ignored reports a reply that a server could not have given if it had honoured the format.
func ignored(format llm.Format, response llm.Response) bool {
	if len(response.Arguments) > 0 || format == llm.FormatPrompt || strings.TrimSpace(response.Text) == "" {
		return false
	}
	return format == llm.FormatTool || !json.Valid([]byte(response.Text))
}

func said(response llm.Response) string {
	return strings.TrimSpace(response.Text + "\n" + strings.Join(response.Arguments, "\n"))
}
