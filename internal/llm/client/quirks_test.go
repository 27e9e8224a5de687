package client

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

func TestOpenRefusesIncompleteSettings(t *testing.T) {
	for _, settings := range []config.Model{{}, {APIKey: key}, {Provider: config.Gemini}, {Provider: config.Azure, APIKey: key}, {Provider: config.OpenAI, BaseURL: key}} {
		_, err := Open(settings)
		wantError(t, err, llm.ErrSettings)
	}
}

func TestAKeylessServerIsAskedForItsFirstModelOnce(t *testing.T) {
	for _, c := range []struct {
		list reply
		want string
	}{
		{reply{status: 200, body: `{"object":"list","data":[{"id":"qwen2.5:7b"},{"id":"other"}]}`}, "qwen2.5:7b"},
		{reply{status: 200, body: `{"object":"list","data":null}`}, "default"},
		{reply{status: 200, body: `<html>`}, "default"},
		{reply{status: 404}, "default"},
		{reply{status: 501, body: `<html><body>Unsupported method ('GET')</body></html>`}, "default"},
	} {
		var listings atomic.Int32
		routes := http.NewServeMux()
		routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
			listings.Add(1)
			c.list.send(w)
		})
		routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
			if body, _ := decodeStrictly[chatRequest](r.Body); body.Model != c.want || r.Header["Authorization"] != nil {
				t.Errorf("asked for %q with %v", body.Model, r.Header)
			}
			reply{status: 200, body: writeChat(asked{}, good)}.send(w)
		})
		server := httptest.NewServer(routes)
		defer server.Close()
		model := open(t, config.Model{Provider: config.OpenAI, BaseURL: server.URL + "/v1"})
		if listings.Load() != 0 {
			t.Error("Open used the network")
		}
		for range 2 {
			got, err := model.Ask(t.Context(), question())
			if wantAnswer(t, got, err); got.Model != "openai:"+c.want || listings.Load() != 1 {
				t.Errorf("%s answered after %d listings", got.Model, listings.Load())
			}
		}
	}
}

func TestLooseImitationsAreReadAndTheirTokensEstimated(t *testing.T) {
	for _, message := range []string{
		`{"content":` + quoted(goodAnswer) + `}`,
		`{"content":[{"type":"text","text":` + quoted(goodAnswer) + `}]}`,
		`{"content":"Saving.","tool_calls":[{"function":{"name":"act","arguments":` + goodAnswer + `}}]}`,
		`{"tool_calls":[{"function":{"name":"other","arguments":` + quoted(goodAnswer) + `}}]}`,
	} {
		loose := turn{instead: &reply{status: 200, body: `{"choices":[{"message":` + message + `}]}`}}
		// Azure's adapter asks for a schema, and must take a tool call all the same.
		for _, p := range []protocol{openAIProtocol, azureProtocol} {
			got, err := ask(t, serve(t, p, script(loose)).settings)
			wantAnswer(t, got, err)
			if u := got.Usage; u.Calls != 1 || u.Input < 2200 || u.Input > 2400 || u.Output < 10 || u.Output > 30 {
				t.Errorf("%s cost %+v", message, u)
			}
		}
	}
}

func TestAnErrorInsideA200IsAnError(t *testing.T) {
	late := reply{status: 200, body: `{"error":{"code":502,"message":"Upstream died"}}`}
	_, err := ask(t, serve(t, openAIProtocol, script(turn{instead: &late})).settings)
	wantError(t, err, llm.ErrUnavailable, "Upstream died")
}

func TestAddressesAsPeoplePasteThem(t *testing.T) {
	for _, c := range []struct {
		protocol        protocol
		suffix, version string
	}{
		{openAIProtocol, "/", ""},
		{openAIProtocol, "/chat/completions", ""},
		{azureProtocol, "/openai/deployments/seer-1/chat/completions?api-version=2025-01-01-preview", ""},
		{azureProtocol, "/openai/v1/", "v1"},
		{geminiProtocol, "/v1beta/", ""},
		{anthropicProtocol, "/v1", ""},
	} {
		settings := serve(t, c.protocol, script(good)).settings
		settings.BaseURL, settings.AzureAPIVersion = strings.TrimPrefix(settings.BaseURL, "http://")+c.suffix, c.version
		got, err := ask(t, settings)
		wantAnswer(t, got, err)
	}
}

func TestGeminiGetsASchemaThatItWouldRefuseInThePrompt(t *testing.T) {
	m := serve(t, geminiProtocol, script(good))
	model := open(t, m.settings)
	for i, property := range []string{
		`{"type":"object"}`, `{"type":"object","properties":{}}`, `{"type":"array"}`, `{"type":"integer","enum":[1]}`, `{"type":["string","null"]}`, `{}`,
	} {
		request := question()
		request.Schema = json.RawMessage(`{"type":"object","properties":{"data":` + property + `}}`)
		got, err := model.Ask(t.Context(), request)
		wantAnswer(t, got, err)
		if sent := m.requests()[i]; sent.format != llm.FormatObject || !strings.Contains(sent.system, property) {
			t.Errorf("for %s it sent %+v", property, sent)
		}
	}
	got, err := model.Ask(t.Context(), question())
	if wantAnswer(t, got, err); m.requests()[6].format != llm.FormatSchema {
		t.Error("a good schema suffered for the others")
	}
}

func TestAnthropicCachesUpToTheLastStablePart(t *testing.T) {
	m := serve(t, anthropicProtocol, script(good))
	got, err := ask(t, m.settings)
	if wantAnswer(t, got, err); m.requests()[0].cachedUpTo != "Task: save the draft." {
		t.Errorf("sent %+v", m.requests()[0])
	}
}

func TestAContextThatFillsUpMidReplyIsTooLong(t *testing.T) {
	_, err := ask(t, serve(t, anthropicProtocol, script(turn{text: `{"rea`, ending: llm.ContextFull})).settings)
	wantError(t, err, llm.ErrTooLong)
}
