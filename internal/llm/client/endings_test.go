package client

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/llm"
)

// Each reply has a valid answer, so only its finish reason can keep that from being used.
func TestEveryFinishReason(t *testing.T) {
	for _, c := range []struct {
		protocol protocol
		reasons  string
		want     error
	}{
		{anthropicProtocol, "end_turn tool_use stop_sequence", nil},
		{anthropicProtocol, "max_tokens", llm.ErrCutOff},
		{anthropicProtocol, "model_context_window_exceeded", llm.ErrTooLong},
		{anthropicProtocol, "refusal", llm.ErrRefused},
		{anthropicProtocol, "schema_enforcement_failed pause_turn yet_unknown", llm.ErrUnreadable},

		{geminiProtocol, "STOP", nil},
		{geminiProtocol, "MAX_TOKENS CONTINUATION", llm.ErrCutOff},
		{geminiProtocol, "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII MODEL_ARMOR ESCALATION PUP_LIMITED_DISABLED " +
			"IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_RECITATION", llm.ErrRefused},
		{geminiProtocol, "FINISH_REASON_UNSPECIFIED OTHER IMAGE_OTHER NO_IMAGE MALFORMED_RESPONSE MALFORMED_FUNCTION_CALL " +
			"UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS MISSING_THOUGHT_SIGNATURE YET_UNKNOWN", llm.ErrUnreadable},

		{openAIProtocol, "stop tool_calls function_call eos eos_token stop_sequence end_turn STOP", nil},
		{openAIProtocol, "length max_tokens", llm.ErrCutOff},
		{openAIProtocol, "model_length", llm.ErrTooLong},
		{openAIProtocol, "content_filter refusal", llm.ErrRefused},
		{openAIProtocol, "error abort yet_unknown", llm.ErrUnreadable},
	} {
		for reason := range strings.FieldsSeq(c.reasons) {
			t.Run(reason, func(t *testing.T) {
				got, err := ask(t, serve(t, c.protocol, script(turn{answer: goodAnswer, reason: reason})).settings)
				if c.want == nil {
					wantAnswer(t, got, err)
				} else if wantError(t, err, c.want); got.JSON != nil {
					t.Errorf("it used %s", got.JSON)
				}
			})
		}
	}
}

func TestAnAbortedReplyIsAskedForOnceMore(t *testing.T) {
	aborted := turn{answer: `{"reason":"half of it"}`, reason: "power_cut"}
	everyProvider(t, func(t *testing.T, p protocol) {
		m := serve(t, p, script(aborted, good))
		got, err := ask(t, m.settings)
		if wantAnswer(t, got, err); got.Usage.Calls != 2 || m.requests()[1].text != m.requests()[0].text {
			t.Errorf("got %+v after %+v", got, m.requests())
		}
		got, err = ask(t, serve(t, p, script(aborted)).settings)
		if wantError(t, err, llm.ErrUnreadable, "power_cut"); got.Usage.Calls != 2 {
			t.Errorf("got %+v", got)
		}
	})
}
