package client

import (
	"context"
	"errors"
	"net/url"
	"strconv"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/llm"
)

const scope = "github.com/errand/errand/internal/llm"

var errorTypes = map[error]string{
	llm.ErrSettings: "settings", llm.ErrRefused: "refused", llm.ErrCutOff: "cut_off", llm.ErrTooLong: "too_long",
	llm.ErrUnreadable: "unreadable", llm.ErrUnavailable: "unavailable",
	context.Canceled: "cancelled", context.DeadlineExceeded: "timeout",
}

// traced sends a call inside a span that holds names and counts, and nothing that was said.
func (e *exchange) traced(ctx context.Context, call llm.Call) (llm.Response, error) {
	ctx, span := startSpan(ctx, "chat "+call.Model, trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(e.describe(call)...))
	response, err := e.client.adapter.Send(ctx, call)
	if err == nil {
		response.Usage = usage(call, response)
		span.SetAttributes(
			attribute.String("gen_ai.response.id", response.ID),
			attribute.String("gen_ai.response.model", response.Model),
			attribute.StringSlice("gen_ai.response.finish_reasons", []string{response.FinishReason}),
			attribute.Int("gen_ai.usage.input_tokens", response.Usage.Input),
			attribute.Int("gen_ai.usage.cache_read.input_tokens", response.Usage.Cached),
			attribute.Int("gen_ai.usage.output_tokens", response.Usage.Output),
		)
	}
	endSpan(span, err)
	return response, err
}

func (e *exchange) describe(call llm.Call) []attribute.KeyValue {
	attributes := []attribute.KeyValue{
		attribute.String("gen_ai.operation.name", "chat"),
		attribute.String("gen_ai.provider.name", adapters[e.settings.Provider].traceName),
		attribute.String("gen_ai.request.model", call.Model),
		attribute.String("gen_ai.output.type", "json"),
	}
	if call.MaxTokens > 0 {
		attributes = append(attributes, attribute.Int("gen_ai.request.max_tokens", call.MaxTokens))
	}
	if address, err := url.Parse(e.settings.BaseURL); err == nil && address.Host != "" {
		attributes = append(attributes, attribute.String("server.address", address.Hostname()))
		if port, err := strconv.Atoi(address.Port()); err == nil {
			attributes = append(attributes, attribute.Int("server.port", port))
		}
	}
	return attributes
}

// startSpan reports to wherever the caller's span does.
func startSpan(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	return trace.SpanFromContext(ctx).TracerProvider().Tracer(scope).Start(ctx, name, options...)
}

// endSpan records an error's kind but not its message, which can quote the page.
func endSpan(span trace.Span, err error) {
	if err != nil {
		kind := errorType(err)
		span.SetAttributes(attribute.String("error.type", kind))
		span.SetStatus(codes.Error, kind)
	}
	span.End()
}

func errorType(err error) string {
	if failure, ok := errors.AsType[*llm.Failure](err); ok {
		return strconv.Itoa(failure.Status)
	}
	for kind, name := range errorTypes {
		if errors.Is(err, kind) {
			return name
		}
	}
	return "_OTHER"
}
