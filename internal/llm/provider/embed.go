package provider

import (
	"fmt"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/llm/client"
	"github.com/errand/errand/internal/llm/wire"
)

// OpenEmbedder returns the embedder that goes with a complete chat config, or nil
// if there is none, without touching the network. Its errors are [llm.ErrSettings].
func OpenEmbedder(embedding llm.Embedding, chat llm.Config) (llm.Embedder, error) {
	config, err := llm.Beside(embedding, chat)
	var adapter wire.Adapter
	if err == nil && config.Enabled() {
		adapter, err = newAdapter(config)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", llm.ErrSettings, err)
	}
	if embedder, ok := adapter.(wire.Embedder); ok {
		return client.NewEmbedder(config, embedder), nil
	}
	return nil, nil
}
