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

func TestAKeylessServerIsAskedForItsOnlyModelOnce(t *testing.T) {
	for _, c := range []struct {
		list reply
		want string
	}{
		{reply{status: 200, body: `{"object":"list","data":[{"id":"nomic-embed-text"},{"id":"qwen2.5:7b"}]}`}, "qwen2.5:7b"},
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

func TestNoModelIsChosenAmongSeveral(t *testing.T) {
	for _, names := range [][]string{{"large", "small"}, {"text-embedding-1"}} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodGet {
				t.Errorf("it asked one of %q", names)
			}
			reply{status: 200, body: `{"data":[{"id":"` + strings.Join(names, `"},{"id":"`) + `"}]}`}.send(w)
		}))
		defer server.Close()
		_, err := ask(t, config.Model{Provider: config.OpenAI, BaseURL: server.URL})
		wantError(t, err, llm.ErrSettings, strings.Join(names, ", "), "OPENAI_MODEL")
	}
}

func TestAKeyThatSpansWorkspacesIsToldToNameOne(t *testing.T) {
	for _, id := range []string{"", "Research"} {
		m := serve(t, anthropicProtocol, script(good))
		m.settings.AnthropicWorkspace = id
		_, err := ask(t, m.settings)
		if wantError(t, err, llm.ErrSettings, "ANTHROPIC_WORKSPACE_ID"); len(m.requests()) != 1 {
			t.Errorf("it sent %d requests", len(m.requests()))
		}
	}
}

func TestAzureReachesAReasoningModelUnlessAnOldVersionIsSet(t *testing.T) {
	m := serve(t, azureProtocol, script(good))
	m.settings.Name = reasoningModel
	got, err := ask(t, m.settings)
	wantAnswer(t, got, err)
	m.settings.AzureAPIVersion = "2024-10-21"
	_, err = ask(t, m.settings)
	if wantError(t, err, llm.ErrSettings, "AZURE_OPENAI_API_VERSION to v1"); len(m.requests()) != 2 {
		t.Errorf("it sent %d requests", len(m.requests()))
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

func TestTheSystemPromptAndTheLastStablePartAreMarkedForTheCache(t *testing.T) {
	for name, p := range map[string]protocol{modelName: anthropicProtocol, reasoningModel: openAIProtocol} {
		m := serve(t, p, script(good))
		m.settings.Name = name
		got, err := ask(t, m.settings)
		wantAnswer(t, got, err)
		if sent := m.requests()[0]; sent.cachedUpTo != "Task: save the draft." || sent.marks != 2 || len(sent.pictures) != 2 {
			t.Errorf("sent %+v", sent)
		}

		gateway := serve(t, p, refusing(p.invalid("Unknown field: cache_control or prompt_cache_options"), func(a asked) bool { return a.marks > 0 }))
		gateway.settings.Name = name
		if sent := settle(t, gateway, "marks for its cache"); sent.format != p.formats[0] || !hasPictures(sent) {
			t.Errorf("sent %+v", sent)
		}
	}
}

func TestWhichOfOpenAIsModelsTakeCacheMarks(t *testing.T) {
	adapter, err := newAdapter(config.Model{Provider: config.OpenAI})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"gpt-5.6": true, "gpt-5.10-mini": true, "gpt-6-astra": true, "openai/gpt-6.2-sol": true,
		"gpt-5.5": false, "gpt-5": false, "gpt-4o": false, "gpt-35-turbo": false, "gpt-oss:20b": false, "cerebras-gpt-6.7b": false,
	} {
		if adapter.TakesCacheMarks(name) != want {
			t.Errorf("for %s, want %t", name, want)
		}
	}
}

func TestAContextThatFillsUpMidReplyIsTooLong(t *testing.T) {
	_, err := ask(t, serve(t, anthropicProtocol, script(turn{text: `{"rea`, ending: llm.ContextFull})).settings)
	wantError(t, err, llm.ErrTooLong)
}
