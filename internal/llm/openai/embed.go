package openai

import (
	"cmp"
	"context"
	"slices"

	sdk "github.com/openai/openai-go/v3"
)

// Embed implements [llm.EmbeddingAdapter].
func (a *Adapter) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	service := sdk.NewEmbeddingService(a.chat.Options...)
	reply, err := service.New(ctx, sdk.EmbeddingNewParams{
		Model:          model,
		Input:          sdk.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts},
		EncodingFormat: sdk.EmbeddingNewParamsEncodingFormatFloat,
	})
	if err != nil || reply == nil {
		return nil, err
	}
	// Stable, for the servers that give no index.
	slices.SortStableFunc(reply.Data, func(a, b sdk.Embedding) int { return cmp.Compare(a.Index, b.Index) })
	vectors := make([][]float32, len(reply.Data))
	for i, item := range reply.Data {
		for _, value := range item.Embedding {
			vectors[i] = append(vectors[i], float32(value))
		}
	}
	return vectors, nil
}
