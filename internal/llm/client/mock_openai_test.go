package client

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// reasoningModel needs a recent version of Azure's API, and is the one model here that takes marks for the cache.
const reasoningModel = "gpt-6.2-sol"

func openAIError(status int, code, message string) *reply {
	return failure(status, `{"error":{"message":%q,"type":"invalid_request_error","param":null,"code":%q}}`, message, code)
}

func invalidChat(message string) *reply { return openAIError(400, "", message) }

var openAIProtocol = protocol{
	settings: func(address string) config.Model {
		return config.Model{Provider: config.OpenAI, Name: modelName, APIKey: key, BaseURL: address + "/v1"}
	},
	read: func(r *http.Request) (asked, *reply) {
		if r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions" {
			return asked{}, openAIError(404, "", "Invalid URL ("+r.Method+" "+r.URL.Path+")")
		}
		if given := r.Header.Get("Authorization"); given != "Bearer "+key {
			return asked{}, openAIError(401, "invalid_api_key", "Incorrect API key provided: "+given)
		}
		return readChat(r)
	},
	write:    writeChat,
	invalid:  invalidChat,
	busy:     openAIError(429, "rate_limit_exceeded", "Rate limit reached on tokens per min.").with("Retry-After-Ms", "2"),
	spent:    *openAIError(429, "insufficient_quota", "You exceeded your current quota."),
	tooLong:  *openAIError(400, "context_length_exceeded", "This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens."),
	filtered: *openAIError(400, "invalid_prompt", "Your prompt was flagged."),
	blinded:  *invalidChat("Invalid content type. image_url is only supported by certain models."),
	formats:  []llm.Format{llm.FormatTool, llm.FormatSchema, llm.FormatObject, llm.FormatPrompt},
}

var azureProtocol = protocol{
	settings: func(address string) config.Model {
		return config.Model{Provider: config.Azure, Name: modelName, APIKey: key, BaseURL: address}
	},
	read:     readAzure,
	write:    writeChat,
	invalid:  invalidChat,
	busy:     failure(429, `{"error":{"code":"429","message":"Requests have exceeded the token rate limit."}}`).with("Retry-After", "0"),
	spent:    openAIProtocol.spent,
	tooLong:  openAIProtocol.tooLong,
	filtered: *failure(400, `{"error":{"code":"content_filter","message":"The response was filtered.","innererror":{"code":"ResponsibleAIPolicyViolation"}}}`),
	blinded:  openAIProtocol.blinded,
	formats:  []llm.Format{llm.FormatSchema, llm.FormatObject, llm.FormatPrompt},
}

func readAzure(r *http.Request) (asked, *reply) {
	version := r.URL.Query().Get("api-version")
	switch {
	case r.Header.Get("Api-Key") != key || r.Header.Get("Authorization") != "":
		return asked{}, failure(401, `{"error":{"code":"401","message":"Access denied due to invalid subscription key or wrong API endpoint."}}`)
	case r.URL.Path == "/openai/v1/chat/completions" && version == "":
		return readChat(r)
	case !regexp.MustCompile(`^\d{4}-\d\d-\d\d(-preview)?$`).MatchString(version):
		return asked{}, failure(404, `{"error":{"code":"404","message":"Resource not found"}}`)
	case strings.HasPrefix(r.URL.Path, "/openai/deployments/"+reasoningModel+"/") && version < "2024-12-01":
		return asked{}, invalidChat("Model " + reasoningModel + " is enabled only for api versions 2024-12-01-preview and later")
	case r.URL.Path != "/openai/deployments/"+reasoningModel+"/chat/completions" && r.URL.Path != "/openai/deployments/"+modelName+"/chat/completions":
		return asked{}, failure(404, `{"error":{"code":"DeploymentNotFound","message":"The API deployment for this resource does not exist."}}`)
	}
	request, rejection := readChat(r)
	switch {
	case request.marks > 0:
		rejection = invalidChat("Unrecognized request argument supplied: prompt_cache_options")
	case request.format == llm.FormatSchema && version < "2024-08-01":
		rejection = invalidChat("response_format value as json_schema is enabled only for api versions 2024-08-01-preview and later")
	case request.maxTokens > 0 && !request.legacyMaxTokens && version < "2024-09-01":
		rejection = invalidChat("Unrecognized request argument supplied: max_completion_tokens")
	}
	return request, rejection
}

