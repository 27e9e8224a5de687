package client

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// serveOllama cuts a request down as Ollama does. Each part is a message, the earliest are dropped until the
// rest fit or one is left, and what is still too long loses its start. Only a model that has read the task answers well.
func serveOllama(t *testing.T, context, cutTo int) config.Model {
	const bytesPerToken, tokensPerPicture = 3, 768
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := decodeStrictly[chatRequest](r.Body)
		var parts []struct{ Text string }
		_ = json.Unmarshal(body.Messages[1].Content, &parts)
		read, text := len(body.Messages[0].Content)/bytesPerToken, ""
		for i := len(parts) - 1; i >= 0; i-- {
			tokens := len(parts[i].Text) / bytesPerToken
			if parts[i].Text == "" {
				tokens = tokensPerPicture
			}
			if read+tokens > context && i < len(parts)-1 {
				break
			}
			read, text = read+tokens, parts[i].Text+text
		}
		if read > context {
			read, text = cutTo, text[len(text)-cutTo*bytesPerToken:]
		}
		answer := `{"reason":"a guess"}`
		if strings.Contains(text, "Task: save the draft.") {
			answer = goodAnswer
		}
		reply{status: http.StatusOK, body: fmt.Sprintf(`{"system_fingerprint":"fp_ollama","usage":{"prompt_tokens":%d,"completion_tokens":20},`+
			`"choices":[{"finish_reason":"stop","message":{"content":%s}}]}`, read, quoted(answer))}.send(w)
	}))
	t.Cleanup(server.Close)
	return config.Model{Provider: config.OpenAI, Name: modelName, BaseURL: server.URL}
}

func TestNoAnswerIsTakenFromAnOllamaThatDroppedTheTask(t *testing.T) {
	for _, cutTo := range []int{4096, 4095, 2050, 2051} {
		model := open(t, serveOllama(t, 4096, cutTo))
		for size := 1000; size < 30000; size += 700 {
			request := question()
			request.Parts[2].Text = strings.Repeat("x", size)
			got, err := model.Ask(t.Context(), request)
			if size < 12200 {
				wantAnswer(t, got, err)
			} else if wantError(t, err, llm.ErrTooLong, "dropped the rest", "OLLAMA_CONTEXT_LENGTH"); len(got.Notes) != 1 {
				t.Errorf("the notes are %q", got.Notes)
			}
		}
	}
}

func TestWhichCountsShowAnOverflow(t *testing.T) {
	call := llm.Call{Parts: []llm.Part{{Text: strings.Repeat("word", 6000)}}, MaxTokens: usualMaxTokens}
	for _, c := range []struct {
		name          string
		read, written int
		ending        llm.Ending
		ollama, want  bool
	}{
		{"Ollama behind a gateway", 4096, 20, llm.Finished, false, true},
		{"Ollama with a context of 5000", 2502, 20, llm.Finished, true, true},
		{"a reply that fills the context", 8000, 192, llm.CutOff, false, true},
		{"a reply that reaches its own limit", 7168, usualMaxTokens, llm.CutOff, false, false},
		{"a frugal tokenizer", 4700, 20, llm.Finished, true, false},
		{"a round count that is high enough", 7168, 20, llm.Finished, false, false},
		{"a server that counts only what it had not cached", 300, 20, llm.Finished, false, false},
	} {
		response := llm.Response{Usage: llm.Usage{Input: c.read, Output: c.written}, Ending: c.ending, Truncates: c.ollama}
		if got := overflow(call, response); (got != "") != c.want {
			t.Errorf("%s gave %q", c.name, got)
		}
	}
}
