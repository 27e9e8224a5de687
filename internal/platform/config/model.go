package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
)

// Model says which model to ask. The zero value is no model. Printing it shows PROVIDER:NAME and never the key.
type Model struct {
	// Provider is "openai", "azure", "gemini" or "anthropic".
	Provider Provider
	// Name is the model's name, or on Azure the deployment's. Default: a vision model of the provider's,
	// or for another server that speaks OpenAI's protocol its only model. Azure has no default.
	Name string
	// APIKey is the provider's key. With a BaseURL it is optional, except on Azure.
	APIKey string `json:"-"`
	// BaseURL is a server to ask instead of the provider's own, as in http://127.0.0.1:11434/v1.
	// On Azure it is the resource's endpoint.
	BaseURL string
	// AzureResource is the name of the Azure resource, which gives the endpoint when BaseURL is empty.
	AzureResource string
	// AzureAPIVersion is a dated version of Azure's API, or "v1". Default: "v1", or behind a gateway "2025-04-01-preview".
	AzureAPIVersion string
	// AnthropicWorkspace is the ID of the workspace to act in. Only a key that spans several needs it.
	AnthropicWorkspace string
}

// AddressOf returns where a model with complete settings is asked.
func AddressOf(m Model) string { return cmp.Or(m.BaseURL, specOf(m.Provider).address) }

var providersHost = regexp.MustCompile(`(?i)^https://([\w-]+\.)*(api\.openai\.com|api\.anthropic\.com|generativelanguage\.googleapis\.com|` +
	`(openai|cognitiveservices|services\.ai)\.azure\.(com|us))(:443)?([/?]|$)`)

// IsHosted reports whether a model is at its provider's own service, and not behind a gateway or on a server of the user's.
func IsHosted(m Model) bool { return providersHost.MatchString(AddressOf(m)) }

// Enabled reports whether there is a model to ask.
func (m Model) Enabled() bool { return m.Provider != "" }

// String is PROVIDER:NAME, the provider alone while the name is open, or "none".
func (m Model) String() string {
	if !m.Enabled() {
		return "none"
	}
	return strings.TrimSuffix(string(m.Provider)+":"+m.Name, ":")
}

// GoString keeps the key out of %#v.
func (m Model) GoString() string { return m.String() }

var (
	headerSafe   = regexp.MustCompile(`^[!-~]*$`)
	resourceName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9-]*$`)
)

// Complete fills in the defaults and says what is missing. No message repeats a value, as any might be a misplaced key.
func (m Model) Complete() (Model, error) {
	if m == (Model{}) {
		return m, nil
	}
	provider := specOf(m.Provider)
	switch {
	case provider.name == "":
		return m, errors.New("the model's provider is missing or unknown; use " + providerNames())
	case !headerSafe.MatchString(m.APIKey):
		return m, fmt.Errorf("%s has a space or a character that no key has; copy the key again", provider.settings.Key)
	case !headerSafe.MatchString(m.AnthropicWorkspace):
		return m, errors.New("ANTHROPIC_WORKSPACE_ID takes the workspace's ID, which starts with wrkspc_, and not its name")
	}
	if m.BaseURL != "" {
		var ok bool
		if m.BaseURL, ok = baseURL(m.BaseURL); !ok {
			return m, fmt.Errorf("%s is not an address; write it as http://HOST:PORT/PATH or https://HOST/PATH", provider.settings.BaseURL)
		}
	}
	if m.Provider == Azure {
		return m.completeAzure()
	}
	if m.APIKey == "" && m.BaseURL == "" {
		return m, fmt.Errorf("the provider is %s, but %s is not set; set it, or %s for a server that needs no key, or ERRAND_MODEL=none",
			m.Provider, provider.settings.Key, provider.settings.BaseURL)
	}
	if m.Provider != OpenAI || IsHosted(m) {
		m.Name = cmp.Or(m.Name, provider.defaultModel)
	}
	return m, nil
}

func (m Model) completeAzure() (Model, error) {
	var missing []string
	if m.APIKey == "" {
		missing = append(missing, "AZURE_OPENAI_API_KEY")
	}
	if m.BaseURL == "" && m.AzureResource == "" {
		missing = append(missing, "AZURE_OPENAI_RESOURCE_NAME (or AZURE_OPENAI_ENDPOINT)")
	}
	if m.Name == "" {
		missing = append(missing, "AZURE_OPENAI_DEPLOYMENT_NAME")
	}
	if missing != nil {
		return m, fmt.Errorf("the settings for Azure OpenAI are incomplete; set %s, or ERRAND_MODEL=none", strings.Join(missing, " and "))
	}
	if m.BaseURL == "" {
		if !resourceName.MatchString(m.AzureResource) {
			return m, errors.New("AZURE_OPENAI_RESOURCE_NAME takes only letters, digits and hyphens; an address goes in AZURE_OPENAI_ENDPOINT")
		}
		m.BaseURL = "https://" + m.AzureResource + ".openai.azure.com"
	}
	m.AzureAPIVersion = cmp.Or(m.AzureAPIVersion, m.defaultAzureAPIVersion())
	return m, nil
}

// defaultAzureAPIVersion is one that has the reasoning models. A gateway may pass on only the routes of the dated versions.
func (m Model) defaultAzureAPIVersion() string {
	if IsHosted(m) || strings.Contains(m.BaseURL, "/openai/v1") {
		return "v1"
	}
	return "2025-04-01-preview"
}

// baseURL supplies a missing scheme: plain HTTP for this computer, HTTPS for any other.
func baseURL(text string) (string, bool) {
	bare := !strings.Contains(text, "://")
	if bare {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", false
	}
	if host := address.Hostname(); bare && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		address.Scheme = "http"
	} else if bare && !strings.ContainsAny(address.Host, ".:") {
		return "", false // one word is likelier a misplaced key than a host
	}
	return strings.TrimRight(address.String(), "/"), true
}
