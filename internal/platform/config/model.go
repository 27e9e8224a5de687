package config

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/errand/errand/internal/llm"
)

const noModel llm.Provider = "none"

// The choice is private because a key is easily pasted in its place.
var modelChoice = [][]variable{{{name: "ERRAND_MODEL", apply: applyModel, private: true}}}

var (
	applyKey     = verbatim(func(s *Settings) *string { return &s.Model.APIKey })
	applyBaseURL = verbatim(func(s *Settings) *string { return &s.Model.BaseURL })
	applyName    = verbatim(func(s *Settings) *string { return &s.Model.Name })
)

var providerVariables = map[llm.Provider][][]variable{
	llm.OpenAI: {
		{{name: "OPENAI_API_KEY", apply: applyKey}},
		{{name: "OPENAI_BASE_URL", apply: applyBaseURL}},
		{{name: "OPENAI_MODEL", apply: applyName}, {name: "GPT_MODEL", apply: applyName}},
	},
	llm.Azure: {
		{{name: "AZURE_OPENAI_API_KEY", apply: applyKey}},
		{{name: "AZURE_OPENAI_ENDPOINT", apply: applyBaseURL}},
		{{name: "AZURE_OPENAI_DEPLOYMENT_NAME", apply: applyName}},
		{{name: "AZURE_OPENAI_RESOURCE_NAME", apply: verbatim(func(s *Settings) *string { return &s.Model.AzureResource })}},
		{{name: "AZURE_OPENAI_API_VERSION", apply: verbatim(func(s *Settings) *string { return &s.Model.AzureAPIVersion })}},
	},
	llm.Gemini: {
		{{name: "GEMINI_API_KEY", apply: applyKey}},
		{{name: "GOOGLE_GEMINI_BASE_URL", apply: applyBaseURL}},
	},
	llm.Anthropic: {
		{{name: "ANTHROPIC_API_KEY", apply: applyKey}},
		{{name: "ANTHROPIC_BASE_URL", apply: applyBaseURL}},
	},
}

// takeModel takes the provider that was chosen, or else the first that has a key.
// Only that one's settings are checked: the others often belong to another program.
func (s *Settings) takeModel(sources []source) error {
	var choice Settings
	if err := choice.take(modelChoice, sources); err != nil {
		return err
	}
	chosen := choice.Model
	for _, provider := range llm.Providers {
		if chosen.Enabled() && chosen.Provider != provider {
			continue
		}
		found := Settings{Model: llm.Config{Provider: provider}}
		if err := found.take(providerVariables[provider], sources); err != nil {
			return err
		}
		model := found.Model
		if chosen.Enabled() || model.APIKey != "" || provider == llm.OpenAI && model.BaseURL != "" {
			model.Name = cmp.Or(chosen.Name, model.Name)
			var err error
			s.Model, err = model.Complete()
			return err
		}
	}
	return nil
}

func applyModel(s *Settings, value string) error {
	first, name, _ := strings.Cut(value, ":")
	provider := llm.Provider(strings.ToLower(strings.TrimSpace(first)))
	if !slices.Contains(llm.Providers, provider) && !strings.EqualFold(value, string(noModel)) {
		return errors.New("use openai, azure, gemini or anthropic, alone or as PROVIDER:NAME, or use none")
	}
	s.Model = llm.Config{Provider: provider, Name: strings.TrimSpace(name)}
	return nil
}
