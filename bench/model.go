//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"
)

// model is a Chat Completions server that answers at once, with the same decisions in each agent's own words.
// It knows an element's number only from the request. It measures an agent's overhead, and no model's skill.
type model struct {
	mu sync.Mutex
	// turns are the replies still to give. After them it says that the goal is reached.
	turns [][]action
	// prompts are all the text of each request: its messages, and the schemas of its tools and of its reply.
	prompts  []string
	pictures int
	// spent is the time in here, and working that outside from the first request to the one that ends the goal.
	spent, working time.Duration
	first          time.Time
}

type chatRequest struct {
	Messages       []struct{ Content json.RawMessage }
	Tools          json.RawMessage
	ResponseFormat json.RawMessage `json:"response_format"`
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request chatRequest
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || len(request.Messages) == 0 {
		http.Error(w, "that is no chat request", http.StatusBadRequest)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	began := time.Now()
	defer func() { m.spent += time.Since(began) }()
	if m.first.IsZero() {
		m.first = began
	}
	text := m.read(request)
	var tools []struct{ Function struct{ Name string } }
	message, finish := object{"role": "assistant"}, "stop"
	if _ = json.Unmarshal(request.Tools, &tools); len(tools) > 0 {
		name := tools[0].Function.Name
		function := object{"name": name, "arguments": encode(m.toErrand(name, text))}
		message["tool_calls"], finish = []object{{"id": "1", "type": "function", "function": function}}, "tool_calls"
	} else {
		message["content"] = encode(m.toBrowserUse(string(request.ResponseFormat), text))
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(object{"choices": []object{{"index": 0, "finish_reason": finish, "message": message}}}))
}

// read keeps a request's prompt, and returns the text of its messages.
func (m *model) read(request chatRequest) (text string) {
	for _, message := range request.Messages {
		var parts []struct{ Type, Text string }
		if json.Unmarshal(message.Content, &parts) != nil {
			parts = make([]struct{ Type, Text string }, 1)
			_ = json.Unmarshal(message.Content, &parts[0].Text)
		}
		for _, part := range parts {
			if text += part.Text + "\n"; part.Type == "image_url" {
				m.pictures++
			}
		}
	}
	m.prompts = append(m.prompts, text+encode(request.Tools)+encode(request.ResponseFormat))
	return text
}

// encode writes compact JSON, so that no agent pays for its spaces.
func encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return out.String()
}

func (m *model) next() (actions []action) {
	if len(m.turns) > 0 {
		actions, m.turns = m.turns[0], m.turns[1:]
	} else if m.working == 0 {
		m.working = time.Since(m.first) - m.spent
	}
	return actions
}

// numberIn is the number of the last match, which is in the newest page, or else 0.
func numberIn(text, pattern string) json.Number {
	found := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if found == nil {
		return "0"
	}
	return json.Number(found[len(found)-1][1])
}

const thought = "Go on with the form."

func (m *model) toErrand(function, text string) object {
	if function == "judge" {
		return object{"summary": formSaved, "reasoning": formSaved, "score": 10}
	}
	var orders []object
	for _, a := range m.next() {
		a.Ref = numberIn(text, fmt.Sprintf(errandDriver{}.refPattern(), a.role, a.name)).String()
		orders = append(orders, errandOrder(a))
	}
	if orders == nil {
		orders = []object{{"do": "task_complete", "text": formSaved}}
	}
	return object{"reason": thought, "goals": []object{{"text": "Save the details", "shows": "", "changes": true}}, "actions": orders}
}

func (m *model) toBrowserUse(schema, text string) object {
	if strings.Contains(schema, `"verdict"`) {
		return object{"reasoning": formSaved, "verdict": true}
	}
	var orders []object
	for _, a := range m.next() {
		switch a.Verb {
		case "fill":
			orders = append(orders, object{"input": object{"index": numberIn(text, a.name+`\s+\S*\[(\d+)\]<input`), "text": a.Value}})
		case "check":
			orders = append(orders, object{"click": object{"index": numberIn(text, `\[(\d+)\]<input[^>]*type=checkbox`)}})
		default:
			orders = append(orders, object{"click": object{"index": numberIn(text, `\[(\d+)\]<button[^>]*>\s+`+a.name)}})
		}
	}
	if orders == nil {
		orders = []object{{"done": object{"text": formSaved, "success": true}}}
	}
	return object{"memory": thought, "action": orders}
}
