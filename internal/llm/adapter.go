package llm

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
)

// Adapter speaks one provider's protocol. It only translates: the client decides what to send, and what to do about a failure.
type Adapter interface {
	// Formats lists the ways to ask for an answer in this schema, the best first. The last is always FormatPrompt.
	Formats(schema json.RawMessage) []Format
	// TakesCacheMarks reports whether a model is to be told which start of a request to cache. Others cache by themselves, or not at all.
	TakesCacheMarks(model string) bool
	// Send makes one request. When the server turns it down, the error wraps a [*Failure].
	Send(context.Context, Call) (Response, error)
}

// Lister is an adapter that can ask its server which models it has.
type Lister interface {
	Models(context.Context) ([]string, error)
}

// Format is a way to ask for JSON.
type Format int

// The formats, from the most binding to the least.
const (
	FormatTool   Format = iota // a call of the one tool
	FormatSchema               // a response schema
	FormatObject               // a mode that promises JSON of any shape
	FormatPrompt               // words alone
)

func (f Format) String() string {
	return [...]string{"a tool call", "a response schema", "JSON mode", "a schema in the prompt"}[f]
}

// ToolDescription describes the one tool of FormatTool. Not every model can be forced to call it.
const ToolDescription = "Give your answer. Always call this, once."

// Call is one request, already cut down to what the server is thought to support.
type Call struct {
	Model, Name, System string
	Parts               []Part
	Schema              json.RawMessage
	Format              Format
	// MaxTokens bounds the reply, in tokens. Zero leaves that to the server.
	MaxTokens int
	// LegacyMaxTokens sends MaxTokens as max_tokens, where the protocol has since renamed it.
	LegacyMaxTokens bool
	// CacheMarks marks the system prompt and the last stable part for the provider's cache.
	CacheMarks bool
}

// Response is what a model said.
type Response struct {
	ID, Model string
	// Arguments are those of each tool call, and Text is everything else but thoughts.
	Arguments []string
	Text      string
	Ending    Ending
	// FinishReason is the provider's own word for the Ending.
	FinishReason string
	// Usage has zeros for what the server did not count.
	Usage Usage
	// Truncates says that the server is of a kind that drops what does not fit its context, and reports no error.
	Truncates bool
}

// Ending is why a model stopped.
type Ending int

// The endings.
const (
	Finished    Ending = iota
	CutOff             // it used up Call.MaxTokens
	ContextFull        // it used up the context
	Refused            // it declined, or a filter stopped it
	Aborted            // it failed, or stopped for a reason that is not known to be harmless
)

// Endings says what each of a provider's finish reasons means.
type Endings map[string]Ending

// Of never takes an unknown reason for success. Some servers give no reason at all, and then only the answer's own check can tell.
func (e Endings) Of(reason string) Ending {
	if ending, known := e[reason]; known {
		return ending
	}
	if reason == "" {
		return Finished
	}
	return Aborted
}

// LastStable returns the index of the part at which the prefix for the cache ends, or -1.
func LastStable(parts []Part) int {
	for i, part := range slices.Backward(parts) {
		if part.Stable {
			return i
		}
	}
	return -1
}

// MediaType tells a PNG from a JPEG.
func MediaType(picture []byte) string { return http.DetectContentType(picture) }

// Keywords is a schema as the map that SDKs take. The values stay raw, so that the properties keep
// their order: a model that writes its reason first answers better. What is no JSON object has none.
func Keywords(schema json.RawMessage) map[string]any {
	var raw map[string]json.RawMessage
	if json.Unmarshal(schema, &raw) != nil {
		return nil
	}
	keywords := make(map[string]any, len(raw))
	for name, value := range raw {
		keywords[name] = value
	}
	return keywords
}
