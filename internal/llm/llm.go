// Package llm asks a language model for an answer in JSON, whatever the provider and however little it supports.
//
// This package has the types, and llm/client has the logic that all providers share. To add a provider,
// write a package beside openai that implements [Adapter], give it a row in the table of adapters in
// client/open.go, and give its settings a row in platform/config/providers.go.
package llm

import (
	"context"
	"encoding/json"
)

// Model answers requests. It is safe for concurrent use.
type Model interface {
	// Ask returns a reply that passed the request's Check. Reply.Usage is set with an error too.
	Ask(context.Context, Request) (Reply, error)
}

// Request is one question: a system prompt and one user message.
type Request struct {
	// Name is one word for what is asked. It names the tool or the schema, and the span.
	Name   string
	System string
	// Parts are in order, with those that stay the same from call to call first.
	Parts []Part
	// Schema is the JSON Schema of the answer, an object. It uses only type, description, enum, properties, items and required.
	Schema json.RawMessage
	// Check says what is wrong with an answer. The model is shown that, and asked once for a repair.
	Check func(json.RawMessage) error
	// Notify, if set, is told of a wait before it begins. The same words end up in Reply.Notes.
	Notify func(string)
}

// Part is text, or a picture in PNG or JPEG.
type Part struct {
	Text    string
	Picture []byte
	// Stable marks the last part of the prefix that a provider may cache.
	Stable bool
}

// Reply is a model's answer.
type Reply struct {
	JSON json.RawMessage
	// Model is who answered, as PROVIDER:NAME.
	Model string
	Usage Usage
	// Notes tell a person what it took: a wait, a repair, a feature that the server lacks.
	Notes []string
}

// Usage is what a reply cost.
type Usage struct {
	// Calls counts the requests that the model answered, a repair included.
	Calls int
	// Input includes Cached. Where a server reports no counts, they are estimates.
	Input, Cached, Output int
}
