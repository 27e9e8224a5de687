package config

import (
	"cmp"
	"fmt"
	"strings"
)

// Provider is whose protocol a model speaks.
type Provider string

// The providers. OpenAI also stands for any server that speaks Chat Completions.
const (
	OpenAI    Provider = "openai"
	Azure     Provider = "azure"
	Gemini    Provider = "gemini"
	Anthropic Provider = "anthropic"
)

// ProviderSettings names the settings that hold a provider's key and address.
type ProviderSettings struct{ Key, BaseURL string }

type providerSpec struct {
	name     Provider
	settings ProviderSettings
	// more are its settings besides those two.
	more                         [][]variable
	defaultModel, embeddingModel string
	// address is that of the provider's own service, unless each customer has one.
	address string
}

// providers is in the order in which keys are looked for. Each one also has an adapter, in llm/client/open.go.
var providers = []providerSpec{
	{
		name: OpenAI, settings: ProviderSettings{"OPENAI_API_KEY", "OPENAI_BASE_URL"},
		defaultModel: "gpt-6.2-sol", embeddingModel: "text-embedding-3-small", address: "https://api.openai.com/v1",
		more: [][]variable{{{name: "OPENAI_MODEL", apply: applyName}, {name: "GPT_MODEL", apply: applyName}}},
	},
	{
		name: Azure, settings: ProviderSettings{"AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"},
		more: [][]variable{
			{{name: "AZURE_OPENAI_DEPLOYMENT_NAME", apply: applyName}},
			{{name: "AZURE_OPENAI_RESOURCE_NAME", apply: verbatim(func(s *Settings) *string { return &s.Model.AzureResource })}},
			{{name: "AZURE_OPENAI_API_VERSION", apply: verbatim(func(s *Settings) *string { return &s.Model.AzureAPIVersion })}},
		},
	},
	{
		name: Gemini, settings: ProviderSettings{"GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"},
		defaultModel: "gemini-3.8-flash", embeddingModel: "gemini-embedding-001", address: "https://generativelanguage.googleapis.com",
	},
	{
		name: Anthropic, settings: ProviderSettings{"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"},
		defaultModel: "claude-sonnet-5-6", address: "https://api.anthropic.com",
		more: [][]variable{{{name: "ANTHROPIC_WORKSPACE_ID", apply: verbatim(func(s *Settings) *string { return &s.Model.AnthropicWorkspace })}}},
	},
}

var applyName = verbatim(func(s *Settings) *string { return &s.Model.Name })

func (p providerSpec) variables() [][]variable {
	return append([][]variable{
		{{name: p.settings.Key, apply: verbatim(func(s *Settings) *string { return &s.Model.APIKey })}},
		{{name: p.settings.BaseURL, apply: verbatim(func(s *Settings) *string { return &s.Model.BaseURL })}},
	}, p.more...)
}

// specOf returns the zero value for an unknown provider.
func specOf(name Provider) providerSpec {
	for _, p := range providers {
		if p.name == name {
			return p
		}
	}
	return providerSpec{}
}

// SettingsOf is for messages that tell a person which setting to change.
func SettingsOf(name Provider) ProviderSettings { return specOf(name).settings }

func providerNames() string {
	var names []string
	for _, p := range providers {
		names = append(names, string(p.name))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// The choice is private because a key is easily pasted in its place.
var modelChoice = [][]variable{{{name: "ERRAND_MODEL", apply: applyModel, private: true}}}

func applyModel(s *Settings, value string) error {
	first, name, _ := strings.Cut(value, ":")
	provider := Provider(strings.ToLower(strings.TrimSpace(first)))
	if specOf(provider).name == "" && !strings.EqualFold(value, "none") {
		return fmt.Errorf("use %s, alone or as PROVIDER:NAME, or use none", providerNames())
	}
	s.Model = Model{Provider: provider, Name: strings.TrimSpace(name)}
	return nil
}

// takeModel takes the provider that was chosen, or else the first that has a key.
// Only that one's settings are checked: the others often belong to another program.
func (s *Settings) takeModel(sources []source) error {
	var choice Settings
	if err := choice.take(modelChoice, sources); err != nil {
		return err
	}
	chosen := choice.Model
	for _, provider := range providers {
		if chosen.Enabled() && chosen.Provider != provider.name {
			continue
		}
		found := Settings{Model: Model{Provider: provider.name}}
		if err := found.take(provider.variables(), sources); err != nil {
			return err
		}
		model := found.Model
		if chosen.Enabled() || model.APIKey != "" || provider.name == OpenAI && model.BaseURL != "" {
			model.Name = cmp.Or(chosen.Name, model.Name)
			var err error
			s.Model, err = model.Complete()
			return err
		}
	}
	return nil
}
