package client

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/llm/anthropic"
	"github.com/errand/errand/internal/llm/gemini"
	"github.com/errand/errand/internal/llm/openai"
	"github.com/errand/errand/internal/platform/config"
)

// adapters has a row for each provider.
var adapters = map[config.Provider]struct {
	open func(config.Model, *http.Client) (llm.Adapter, error)
	// traceName is the provider's name in the OpenTelemetry GenAI conventions.
	traceName string
}{
	config.OpenAI:    {openai.New, "openai"},
	config.Azure:     {openai.New, "azure.ai.openai"},
	config.Gemini:    {gemini.New, "gcp.gemini"},
	config.Anthropic: {anthropic.New, "anthropic"},
}

// How long one request may take. Behind a base URL there may be a laptop's CPU, or a person.
const hostedTimeout, ownServerTimeout = 5 * time.Minute, 15 * time.Minute

// Open returns the model that the settings name, without touching the network. Its errors are [llm.ErrSettings].
// The model remembers what its server supports, so keep it for as long as the settings hold.
func Open(settings config.Model) (llm.Model, error) {
	settings, err := settings.Complete()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", llm.ErrSettings, err)
	}
	adapter, err := newAdapter(settings)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", llm.ErrSettings, err)
	}
	return &client{settings: settings, adapter: adapter}, nil
}

func newAdapter(settings config.Model) (llm.Adapter, error) {
	provider, ok := adapters[settings.Provider]
	if !ok {
		return nil, errors.New("no model is chosen; set a provider's key, or ERRAND_MODEL")
	}
	transport := retryTransport{next: http.DefaultTransport, timeout: hostedTimeout}
	if settings.BaseURL != "" && settings.Provider != config.Azure {
		transport.timeout = ownServerTimeout
	}
	return provider.open(settings, &http.Client{Transport: transport})
}

// OpenEmbedder returns the embedder that goes with the complete settings of a chat model, or nil
// if there is none, without touching the network. Its errors are [llm.ErrSettings].
func OpenEmbedder(embedding config.Embedding, chat config.Model) (llm.Embedder, error) {
	settings, err := config.EmbeddingModel(embedding, chat)
	var adapter llm.Adapter
	if err == nil && settings.Enabled() {
		adapter, err = newAdapter(settings)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", llm.ErrSettings, err)
	}
	if adapter, ok := adapter.(llm.EmbeddingAdapter); ok {
		return &embedder{settings: settings, adapter: adapter}, nil
	}
	return nil, nil
}
