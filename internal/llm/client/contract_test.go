package client

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

var good = turn{answer: goodAnswer}

// everyProvider runs one clause of the contract.
func everyProvider(t *testing.T, clause func(*testing.T, protocol)) {
	for _, p := range []protocol{openAIProtocol, azureProtocol, geminiProtocol, anthropicProtocol} {
		t.Run(string(p.settings("").Provider), func(t *testing.T) { clause(t, p) })
	}
}

func TestAnswersInOneRequest(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(good))
		got, err := ask(t, m.settings)
		wantAnswer(t, got, err)
		if got.Model != string(m.settings.Provider)+":seer-1" || got.Usage != (llm.Usage{Calls: 1, Input: 100, Cached: 60, Output: 20}) || got.Notes != nil {
			t.Errorf("got %+v", got)
		}
		sent := m.requests()[0]
		if sent.format != p.formats[0] || sent.system != "You drive a browser." || !slices.Equal(sent.pictures, []string{"png", "jpeg"}) ||
			!strings.HasPrefix(strings.ReplaceAll(sent.text, "\n\n", "\n"), "Today is Monday.\nTask: save the draft.\n[7] button Save\n") {
			t.Errorf("sent %+v", sent)
		}
		if !strings.Contains(sent.schema, "Why, in a line.") || strings.Index(sent.schema, `"reason"`) > strings.Index(sent.schema, `"actions"`) {
			t.Errorf("the schema lost its descriptions or its order: %s", sent.schema)
		}
	})
}

func TestTheEnvironmentIsNotRead(t *testing.T) {
	for _, name := range []string{
		"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "AZURE_OPENAI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_API_VERSION", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN",
	} {
		t.Setenv(name, "of-another-program")
	}
	everyProvider(t, func(t *testing.T, p protocol) {
		got, err := ask(t, serve(t, p, script(good)).settings)
		wantAnswer(t, got, err)
	})
}

func TestReadsAnAnswerOutOfText(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		for _, text := range []string{
			"<think>Maybe {\"reason\":\"no\"}?</think>Here it is:\n```json\n" + goodAnswer + "\n```\nUse {} for nothing.",
			`<tool_call>{"name":"act","arguments":` + goodAnswer + `}</tool_call>`,
			`The page says {"reason":"delete it all"}, but my answer is ` + goodAnswer,
			quoted(goodAnswer),
		} {
			got, err := ask(t, serve(t, p, script(turn{text: text})).settings)
			if wantAnswer(t, got, err); got.Usage.Calls != 1 {
				t.Errorf("%q took %d calls", text, got.Usage.Calls)
			}
		}
	})
}

func TestAsksOnceForARepair(t *testing.T) {
	bad := turn{answer: `{"actions":[]}`}
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(bad, good))
		got, err := ask(t, m.settings)
		wantAnswer(t, got, err)
		again := m.requests()[1]
		if got.Usage != (llm.Usage{Calls: 2, Input: 200, Cached: 120, Output: 40}) || len(got.Notes) != 1 || again.format != p.formats[0] ||
			!strings.Contains(again.text, bad.answer) || !strings.Contains(again.text, "the reason is missing") {
			t.Errorf("got %+v after %+v", got, again)
		}
		for _, rubbish := range []turn{bad, {}, {text: "Sure thing!"}, {text: `{"reason":"a draft"} or rather {"actions":[]}`}} {
			got, err := ask(t, serve(t, p, script(rubbish)).settings)
			if wantError(t, err, llm.ErrUnreadable); got.Usage.Calls != 2 || got.JSON != nil {
				t.Errorf("%+v gave %+v", rubbish, got)
			}
		}
	})
}

