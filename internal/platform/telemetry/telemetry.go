// Package telemetry sends a run's spans to an OpenTelemetry collector, without ever getting in the run's way.
package telemetry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand/errand/internal/platform/config"
)

// flushTimeout is the longest that a collector can delay errand's exit.
var flushTimeout = 2 * time.Second

// Start returns a provider that exports to the collector in config. Without one it returns
// the program's global provider, which does nothing unless the program has set it.
//
// Shutdown sends what is left, even after its context is cancelled: an interrupted run is worth tracing too.
// Its error says that spans were lost. That deserves a warning, and is no failure of the run.
func Start(ctx context.Context, cfg config.Traces) (provider trace.TracerProvider, shutdown func(context.Context) error, err error) {
	if cfg.Endpoint == "" {
		return otel.GetTracerProvider(), func(context.Context) error { return nil }, nil
	}
	otlp, err := newExporter(ctx, cfg)
	if err != nil {
		return nil, nil, fmt.Errorf("could not set up traces: %w", err)
	}
	exporter := &quietExporter{SpanExporter: otlp}
	service := resource.NewSchemaless(attribute.String("service.name", cmp.Or(cfg.Service, "errand")))
	tracing := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	return tracing, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := cmp.Or(tracing.Shutdown(ctx), exporter.firstError()); err != nil {
			return fmt.Errorf("traces did not reach %s: %w; check OTEL_EXPORTER_OTLP_ENDPOINT and OTEL_EXPORTER_OTLP_HEADERS", cfg, brief(err))
		}
		return nil
	}, nil
}

func newExporter(ctx context.Context, cfg config.Traces) (sdk.SpanExporter, error) {
	if address, err := url.Parse(cfg.Endpoint); err != nil || address.Host == "" {
		return nil, errors.New("give the collector's full address, as in http://127.0.0.1:4318/v1/traces")
	}
	headers, err := config.HeadersOf(cfg)
	if err != nil {
		return nil, err
	}
	encoding := otlptracehttp.EncodingProtobuf
	if cfg.JSON {
		encoding = otlptracehttp.EncodingJSON
	}
	return otlptracehttp.New(ctx,
		otlptracehttp.WithEndpointURL(cfg.Endpoint),
		otlptracehttp.WithHeaders(headers),
		otlptracehttp.WithEncoding(encoding),
		otlptracehttp.WithRetry(otlptracehttp.RetryConfig{Enabled: false}),
	)
}

// quietExporter keeps its first error for the end. The SDK would print every one to stderr.
type quietExporter struct {
	sdk.SpanExporter
	failed atomic.Pointer[error]
}

func (e *quietExporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	if err := e.SpanExporter.ExportSpans(ctx, spans); err != nil {
		e.failed.CompareAndSwap(nil, &err)
	}
	return nil
}

func (e *quietExporter) firstError() error {
	if failed := e.failed.Load(); failed != nil {
		return *failed
	}
	return nil
}

var httpStatus = regexp.MustCompile(`: ([45]\d\d [A-Z][A-Za-z ]*[a-z])`)

// brief leaves out the address and the collector's reply, as either can hold a key.
func brief(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("it did not answer in time")
	}
	if status := httpStatus.FindStringSubmatch(err.Error()); status != nil {
		return errors.New("it answered " + status[1])
	}
	return errors.New("it turned them down")
}
