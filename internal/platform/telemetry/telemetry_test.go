package telemetry

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/otel"

	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/platform/config"
)

// traceOneRun ends as an interrupted run does, with its context cancelled.
func traceOneRun(t *testing.T, cfg config.Traces) error {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	provider, shutdown, err := Start(ctx, cfg)
	if err != nil {
		t.Fatal(err)
	}
	_, span := provider.Tracer("test").Start(ctx, "the-only-span")
	span.End()
	cancel()
	return shutdown(ctx)
}

func TestSpansReachTheCollector(t *testing.T) {
	for contentType, json := range map[string]bool{"application/x-protobuf": false, "application/json": true} {
		received := make(chan string, 1)
		collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			received <- strings.Join([]string{r.Method, r.URL.Path, r.Header.Get("Content-Type"), r.Header.Get("X-Api-Key"), string(body)}, " ")
		}))
		defer collector.Close()
		err := traceOneRun(t, config.Traces{Endpoint: collector.URL + "/otel/v1/traces", Headers: "x-api-key=a%2Cb=", JSON: json, Service: "nightly"})
		if err != nil || len(received) == 0 {
			t.Fatalf("%s: nothing arrived: %v", contentType, err)
		}
		got := <-received
		if !strings.HasPrefix(got, "POST /otel/v1/traces "+contentType+" a,b= ") || !strings.Contains(got, "the-only-span") || !strings.Contains(got, "nightly") {
			t.Errorf("the collector got %q", got)
		}
	}
}

func TestABadCollectorCostsOneWarning(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	defer func(usual time.Duration) { flushTimeout = usual }(flushTimeout)

	gone := servicestest.DeadURL(t)
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "no such key: "+r.Header.Get("X-Api-Key"), http.StatusUnauthorized)
	}))
	defer refusing.Close()
	release := make(chan struct{})
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer silent.Close()
	defer close(release)

	for _, c := range []struct {
		address, want string
		timeout       time.Duration
	}{
		{gone, "refused", time.Minute},
		{refusing.URL, "401 Unauthorized", time.Minute},
		{silent.URL, "did not answer in time", 20 * time.Millisecond},
	} {
		flushTimeout = c.timeout
		err := traceOneRun(t, config.Traces{Endpoint: c.address + "/hunter2/v1/traces", Headers: "x-api-key=hunter2"})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("wanted %q, got %v", c.want, err)
		}
	}
	if logged.Len() > 0 {
		t.Errorf("it logged %s", &logged)
	}
}

func TestWithoutACollectorTheGlobalProviderIsUsed(t *testing.T) {
	provider, shutdown, err := Start(t.Context(), config.Traces{})
	if err != nil || provider != otel.GetTracerProvider() || shutdown(t.Context()) != nil {
		t.Errorf("got %T, %v", provider, err)
	}
}

func TestABadConfigIsRefused(t *testing.T) {
	for _, cfg := range []config.Traces{{Endpoint: "collector"}, {Endpoint: "http://127.0.0.1:4318", Headers: "hunter2"}} {
		if _, _, err := Start(t.Context(), cfg); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", cfg.Endpoint, err)
		}
	}
}
