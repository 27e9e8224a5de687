package engine

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/core/journal"
)

// runTrace is a run as OpenTelemetry spans, by the GenAI conventions: the agent's, and within it one for
// each action and each call to the model. It is made from the journal, and so holds no secret.
type runTrace struct {
	ctx          context.Context
	tracer       trace.Tracer
	root, action trace.Span
}

func (c *Client) beginTrace(ctx context.Context) (context.Context, *runTrace) {
	t := &runTrace{tracer: c.tracing.Tracer("github.com/errand/errand")}
	t.ctx, t.root = t.tracer.Start(ctx, "invoke_agent errand", trace.WithAttributes(
		attribute.String("gen_ai.operation.name", "invoke_agent"), attribute.String("gen_ai.agent.name", "errand")))
	return t.ctx, t
}

func (t *runTrace) follow(e journal.Event) {
	switch {
	case e.Kind == journal.ActionStarted:
		_, t.action = t.tracer.Start(t.ctx, "execute_tool "+string(e.Action.Verb), trace.WithAttributes(
			attribute.String("gen_ai.operation.name", "execute_tool"), attribute.String("gen_ai.tool.name", string(e.Action.Verb)),
			attribute.Int("errand.step", e.Step)))
	case e.Kind == journal.ActionFinished && t.action != nil:
		if t.action.SetAttributes(attribute.Float64("errand.confidence", e.Verdict.Confidence)); !e.Verdict.Success {
			fail(t.action, "unproven")
		}
		t.action.End()
	}
}

func (t *runTrace) end(result journal.Result) {
	if t.action != nil {
		t.action.End() // one that the run broke off in
	}
	t.root.SetAttributes(
		attribute.String("gen_ai.conversation.id", result.ID),
		attribute.Int("gen_ai.usage.input_tokens", result.Tokens.Input),
		attribute.Int("gen_ai.usage.output_tokens", result.Tokens.Output),
		attribute.String("errand.status", string(result.Status)),
		attribute.Int("errand.model_calls", result.ModelCalls),
		attribute.Int64("errand.time_ms.model", result.TimeMS.Model),
		attribute.Int64("errand.time_ms.seeing", result.TimeMS.Seeing),
		attribute.Int64("errand.time_ms.finding", result.TimeMS.Finding),
		attribute.Int64("errand.time_ms.acting", result.TimeMS.Acting))
	if result.Status != journal.Succeeded {
		fail(t.root, string(result.Status))
	}
	t.root.End()
}

// fail gives the kind of an error and not its words, which quote the page.
func fail(span trace.Span, kind string) {
	span.SetAttributes(attribute.String("error.type", kind))
	span.SetStatus(codes.Error, kind)
}
