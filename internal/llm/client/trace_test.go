package client

import (
	"fmt"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/codes"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

func wantAttributes(t *testing.T, span sdk.ReadOnlySpan, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, attribute := range span.Attributes() {
		got[string(attribute.Key)] = fmt.Sprint(attribute.Value.AsInterface())
	}
	for name, value := range want {
		if got[name] != value {
			t.Errorf("%s of %q is %q; wanted %q", name, span.Name(), got[name], value)
		}
	}
}

func TestSpansFollowTheConventionsAndHoldNoContent(t *testing.T) {
	everyProvider(t, func(t *testing.T, p protocol) {
		recorder := tracetest.NewSpanRecorder()
		ctx, run := sdk.NewTracerProvider(sdk.WithSpanProcessor(recorder)).Tracer("test").Start(t.Context(), "run")
		m := serve(t, p, script(turn{answer: `{"Save":1}`}, turn{instead: &p.tooLong}))
		_, err := open(t, m.settings).Ask(ctx, question())
		wantError(t, err, llm.ErrTooLong)

		spans := recorder.Ended()
		if len(spans) != 3 {
			t.Fatalf("got %d spans", len(spans))
		}
		answered, failed, whole := spans[0], spans[1], spans[2]
		if answered.Name() != "chat seer-1" || answered.SpanKind() != trace.SpanKindClient || answered.Parent().SpanID() != whole.SpanContext().SpanID() ||
			whole.Name() != "act" || whole.Status().Code != codes.Error || whole.Parent().SpanID() != run.SpanContext().SpanID() {
			t.Errorf("got %+v", tracetest.SpanStubsFromReadOnlySpans(spans))
		}
		conventional := map[config.Provider][2]string{
			config.OpenAI: {"openai", "[tool_calls]"}, config.Azure: {"azure.ai.openai", "[stop]"},
			config.Gemini: {"gcp.gemini", "[STOP]"}, config.Anthropic: {"anthropic", "[tool_use]"},
		}[m.settings.Provider]
		wantAttributes(t, answered, map[string]string{
			"gen_ai.operation.name": "chat", "gen_ai.provider.name": conventional[0], "gen_ai.response.finish_reasons": conventional[1],
			"gen_ai.request.model": "seer-1", "gen_ai.response.model": "seer-1-0612", "gen_ai.response.id": "reply-1",
			"gen_ai.usage.input_tokens": "100", "gen_ai.usage.cache_read.input_tokens": "60", "gen_ai.usage.output_tokens": "20",
			"server.address": "127.0.0.1", "error.type": "",
		})
		wantAttributes(t, failed, map[string]string{"error.type": "400"})
		wantAttributes(t, whole, map[string]string{"error.type": "too_long"})
		everything := fmt.Sprintf("%+v", tracetest.SpanStubsFromReadOnlySpans(spans))
		for _, private := range []string{key, "Save", "drive a browser", "9000 tokens"} {
			if strings.Contains(everything, private) {
				t.Errorf("a span holds %q", private)
			}
		}
	})
}
