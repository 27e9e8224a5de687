package config

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

const azureLines = "AZURE_OPENAI_API_KEY=hunter2 AZURE_OPENAI_RESOURCE_NAME=acme AZURE_OPENAI_DEPLOYMENT_NAME=eyes "

// loadWords reads a .env that has each word on a line of its own.
func loadWords(t *testing.T, words string) (Settings, error) {
	t.Helper()
	return load(t, nil, nil, strings.ReplaceAll(words, " ", "\n"))
}

func TestWhichModel(t *testing.T) {
	for words, want := range map[string]string{
		"":                                                                "none",
		"OPENAI_API_KEY= OPENAI_MODEL=x":                                  "none",
		"ANTHROPIC_BASE_URL=http://127.0.0.1:1":                           "none",
		"ERRAND_MODEL=None OPENAI_BASE_URL=%":                             "none",
		"ANTHROPIC_API_KEY=k":                                             "anthropic:claude-sonnet-5-6",
		"ANTHROPIC_API_KEY=k GEMINI_API_KEY=k":                            "gemini:gemini-3.8-flash",
		azureLines + "GEMINI_API_KEY=k":                                   "azure:eyes",
		azureLines + "ERRAND_MODEL=azure:ears":                            "azure:ears",
		azureLines + "OPENAI_API_KEY=k":                                   "openai:gpt-6.2-sol",
		"OPENAI_API_KEY=k GPT_MODEL=b":                                    "openai:b",
		"OPENAI_BASE_URL=api.openai.com/v1":                               "openai:gpt-6.2-sol",
		"OPENAI_BASE_URL=eu.api.openai.com/v1":                            "openai:gpt-6.2-sol",
		"OPENAI_BASE_URL=api.openai.com.test/v1":                          "openai",
		"OPENAI_BASE_URL=localhost:1/v1":                                  "openai",
		"OPENAI_API_KEY=k OPENAI_MODEL=a GPT_MODEL=b ERRAND_MODEL=openai": "openai:a",
		"OPENAI_BASE_URL=localhost:1 OPENAI_MODEL=a ERRAND_MODEL=OpenAI:qwen2.5:7b":     "openai:qwen2.5:7b",
		"OPENAI_API_KEY=k OPENAI_MODEL=a ANTHROPIC_API_KEY=k ERRAND_MODEL=anthropic":    "anthropic:claude-sonnet-5-6",
		"ERRAND_MODEL=gemini:x GOOGLE_GEMINI_BASE_URL=localhost:1 AZURE_OPENAI_API_KEY": "gemini:x",
	} {
		if got, err := loadWords(t, words); got.Model.String() != want || err != nil {
			t.Errorf("%s gave %s, %v", words, got.Model, err)
		}
	}
}

func TestTheFlagChoosesAndEachSourceContributes(t *testing.T) {
	got, err := load(t, map[string]Flag{"ERRAND_MODEL": {"--model", "azure"}},
		map[string]string{"ERRAND_MODEL": "none", "AZURE_OPENAI_API_KEY": "newer", "ERRAND_PAGE_TOKENS": "8,000"},
		strings.ReplaceAll(azureLines+"ERRAND_MAX_TOKENS=50000", " ", "\n"))
	want := Model{
		Provider: Azure, Name: "eyes", APIKey: "newer",
		AzureResource: "acme", BaseURL: "https://acme.openai.azure.com", AzureAPIVersion: "v1",
	}
	if got != (Settings{Model: want, PageTokens: 8000, MaxTokens: 50000}) || err != nil {
		t.Errorf("got %+v at %s, %v", got, got.Model.BaseURL, err)
	}
}

