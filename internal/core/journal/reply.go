package journal

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Reply is what came of a request that a step sent. It is not journaled, as it may hold tokens that nobody has named.
type Reply struct {
	Request
	Header http.Header
	Body   string
	// Location is where a redirect led that was not followed.
	Location string
	// Document is the one that the tab showed when the request was sent.
	Document string
}

var credentialField = regexp.MustCompile(`(?i)("[\w-]*(?:token|secret|password|jwt|session|key)[\w-]*"\s*:\s*")(?:[^"\\]|\\.)+`)

// Start is the beginning of the body, for a message. It has a mask for each field that is named like a credential.
func (r *Reply) Start() string {
	const longest = 300
	if strings.TrimSpace(r.Body) == "" {
		return "the reply is empty"
	}
	start := credentialField.ReplaceAllString(strings.ToValidUTF8(r.Body[:min(len(r.Body), 16*longest)], "?"), "${1}"+Mask)
	return "the reply starts: " + page.Shorten(strings.Join(strings.Fields(start), " "), longest)
}

// Part returns a part of the reply as text: a string without its quotation marks, and any other value as JSON.
func (r *Reply) Part(part step.ReplyPart) (string, error) {
	if name, is := part.Name(step.ReplyHeader); is {
		if values := r.Header.Values(name); values != nil {
			return strings.Join(values, ", "), nil
		}
		return "", fmt.Errorf("the reply has no header %s; it has %s", name, strings.Join(slices.Sorted(maps.Keys(r.Header)), ", "))
	}
	if path, is := part.Name(step.ReplyField); is {
		value, err := r.field(path)
		text := string(value)
		_ = json.Unmarshal(value, &text) // anything but a string stays as it is written
		return text, err
	}
	if part == step.ReplyStatus {
		return strconv.Itoa(r.Status), nil
	}
	return strings.TrimSpace(r.Body), nil
}

// IsString reports whether a part is a string of the reply's JSON, as "007" is and 7 is not.
func (r *Reply) IsString(part step.ReplyPart) bool {
	path, isField := part.Name(step.ReplyField)
	if !isField {
		return false
	}
	value, err := r.field(path)
	return err == nil && value[0] == '"'
}

func (r *Reply) field(path string) (json.RawMessage, error) {
	var value json.RawMessage
	if json.Unmarshal([]byte(strings.TrimPrefix(r.Body, "\ufeff")), &value) != nil {
		return nil, fmt.Errorf("the reply is not JSON, so it has no %s; %s", path, r.Start())
	}
	keys := step.Keys(path)
	for i, key := range keys {
		var has string
		if value, has = member(value, key); value == nil {
			return nil, fmt.Errorf("the reply has no %s: %s %s", path, strings.TrimSuffix("its "+strings.Join(keys[:i], "."), "s "), has)
		}
	}
	return value, nil
}

// member returns a field of an object or an item of a list. Failing that, it says what the value has.
func member(value json.RawMessage, key string) (found json.RawMessage, has string) {
	var items []json.RawMessage
	if value[0] == '[' && json.Unmarshal(value, &items) == nil {
		if at, err := strconv.Atoi(key); err == nil && at >= -len(items) && at < len(items) {
			return items[(at+len(items))%len(items)], ""
		} else if key == "length" {
			return strconv.AppendInt(nil, int64(len(items)), 10), ""
		}
		return nil, fmt.Sprintf("is a list of %d, whose first item is [0]", len(items))
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(value, &fields) != nil || len(fields) == 0 {
		return nil, "is " + page.Shorten(string(value), 60)
	}
	if exact, known := fields[key]; known {
		return exact, ""
	}
	// People write "ID" and "full name" for id and full_name.
	spelled := func(name string) string { return strings.NewReplacer(" ", "", "_", "").Replace(english.Fold(name)) }
	names := slices.Sorted(maps.Keys(fields))
	if alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return spelled(name) != spelled(key) }); len(alike) == 1 {
		return fields[alike[0]], ""
	}
	return nil, "has " + page.Shorten(strings.Join(names, ", "), 300)
}