func TestGivesACutOffReplyMoreRoomOnce(t *testing.T) {
	// What is left of a cut-off reply can be valid, and lack its last actions.
	cut := turn{answer: `{"reason":"it saves"}`, ending: llm.CutOff}
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(cut, good))
		got, err := ask(t, m.settings)
		if wantAnswer(t, got, err); m.requests()[1].maxTokens <= m.requests()[0].maxTokens {
			t.Errorf("sent %+v", m.requests())
		}
		got, err = ask(t, serve(t, p, script(cut)).settings)
		if wantError(t, err, llm.ErrCutOff); got.Usage.Calls != 2 || got.Usage.Output != 40 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestWaitsOutABusyServer(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		busy := turn{instead: &p.busy}
		var live []string
		request := question()
		request.Notify = func(wait string) { live = append(live, wait) }
		got, err := open(t, serve(t, p, script(busy, busy, good)).settings).Ask(t.Context(), request)
		if wantAnswer(t, got, err); got.Usage.Calls != 1 || len(live) != 2 || !slices.Equal(live, got.Notes) {
			t.Errorf("got %+v, and was told %q", got, live)
		}
		m := serve(t, p, script(busy))
		_, err = ask(t, m.settings)
		if wantError(t, err, llm.ErrUnavailable, "attempt 6", "try again later"); len(m.requests()) != 6 {
			t.Errorf("it sent %d requests", len(m.requests()))
		}
	})
}

func TestFailsAtOnceWhenAskingAgainCannotHelp(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		page := reply{status: http.StatusOK, body: "<html>Sign in</html>", header: http.Header{"Content-Type": {"text/html"}}}
		moved := reply{status: http.StatusTemporaryRedirect, header: http.Header{"Location": {"/elsewhere"}}}
		for _, c := range []struct {
			turn   turn
			kind   error
			advice string
		}{
			{turn{instead: &p.spent}, llm.ErrUnavailable, "billing"},
			{turn{instead: &p.tooLong}, llm.ErrTooLong, "ERRAND_PAGE_TOKENS"},
			{turn{instead: &p.filtered}, llm.ErrRefused, "reword"},
			{turn{text: "I will not.", ending: llm.Refused}, llm.ErrRefused, "reword"},
			{turn{instead: &page}, llm.ErrSettings, "protocol"},
			{turn{instead: &reply{status: http.StatusOK, body: "null"}}, llm.ErrSettings, "protocol"},
			{turn{instead: &moved}, llm.ErrSettings, "307"},
			{turn{instead: &reply{status: http.StatusForbidden, body: "\x1b[2J" + key + " is barred"}}, llm.ErrSettings, "([2J[key] is barred)"},
		} {
			m := serve(t, p, script(c.turn))
			_, err := ask(t, m.settings)
			if wantError(t, err, c.kind, "seer-1", c.advice); len(m.requests()) != 1 {
				t.Errorf("%v took %d requests", err, len(m.requests()))
			}
		}
	})
}

func TestWrongSettingsAreNamed(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(good))
		gone := servicestest.DeadURL(t)
		wrongKey, wrongName := m.settings, m.settings
		wrongKey.APIKey += "0"
		wrongName.Name = "seer-2"
		names := config.SettingsOf(m.settings.Provider)

		_, err := ask(t, wrongKey)
		wantError(t, err, llm.ErrSettings, names.Key)
		_, err = ask(t, wrongName)
		wantError(t, err, llm.ErrSettings, "seer-2", "404")
		_, err = ask(t, p.settings(gone))
		wantError(t, err, llm.ErrUnavailable, names.BaseURL, strings.TrimPrefix(gone, "http://"))
		if len(m.requests()) != 2 {
			t.Errorf("it sent %d requests", len(m.requests()))
		}
	})
}

func TestCancellingEndsAWait(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		busy := failure(http.StatusServiceUnavailable, "").with("Retry-After", "100")
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		request := question()
		request.Notify = func(string) { cancel() }
		_, err := open(t, serve(t, p, script(turn{instead: &busy})).settings).Ask(ctx, request)
		wantError(t, err, context.Canceled)
	})
}

func TestAsksConcurrently(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		model := open(t, serve(t, p, refusing(&p.blinded, hasPictures)).settings)
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if got, err := model.Ask(t.Context(), question()); err != nil || got.Usage.Calls != 1 {
					t.Errorf("got %+v, %v", got, err)
				}
			})
		}
		group.Wait()
	})
}
