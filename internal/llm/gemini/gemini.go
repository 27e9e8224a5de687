// Package gemini speaks the Gemini API's generateContent.
package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"google.golang.org/genai"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

const apiVersion = "v1beta"

// Adapter is a [llm.Adapter].
type Adapter struct{ models *genai.Models }

// New sets everything that the SDK would otherwise take from the environment.
func New(settings config.Model, client *http.Client) (llm.Adapter, error) {
	sdk, err := genai.NewClient(context.Background(), &genai.ClientConfig{
		Backend:    genai.BackendGeminiAPI,
		APIKey:     cmp.Or(settings.APIKey, "none"),
		HTTPClient: client,
		HTTPOptions: genai.HTTPOptions{
			BaseURL:    strings.TrimSuffix(config.AddressOf(settings), "/"+apiVersion),
			APIVersion: apiVersion,
		},
	})
	if err != nil {
		// The SDK's errors print its whole configuration.
		return nil, errors.New("the Gemini SDK does not accept them")
	}
	return &Adapter{models: sdk.Models}, nil
}

// Formats implements [llm.Adapter]. A response schema binds the model as a forced tool would, and keeps the properties' order.
func (*Adapter) Formats(schema json.RawMessage) []llm.Format {
	if convert(schema) == nil {
		return []llm.Format{llm.FormatObject, llm.FormatPrompt}
	}
	return []llm.Format{llm.FormatSchema, llm.FormatObject, llm.FormatPrompt}
}

// TakesCacheMarks implements [llm.Adapter]. Gemini finds a repeated start by itself.
func (*Adapter) TakesCacheMarks(string) bool { return false }

// Send implements [llm.Adapter].
func (a *Adapter) Send(ctx context.Context, call llm.Call) (llm.Response, error) {
	settings := &genai.GenerateContentConfig{MaxOutputTokens: int32(call.MaxTokens)}
	if call.System != "" {
		settings.SystemInstruction = &genai.Content{Parts: []*genai.Part{{Text: call.System}}}
	}
	if call.Format != llm.FormatPrompt {
		settings.ResponseMIMEType = "application/json"
	}
	if call.Format == llm.FormatSchema {
		settings.ResponseSchema = convert(call.Schema)
	}
	message := &genai.Content{Role: genai.RoleUser}
	for _, part := range call.Parts {
		if part.Picture != nil {
			message.Parts = append(message.Parts, genai.NewPartFromBytes(part.Picture, llm.MediaType(part.Picture)))
		} else {
			message.Parts = append(message.Parts, genai.NewPartFromText(part.Text))
		}
	}
	generated, err := a.models.GenerateContent(ctx, call.Model, []*genai.Content{message}, settings)
	if err != nil {
		return llm.Response{}, err
	}
	return response(generated)
}

func response(generated *genai.GenerateContentResponse) (llm.Response, error) {
	response := llm.Response{ID: generated.ResponseID, Model: generated.ModelVersion}
	if usage := generated.UsageMetadata; usage != nil {
		response.Usage = llm.Usage{
			Input: int(usage.PromptTokenCount), Cached: int(usage.CachedContentTokenCount),
			Output: int(usage.CandidatesTokenCount + usage.ThoughtsTokenCount),
		}
	}
	if feedback := generated.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		response.Ending, response.FinishReason, response.Text = llm.Refused, string(feedback.BlockReason), feedback.BlockReasonMessage
		return response, nil
	}
	if len(generated.Candidates) == 0 || generated.Candidates[0] == nil {
		if generated.UsageMetadata == nil {
			return response, errors.New("it has no candidates")
		}
		return response, nil // the model said nothing, and will be asked again
	}
	candidate := generated.Candidates[0]
	response.FinishReason, response.Ending = string(candidate.FinishReason), endings.Of(string(candidate.FinishReason))
	if candidate.Content == nil || response.Ending == llm.Refused {
		return response, nil
	}
	for _, part := range candidate.Content.Parts {
		switch {
		case part == nil || part.Thought:
		case part.FunctionCall != nil:
			arguments, err := json.Marshal(part.FunctionCall.Args)
			if err != nil {
				return response, err
			}
			response.Arguments = append(response.Arguments, string(arguments))
		default:
			response.Text += part.Text
		}
	}
	return response, nil
}

var endings = llm.Endings{
	"STOP": llm.Finished,

	"MAX_TOKENS": llm.CutOff, "CONTINUATION": llm.CutOff,

	"SAFETY": llm.Refused, "RECITATION": llm.Refused, "LANGUAGE": llm.Refused, "BLOCKLIST": llm.Refused,
	"PROHIBITED_CONTENT": llm.Refused, "SPII": llm.Refused, "MODEL_ARMOR": llm.Refused, "ESCALATION": llm.Refused,
	"IMAGE_SAFETY": llm.Refused, "IMAGE_PROHIBITED_CONTENT": llm.Refused, "IMAGE_RECITATION": llm.Refused, "PUP_LIMITED_DISABLED": llm.Refused,

	"FINISH_REASON_UNSPECIFIED": llm.Aborted, "OTHER": llm.Aborted, "IMAGE_OTHER": llm.Aborted, "NO_IMAGE": llm.Aborted,
	"MALFORMED_RESPONSE": llm.Aborted, "MALFORMED_FUNCTION_CALL": llm.Aborted, "UNEXPECTED_TOOL_CALL": llm.Aborted,
	"TOO_MANY_TOOL_CALLS": llm.Aborted, "MISSING_THOUGHT_SIGNATURE": llm.Aborted,
}
