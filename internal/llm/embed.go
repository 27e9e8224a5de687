package llm

import "context"

// Embedder turns texts into vectors that are close when the texts mean much the same. It is safe for concurrent use.
type Embedder interface {
	// Embed returns a vector for each of up to MostTexts texts, all of one length, from one request.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Model names who embeds. Only vectors of one name can be compared.
	Model() string
}

// MostTexts is few enough for one request to a small server.
const MostTexts = 32

// EmbeddingAdapter is an [Adapter] whose protocol has embeddings.
type EmbeddingAdapter interface {
	// Embed makes one request, and returns the vectors in the order of the texts.
	Embed(ctx context.Context, model string, texts []string) ([][]float32, error)
}