type chatRequest struct {
	Model    string
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	Tools               []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
	PromptCacheOptions struct{ Mode string } `json:"prompt_cache_options"`
	ToolChoice         string                `json:"tool_choice"`
	ResponseFormat     struct {
		Type       string
		JSONSchema struct {
			Name   string
			Schema json.RawMessage
		} `json:"json_schema"`
	} `json:"response_format"`
}

var (
	toolName = regexp.MustCompile(`^[\w-]{1,64}$`)
	dataURL  = regexp.MustCompile(`^data:([^;]+);base64,(.+)$`)
)

func readChat(r *http.Request) (asked, *reply) {
	body, err := decodeStrictly[chatRequest](r.Body)
	a := asked{format: llm.FormatPrompt, maxTokens: body.MaxTokens + body.MaxCompletionTokens, legacyMaxTokens: body.MaxTokens > 0}
	if err != nil || len(body.Messages) == 0 {
		return a, invalidChat(fmt.Sprint("Unrecognized request: ", err))
	}
	if body.Model != modelName && body.Model != reasoningModel {
		return a, openAIError(404, "model_not_found", "The model `"+body.Model+"` does not exist or you do not have access to it.")
	}
	for _, message := range body.Messages {
		if message.Role == "system" {
			var system asked
			system.readChatContent(message.Content)
			a.system, a.marks = strings.TrimSpace(system.text), system.marks
		} else if message.Role != "user" || !a.readChatContent(message.Content) {
			return a, invalidChat("Invalid value in messages.")
		}
	}
	if explicit := body.PromptCacheOptions.Mode == "explicit"; body.Model != reasoningModel && (explicit || a.marks > 0) {
		return a, invalidChat("prompt_cache_breakpoint is not supported on this model")
	} else if !explicit {
		a.cachedUpTo = "" // the whole message is written to the cache as well, at a price
	}
	name := "unnamed"
	switch format := body.ResponseFormat; {
	case len(body.Tools) == 1 && body.Tools[0].Type == "function" && body.ToolChoice == "required":
		a.format, name, a.schema = llm.FormatTool, body.Tools[0].Function.Name, string(body.Tools[0].Function.Parameters)
	case format.Type == "json_schema":
		a.format, name, a.schema = llm.FormatSchema, format.JSONSchema.Name, string(format.JSONSchema.Schema)
	case format.Type == "json_object":
		if a.format = llm.FormatObject; !strings.Contains(strings.ToLower(a.system+a.text), "json") {
			return a, invalidChat("'messages' must contain the word 'json' in some format, to use 'response_format' of type 'json_object'.")
		}
	}
	if !toolName.MatchString(name) {
		return a, invalidChat("Invalid name: string does not match pattern.")
	}
	return a, nil
}

func (a *asked) readChatContent(content json.RawMessage) bool {
	if json.Unmarshal(content, &a.text) == nil {
		return true
	}
	parts, err := decodeStrictly[[]struct {
		Type, Text string
		ImageURL   struct{ URL string }  `json:"image_url"`
		Breakpoint struct{ Mode string } `json:"prompt_cache_breakpoint"`
	}](bytes.NewReader(content))
	for _, part := range parts {
		if part.Breakpoint.Mode == "explicit" {
			a.cachedUpTo += part.Text
			a.marks++
		}
		if part.Type == "text" {
			a.text += part.Text + "\n"
			continue
		}
		address := dataURL.FindStringSubmatch(part.ImageURL.URL)
		if part.Type != "image_url" || address == nil {
			return false
		}
		if data, _ := base64.StdEncoding.DecodeString(address[2]); !a.addPicture(address[1], data) {
			return false
		}
	}
	return err == nil
}

func writeChat(a asked, t turn) string {
	message, finish := `"content":`+quoted(t.text+t.answer), "stop"
	if a.format == llm.FormatTool && t.answer != "" {
		message = `"content":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"act","arguments":` + quoted(t.answer) + `}}]`
		finish = "tool_calls"
	}
	if t.ending == llm.Refused {
		message = `"content":null,"refusal":` + quoted(t.text)
	}
	finish = cmp.Or(t.reason, map[llm.Ending]string{llm.CutOff: "length"}[t.ending], finish)
	return `{"id":"reply-1","object":"chat.completion","created":1,"model":"seer-1-0612",` +
		`"choices":[{"index":0,"message":{"role":"assistant",` + message + `},"finish_reason":"` + finish + `"}],` +
		`"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120,"prompt_tokens_details":{"cached_tokens":60}}}`
}
