// Package openai speaks Chat Completions: to OpenAI, to Azure OpenAI and to the servers that imitate them.
package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// Adapter is a [llm.Adapter] and a [llm.Lister].
type Adapter struct {
	chat    sdk.ChatCompletionService
	models  sdk.ModelService
	formats []llm.Format
	// dated is true of Azure's dated versions, which are all older than cache marks.
	dated bool
}

// New builds the SDK's services one by one, because its client would read the environment.
func New(settings config.Model, client *http.Client) (llm.Adapter, error) {
	address, err := url.Parse(config.AddressOf(settings))
	if err != nil {
		return nil, errors.New("the base URL is not an address")
	}
	options := []option.RequestOption{option.WithHTTPClient(client), option.WithMaxRetries(0)}
	query := address.Query()
	address.RawQuery = ""
	if settings.Provider == config.Azure {
		address, query = azureRoute(address, settings)
		options = append(options, option.WithHeader("Api-Key", settings.APIKey))
	} else {
		address.Path = strings.TrimSuffix(address.Path, "/chat/completions")
		options = append(options, option.WithAPIKey(settings.APIKey))
	}
	for name := range query {
		options = append(options, option.WithQuery(name, query.Get(name)))
	}
	options = append(options, option.WithBaseURL(address.String()))
	formats := []llm.Format{llm.FormatTool, llm.FormatSchema, llm.FormatObject, llm.FormatPrompt}
	if settings.Provider == config.Azure || config.IsHosted(settings) {
		formats = formats[1:] // OpenAI's reasoning models refuse tools in Chat Completions
	}
	return &Adapter{
		chat: sdk.NewChatCompletionService(options...), models: sdk.NewModelService(options...),
		formats: formats, dated: settings.Provider == config.Azure && settings.AzureAPIVersion != "v1",
	}, nil
}

// azureRoute stands in for the SDK's azure package, which goes around a custom transport on plain HTTP.
func azureRoute(endpoint *url.URL, settings config.Model) (*url.URL, url.Values) {
	// The portal offers a deployment's whole address for copying.
	endpoint.Path, _, _ = strings.Cut(endpoint.Path+"/", "/openai/")
	if settings.AzureAPIVersion == "v1" {
		return endpoint.JoinPath("openai", "v1"), nil
	}
	return endpoint.JoinPath("openai", "deployments", url.PathEscape(settings.Name)), url.Values{"api-version": {settings.AzureAPIVersion}}
}

// Formats implements [llm.Adapter].
func (a *Adapter) Formats(json.RawMessage) []llm.Format { return a.formats }

// fromGPT56 matches GPT-5.6 and later, also under a router's prefix. Azure's gpt-35-turbo is not among them.
var fromGPT56 = regexp.MustCompile(`(?i)(^|/)gpt-(5\.([6-9]|\d\d)|[6-9])\b`)

// TakesCacheMarks implements [llm.Adapter]. Earlier models find a repeated start by themselves, and refuse the marks.
func (a *Adapter) TakesCacheMarks(model string) bool { return !a.dated && fromGPT56.MatchString(model) }

// Models implements [llm.Lister].
func (a *Adapter) Models(ctx context.Context) ([]string, error) {
	page, err := a.models.List(ctx)
	if err != nil || page == nil {
		return nil, err
	}
	var names []string
	for _, model := range page.Data {
		names = append(names, model.ID)
	}
	return names, nil
}

// Send implements [llm.Adapter].
func (a *Adapter) Send(ctx context.Context, call llm.Call) (llm.Response, error) {
	completion, err := a.chat.New(ctx, params(call))
	switch {
	case err != nil:
		return llm.Response{}, err
	case completion == nil:
		return llm.Response{}, errors.New("it is empty")
	case len(completion.Choices) == 0:
		return llm.Response{}, noChoices([]byte(completion.RawJSON()))
	}
	return response(completion), nil
}

// noChoices reads the error of a gateway that had sent its 200 before the model failed.
func noChoices(body []byte) error {
	var reply struct {
		Error *struct{ Code json.RawMessage }
	}
	if json.Unmarshal(body, &reply) != nil || reply.Error == nil {
		return errors.New("it has no choices")
	}
	failure := &llm.Failure{Body: body}
	if json.Unmarshal(reply.Error.Code, &failure.Status) != nil || failure.Status < http.StatusBadRequest {
		failure.Status = http.StatusBadGateway
	}
	return failure
}

func response(completion *sdk.ChatCompletion) llm.Response {
	choice, usage := completion.Choices[0], completion.Usage
	response := llm.Response{
		ID: completion.ID, Model: completion.Model, Text: content(choice.Message), FinishReason: choice.FinishReason,
		Ending: endings.Of(strings.ToLower(choice.FinishReason)), Truncates: completion.JSON.SystemFingerprint.Raw() == `"fp_ollama"`,
		Usage: llm.Usage{Input: int(usage.PromptTokens), Cached: int(usage.PromptTokensDetails.CachedTokens), Output: int(usage.CompletionTokens)},
	}
	for _, call := range choice.Message.ToolCalls {
		// Some servers send the arguments as an object, not as a string.
		response.Arguments = append(response.Arguments, cmp.Or(call.Function.Arguments, call.Function.JSON.Arguments.Raw()))
	}
	if choice.Message.Refusal != "" || response.Ending == llm.Refused {
		response.Ending, response.Text = llm.Refused, choice.Message.Refusal
	}
	return response
}

// endings has OpenAI's own reasons first, and then those of other servers, and those that gateways pass on.
var endings = llm.Endings{
	"stop": llm.Finished, "tool_calls": llm.Finished, "function_call": llm.Finished,
	"length": llm.CutOff, "content_filter": llm.Refused,

	"eos": llm.Finished, "eos_token": llm.Finished, "stop_sequence": llm.Finished, "end_turn": llm.Finished,
	"complete": llm.Finished, "tool_call": llm.Finished, "tool_use": llm.Finished,
	"max_tokens": llm.CutOff, "model_length": llm.ContextFull, "model_context_window_exceeded": llm.ContextFull,
	"refusal": llm.Refused, "safety": llm.Refused, "error": llm.Aborted, "abort": llm.Aborted,
}

// content also reads a list of parts, which some servers send in place of a string.
func content(message sdk.ChatCompletionMessage) string {
	var parts []struct{ Text string }
	if json.Unmarshal([]byte(message.JSON.Content.Raw()), &parts) != nil {
		return message.Content
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return text.String()
}
