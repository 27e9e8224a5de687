package client

import (
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/llm"
)

func hasPictures(a asked) bool { return a.pictures != nil }

func refusing(with *reply, when func(asked) bool) func(asked) turn {
	return func(a asked) turn {
		if when(a) {
			return turn{instead: with}
		}
		return good
	}
}

// settle asks twice, and returns the request that the client has settled on. That must need no second try.
func settle(t *testing.T, m *mock, note string) asked {
	t.Helper()
	model := open(t, m.settings)
	got, err := model.Ask(t.Context(), question())
	if wantAnswer(t, got, err); !strings.Contains(strings.Join(got.Notes, "\n"), note) {
		t.Errorf("the notes %q lack %q", got.Notes, note)
	}
	before := len(m.requests())
	got, err = model.Ask(t.Context(), question())
	if wantAnswer(t, got, err); len(m.requests()) != before+1 || got.Notes != nil {
		t.Errorf("it did not remember: %q", got.Notes)
	}
	return m.requests()[before]
}

func TestFallsBackThroughTheFormats(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		for _, message := range []string{"tool_choice and response_format are not supported for this model.", "Bad request."} {
			for _, best := range p.formats[1:] {
				m := serve(t, p, refusing(p.invalid(message), func(a asked) bool { return a.format < best }))
				if sent := settle(t, m, "asking by "+best.String()); sent.format != best || !strings.Contains(sent.system, schema) || !hasPictures(sent) {
					t.Errorf("for %s it sent %+v", best, sent)
				}
			}
		}
	})
}

func TestFallsBackFromAFormatThatIsIgnored(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, func(a asked) turn {
			if strings.Contains(a.system, schema) {
				return turn{text: "Gladly: " + goodAnswer}
			}
			return turn{text: "I would click Save."}
		})
		if sent := settle(t, m, "ignored"); sent.format != p.formats[1] {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestFallsBackWhenAModelRamblesInsteadOfCallingTheTool(t *testing.T) {
	m := serve(t, openAIProtocol, script(turn{text: "Well, well, well,", ending: llm.CutOff}, good))
	if sent := settle(t, m, "ignored a tool call"); sent.format != llm.FormatSchema {
		t.Errorf("sent %+v", sent)
	}
}

func TestFallsBackToTextOnly(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		sent := settle(t, serve(t, p, refusing(&p.blinded, hasPictures)), "text only")
		if sent.format != p.formats[0] || strings.Count(sent.text, "picture was left out") != 2 {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestOneBadPictureDoesNotBlindTheModel(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(turn{instead: p.invalid("image dimensions exceed max allowed size: 8000 pixels")}, good))
		model := open(t, m.settings)
		for range 2 {
			got, err := model.Ask(t.Context(), question())
			wantAnswer(t, got, err)
		}
		if sent := m.requests(); hasPictures(sent[1]) || !hasPictures(sent[2]) {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestFallsBackToNoSystemPrompt(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, refusing(p.invalid("System role not supported"), func(a asked) bool { return a.system != "" }))
		if sent := settle(t, m, "system prompt"); !strings.HasPrefix(sent.text, "You drive a browser.") || sent.format != p.formats[0] {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestFallsBackFromTooManyTokens(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		tooMuch := turn{instead: p.invalid("max_tokens is too large: 16384. This model supports at most 4096 completion tokens.")}
		m := serve(t, p, script(turn{ending: llm.CutOff}, tooMuch, good))
		if sent := settle(t, m, "limit on the reply"); sent.maxTokens > 4096 {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestRemembersNothingFromARequestThatNeverWorked(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, refusing(p.invalid("No."), func(a asked) bool { return strings.Contains(a.text, "cursed") }))
		model, cursed := open(t, m.settings), question()
		cursed.Parts[0].Text = "cursed"
		_, err := model.Ask(t.Context(), cursed)
		wantError(t, err, llm.ErrSettings, "(No.)", "plainest request")
		got, err := model.Ask(t.Context(), question())
		wantAnswer(t, got, err)
		if last := m.requests()[len(m.requests())-1]; last.format != p.formats[0] || !hasPictures(last) {
			t.Errorf("sent %+v", last)
		}
	})
}

func TestAnOldAzureVersionGetsJSONModeAndMaxTokens(t *testing.T) {
	m := serve(t, azureProtocol, script(good))
	m.settings.AzureAPIVersion = "2024-02-01"
	if sent := settle(t, m, "sending max_tokens"); sent.format != llm.FormatObject || !sent.legacyMaxTokens || !slices.Contains(sent.pictures, "png") {
		t.Errorf("sent %+v", sent)
	}
}
