package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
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

// Providers is the order in which keys are looked for.
var Providers = []Provider{OpenAI, Azure, Gemini, Anthropic}

// Config says which model to ask. The zero value is no model. Printing it shows PROVIDER:NAME and never the key.
type Config struct {
	// Provider is "openai", "azure", "gemini" or "anthropic".
	Provider Provider
	// Name is the model's name, or on Azure the deployment's. Default: a vision model of the provider's,
	// or for "openai" with a BaseURL the first model that the server lists. Azure has no default.
	Name string
	// APIKey is the provider's key. With a BaseURL it is optional, except on Azure.
	APIKey string `json:"-"`
	// BaseURL is a server to ask instead of the provider's own, as in http://127.0.0.1:11434/v1.
	// On Azure it is the resource's endpoint.
	BaseURL string
	// AzureResource is the name of the Azure resource, which gives the endpoint when BaseURL is empty.
	AzureResource string
	// AzureAPIVersion is a dated version of Azure's API, or "v1". Default: "2024-10-21".
	AzureAPIVersion string
}

// Names are the settings that a message tells a person to change.
type Names struct{ Key, BaseURL string }

const defaultAzureAPIVersion = "2024-10-21"

var known = map[Provider]struct {
	names        Names
	defaultModel string
}{
	OpenAI:    {Names{"OPENAI_API_KEY", "OPENAI_BASE_URL"}, "gpt-6.2-sol"},
	Azure:     {Names{"AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"}, ""},
	Gemini:    {Names{"GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"}, "gemini-3.8-flash"},
	Anthropic: {Names{"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"}, "claude-sonnet-5-6"},
}

// NamesOf returns the names of the provider's settings.
func NamesOf(p Provider) Names { return known[p].names }

// Enabled reports whether there is a model to ask.
func (c Config) Enabled() bool { return c.Provider != "" }

// String is PROVIDER:NAME, the provider alone while the name is open, or "none".
func (c Config) String() string {
	if !c.Enabled() {
		return "none"
	}
	return strings.TrimSuffix(string(c.Provider)+":"+c.Name, ":")
}

// GoString keeps the key out of %#v.
func (c Config) GoString() string { return c.String() }

var (
	headerSafe   = regexp.MustCompile(`^[!-~]*$`)
	resourceName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9-]*$`)
)

// Complete fills in the defaults and says what is missing. No message repeats a value, as any might be a misplaced key.
func (c Config) Complete() (Config, error) {
	if c == (Config{}) {
		return c, nil
	}
	provider, ok := known[c.Provider]
	switch {
	case !ok:
		return c, errors.New("the model's provider is missing or unknown; use openai, azure, gemini or anthropic")
	case !headerSafe.MatchString(c.APIKey):
		return c, fmt.Errorf("%s has a space or a character that no key has; copy the key again", provider.names.Key)
	}
	if c.BaseURL != "" {
		if c.BaseURL, ok = baseURL(c.BaseURL); !ok {
			return c, fmt.Errorf("%s is not an address; write it as http://HOST:PORT/PATH or https://HOST/PATH", provider.names.BaseURL)
		}
	}
	if c.Provider == Azure {
		return c.completeAzure()
	}
	if c.APIKey == "" && c.BaseURL == "" {
		return c, fmt.Errorf("the provider is %s, but %s is not set; set it, or %s for a server that needs no key, or ERRAND_MODEL=none",
			c.Provider, provider.names.Key, provider.names.BaseURL)
	}
	if c.Provider != OpenAI || c.BaseURL == "" {
		c.Name = cmp.Or(c.Name, provider.defaultModel)
	}
	return c, nil
}

func (c Config) completeAzure() (Config, error) {
	var missing []string
	if c.APIKey == "" {
		missing = append(missing, "AZURE_OPENAI_API_KEY")
	}
	if c.BaseURL == "" && c.AzureResource == "" {
		missing = append(missing, "AZURE_OPENAI_RESOURCE_NAME (or AZURE_OPENAI_ENDPOINT)")
	}
	if c.Name == "" {
		missing = append(missing, "AZURE_OPENAI_DEPLOYMENT_NAME")
	}
	if missing != nil {
		return c, fmt.Errorf("the settings for Azure OpenAI are incomplete; set %s, or ERRAND_MODEL=none", strings.Join(missing, " and "))
	}
	if c.BaseURL == "" {
		if !resourceName.MatchString(c.AzureResource) {
			return c, errors.New("AZURE_OPENAI_RESOURCE_NAME takes only letters, digits and hyphens; an address goes in AZURE_OPENAI_ENDPOINT")
		}
		c.BaseURL = "https://" + c.AzureResource + ".openai.azure.com"
	}
	c.AzureAPIVersion = cmp.Or(c.AzureAPIVersion, defaultAzureAPIVersion)
	return c, nil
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
