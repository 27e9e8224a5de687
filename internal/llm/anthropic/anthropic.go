// Package anthropic speaks Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// The API requires a limit on the reply, and every model allows this one.
const defaultMaxTokens = 4096

// Adapter is a [llm.Adapter].
type Adapter struct{ messages sdk.MessageService }

// New builds only the SDK's message service, because its client would read the environment.
func New(settings config.Model, client *http.Client) (llm.Adapter, error) {
	options := []option.RequestOption{
		option.WithBaseURL(strings.TrimSuffix(config.AddressOf(settings), "/v1")),
		option.WithHTTPClient(client),
		option.WithMaxRetries(0),
		// The transport bounds each attempt. The SDK's own limit would count the waits between them too.
		option.WithRequestTimeout(2 * time.Hour),
		// Its spans would double ours, and can be made to hold prompts.
		option.WithoutOpenTelemetry(),
		option.WithOpenTelemetryPropagation(false),
	}
	if settings.APIKey != "" {
		options = append(options, option.WithAPIKey(settings.APIKey))
	}
	if settings.APIKey != "" && settings.BaseURL != "" {
		// The SDK sends a bearer token. Gateways built on the API's older documentation look only here.
		options = append(options, option.WithHeader("X-Api-Key", settings.APIKey))
	}
	if settings.AnthropicWorkspace != "" {
		options = append(options, option.WithHeader("Anthropic-Workspace-Id", settings.AnthropicWorkspace))
	}
	return &Adapter{messages: sdk.NewMessageService(options...)}, nil
}

// Formats implements [llm.Adapter]. The API has no JSON mode. A response schema comes second, as it is compiled
// to a grammar that doubles with each optional property, and is refused when that grows large.
func (*Adapter) Formats(json.RawMessage) []llm.Format {
	return []llm.Format{llm.FormatTool, llm.FormatSchema, llm.FormatPrompt}
}

// TakesCacheMarks implements [llm.Adapter].
func (*Adapter) TakesCacheMarks(string) bool { return true }

// Send implements [llm.Adapter].
func (a *Adapter) Send(ctx context.Context, call llm.Call) (llm.Response, error) {
	message, err := a.messages.New(ctx, params(call))
	if err != nil {
		return llm.Response{}, err
	}
	if message == nil || !message.JSON.Content.Valid() {
		return llm.Response{}, errors.New("it has no content")
	}
	return response(message), nil
}

func params(call llm.Call) sdk.MessageNewParams {
	params := sdk.MessageNewParams{
		Model: call.Model, MaxTokens: int64(cmp.Or(call.MaxTokens, defaultMaxTokens)),
		Messages: []sdk.MessageParam{sdk.NewUserMessage(blocks(call)...)},
	}
	if call.System != "" {
		params.System = []sdk.TextBlockParam{{Text: call.System}}
		if call.CacheMarks {
			// This mark outlasts a task, and a change in the stable parts.
			params.System[0].CacheControl = sdk.NewCacheControlEphemeralParam()
		}
	}
	switch call.Format {
	case llm.FormatTool:
		params.Tools = []sdk.ToolUnionParam{{OfTool: &sdk.ToolParam{
			Name: call.Name, Description: sdk.String(llm.ToolDescription), InputSchema: param.Override[sdk.ToolInputSchemaParam](call.Schema),
		}}}
		// Current models refuse a request that forces the tool. An answer in text is read as well.
		params.ToolChoice.OfAuto = &sdk.ToolChoiceAutoParam{DisableParallelToolUse: sdk.Bool(true)}
	case llm.FormatSchema:
		params.OutputConfig.Format.Schema = llm.Keywords(closed(call.Schema))
	}
	return params
}

// blocks marks only the last stable part for the cache, as a request may have four marks at most.
func blocks(call llm.Call) []sdk.ContentBlockParamUnion {
	var blocks []sdk.ContentBlockParamUnion
	for _, part := range call.Parts {
		block := sdk.NewTextBlock(part.Text)
		if part.Picture != nil {
			block = sdk.NewImageBlockBase64(llm.MediaType(part.Picture), base64.StdEncoding.EncodeToString(part.Picture))
		}
		blocks = append(blocks, block)
	}
	if last := llm.LastStable(call.Parts); call.CacheMarks && last >= 0 {
		*blocks[last].GetCacheControl() = sdk.NewCacheControlEphemeralParam()
	}
	return blocks
}

// Inside a JSON string these quotes would be escaped, so this matches only the keyword.
var objectType = regexp.MustCompile(`"type"\s*:\s*"object"`)

// closed forbids additional properties, as structured output requires. Working on the text keeps the properties in order.
func closed(schema json.RawMessage) json.RawMessage {
	return objectType.ReplaceAll(schema, []byte(`$0,"additionalProperties":false`))
}

func response(message *sdk.Message) llm.Response {
	usage := message.Usage
	response := llm.Response{
		ID: message.ID, Model: message.Model, FinishReason: string(message.StopReason), Ending: endings.Of(string(message.StopReason)),
		Usage: llm.Usage{
			Input:  int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens),
			Cached: int(usage.CacheReadInputTokens), Output: int(usage.OutputTokens),
		},
	}
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			response.Text += block.Text
		case "tool_use":
			response.Arguments = append(response.Arguments, string(block.Input))
		}
	}
	if details := message.StopDetails; response.Ending == llm.Refused {
		response.Text = cmp.Or(details.Explanation, string(details.Category), response.Text)
	}
	return response
}

var endings = llm.Endings{
	"end_turn":                      llm.Finished,
	"tool_use":                      llm.Finished,
	"stop_sequence":                 llm.Finished,
	"max_tokens":                    llm.CutOff,
	"model_context_window_exceeded": llm.ContextFull,
	"refusal":                       llm.Refused,
	"schema_enforcement_failed":     llm.Aborted,
	"pause_turn":                    llm.Aborted, // only for the server's own tools, and none is offered
}
