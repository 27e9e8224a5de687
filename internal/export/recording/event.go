// Package recording keeps what rrweb captures of a run: as a stream in the run's
// folder while it goes on, and as a .vbrec file, with chapters from the journal.
package recording

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

// Event is an rrweb event, and where it came from.
type Event struct {
	Type int `json:"type"`
	// Timestamp is in milliseconds, on the journal's clock and not the page's.
	Timestamp int64  `json:"timestamp"`
	Tab       string `json:"tab,omitempty"`
	// Document names one load of a page, or of a cross-origin frame if Framed.
	Document string          `json:"document,omitempty"`
	Framed   bool            `json:"framed,omitempty"`
	Data     json.RawMessage `json:"data"`
}

// The types of rrweb's events that matter here. errand's own events are custom ones.
const (
	fullSnapshot = 2
	custom       = 5
)

var ownTags = []string{`"show"`, `"frame"`, `"address"`, `"asset"`, `"end"`}

// asset is a style sheet, image or font. Text stays text, so that it can be redacted.
type asset struct {
	URL   string `json:"url"`
	Base  string `json:"base,omitempty"`
	Type  string `json:"type"`
	Text  string `json:"text,omitempty"`
	Bytes []byte `json:"base64,omitempty"`
}

func tagged(tag string, payload *asset) Event {
	data, _ := json.Marshal(struct { // strings and bytes always encode
		Tag     string `json:"tag"`
		Payload *asset `json:"payload,omitempty"`
	}{tag, payload})
	return Event{Type: custom, Data: data}
}

// redact masks secrets in the strings of valid, compact JSON, and leaves its keys and shape.
func redact(data []byte, redactor *journal.Redactor) []byte {
	if !redactor.MayChange(string(data)) {
		return data
	}
	clean := make([]byte, 0, len(data))
	var key string
	for {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			return append(clean, data...)
		}
		end := start + 1
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		literal := data[start : end+1]
		clean, data = append(clean, data[:start]...), data[end+1:]
		if bytes.HasPrefix(data, []byte(":")) {
			key = string(literal[1 : len(literal)-1])
		} else {
			literal = redactValue(key, literal, redactor)
		}
		clean = append(clean, literal...)
	}
}

func redactValue(key string, literal []byte, redactor *journal.Redactor) []byte {
	// A password such as "input" or "frame" must not take the recording apart.
	if key == "tagName" || key == "base64" || key == "tag" && slices.Contains(ownTags, string(literal)) {
		return literal
	}
	text := string(literal[1 : len(literal)-1])
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal(literal, &text) // it is valid
	}
	var clean string
	switch key {
	case "text", "value", "textContent":
		// A secret that is being typed is there in part. The redactor knows a start that is cut short.
		clean = strings.TrimSuffix(redactor.Redact(text+"…"), "…")
	default:
		clean = redactor.Redact(text)
	}
	if clean != text {
		literal, _ = json.Marshal(clean)
	}
	return literal
}
