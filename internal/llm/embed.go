package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// Embedder turns texts into vectors that are close when the texts mean much the same. It is safe for concurrent use.
type Embedder interface {
	// Embed returns a vector for each of up to MostTexts texts, all of one length, from one request.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Model names who embeds. Only vectors of one name can be compared.
	Model() string
}

// MostTexts is few enough for one request to a small server.
const MostTexts = 32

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

var embeddingModels = map[Provider]string{OpenAI: "text-embedding-3-small", Gemini: "gemini-embedding-001"}

// Beside returns whom to ask for embeddings, given the complete config of the chat model. It may be nobody.
func Beside(e Embedding, chat Config) (Config, error) {
	switch {
	case strings.EqualFold(e.Model, "none") || !chat.Enabled():
		return Config{}, nil
	case !headerSafe.MatchString(e.Key):
		return Config{}, errors.New("ERRAND_EMBEDDING_KEY has a space or a character that no key has; copy the key again")
	case e.URL != "":
		address, ok := baseURL(e.URL)
		if !ok {
			return Config{}, errors.New("ERRAND_EMBEDDING_URL is not an address; write it as http://HOST:PORT/PATH or https://HOST/PATH")
		}
		return Config{Provider: OpenAI, Name: cmp.Or(e.Model, embeddingModels[OpenAI]), APIKey: e.Key, BaseURL: strings.TrimSuffix(address, "/embeddings")}, nil
	case e == Embedding{} && (chat.BaseURL != "" || embeddingModels[chat.Provider] == ""):
		return Config{}, nil // a server that only chats gets no request that it does not expect
	case chat.Provider == Anthropic:
		return Config{}, errors.New("embeddings are set up, but Anthropic has none; set ERRAND_EMBEDDING_URL to a server that has, or ERRAND_EMBEDDING_MODEL=none")
	case e.Model == "" && chat.BaseURL != "":
		return Config{}, fmt.Errorf("ERRAND_EMBEDDING_KEY is set, but %s has no default embedding model here; set ERRAND_EMBEDDING_MODEL or ERRAND_EMBEDDING_URL", chat.Provider)
	}
	chat.Name, chat.APIKey = cmp.Or(e.Model, embeddingModels[chat.Provider]), cmp.Or(e.Key, chat.APIKey)
	return chat, nil
}
