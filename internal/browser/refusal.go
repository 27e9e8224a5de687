package browser

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

var refusing = regexp.MustCompile(`(?i)^"(\w+[._:-])?(error|fail|failed|failure|nack|reject|rejected|refused|denied|conflict|forbidden|unauthorized)"$`)

// refusalIn reads a JSON reply that arrived without fault, and returns the reason if it says no.
func refusalIn(reply string) string {
	// Some socket libraries put a number before the JSON.
	return refusalAt(json.RawMessage(strings.TrimLeft(reply, "0123456789")), 0)
}

func refusalAt(value json.RawMessage, depth int) string {
	var fields map[string]json.RawMessage
	var list []json.RawMessage
	if depth > 2 || json.Unmarshal(value, &fields) != nil && json.Unmarshal(value, &list) != nil {
		return ""
	}
	// A short list is a batch of replies or an event with its data; a long one is content.
	if depth <= 1 && len(list) <= 5 {
		// In a list that opens with a word or a number, the objects are parts of one reply.
		inner := depth + 1
		if len(list) > 0 && depth == 0 && !strings.ContainsAny(string(list[0][:1]), "{[") {
			inner = depth
		}
		for _, entry := range list {
			if reason := refusalAt(entry, inner); reason != "" {
				return reason
			}
		}
	}
	reason := cmp.Or(reasonIn(fields["errors"]), reasonIn(fields["error"]), reasonIn(fields["userErrors"]))
	// A record may well have the status "failed" or "rejected"; only its envelope speaks for the request.
	envelope := fields["id"] == nil && depth == 0
	denied := string(fields["ok"]) == "false" || string(fields["success"]) == "false" || refusing.Match(fields["type"]) && depth == 0 ||
		envelope && slices.Contains([]string{`"error"`, `"fail"`, `"failure"`}, string(fields["status"]))
	if reason != "" || denied {
		if reason == "true" {
			reason = ""
		}
		return page.Shorten(cmp.Or(reason, reasonIn(fields["message"]), reasonIn(fields["reason"]), string(value)), 160)
	}
	if depth > 0 {
		return ""
	}
	// A batch has a verdict for each change, and GraphQL wraps each mutation's in its name.
	var mutations map[string]json.RawMessage
	_ = json.Unmarshal(fields["data"], &mutations) // data of another shape holds no verdict
	for _, name := range []string{"results", "responses", "result"} {
		reason = cmp.Or(reason, refusalAt(fields[name], 1))
	}
	for _, name := range slices.Sorted(maps.Keys(mutations)) {
		reason = cmp.Or(reason, refusalAt(mutations[name], 2))
	}
	return reason
}

// reasonIn is the text of an error field, and empty when the field says that there is none.
func reasonIn(value json.RawMessage) string {
	var text string
	var list []json.RawMessage
	var object struct{ Message string }
	switch compact := strings.Join(strings.Fields(string(value)), ""); {
	case compact == "" || compact == "false" || compact == "0" || compact == "{}" || compact == "[]":
		return ""
	case json.Unmarshal(value, &text) == nil:
		return text
	case json.Unmarshal(value, &list) == nil:
		return reasonIn(list[0])
	case json.Unmarshal(value, &object) == nil && object.Message != "":
		return object.Message
	}
	return string(value)
}

// tellsOfSuccess reports whether a reply that has a refusal in it also shows something done: a record's id, some data, a result without fault.
func tellsOfSuccess(reply []byte) bool {
	var fields map[string]json.RawMessage
	var results []json.RawMessage
	if json.Unmarshal(reply, &results) != nil && json.Unmarshal(reply, &fields) != nil {
		return false
	}
	for _, name := range []string{"results", "responses", "result"} {
		var more []json.RawMessage
		_ = json.Unmarshal(fields[name], &more) // one result is no batch
		results = append(results, more...)
	}
	// A bare list that opens with a word or a number is one reply in its envelope.
	if fields == nil && len(results) > 0 && !strings.ContainsAny(string(results[0][:1]), "{[") {
		results = nil
	}
	// GraphQL has each mutation's result under its name, and JSend its reasons.
	var data map[string]json.RawMessage
	if fields["status"] == nil && json.Unmarshal(fields["data"], &data) == nil {
		results = slices.AppendSeq(results, maps.Values(data))
	}
	// The id of a remote call is only that of the call.
	done := hasID(reply) && fields["jsonrpc"] == nil || slices.Contains([]string{`"ok"`, `"success"`, `"created"`}, string(fields["status"]))
	for name, value := range fields {
		done = done || !strings.HasPrefix(name, "error") && hasID(value)
	}
	return done || string(fields["ok"]) == "true" || string(fields["success"]) == "true" ||
		slices.ContainsFunc(results, func(result json.RawMessage) bool { return string(result) != "null" && refusalAt(result, 2) == "" })
}

func hasID(value json.RawMessage) bool {
	var record struct{ ID json.RawMessage }
	return json.Unmarshal(value, &record) == nil && record.ID != nil && string(record.ID) != "null"
}
