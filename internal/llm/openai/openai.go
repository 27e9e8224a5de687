// Package openai speaks Chat Completions: to OpenAI, to Azure OpenAI and to the servers that imitate them.
package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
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
}

// New builds the SDK's services one by one, because its client would read the environment.
func New(settings config.Model, client *http.Client) (llm.Adapter, error) {
	address, err := url.Parse(cmp.Or(settings.BaseURL, "https://api.openai.com/v1"))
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
	if settings.Provider == config.Azure || settings.BaseURL == "" {
		formats = formats[1:] // OpenAI's reasoning models refuse tools in Chat Completions
	}
	return &Adapter{chat: sdk.NewChatCompletionService(options...), models: sdk.NewModelService(options...), formats: formats}, nil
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
		Usage: llm.Usage{Input: int(usage.PromptTokens), Cached: int(usage.PromptTokensDetails.CachedTokens), Output: int(usage.CompletionTokens)},
	}
	for _, call := range choice.Message.ToolCalls {
		// Some servers send the arguments as an object, not as a string.
		response.Arguments = append(response.Arguments, cmp.Or(call.Function.Arguments, call.Function.JSON.Arguments.Raw()))
	}
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		response.Ending, response.Text = llm.Refused, choice.Message.Refusal
	case choice.FinishReason == "length":
		response.Ending = llm.CutOff
	}
	return response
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
