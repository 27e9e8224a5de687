package openai

import (
	"encoding/base64"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"github.com/errand/errand/internal/llm"
)

// params never asks for strict mode, which allows no optional properties, or for a temperature, which reasoning models refuse.
func params(call llm.Call) sdk.ChatCompletionNewParams {
	params := sdk.ChatCompletionNewParams{Model: call.Model}
	if call.System != "" {
		params.Messages = append(params.Messages, sdk.SystemMessage(call.System))
	}
	params.Messages = append(params.Messages, userMessage(call.Parts))
	if limit := sdk.Int(int64(call.MaxTokens)); call.MaxTokens > 0 && call.LegacyMaxTokens {
		params.MaxTokens = limit
	} else if call.MaxTokens > 0 {
		params.MaxCompletionTokens = limit
	}
	switch call.Format {
	case llm.FormatTool:
		function := shared.FunctionDefinitionParam{Name: call.Name, Description: sdk.String(llm.ToolDescription), Parameters: llm.Keywords(call.Schema)}
		params.Tools = []sdk.ChatCompletionToolUnionParam{sdk.ChatCompletionFunctionTool(function)}
		// With one tool this is the same as naming it, and more servers understand it.
		params.ToolChoice.OfAuto = sdk.String("required")
	case llm.FormatSchema:
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: call.Name, Schema: call.Schema},
		}
	case llm.FormatObject:
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return params
}

// userMessage is a plain string when it can be, as servers without vision often take nothing else.
func userMessage(parts []llm.Part) sdk.ChatCompletionMessageParamUnion {
	var texts []string
	var content []sdk.ChatCompletionContentPartUnionParam
	for _, part := range parts {
		if part.Picture == nil {
			texts = append(texts, part.Text)
			content = append(content, sdk.TextContentPart(part.Text))
			continue
		}
		address := "data:" + llm.MediaType(part.Picture) + ";base64," + base64.StdEncoding.EncodeToString(part.Picture)
		content = append(content, sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: address}))
	}
	if len(texts) == len(parts) {
		return sdk.UserMessage(strings.Join(texts, "\n\n"))
	}
	return sdk.UserMessage(content)
}
