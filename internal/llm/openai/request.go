package openai

import (
	"encoding/base64"
	"fmt"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"github.com/errand/errand/internal/llm"
)

// params never asks for strict mode, which allows no optional properties, or for a temperature, which reasoning models refuse.
func params(call llm.Call) sdk.ChatCompletionNewParams {
	params := sdk.ChatCompletionNewParams{Model: call.Model}
	if call.CacheMarks {
		// Left to itself, OpenAI caches up to the end of the message, which no later request repeats.
		params.Messages, params.PromptCacheOptions.Mode = markedMessages(call), "explicit"
	} else {
		params.Messages = plainMessages(call)
	}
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

// markedMessages marks the system prompt, which outlasts a task, and the last stable part.
func markedMessages(call llm.Call) (messages []sdk.ChatCompletionMessageParamUnion) {
	mark := sdk.NewChatCompletionContentPartTextPromptCacheBreakpointParam()
	if call.System != "" {
		messages = append(messages, sdk.SystemMessage([]sdk.ChatCompletionContentPartTextParam{{Text: call.System, PromptCacheBreakpoint: mark}}))
	}
	content := make([]sdk.ChatCompletionContentPartUnionParam, len(call.Parts))
	for i, part := range call.Parts {
		if content[i] = sdk.TextContentPart(part.Text); part.Picture != nil {
			content[i] = picturePart(part.Picture)
		}
	}
	if last := llm.LastStable(call.Parts); last >= 0 && content[last].OfText != nil {
		content[last].OfText.PromptCacheBreakpoint = mark
	}
	return append(messages, sdk.UserMessage(content))
}

// plainMessages has all the text in one part, after the pictures. Ollama makes a message of each part and drops the
// earliest that do not fit, so a task in a part of its own would be the first to go, and too small to be missed in the count.
func plainMessages(call llm.Call) (messages []sdk.ChatCompletionMessageParamUnion) {
	if call.System != "" {
		messages = append(messages, sdk.SystemMessage(call.System))
	}
	var texts []string
	var pictures []sdk.ChatCompletionContentPartUnionParam
	for _, part := range call.Parts {
		if part.Picture != nil {
			pictures = append(pictures, picturePart(part.Picture))
			part.Text = fmt.Sprintf("[picture %d]", len(pictures))
		}
		texts = append(texts, part.Text)
	}
	text := strings.Join(texts, "\n\n")
	if pictures == nil {
		return append(messages, sdk.UserMessage(text)) // servers without vision often take only a string
	}
	return append(messages, sdk.UserMessage(append(pictures, sdk.TextContentPart(text))))
}

func picturePart(picture []byte) sdk.ChatCompletionContentPartUnionParam {
	address := "data:" + llm.MediaType(picture) + ";base64," + base64.StdEncoding.EncodeToString(picture)
	return sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: address})
}