func TestWhichAzureVersion(t *testing.T) {
	for words, want := range map[string]string{
		"AZURE_OPENAI_ENDPOINT=acme.cognitiveservices.azure.com/": "v1",
		"AZURE_OPENAI_ENDPOINT=gateway.test/openai/v1/":           "v1",
		"AZURE_OPENAI_ENDPOINT=gateway.test":                      "2025-04-01-preview",
		"AZURE_OPENAI_API_VERSION=2024-10-21":                     "2024-10-21",
	} {
		if got, err := loadWords(t, azureLines+words); got.Model.AzureAPIVersion != want || err != nil {
			t.Errorf("%s gave %s, %v", words, got.Model.AzureAPIVersion, err)
		}
	}
}

func TestHalfGivenSettingsSayWhatIsMissingAndRepeatNoKey(t *testing.T) {
	for words, want := range map[string]string{
		"ERRAND_MODEL=hunter2":                                "PROVIDER:NAME",
		"ERRAND_MODEL=none:hunter2":                           "PROVIDER:NAME",
		"ERRAND_MODEL=gemini OPENAI_API_KEY=hunter2":          "GEMINI_API_KEY is not set",
		"AZURE_OPENAI_API_KEY=hunter2":                        "AZURE_OPENAI_ENDPOINT) and AZURE_OPENAI_DEPLOYMENT_NAME",
		"ERRAND_MODEL=azure:x AZURE_OPENAI_RESOURCE_NAME=a":   "set AZURE_OPENAI_API_KEY,",
		azureLines + "AZURE_OPENAI_RESOURCE_NAME=hunter2.com": "an address goes in AZURE_OPENAI_ENDPOINT",
		"OPENAI_BASE_URL=hunter2":                             "OPENAI_BASE_URL is not an address",
		"ANTHROPIC_API_KEY=k ANTHROPIC_WORKSPACE_ID=hunter2…": "starts with wrkspc_",
		"OPENAI_API_KEY=hunter2…":                             "copy the key again",
		`OPENAI_API_KEY="hunter2`:                             "never closed",
		`OTEL_EXPORTER_OTLP_ENDPOINT="hunter2`:                "never closed",
		"OTEL_EXPORTER_OTLP_ENDPOINT=hunter2":                 "http://127.0.0.1:4318",
		"OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 OTEL_EXPORTER_OTLP_HEADERS=key:hunter2": "name=value",
		"OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 OTEL_EXPORTER_OTLP_PROTOCOL=grpc":       "use http/protobuf",
	} {
		if _, err := loadWords(t, words); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", words, err)
		}
	}
}

func TestPrintingSettingsShowsNoKey(t *testing.T) {
	s, err := loadWords(t, azureLines+"OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 OTEL_EXPORTER_OTLP_HEADERS=key=hunter2")
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	fmt.Fprintf(&printed, "%v %+v %#v %q", s, &s, s, s.Model)
	_ = json.NewEncoder(&printed).Encode(s)
	slog.New(slog.NewJSONHandler(&printed, nil)).Info("", "settings", s)
	if strings.Contains(printed.String(), "hunter2") || !strings.Contains(printed.String(), "azure:eyes") {
		t.Error(printed.String())
	}
}

func TestTraces(t *testing.T) {
	const base = "OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1/otel/ "
	for words, want := range map[string]Traces{
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc OTEL_SERVICE_NAME=other":                    {},
		base + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc OTEL_SDK_DISABLED=true":              {},
		base + "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://127.0.0.1:2/in":             {Endpoint: "http://127.0.0.1:2/in"},
		base + "OTEL_EXPORTER_OTLP_PROTOCOL=http/json OTEL_SERVICE_NAME=daily":        {Endpoint: "http://127.0.0.1:1/otel/v1/traces", JSON: true, Service: "daily"},
		base + "OTEL_EXPORTER_OTLP_HEADERS=a=1 OTEL_EXPORTER_OTLP_TRACES_HEADERS=b=2": {Endpoint: "http://127.0.0.1:1/otel/v1/traces", Headers: "b=2"},
	} {
		if got, err := loadWords(t, words); got.Traces != want || err != nil {
			t.Errorf("%s gave %s with %q, %v", words, got.Traces.Endpoint, got.Traces.Headers, err)
		}
	}
}
