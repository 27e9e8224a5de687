package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

func anthropicError(status int, kind, message string) *reply {
	return failure(status, `{"type":"error","error":{"type":%q,"message":%q},"request_id":"req_1"}`, kind, message)
}

func invalidMessage(message string) *reply {
	return anthropicError(400, "invalid_request_error", message)
}

var anthropicProtocol = protocol{
	settings: func(address string) config.Model {
		return config.Model{Provider: config.Anthropic, Name: modelName, APIKey: key, BaseURL: address, AnthropicWorkspace: workspace}
	},
	read:     readAnthropic,
	write:    writeAnthropic,
	invalid:  invalidMessage,
	busy:     anthropicError(529, "overloaded_error", "Overloaded").with("Retry-After", "0"),
	spent:    *invalidMessage("Your credit balance is too low to access the Anthropic API."),
	tooLong:  *invalidMessage("prompt is too long: 9000 tokens > 8192 maximum"),
	filtered: *invalidMessage("Output blocked by content filtering policy"),
	blinded:  *invalidMessage("'seer-1' does not support image input."),
	formats:  []llm.Format{llm.FormatTool, llm.FormatSchema, llm.FormatPrompt},
}

type anthropicBlock struct {
	Type, Text string
	Source     struct {
		Type      string
		MediaType string `json:"media_type"`
		Data      []byte
	}
	CacheControl struct{ Type string } `json:"cache_control"`
}

type anthropicRequest struct {
	Model     string
	MaxTokens int `json:"max_tokens"`
	System    []anthropicBlock
	Messages  []struct {
		Role    string
		Content []anthropicBlock
	}
	Tools []struct {
		Name, Description string
		InputSchema       json.RawMessage `json:"input_schema"`
	}
	ToolChoice struct {
		Type, Name string
		OneAtATime bool `json:"disable_parallel_tool_use"`
	} `json:"tool_choice"`
	OutputConfig struct {
		Format struct {
			Type   string
			Schema json.RawMessage
		}
	} `json:"output_config"`
}

func readAnthropic(r *http.Request) (asked, *reply) {
	body, err := decodeStrictly[anthropicRequest](r.Body)
	a := asked{format: llm.FormatPrompt, maxTokens: body.MaxTokens}
	switch {
	case r.Header.Get("X-Api-Key") != key || r.Header.Get("Authorization") != "Bearer "+key:
		return a, anthropicError(401, "authentication_error", "invalid x-api-key")
	case r.Header.Get("Anthropic-Version") != "2026-10-21": // the version that the SDK is written for
		return a, invalidMessage("anthropic-version: missing, or not the one that this mock knows")
	case r.Header.Get("Anthropic-Workspace-Id") == "":
		return a, invalidMessage("anthropic-workspace-id is required when authenticating with an identity-linked API key")
	case r.Header.Get("Anthropic-Workspace-Id") != workspace:
		return a, invalidMessage("anthropic-workspace-id header must be a valid workspace ID.")
	case body.ToolChoice.Type == "tool" || body.ToolChoice.Type == "any":
		return a, invalidMessage(`tool_choice: type "tool" and "any" are not supported for this model.`)
	case r.Method != http.MethodPost || r.URL.Path != "/v1/messages" || body.Model != modelName:
		return a, anthropicError(404, "not_found_error", "model: "+body.Model)
	case err != nil || body.MaxTokens < 1 || len(body.Messages) != 1 || body.Messages[0].Role != "user":
		return a, invalidMessage(fmt.Sprint("Field required, or extra inputs are not permitted: ", err))
	}
	for _, block := range body.System {
		if a.system += block.Text; block.CacheControl.Type == "ephemeral" {
			a.marks++
		}
	}
	for _, block := range body.Messages[0].Content {
		if block.CacheControl.Type == "ephemeral" {
			a.cachedUpTo += block.Text
			a.marks++
		}
		if block.Type == "text" && strings.TrimSpace(block.Text) != "" {
			a.text += block.Text + "\n"
		} else if block.Type != "image" || block.Source.Type != "base64" || !a.addPicture(block.Source.MediaType, block.Source.Data) {
			return a, invalidMessage("messages: text content blocks must contain non-whitespace text")
		}
	}
	switch format := body.OutputConfig.Format; {
	case len(body.Tools) == 1 && body.ToolChoice.Type == "auto" && body.ToolChoice.OneAtATime:
		a.format, a.schema = llm.FormatTool, string(body.Tools[0].InputSchema)
	case format.Type == "json_schema":
		a.format, a.schema = llm.FormatSchema, string(format.Schema)
		if strings.Count(a.schema, `"type":"object"`) != strings.Count(a.schema, `"additionalProperties":false`) {
			return a, invalidMessage("output_config.format.schema: For 'object' type, 'additionalProperties' must be explicitly set to false")
		}
	}
	return a, nil
}

func writeAnthropic(a asked, t turn) string {
	block, stop := `{"type":"text","text":`+quoted(t.text+t.answer)+`}`, "end_turn"
	if a.format == llm.FormatTool && t.answer != "" {
		block, stop = `{"type":"tool_use","id":"toolu_1","name":"act","input":`+t.answer+`}`, "tool_use"
	}
	stop = cmp.Or(t.reason, map[llm.Ending]string{llm.CutOff: "max_tokens", llm.Refused: "refusal", llm.ContextFull: "model_context_window_exceeded"}[t.ending], stop)
	return `{"id":"reply-1","type":"message","role":"assistant","model":"seer-1-0612","stop_reason":"` + stop + `",` +
		`"content":[{"type":"thinking","thinking":"{\"reason\":\"a draft\"}","signature":"x"},` + block + `],` +
		`"usage":{"input_tokens":30,"cache_creation_input_tokens":10,"cache_read_input_tokens":60,"output_tokens":20}}`
}
