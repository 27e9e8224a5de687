package gemini

import (
	"context"

	"google.golang.org/genai"
)

// A quarter of the default, which is plenty for a sentence.
const dimensions int32 = 768

// Embed implements [llm.EmbeddingAdapter].
func (a *Adapter) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	contents := make([]*genai.Content, len(texts))
	for i, text := range texts {
		contents[i] = genai.NewContentFromText(text, genai.RoleUser)
	}
	reply, err := a.models.EmbedContent(ctx, model, contents, &genai.EmbedContentConfig{TaskType: "SEMANTIC_SIMILARITY", OutputDimensionality: new(dimensions)})
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(reply.Embeddings))
	for i, embedding := range reply.Embeddings {
		if embedding != nil {
			vectors[i] = embedding.Values
		}
	}
	return vectors, nil
}
