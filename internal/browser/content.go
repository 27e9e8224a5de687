package browser

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Whatever is not a GET, HEAD or OPTIONS is a write until its content shows a read.

var (
	graphQLQuery    = regexp.MustCompile(`^\s*(#.*\s*)*((query|subscription|fragment)\b[^{]*)?\{\s*[.\w]`)
	graphQLMutation = regexp.MustCompile(`(^|[\s}])mutation\b`)
)

func writes(method string, body []byte) bool {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodOptions:
		return false
	case http.MethodPost:
		return !isGraphQLRead(body)
	}
	return true
}

// isGraphQLRead reports whether a body is a GraphQL query, or a batch of nothing else.
func isGraphQLRead(body []byte) bool {
	var batch []map[string]json.RawMessage
	if json.Unmarshal(body, &batch) != nil {
		batch = make([]map[string]json.RawMessage, 1)
		_ = json.Unmarshal(body, &batch[0]) // what is not JSON has no query
	}
	return len(batch) > 0 && !slices.ContainsFunc(batch, func(operation map[string]json.RawMessage) bool {
		// A record that merely has a query among its fields, such as a saved search, is not one.
		for name := range operation {
			if !slices.Contains([]string{"query", "variables", "operationName", "extensions"}, name) {
				return true
			}
		}
		var query string
		_ = json.Unmarshal(operation["query"], &query)
		return !graphQLQuery.MatchString(query) || graphQLMutation.MatchString(query)
	})
}

var (
	anyWord   = regexp.MustCompile(`\pL+`)
	heartbeat = regexp.MustCompile(`^(ping|pong|heartbeat|keepalive|ka)$`)
	envelope  = regexp.MustCompile(`^(type|event|op|action|method|cmd|command|id|ref|seq|t|ts|time|timestamp|payload|params|data|topic|null|jsonrpc|phoenix)$`)
	// presence is a message whose type says where the user is.
	presence = regexp.MustCompile(`(?i)("(type|event|op|kind)"\s*:\s*|^\d*\[)"(presence|cursor|typing|awareness|viewing|focus|blur)"`)
)

// isHeartbeat reports whether a message says nothing but that the line is open.
func isHeartbeat(text string) bool {
	words := anyWord.FindAllString(strings.ToLower(text[:min(len(text), 200)]), -1)
	if len(words) == 0 {
		return len(text) <= 2
	}
	return slices.ContainsFunc(words, heartbeat.MatchString) &&
		!slices.ContainsFunc(words, func(word string) bool { return !heartbeat.MatchString(word) && !envelope.MatchString(word) })
}

// messageWrites is writes for a text message. GraphQL over a socket has its operation under "payload".
func messageWrites(text string) bool {
	var wrapped struct{ Payload json.RawMessage }
	_ = json.Unmarshal([]byte(text), &wrapped) // most messages are something else
	return !presence.MatchString(text) && !isGraphQLRead(wrapped.Payload)
}
