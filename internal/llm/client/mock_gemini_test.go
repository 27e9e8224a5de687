package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

func geminiError(code int, status, message, details string) *reply {
	return failure(code, `{"error":{"code":`+fmt.Sprint(code)+`,"message":%q,"status":%q,"details":[`+details+`]}}`, message, status)
}

func invalidArgument(message string) *reply { return geminiError(400, "INVALID_ARGUMENT", message, "") }

// A limit per minute and one per day differ only in the quota's ID.
func geminiQuota(period string) reply {
	return *geminiError(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing details.",
		`{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":"GenerateRequestsPer`+period+`PerProjectPerModel"}]},`+
			`{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"0.002s"}`)
}

var geminiProtocol = protocol{
	settings: func(address string) config.Model {
		return config.Model{Provider: config.Gemini, Name: modelName, APIKey: key, BaseURL: address}
	},
	read:     readGemini,
	write:    writeGemini,
	invalid:  invalidArgument,
	busy:     geminiQuota("Minute"),
	spent:    geminiQuota("Day"),
	tooLong:  *invalidArgument("The input token count (9000) exceeds the maximum number of tokens allowed (8192)."),
	filtered: reply{status: 200, body: `{"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"},"usageMetadata":{"promptTokenCount":100}}`},
	blinded:  *invalidArgument("Image input modality is not enabled for models/seer-1"),
	formats:  []llm.Format{llm.FormatSchema, llm.FormatObject, llm.FormatPrompt},
}

type geminiContent struct {
	Role  string
	Parts []struct {
		Text       string
		InlineData *struct {
			MimeType string
			Data     []byte
		}
	}
}

type geminiSchema struct {
	Type             string                   `json:"type"`
	Description      string                   `json:"description"`
	Enum             []string                 `json:"enum"`
	Required         []string                 `json:"required"`
	PropertyOrdering []string                 `json:"propertyOrdering"`
	Properties       map[string]*geminiSchema `json:"properties"`
	Items            *geminiSchema            `json:"items"`
}

func (s *geminiSchema) flaw() string {
	switch {
	case s == nil:
		return "missing field"
	case s.Type == "ARRAY":
		return s.Items.flaw()
	case !slices.Contains([]string{"OBJECT", "STRING", "INTEGER", "NUMBER", "BOOLEAN"}, s.Type):
		return "invalid type"
	case s.Enum != nil && s.Type != "STRING":
		return "enum: only allowed for STRING type"
	case s.Type == "OBJECT" && len(s.Properties) == 0:
		return "properties: should be non-empty for OBJECT type"
	}
	for _, name := range slices.Concat(s.PropertyOrdering, s.Required) {
		if flaw := s.Properties[name].flaw(); flaw != "" {
			return flaw
		}
	}
	return ""
}

func readGemini(r *http.Request) (asked, *reply) {
	if r.Header.Get("X-Goog-Api-Key") != key {
		return asked{}, geminiError(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.",
			`{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"API_KEY_INVALID"}`)
	}
	if r.Method != http.MethodPost || r.URL.Path != "/v1beta/models/"+modelName+":generateContent" {
		return asked{}, geminiError(404, "NOT_FOUND", r.URL.Path+" is not found for API version v1beta, or is not supported for generateContent.", "")
	}
	body, err := decodeStrictly[struct {
		Contents          []geminiContent
		SystemInstruction geminiContent
		GenerationConfig  struct {
			MaxOutputTokens  int
			ResponseMimeType string
			ResponseSchema   *geminiSchema
		}
	}](r.Body)
	settings := body.GenerationConfig
	a := asked{format: llm.FormatPrompt, maxTokens: settings.MaxOutputTokens}
	if err != nil || len(body.Contents) != 1 || body.Contents[0].Role != "user" {
		return a, invalidArgument(fmt.Sprint("Invalid JSON payload received. ", err))
	}
	for _, part := range body.SystemInstruction.Parts {
		a.system += part.Text
	}
	for _, part := range body.Contents[0].Parts {
		if part.Text != "" {
			a.text += part.Text + "\n"
		} else if part.InlineData == nil || !a.addPicture(part.InlineData.MimeType, part.InlineData.Data) {
			return a, invalidArgument("contents[0].parts: required oneof field 'data' must have one initialized field")
		}
	}
	if settings.ResponseMimeType == "application/json" {
		a.format = llm.FormatObject
	}
	if settings.ResponseSchema != nil {
		if flaw := settings.ResponseSchema.flaw(); flaw != "" || a.format != llm.FormatObject {
			return a, invalidArgument("* GenerateContentRequest.generation_config.response_schema: " + flaw)
		}
		encoded, _ := json.Marshal(settings.ResponseSchema)
		a.format, a.schema = llm.FormatSchema, string(encoded)
	}
	return a, nil
}

func writeGemini(_ asked, t turn) string {
	finish := cmp.Or(t.reason, map[llm.Ending]string{llm.Finished: "STOP", llm.CutOff: "MAX_TOKENS", llm.Refused: "SAFETY"}[t.ending])
	content := `"content":{"role":"model","parts":[{"thought":true,"text":"{\"reason\":\"a draft\"}"},{"text":` + quoted(t.text+t.answer) + `}]},`
	if t.ending == llm.Refused {
		content = ""
	}
	return `{"responseId":"reply-1","modelVersion":"seer-1-0612","candidates":[{` + content + `"finishReason":"` + finish + `"}],` +
		`"usageMetadata":{"promptTokenCount":100,"cachedContentTokenCount":60,"candidatesTokenCount":15,"thoughtsTokenCount":5}}`
}
