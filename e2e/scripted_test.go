package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// script is what a model says, and what it must be shown. It tests the protocol and the loop, and no model's skill.
type script struct {
	// turns are the replies in order; the last is repeated. A list stands for the actions of a reply with one sub-goal.
	turns []string
	// judge is gullible unless a case says otherwise, so that a failure is the checks' own doing.
	judge, start, locate, write string
	// sees must each match some request, and neverSees none; judgeNeverSees is of the judge's alone.
	sees, neverSees, judgeNeverSees []string
}

// scriptedModel serves a script as Chat Completions.
type scriptedModel struct {
	script
	url string

	mu       sync.Mutex
	turn     int
	requests []modelRequest
}

type modelRequest struct {
	name, text string
	pictures   int
	// wantsReasoning says that its schema has a field for the model's thoughts, which Anthropic may refuse.
	wantsReasoning bool
}

func serveModel(t *testing.T, s script) *scriptedModel {
	m := &scriptedModel{script: s}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (u user) withModel(m *scriptedModel) user {
	u.env = append(u.env[:len(u.env):len(u.env)], "ERRAND_MODEL=openai:scripted", "OPENAI_BASE_URL="+m.url)
	return u
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request := readModelRequest(r)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, request)
	reply := m.reply(request)
	w.Header().Set("Content-Type", "application/json")
	var status int
	if n, _ := fmt.Sscanf(reply, "HTTP %d", &status); n == 1 {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(map[string]any{"error": map[string]any{"message": reply}})
		return
	}
	call := map[string]any{"id": "1", "type": "function", "function": map[string]any{"name": request.name, "arguments": reply}}
	_ = json.NewEncoder(w).Encode(map[string]any{
		"choices": []any{map[string]any{"finish_reason": "tool_calls", "message": map[string]any{"role": "assistant", "tool_calls": []any{call}}}},
		"usage":   map[string]any{"prompt_tokens": 1000, "completion_tokens": 50},
	})
}

var reasoningField = regexp.MustCompile(`"(reasoning|thinking|thoughts?)":`)

func readModelRequest(r *http.Request) (request modelRequest) {
	var body struct {
		Tools []struct {
			Function struct {
				Name       string
				Parameters json.RawMessage
			}
		}
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	_ = json.NewDecoder(r.Body).Decode(&body)
	request.name = "turn"
	if len(body.Tools) > 0 {
		request.name = body.Tools[0].Function.Name
		request.wantsReasoning = reasoningField.Match(body.Tools[0].Function.Parameters)
	}
	for _, message := range body.Messages[min(1, len(body.Messages)):] {
		var parts []struct{ Type, Text string }
		if json.Unmarshal(message.Content, &parts) != nil {
			parts = make([]struct{ Type, Text string }, 1)
			_ = json.Unmarshal(message.Content, &parts[0].Text)
		}
		for _, part := range parts {
			if request.text += part.Text + "\n"; part.Type == "image_url" {
				request.pictures++
			}
		}
	}
	return request
}

// elementByName is <button Save>, which stands for the number of button "Save" in the request.
var elementByName = regexp.MustCompile(`<(\w+) ([^<>]+)>`)

func (m *scriptedModel) reply(request modelRequest) string {
	switch {
	case request.wantsReasoning:
		return "HTTP 400 content_policy: reasoning_extraction"
	case request.name == "start":
		return m.start
	case request.name == "judge" && m.judge != "":
		return m.judge
	case request.name == "judge":
		return `{"summary": "All done.", "evidence": "It looks right.", "score": 10}`
	case request.name == "write":
		return m.write
	case request.name == "locate":
		return numbered(`{"reason": "", "element": `+cmp.Or(m.locate, "0")+`}`, request)
	case len(m.turns) == 0:
		return "HTTP 400 the script has no turn"
	}
	reply := m.turns[min(m.turn, len(m.turns)-1)]
	m.turn++
	if strings.HasPrefix(reply, "[") {
		reply = `{"reason": "Private thought.", "goals": [{"text": "Do it", "shows": "", "changes": false}], "actions": ` + reply + `}`
	}
	return numbered(reply, request)
}

func numbered(reply string, request modelRequest) string {
	return elementByName.ReplaceAllStringFunc(reply, func(tag string) string {
		named := elementByName.FindStringSubmatch(tag)
		found := regexp.MustCompile(`\[(\d+)\] ` + named[1] + ` "` + regexp.QuoteMeta(named[2]) + `"`).FindStringSubmatch(request.text)
		if found == nil {
			return "999999"
		}
		return found[1]
	})
}

func (m *scriptedModel) wantRequests(t *testing.T) {
	t.Helper()
	var all, judged strings.Builder
	for _, request := range m.requests {
		if all.WriteString(request.text); request.name == "judge" {
			judged.WriteString(request.text)
		}
	}
	want := func(text string, patterns []string, present bool) {
		for _, pattern := range patterns {
			if regexp.MustCompile(pattern).MatchString(text) != present {
				t.Errorf("want /%s/ in the requests: %t; they were:\n%.3000s", pattern, present, text)
			}
		}
	}
	want(all.String(), m.sees, true)
	want(all.String(), m.neverSees, false)
	want(judged.String(), m.judgeNeverSees, false)
}
