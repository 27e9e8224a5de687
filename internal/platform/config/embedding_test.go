package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhoEmbeds(t *testing.T) {
	const server, own = "OPENAI_BASE_URL=localhost:1/v1 ", "ERRAND_EMBEDDING_URL=localhost:2/v1 "
	for words, want := range map[string]string{
		"ERRAND_EMBEDDING_MODEL=e": "none",
		"OPENAI_API_KEY=k":         "openai:text-embedding-3-small k",
		"GEMINI_API_KEY=k":         "gemini:gemini-embedding-001 k",
		"ANTHROPIC_API_KEY=k":      "none",
		azureLines:                 "none",
		server:                     "none",

		"OPENAI_API_KEY=k ERRAND_EMBEDDING_MODEL=None":         "none",
		azureLines + "ERRAND_EMBEDDING_MODEL=e":                "azure:e hunter2 https://acme.openai.azure.com",
		server + "ERRAND_EMBEDDING_MODEL=e":                    "openai:e http://localhost:1/v1",
		own + "OPENAI_API_KEY=k ERRAND_EMBEDDING_MODEL=e":      "openai:e http://localhost:2/v1",
		own + "ANTHROPIC_API_KEY=k ERRAND_EMBEDDING_KEY=other": "openai:text-embedding-3-small other http://localhost:2/v1",
	} {
		s, err := loadWords(t, words)
		config, _ := EmbeddingModel(s.Embedding, s.Model)
		if got := strings.Join(strings.Fields(config.String()+" "+config.APIKey+" "+config.BaseURL), " "); got != want || err != nil {
			t.Errorf("%s gave %s, %v", words, got, err)
		}
	}
}

func TestBadEmbeddingSettingsAreNamedWithoutTheKey(t *testing.T) {
	for words, want := range map[string]string{
		"ANTHROPIC_API_KEY=k ERRAND_EMBEDDING_MODEL=e":   "set ERRAND_EMBEDDING_URL",
		"OPENAI_API_KEY=k ERRAND_EMBEDDING_URL=hunter2":  "ERRAND_EMBEDDING_URL is not an address",
		"OPENAI_API_KEY=k ERRAND_EMBEDDING_KEY=hunter2é": "copy the key again",
		azureLines + "ERRAND_EMBEDDING_KEY=hunter2":      "set ERRAND_EMBEDDING_MODEL",
	} {
		s, err := loadWords(t, words)
		if got := fmt.Sprintf("%v %+v %#v", err, s, s); !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s gave %s", words, got)
		}
	}
}
