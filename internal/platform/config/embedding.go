package config

import "github.com/errand/errand/internal/llm"

var embeddingVariables = [][]variable{
	{{name: "ERRAND_EMBEDDING_MODEL", apply: verbatim(func(s *Settings) *string { return &s.Embedding.Model })}},
	{{name: "ERRAND_EMBEDDING_URL", apply: verbatim(func(s *Settings) *string { return &s.Embedding.URL })}},
	{{name: "ERRAND_EMBEDDING_KEY", apply: verbatim(func(s *Settings) *string { return &s.Embedding.Key })}},
}

// takeEmbedding comes after takeModel, since what its settings mean depends on the provider.
func (s *Settings) takeEmbedding(sources []source) error {
	if err := s.take(embeddingVariables, sources); err != nil {
		return err
	}
	_, err := llm.Beside(s.Embedding, s.Model)
	return err
}
