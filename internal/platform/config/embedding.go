package config

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Embedding says who embeds. The zero value is the chat provider, if that is OpenAI's or
// Gemini's own service, and otherwise nobody. Printing it never shows the key.
type Embedding struct {
	// Model is the embedding model's name, on Azure its deployment's, or "none".
	Model string
	// URL is an OpenAI-compatible server to ask instead of the chat provider, as in http://127.0.0.1:11434/v1.
	URL string
	// Key is for that server, which is never sent the chat provider's. Without a URL it replaces the chat provider's.
	Key string `json:"-"`
}

func (e Embedding) String() string { return cmp.Or(e.Model, "default") }

// GoString keeps the key out of %#v.
func (e Embedding) GoString() string { return e.String() }

// EmbeddingModel returns the model to ask for embeddings, given the complete settings of the chat model. It may be none.
func EmbeddingModel(e Embedding, chat Model) (Model, error) {
	switch {
	case strings.EqualFold(e.Model, "none") || !chat.Enabled():
		return Model{}, nil
	case !headerSafe.MatchString(e.Key):
		return Model{}, errors.New("ERRAND_EMBEDDING_KEY has a space or a character that no key has; copy the key again")
	case e.URL != "":
		address, ok := baseURL(e.URL)
		if !ok {
			return Model{}, errors.New("ERRAND_EMBEDDING_URL is not an address; write it as http://HOST:PORT/PATH or https://HOST/PATH")
		}
		return Model{Provider: OpenAI, Name: cmp.Or(e.Model, specOf(OpenAI).embeddingModel), APIKey: e.Key, BaseURL: strings.TrimSuffix(address, "/embeddings")}, nil
	case e == Embedding{} && (chat.BaseURL != "" || specOf(chat.Provider).embeddingModel == ""):
		return Model{}, nil // a server that only chats gets no request that it does not expect
	case chat.Provider == Anthropic:
		return Model{}, errors.New("embeddings are set up, but Anthropic has none; set ERRAND_EMBEDDING_URL to a server that has, or ERRAND_EMBEDDING_MODEL=none")
	case e.Model == "" && chat.BaseURL != "":
		return Model{}, fmt.Errorf("ERRAND_EMBEDDING_KEY is set, but %s has no default embedding model here; set ERRAND_EMBEDDING_MODEL or ERRAND_EMBEDDING_URL", chat.Provider)
	}
	chat.Name, chat.APIKey = cmp.Or(e.Model, specOf(chat.Provider).embeddingModel), cmp.Or(e.Key, chat.APIKey)
	return chat, nil
}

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
	_, err := EmbeddingModel(s.Embedding, s.Model)
	return err
}
