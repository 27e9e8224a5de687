//go:build llama

package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/harness/services"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// startLlama runs the server that "make test-llama" has installed, and returns its address.
func startLlama(t *testing.T, flags ...string) string {
	t.Helper()
	port, err := services.FreePort()
	if err != nil {
		t.Fatal(err)
	}
	address := "http://127.0.0.1:" + strconv.Itoa(port)
	server := exec.CommandContext(t.Context(), os.Getenv("LLAMA_SERVER"), append(flags,
		"--model", os.Getenv("LLAMA_MODEL"), "--host", "127.0.0.1", "--port", strconv.Itoa(port),
		"--ctx-size", "1024", "--parallel", "1", "--threads", "1", "--temp", "0")...)
	var log strings.Builder
	server.Stderr = &log
	if err := server.Start(); err != nil {
		t.Fatalf("%v; run this test with make test-llama", err)
	}
	loading, giveUp := context.WithTimeout(t.Context(), 2*time.Minute)
	exited := make(chan struct{})
	go func() {
		_ = server.Wait()
		giveUp()
		close(exited)
	}()
	t.Cleanup(func() {
		if <-exited; t.Failed() {
			t.Log(log.String()[max(log.Len()-2000, 0):])
		}
	})
	for !healthy(address) {
		select {
		case <-loading.Done():
			t.Fatal("llama-server did not start")
		case <-time.After(100 * time.Millisecond):
		}
	}
	return address
}

func healthy(address string) bool {
	response, err := http.Get(address + "/health")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// colourQuestion accepts any colour on its list: a model this small proves the protocol, not the reasoning.
func colourQuestion() llm.Request {
	return llm.Request{
		Name: "colour", System: "You answer in one word.",
		Parts:  []llm.Part{{Text: "What colour is grass?", Stable: true}, {Picture: picture("png")}},
		Schema: json.RawMessage(`{"type":"object","properties":{"colour":{"type":"string","enum":["red","green"]}},"required":["colour"]}`),
		Check: func(answer json.RawMessage) error {
			var parsed struct{ Colour string }
			if json.Unmarshal(answer, &parsed) != nil || parsed.Colour != "red" && parsed.Colour != "green" {
				return errors.New("colour must be red or green")
			}
			return nil
		},
	}
}

func TestLlama(t *testing.T) {
	for _, templates := range []string{"--jinja", "--no-jinja"} {
		t.Run(templates, func(t *testing.T) {
			settings := config.Model{Provider: config.OpenAI, APIKey: key, BaseURL: startLlama(t, templates, "--api-key", key) + "/v1"}
			model := open(t, settings)

			first, err := model.Ask(t.Context(), colourQuestion())
			t.Logf("first: %s, %+v, %q", first.JSON, first.Usage, first.Notes)
			if err != nil {
				t.Fatal(err)
			}
			notes := strings.Join(first.Notes, "\n")
			if !strings.Contains(notes, "text only") || strings.Contains(notes, "waiting") || !strings.Contains(first.Model, filepath.Base(os.Getenv("LLAMA_MODEL"))) {
				t.Errorf("%s answered with notes %q", first.Model, first.Notes)
			}

			second, err := model.Ask(t.Context(), colourQuestion())
			t.Logf("second: %s, %+v, %q", second.JSON, second.Usage, second.Notes)
			if usage := second.Usage; err != nil || second.Notes != nil || usage.Calls != 1 || usage.Input < 20 || usage.Output == 0 {
				t.Errorf("it did not remember what the server supports: %v", err)
			}

			long := colourQuestion()
			long.Parts = append(long.Parts, llm.Part{Text: strings.Repeat("The grass is long. ", 1000)})
			_, err = model.Ask(t.Context(), long)
			t.Log(err)
			wantError(t, err, llm.ErrTooLong)

			settings.APIKey += "0"
			_, err = open(t, settings).Ask(t.Context(), colourQuestion())
			t.Log(err)
			wantError(t, err, llm.ErrSettings, "OPENAI_API_KEY")
		})
	}
}
