package client

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

const twoVectors = `{"object":"list","data":[{"index":1,"embedding":[0,1]},{"index":0,"embedding":[1,0.5]}]}`

func embedAt(t *testing.T, handler http.HandlerFunc, settings func(address string) (config.Embedding, config.Model)) ([][]float32, error) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		handler(w, r)
	}))
	defer server.Close()
	embedding, chat := settings(server.URL)
	chat, err := chat.Complete()
	if err != nil {
		t.Fatal(err)
	}
	embedder, err := OpenEmbedder(embedding, chat)
	if err != nil {
		t.Fatal(err)
	}
	return embedder.Embed(t.Context(), []string{"one", "two"})
}

func TestEachProtocolEmbeds(t *testing.T) {
	for _, c := range []struct {
		provider             config.Provider
		ownServer            bool
		request, body, reply string
	}{
		{config.OpenAI, false, "/embeddings Bearer chat-key", `"input":["one","two"],"model":"small"`, twoVectors},
		{config.OpenAI, true, "/v1/embeddings", `"model":"small"`, twoVectors},
		{config.Azure, false, "/openai/deployments/small/embeddings?api-version=2025-04-01-preview chat-key", `"input":["one","two"]`, twoVectors},
		{config.Gemini, false, "/v1beta/models/small:batchEmbedContents chat-key", `"parts":[{"text":"two"}]`, `{"embeddings":[{"values":[1,0.5]},{"values":[0,1]}]}`},
	} {
		var attempts atomic.Int32
		vectors, err := embedAt(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			key := r.Header.Get("Authorization") + r.Header.Get("Api-Key") + r.Header.Get("X-Goog-Api-Key")
			if got := strings.TrimSpace(r.RequestURI + " " + key); got != c.request || !strings.Contains(string(body), c.body) {
				t.Errorf("%s was sent %s %s", c.provider, got, body)
			}
			if attempts.Add(1) == 1 {
				w.Header().Set("Retry-After-Ms", "1")
				w.WriteHeader(http.StatusTooManyRequests)
				return
			}
			_, _ = io.WriteString(w, c.reply)
		}, func(address string) (config.Embedding, config.Model) {
			embedding := config.Embedding{Model: "small"}
			if c.ownServer {
				embedding.URL = address + "/v1/embeddings"
			}
			return embedding, config.Model{Provider: c.provider, Name: "chat", APIKey: "chat-key", BaseURL: address}
		})
		if fmt.Sprint(vectors) != "[[1 0.5] [0 1]]" {
			t.Errorf("%s gave %v, %v", c.provider, vectors, err)
		}
	}
}

func TestAFailedEmbeddingSaysWhy(t *testing.T) {
	for _, c := range []struct {
		status      int
		reply, want string
	}{
		{401, `{"error":{"message":"Incorrect API key provided: hunter2"}}`, "set ERRAND_EMBEDDING_KEY"},
		{501, `{"error":{"message":"This server does not support embeddings."}}`, "does not support embeddings"},
		{200, `{"data":[{"embedding":[1]}]}`, "does not have 2 vectors"},
		{200, `{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`, "of one length"},
		{200, `<html>`, "ERRAND_EMBEDDING_URL"},
	} {
		_, err := embedAt(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.reply)
		}, func(address string) (config.Embedding, config.Model) {
			return config.Embedding{URL: address, Key: "hunter2"}, config.Model{Provider: config.OpenAI, BaseURL: address}
		})
		if !errors.Is(err, llm.ErrSettings) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", c.reply, err)
		}
	}
}
